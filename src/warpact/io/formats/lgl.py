"""LGL: a line `# node`, and below it a line for each neighbour, perhaps with a weight."""

from warpact.io.formats.adjacency_list import edges_of_lists
from warpact.io.options import ParsingOptions
from warpact.io.rows import rows_of_words
from warpact.io.table import ParsedTable, by_title


def read(text: str, options: ParsingOptions) -> ParsedTable:
    lists: list[list[str]] = []
    attributes: list[dict[str, str]] = []
    for row in rows_of_words(text):
        match row.cells:
            case ["#", node]:
                lists.append([node])
            case [neighbour] if lists and neighbour != "#":
                lists[-1].append(neighbour)
                attributes.append({})
            case [neighbour, weight] if lists:
                lists[-1].append(neighbour)
                attributes.append({"weight": weight})
            case _:
                raise row.fault("is not LGL, which has `# node` and then a neighbour a line")
    return ParsedTable.of(edges_of_lists(lists), by_title(attributes))
