"""METIS: a line `n m format`, and on line i the neighbours of node i."""

import numpy as np

from warpact.io.options import ParsingOptions
from warpact.io.table import Table, by_title
from warpact.network.numbering import from_one
from warpact.support.errors import WarpactError


def read(text: str, options: ParsingOptions) -> Table:
    lines = [line.split() for line in text.lstrip().split("\n") if not line.startswith("%")]
    try:
        n, m, *flags = map(int, lines[0])
        code, node_weights = [*flags, 0, 0][:2]
        skipped = code // 100 + code // 10 % 10 * max(node_weights, 1)
        step = 2 if code % 10 else 1  # a weight may follow each neighbour
        arcs = [
            (node, int(cells[i]), {"weight": cells[i + 1]} if step == 2 else {})
            for node, cells in enumerate(lines[1:], start=1)
            for i in range(skipped, len(cells), step)
        ]
    except (ValueError, IndexError):
        raise WarpactError("it is not METIS, which has n and m, then lists of neighbours") from None
    edges = [arc for arc in arcs if arc[0] < arc[1]]
    if len(edges) != m or len(arcs) != 2 * m:
        raise WarpactError(f"it declares {m:,} edges, but lists {len(arcs):,} neighbours, not 2m")
    pairs = np.reshape([edge[:2] for edge in edges], (-1, 2))
    return Table.of(from_one(n, pairs), by_title(edge[2] for edge in edges))
