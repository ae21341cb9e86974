"""The last lines of a run: what was left out and how to get it, and what went wrong."""

import sys
from pathlib import Path

from warpact.datasets.sources import RECORD, why_missing
from warpact.pipeline.step import ERROR
from warpact.support.optional import has_graph_tool

NO_GRAPH_TOOL = (
    "Fig 2 needs graph-tool, as do SBM and some bundled networks. pip cannot install it.\n"
    "  Install warpact beside conda-forge's graph-tool-base, and run again.\n"
    "  In a checkout: put micromamba, mamba or conda on the PATH, delete .venv, and run make."
)


def closing_words(folder: Path, networks: list[str], began: float) -> None:
    records = [folder / RECORD.format(network=name) for name in networks]
    words = [] if has_graph_tool() else [NO_GRAPH_TOOL]
    words += filter(None, map(why_missing, filter(Path.exists, records)))
    # Snakemake's own account of a failed job buries the cause.
    for log in sorted(folder.glob("results/logs/**/*.log")):
        if log.stat().st_mtime >= began:
            _, found, cause = log.read_text("utf-8", "replace").rpartition(f"\n{ERROR}")
            words += [ERROR + cause.strip()] if found else []
    if words:
        print("", *dict.fromkeys(words), sep="\n", file=sys.stderr)
