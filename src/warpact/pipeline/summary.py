"""The last lines of a run: what was built, what was left out and why, and what went wrong."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warpact.datasets.sources import RAW, Availability
from warpact.pipeline.checksums import is_unchanged
from warpact.pipeline.internals import Job
from warpact.pipeline.logs import ERROR, cause_in, messages_in, notes_in
from warpact.support.text import listed

PAGES = {
    "Report": Path("results/report.html"),
    "Survey": Path("results/survey.html"),
    "Histories": Path("results/histories.html"),
}
# What shows nothing but the config's networks, by the name of its files.
OF_THE_NETWORKS = {"fig5": "Fig 5", "table1": "Table 1", "table2": "Table 2"}
NO_GRAPH_TOOL = (
    "Fig 2 needs graph-tool, as do SBM and some bundled networks. pip cannot install it.\n"
    "  Install warpact beside conda-forge's graph-tool-base=2.98, or add --sdm conda.\n"
    "  In a checkout: put micromamba, mamba or conda on the PATH, delete .venv, and run make."
)


class Outcome(NamedTuple):
    wanted: list[Job]  # all that the targets depend on
    finished: list[Job]  # in this run
    failed: list[Job]
    succeeded: bool
    sought: dict[str, Availability]  # each source that the targets depend on
    networks: list[str]  # the names in the config
    with_portraits: list[str]  # those of them that have a stored portrait
    has_graph_tool: bool

    @property
    def wanted_files(self) -> list[Path]:
        return [output for job in self.wanted for output in job.outputs]

    @property
    def missing(self) -> dict[str, Availability]:
        return {name: found for name, found in self.sought.items() if found.missing}


def summary(outcome: Outcome) -> str:
    empty = _empty_results(outcome)
    lines = ["", *_notes_on_data(outcome.finished), *_built(outcome, empty), *_left_out(outcome)]
    lines += _from_portraits(outcome)
    if empty:
        titles = [OF_THE_NETWORKS[name] for name in empty]
        lines.append(f"Empty, since none of the networks is available: {listed(titles)}")
    for job in [*outcome.finished, *outcome.failed]:
        for log in job.logs:
            lines += notes_in(log)
    if outcome.succeeded:
        lines += _edited_results(outcome)
        lines += _pages(outcome)
    # Snakemake's own account of a failed job buries the cause, so that comes last.
    lines += [_why_it_failed(job) for job in outcome.failed]
    return "\n".join(dict.fromkeys(lines))


def _notes_on_data(finished: list[Job]) -> Iterator[str]:
    """What a user must hear even of a run that went well, such as dropped weights."""
    for job in finished:
        for log in job.logs:
            # The survey has dozens of public files, whose notes stay in their logs.
            if job.rule in ("fetch", "network") and not log.name.startswith("survey."):
                yield from messages_in(log)


def _empty_results(outcome: Outcome) -> list[str]:
    for network in outcome.networks:
        if network in outcome.with_portraits or network not in outcome.missing:
            return []
    made = {file.stem for file in outcome.wanted_files if file.exists()}
    return [name for name in OF_THE_NETWORKS if name in made]


def _built(outcome: Outcome, empty: list[str]) -> Iterator[str]:
    files = [output for job in outcome.finished for output in job.outputs]
    if not files:
        yield "Everything is up to date." if outcome.succeeded else "Nothing was built."
    for folder in ("data/raw", "data/networks", "figures", "results"):
        in_folder = [file for file in files if file.parent == Path(folder)]
        names = {file.name.split(".")[0] for file in in_folder}
        names.difference_update(empty)
        if names:
            yield _wrapped(f"Built in {folder}/: {', '.join(sorted(names))}")


def _left_out(outcome: Outcome) -> Iterator[str]:
    if not outcome.has_graph_tool:
        yield f"Left out: {NO_GRAPH_TOOL}"
    for found in outcome.missing.values():
        yield f"Left out: {found.missing}"
    # Many files share an obstacle, and `summary` drops the lines that repeat.
    for found in outcome.missing.values():
        yield from found.obstacles


def _from_portraits(outcome: Outcome) -> Iterator[str]:
    networks = [name for name in outcome.with_portraits if name in outcome.missing]
    is_shown = any(file.stem in OF_THE_NETWORKS for file in outcome.wanted_files)
    if networks and is_shown:
        files = [outcome.missing[name].missing_files[0] for name in networks]
        yield _wrapped(
            f"For {listed(networks)}, Fig 5 and Table 2 are computed from stored portraits, which "
            "gives the same numbers. Table 1 has only the cells that follow from a portrait. "
            f"The others need {listed(files)}."
        )


def _edited_results(outcome: Outcome) -> Iterator[str]:
    """No job had to replace these or to read them, so they stayed."""
    for file in outcome.wanted_files:
        is_raw = file.is_relative_to(RAW)
        if file.exists() and not is_raw and not is_unchanged(file):
            yield f"Edited, and left as it is: {file}. Delete it to have it made again."


def _wrapped(line: str) -> str:
    return textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False)


def _pages(outcome: Outcome) -> Iterator[str]:
    for title, page in PAGES.items():
        if page in outcome.wanted_files:
            yield f"{title}: {page.absolute()}"


def _why_it_failed(job: Job) -> str:
    for log in job.logs:
        cause = cause_in(log)
        if cause:
            return cause
    logs = ", ".join(str(log) for log in job.logs)
    return (
        f"{ERROR}a job of the rule {job.rule} ended without giving a cause. "
        f"It may have been killed for lack of memory or time. Its log is {logs}"
    )
