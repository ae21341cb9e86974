"""The last lines of a run: what was built, what was left out and why, and what went wrong."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from warpact.datasets.sources import RECORD, why_missing
from warpact.pipeline.step import ERROR
from warpact.support.optional import has_graph_tool

PAGES = {
    name.capitalize(): Path(f"results/{name}.html") for name in ("report", "survey", "histories")
}
NO_GRAPH_TOOL = (
    "Fig 2 needs graph-tool, as do SBM and some bundled networks. pip cannot install it.\n"
    "  Install warpact beside conda-forge's graph-tool-base=2.98, and run again.\n"
    "  In a checkout: put micromamba, mamba or conda on the PATH, delete .venv, and run make."
)


def summary(
    built: list[Path], logs: list[Path], sources: Iterable[str], succeeded: bool, wanted: set[Path]
) -> str:
    """`built` and `logs` are the files that this run wrote, and `wanted` all that it needed."""
    records = [Path(RECORD.format(network=name)) for name in sources]
    left_out = [] if has_graph_tool() else [NO_GRAPH_TOOL]
    left_out += filter(None, [why_missing(r) for r in records if r in wanted and r.exists()])
    lines = ["", *_notes_on_data(logs), *_built(built)]
    if not built:
        lines.append("Everything is up to date." if succeeded else "Nothing was built.")
    lines += [f"Left out: {reason}" for reason in left_out]
    if succeeded:
        lines += [f"{name}: {page.absolute()}" for name, page in PAGES.items() if page in wanted]
    else:  # Snakemake's own account of a failed job buries the cause
        lines += filter(None, map(cause_in, logs))
    return "\n".join(dict.fromkeys(lines))


def cause_in(log: Path) -> str | None:
    """Why the job of this log failed, if it could say."""
    _, found, cause = _text(log).rpartition(f"\n{ERROR}") if log.is_file() else ("", "", "")
    return ERROR + cause.strip() if found else None


def _built(files: list[Path]) -> Iterator[str]:
    for folder in ("data/networks", "figures", "results"):
        own = [file for file in files if file.parent == Path(folder) and file.suffix != ".json"]
        names = sorted({file.name.split(".")[0] for file in own})
        if names:
            line = f"Built in {folder}/: {', '.join(names)}"
            yield textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False)


def _notes_on_data(logs: list[Path]) -> Iterator[str]:
    """What a user must hear even of a run that went well, such as dropped weights."""
    for log in logs:
        if log.name.startswith("survey."):  # dozens of public files, whose notes are in their logs
            continue
        if log.parent.name in ("fetch", "network") and not cause_in(log):
            yield from _text(log).splitlines()[:-1]  # the last line is the time taken


def _text(log: Path) -> str:
    return log.read_text("utf-8", "replace")
