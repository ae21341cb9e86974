"""A node and then its neighbours, on each line."""

from itertools import chain

import numpy as np

from warpact.io.names import as_names, tidy
from warpact.io.options import ParsingOptions
from warpact.io.rows import rows_of
from warpact.io.separator import find_separator
from warpact.io.table import ParsedTable
from warpact.network.numbering import Numbered, numbered, two_columns
from warpact.support.errors import WarpactError


def read(text: str, options: ParsingOptions) -> ParsedTable:
    rows = list(rows_of(text, options.delimiter or find_separator(text)))
    top_comments = next((i for i, row in enumerate(rows) if not row.is_comment), len(rows))
    header_lines = 1 if options.header else 0
    body = rows[top_comments + header_lines :]
    lists = [row.cells for row in body if not row.is_comment or options.hash_sign == "name"]
    edges = edges_of_lists(lists)
    if options.bipartite:
        edges = two_columns(edges, ("left", "right"))
    table = ParsedTable.of(edges, {})
    table.note_skipped(header_lines + len(body) - len(lists), "line")
    return table


def edges_of_lists(lists: list[list[str]]) -> Numbered:
    """Each list is a node's name, and then those of its neighbours."""
    if not all(cells[0] for cells in lists):
        raise WarpactError("a row lists neighbours, but its first cell names no node")
    lists = [list(filter(None, map(tidy, cells))) for cells in lists]
    nodes = numbered(as_names(list(chain.from_iterable(lists))))
    numbers = nodes.pairs  # These are still in one row: a number for each name of each list.
    lengths = np.array(list(map(len, lists)), np.int64)
    firsts = np.cumsum(lengths) - lengths
    sources = numbers[firsts].repeat(lengths - 1)
    targets = np.delete(numbers, firsts)
    return nodes._replace(pairs=np.column_stack([sources, targets]))
