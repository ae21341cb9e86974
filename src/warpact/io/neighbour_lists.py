"""Files with a node and its neighbours on each line, and the related DIMACS, METIS and LGL."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from warpact.io.names import as_names, tidy
from warpact.io.records import Records, attribute_table, counting_names, fault
from warpact.network.numbering import Numbered, numbered, two_mode
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared


def from_lists(rows: Iterable[list[str]], bipartite: bool = False) -> Records:
    """Each row is a node, and then its neighbours."""
    lists = [list(map(tidy, row)) for row in rows]
    if not all(row[0] for row in lists):
        raise WarpactError("a row lists neighbours, but its first cell names no node")
    lists = [list(filter(None, row)) for row in lists]
    lengths = np.array(list(map(len, lists)), np.int64)
    cells = as_names(list(chain.from_iterable(lists)))
    firsts = np.cumsum(lengths) - lengths
    if bipartite:
        left, right = numbered(cells[firsts]), numbered(np.delete(cells, firsts))
        assert left.names is not None
        assert right.names is not None
        pairs = np.column_stack([left.pairs.repeat(lengths - 1), right.pairs])
        return Records(two_mode(left.names, right.names, pairs, ("left", "right")))
    nodes = numbered(cells)
    ends = nodes.pairs[firsts].repeat(lengths - 1), np.delete(nodes.pairs, firsts)
    return Records(nodes._replace(pairs=np.column_stack(ends)))


def parse_lgl(text: str) -> Records:
    """A line `# node`, and below it a line for each neighbour, perhaps with a weight."""
    lists: list[list[str]] = []
    weights = []
    for number, line, cells in _lines(text):
        if len(cells) > 2 or not (lists or cells[0] == "#") or cells == ["#"]:
            raise fault(number, line, "is not LGL, which has `# node` and then a neighbour a line")
        if cells[0] == "#":
            lists.append(cells[1:])
        else:
            lists[-1].append(cells[0])
            weights.append({"weight": cells[1]} if cells[1:] else {})
    return Records(from_lists(lists).edges, columns=attribute_table(weights))


def parse_dimacs(text: str) -> Records:
    """A line `p edge n m`, and lines `e u v`, or `a u v weight` for arcs."""
    n, m, pairs, weights, directed = 0, 0, [], [], False
    for number, line, cells in _lines(text):
        try:
            if cells[0] == "p":
                n, m = int(cells[2]), int(cells[3])
            elif cells[0] in ("e", "a"):
                pairs.append((int(cells[1]), int(cells[2])))
                weights.append({"weight": cells[3]} if cells[3:] else {})
                directed |= cells[0] == "a"
            elif cells[0][0] not in "cn":  # comments, and the values of nodes
                raise ValueError(line)
        except (ValueError, IndexError):
            raise fault(number, line, "is not a line of a DIMACS graph") from None
    if len(pairs) < check_declared(m, "edges") != 2 * len(pairs):  # some count both directions
        raise WarpactError(f"it is cut off: it declares {m:,} edges, and has {len(pairs):,}")
    return Records(_from_one(n, pairs), directed, attribute_table(weights))


def parse_metis(text: str) -> Records:
    """A line `n m format`, and on line i the neighbours of node i."""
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
        raise WarpactError(
            "it is not METIS, which has n and m, then each node's neighbours"
        ) from None
    edges = [arc for arc in arcs if arc[0] < arc[1]]
    if len(edges) != m or len(arcs) != 2 * m:
        raise WarpactError(f"it declares {m:,} edges, but lists {len(arcs):,} neighbours, not 2m")
    pairs = [(u, v) for u, v, _ in edges]
    return Records(_from_one(n, pairs), columns=attribute_table([edge[2] for edge in edges]))


def _lines(text: str) -> Iterator[tuple[int, str, list[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if cells := line.split():
            yield number, line, cells


def _from_one(n: int, pairs: list[tuple[int, int]]) -> Numbered:
    check_declared(n, "nodes")
    if outside := [end for pair in pairs for end in pair if not 1 <= end <= n]:
        raise WarpactError(f"it names the node {outside[0]}, which is outside 1 to {n}")
    return Numbered(n, np.array(pairs, np.int64).reshape(-1, 2) - 1, counting_names(n, len(pairs)))
