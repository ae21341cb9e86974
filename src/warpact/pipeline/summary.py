"""The last lines of a run: what was built, what was left out and why, and what went wrong."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warpact.datasets.sources import why_missing
from warpact.pipeline.checksums import is_unchanged
from warpact.pipeline.internals import Job
from warpact.pipeline.logs import ERROR, cause_in, messages_in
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
    records: dict[str, Path]  # of each source that was sought
    networks: list[str]  # the names in the config
    has_graph_tool: bool

    @property
    def wanted_files(self) -> list[Path]:
        return [output for job in self.wanted for output in job.outputs]


def summary(outcome: Outcome) -> str:
    empty = _empty_results(outcome)
    lines = ["", *_notes_on_data(outcome.finished), *_built(outcome, empty), *_left_out(outcome)]
    if empty:
        titles = [OF_THE_NETWORKS[name] for name in empty]
        lines.append(f"Empty, since none of the networks is available: {listed(titles)}")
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
            is_of_data = log.parent.name in ("fetch", "network")
            # The survey has dozens of public files, whose notes stay in their logs.
            if is_of_data and not log.name.startswith("survey."):
                yield from messages_in(log)


def _empty_results(outcome: Outcome) -> list[str]:
    for network in outcome.networks:
        if network not in outcome.records or not why_missing(outcome.records[network]):
            return []
    made = {file.stem for file in outcome.wanted_files if file.exists()}
    return [name for name in OF_THE_NETWORKS if name in made]


def _built(outcome: Outcome, empty: list[str]) -> Iterator[str]:
    files = [output for job in outcome.finished for output in job.outputs]
    if not files:
        yield "Everything is up to date." if outcome.succeeded else "Nothing was built."
    for folder in ("data/networks", "figures", "results"):
        in_folder = [file for file in files if file.parent == Path(folder)]
        names = {file.name.split(".")[0] for file in in_folder if file.suffix != ".json"}
        names.difference_update(empty)
        if names:
            line = f"Built in {folder}/: {', '.join(sorted(names))}"
            yield textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False)


def _left_out(outcome: Outcome) -> Iterator[str]:
    if not outcome.has_graph_tool:
        yield f"Left out: {NO_GRAPH_TOOL}"
    for record in outcome.records.values():
        reason = why_missing(record)
        if reason:
            yield f"Left out: {reason}"


def _edited_results(outcome: Outcome) -> Iterator[str]:
    """No job had to replace these, so they stayed, and later results are made from them."""
    for file in outcome.wanted_files:
        if file.exists() and not is_unchanged(file):
            yield f"Used as you left it: {file}. Delete it to have it made again."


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
