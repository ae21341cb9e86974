"""LGL: a line `# node`, and below it a line for each neighbour, perhaps with a weight."""

from warpact.io.formats.adjacency_list import of_lists
from warpact.io.options import ParsingOptions
from warpact.io.rows import words
from warpact.io.table import Table, by_title


def read(text: str, options: ParsingOptions) -> Table:
    lists: list[list[str]] = []
    weights = []
    for row in words(text):
        if len(row.cells) > 2 or not (lists or row.cells[0] == "#") or row.cells == ["#"]:
            raise row.fault("is not LGL, which has `# node` and then a neighbour a line")
        if row.cells[0] == "#":
            lists.append(row.cells[1:])
        else:
            lists[-1].append(row.cells[0])
            weights.append({"weight": row.cells[1]} if row.cells[1:] else {})
    return Table.of(of_lists(lists), by_title(weights))
