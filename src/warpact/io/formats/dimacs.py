"""DIMACS: a line `p edge n m`, and lines `e u v`, or `a u v weight` for arcs."""

import numpy as np

from warpact.io.options import ParsingOptions
from warpact.io.rows import rows_of_words
from warpact.io.table import ParsedTable, by_title
from warpact.network.numbering import from_one
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared


def read(text: str, options: ParsingOptions) -> ParsedTable:
    n = 0
    m = 0
    pairs = []
    attributes = []
    directed = False
    for row in rows_of_words(text):
        try:
            match row.cells:
                case ["e" | "a" as kind, source, target, *weights]:
                    pairs.append((int(source), int(target)))
                    attributes.append({"weight": weights[0]} if weights else {})
                    directed |= kind == "a"
                case ["p", _, nodes, edges, *_]:
                    n = int(nodes)
                    m = int(edges)
                case [kind, *_] if not kind.startswith(("c", "n")):  # Comments, and nodes' values.
                    raise ValueError(kind)
        except ValueError:
            raise row.fault("is not a line of a DIMACS graph") from None
    check_declared(m, "edges")
    if len(pairs) < m and 2 * len(pairs) != m:  # Some files count both directions.
        raise WarpactError(f"it is cut off: it declares {m:,} edges, and has {len(pairs):,}")
    numbered = from_one(n, np.reshape(pairs, (-1, 2)))
    return ParsedTable.of(numbered, by_title(attributes), directed=directed)
