"""Completes the Snakefile's rules with what follows from their step and their outputs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.io import apply_wildcards, strip_wildcard_constraints

from warpact.pipeline.code import code_digest

# Snakemake notices changed settings and code by its records in .snakemake/. This file is made with
# them, so if they are lost it is newer than every result, and all are made again.
HISTORY = Path(".snakemake/warpact-history")


class Output(NamedTuple):
    path: Path
    logs: list[Path]


def complete_rules(workflow: Any) -> None:
    """Give each step a log and a digest of its code, and keep all but simulations off a cluster."""
    for rule in workflow.rules:
        # Snakemake sets these only for a rule that declares an input or a log.
        rule.input_modifier = rule.log_modifier = workflow.modifier.path_modifier
        if rule.script and not rule.log:
            rule.set_log(f"results/logs/{_log_name(rule)}.log")
        if "step" in rule.params.keys():  # noqa: SIM118 (a list with names)
            _watch_code(rule)
        if rule.script and rule.params.get("kind") in ("step", "presentation"):
            workflow.localrules(rule.name)


def existing_outputs(workflow: Any) -> Iterator[Output]:
    """The files in the working folder that some rule would write."""
    for rule in workflow.rules:
        for pattern in rule.output:
            for path, wildcards in _matches(pattern):
                yield Output(path, [Path(apply_wildcards(log, wildcards)) for log in rule.log])


def existing_logs(workflow: Any) -> list[Path]:
    patterns = (pattern for rule in workflow.rules if rule.output for pattern in rule.log)
    return sorted({path for pattern in patterns for path, _ in _matches(pattern)})


def _watch_code(rule: Any) -> None:
    step, presents = rule.params.step, rule.params.kind == "presentation"
    rule.set_input(history=str(HISTORY))
    rule.set_params(code=lambda wildcards: code_digest(step, presents))


def _log_name(rule: Any) -> str:
    if not rule.has_wildcards():
        return rule.name
    output = strip_wildcard_constraints(rule.output[0])
    return output.removeprefix("results/parts/").removesuffix(Path(output).suffix)


def _matches(pattern: Any) -> Iterator[tuple[Path, dict[str, str]]]:
    glob = Path(re.sub(r"(\{\w+\})+", "*", strip_wildcard_constraints(pattern)))
    # With a star at its end, a pattern also finds broken links.
    for path in sorted(Path().glob(f"{str(glob).removesuffix('*')}*")):
        if match := pattern.match(path.as_posix()):
            yield path, match.groupdict()
