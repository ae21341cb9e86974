"""Completes the Snakefile's rules with what follows from their step and their outputs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from snakemake.io import strip_wildcard_constraints
from snakemake.path_modifier import PathModifier

from warpact.pipeline.code import code_digest

# Snakemake notices changed settings and code by its records in .snakemake/. This file is made with
# them, so if they are lost it is newer than every result, and all are made again.
HISTORY = Path(".snakemake/warpact-history")


def complete_rules(workflow: Any) -> None:
    """Give each step a log and a digest of its code, and keep all but simulations off a cluster."""
    for rule in _our_rules(workflow):
        if "step" in rule.params.keys():  # noqa: SIM118 (a list with names)
            rule.input_modifier = PathModifier(None, None, workflow)  # without a module's prefix
            rule.set_input(history=str(HISTORY))
            rule.set_params(code=_digest_of(rule.params))
        # Snakemake sets these only for a rule that declares an input or a log.
        rule.input_modifier = rule.log_modifier = workflow.modifier.path_modifier
        if rule.script and not rule.log:
            rule.set_log(f"results/logs/{_log_name(rule)}.log")
        if rule.params.get("kind") in ("step", "presentation"):
            workflow.localrules(rule.name)


def patterns(workflow: Any, kind: str) -> list[Any]:
    """Our rules' patterns of one kind: "output" or "log"."""
    return [each for rule in _our_rules(workflow) if rule.output for each in getattr(rule, kind)]


def existing(patterns: list[Any]) -> list[Path]:
    return sorted({path for pattern in patterns for path in _matches(pattern)})


def _our_rules(workflow: Any) -> list[Any]:
    """In a module, the workflow also has the caller's rules."""
    return [rule for rule in workflow.rules if rule in workflow.modifier.rules]


def _digest_of(params: Any) -> Any:
    step, presents, draws = params.step, params.kind == "presentation", params.get("draws")
    return lambda wildcards: code_digest(step, presents, None if draws is None else tuple(draws))


def _log_name(rule: Any) -> str:
    if not rule.has_wildcards():
        return rule.name
    output = strip_wildcard_constraints(rule.output[0])
    return output.rpartition("results/parts/")[2].removesuffix(Path(output).suffix)


def _matches(pattern: Any) -> Iterator[Path]:
    glob = Path(re.sub(r"(\{\w+\})+", "*", strip_wildcard_constraints(pattern)))
    # With a star at its end, a pattern also finds broken links.
    for path in sorted(Path().glob(f"{str(glob).removesuffix('*')}*")):
        if pattern.match(path.as_posix()):
            yield path
