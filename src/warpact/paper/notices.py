"""The last lines of a run: what was left out, and how to get it."""

import sys
from pathlib import Path

from warpact.optional import has_graph_tool
from warpact.paper.sources import RECORD, why_missing

NO_GRAPH_TOOL = (
    "Fig 2 needs graph-tool, as do SBM and some bundled networks. pip cannot install it.\n"
    "  Install warpact beside conda-forge's graph-tool-base, and run again.\n"
    "  In a checkout: put micromamba, mamba or conda on the PATH, delete .venv, and run make."
)


def closing_words(folder: Path, networks: list[str]) -> None:
    records = [folder / RECORD.format(network=name) for name in networks]
    words = [] if has_graph_tool() else [NO_GRAPH_TOOL]
    words += filter(None, map(why_missing, filter(Path.exists, records)))
    if words:
        print("", *words, sep="\n", file=sys.stderr)
