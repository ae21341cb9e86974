"""METIS: a line `n m format`, and on line i the neighbours of node i."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable, by_title
from warpact.network.numbering import from_one
from warpact.support.errors import WarpactError


class _Arc(NamedTuple):
    source: int
    target: int
    attributes: dict[str, str]


def read(text: str, options: ParsingOptions) -> ParsedTable:
    lines = [line.split() for line in text.lstrip().split("\n") if not line.startswith("%")]
    try:
        n, m, *details = map(int, lines[0])
        arcs = list(_arcs(lines[1:], *details[:2]))
    except (ValueError, IndexError):
        raise WarpactError("it is not METIS, which has n and m, then lists of neighbours") from None
    edges = [arc for arc in arcs if arc.source < arc.target]
    if len(edges) != m or len(arcs) != 2 * m:
        raise WarpactError(f"it declares {m:,} edges, but lists {len(arcs):,} neighbours, not 2m")
    pairs = np.reshape([(edge.source, edge.target) for edge in edges], (-1, 2))
    return ParsedTable.of(from_one(n, pairs), by_title(edge.attributes for edge in edges))


def _arcs(lines: list[list[str]], code: int = 0, weights_per_node: int = 1) -> Iterator[_Arc]:
    """The digits of `code` say whether there are node sizes, node weights and edge weights."""
    sizes = code // 100
    node_weights = code // 10 % 10 * max(weights_per_node, 1)
    has_edge_weights = code % 10 > 0
    for node, cells in enumerate(lines, start=1):
        for place in range(sizes + node_weights, len(cells), 2 if has_edge_weights else 1):
            attributes = {"weight": cells[place + 1]} if has_edge_weights else {}
            yield _Arc(node, int(cells[place]), attributes)
