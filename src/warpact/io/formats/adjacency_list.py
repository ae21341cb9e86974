"""A node and then its neighbours, on each line."""

from itertools import chain

import numpy as np

from warpact.io.names import as_names, tidy
from warpact.io.options import ParsingOptions
from warpact.io.rows import find_separator, rows
from warpact.io.table import Table
from warpact.network.numbering import Numbered, numbered, two_columns
from warpact.support.errors import WarpactError
from warpact.support.text import counted


def read(text: str, options: ParsingOptions) -> Table:
    found = list(rows(text, options.delimiter or find_separator(text)))
    first = next((i for i, row in enumerate(found) if not row.is_comment), len(found))
    body = found[first + bool(options.header) :]
    nodes = of_lists([r.cells for r in body if not r.is_comment or options.hash_sign == "name"])
    skipped = bool(options.header) + sum(r.is_comment and options.hash_sign != "name" for r in body)
    remarks = [f"skipped {counted(skipped, 'line')}"] if skipped else []
    nodes = two_columns(nodes, ("left", "right")) if options.bipartite else nodes
    return Table.of(nodes, {}, remarks=remarks)


def of_lists(lists: list[list[str]]) -> Numbered:
    if not all(row[0] for row in lists):
        raise WarpactError("a row lists neighbours, but its first cell names no node")
    lists = [list(filter(None, map(tidy, row))) for row in lists]
    lengths = np.array(list(map(len, lists)), np.int64)
    nodes = numbered(as_names(list(chain.from_iterable(lists))))
    firsts = np.cumsum(lengths) - lengths
    ends = nodes.pairs[firsts].repeat(lengths - 1), np.delete(nodes.pairs, firsts)
    return nodes._replace(pairs=np.column_stack(ends))
