"""The last lines of a run: what was left out, and how to get it."""

import sys
from importlib.util import find_spec
from pathlib import Path

from warpact.paper.sources import RECORD, why_missing

NO_GRAPH_TOOL = (
    "Fig 2 needs graph-tool, which pip cannot install; conda-forge has it as graph-tool-base.\n"
    "  In a checkout: put micromamba, mamba or conda on the PATH, delete .venv, and run make."
)


def has_graph_tool() -> bool:
    return find_spec("graph_tool") is not None


def closing_words(folder: Path, networks: list[str]) -> None:
    records = [folder / RECORD.format(network=name) for name in networks]
    words = [] if has_graph_tool() else [NO_GRAPH_TOOL]
    words += filter(None, map(why_missing, filter(Path.exists, records)))
    if words:
        print("", *words, sep="\n", file=sys.stderr)
