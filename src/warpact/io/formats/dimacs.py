"""DIMACS: a line `p edge n m`, and lines `e u v`, or `a u v weight` for arcs."""

import numpy as np

from warpact.io.options import ParsingOptions
from warpact.io.rows import words
from warpact.io.table import Table, by_title
from warpact.network.numbering import from_one
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared


def read(text: str, options: ParsingOptions) -> Table:
    n, m, pairs, weights, directed = 0, 0, [], [], False
    for row in words(text):
        kind, *cells = row.cells
        try:
            if kind == "p":
                n, m = int(cells[1]), int(cells[2])
            elif kind in ("e", "a"):
                pairs.append((int(cells[0]), int(cells[1])))
                weights.append({"weight": cells[2]} if cells[2:] else {})
                directed |= kind == "a"
            elif kind[0] not in "cn":  # comments, and the values of nodes
                raise ValueError(kind)
        except (ValueError, IndexError):
            raise row.fault("is not a line of a DIMACS graph") from None
    if len(pairs) < check_declared(m, "edges") != 2 * len(pairs):  # some count both directions
        raise WarpactError(f"it is cut off: it declares {m:,} edges, and has {len(pairs):,}")
    return Table.of(from_one(n, np.reshape(pairs, (-1, 2))), by_title(weights), directed=directed)
