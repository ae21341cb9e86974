"""The disjoint-set forest in which nodes merge, and its compiled kernels.

The elements are the edge ends (ends 2e and 2e + 1 belong to edge e), and a set is a node. To test
two nodes for adjacency we must walk the lighter one's elements anyway, so a merge points them all
straight at the new root: the trees stay flat, and finding a root is one look-up.

"""

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import inlined, kernel

# An element's fields share a row, and so a cache line. NEXT links a node's elements in a ring.
# WEIGHT and PLACE, the position among the live nodes, hold for roots only.
ROOT, NEXT, WEIGHT, PLACE = range(4)

# How a node is drawn: the power of its weight to which its chance is proportional.
PREFERENTIAL, UNIFORM, INVERSE = 1, 0, -1

# KK draws the same pairs of hubs again and again, so pairs this heavy that prove adjacent are
# remembered. They stay adjacent for as long as both are roots.
HUB_WEIGHT = 64


class Forest:
    """A start network whose nodes merge.

    A node weighs its degree, and isolated nodes are left out. With `by_size`, each start node adds
    one more element, a token, and a node weighs the number of its tokens.
    """

    def __init__(self, n: int, edges: Integers, by_size: bool = False) -> None:
        self.ends = edges.size
        owners = edges.ravel().astype(np.int32)
        if by_size:
            owners = np.concatenate([owners, np.arange(n, dtype=np.int32)])
        self.first_weighted = self.ends if by_size else 0
        self.rows = np.empty((len(owners), 4), np.int32)
        self.live = np.empty(n, np.int32)
        self.adjacent_hubs = np.zeros(len(owners) // 32 | 1, np.int64)
        self.n: int = _plant(self.rows, self.live, owners, self.first_weighted)

    def edges(self) -> Integers:
        """The present edges, between nodes numbered from 0."""
        return self.rows[self.rows[: self.ends, ROOT], PLACE].reshape(-1, 2)

    def weights(self) -> Integers:
        return self.rows[self.live[: self.n], WEIGHT]

    def merge(self, u: int, v: int) -> None:
        """Merge two distinct nodes, numbered as in `edges()`, even if they are adjacent."""
        _merge(self.rows, self.live, self.n, self.live[u], self.live[v])
        self.n -= 1

    def try_merges(self, target: int, powers: tuple[int, int], trials: Floats) -> None:
        """Make a trial for each row of three uniform numbers, until `target` nodes are left."""
        self.n = _try_merges(
            self.rows,
            self.live,
            self.adjacent_hubs,
            self.n,
            target,
            self.ends,
            self.first_weighted,
            *powers,
            trials,
        )


@kernel
def _plant(rows: Integers, live: Integers, owners: Integers, first_weighted: int) -> int:
    root_of = np.full(len(live), -1, np.int32)
    n = 0
    for element, owner in enumerate(owners):
        if root_of[owner] < 0:
            root_of[owner] = live[n] = rows[element, NEXT] = element
            rows[element, WEIGHT] = 0
            rows[element, PLACE] = n
            n += 1
        root = rows[element, ROOT] = root_of[owner]
        rows[element, NEXT], rows[root, NEXT] = rows[root, NEXT], element
        rows[root, WEIGHT] += element >= first_weighted
    return n


@inlined
def _adjacent(rows: Integers, adjacent_hubs: Integers, ends: int, u: int, v: int) -> bool:
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u
    pair = u * len(rows) + v
    slot = pair % len(adjacent_hubs) if rows[u, WEIGHT] >= HUB_WEIGHT else 0
    if adjacent_hubs[slot] == pair:
        return True
    element = u
    while not (element < ends and rows[element ^ 1, ROOT] == v):
        element = rows[element, NEXT]
        if element == u:
            return False
    adjacent_hubs[slot] = pair
    return True


@inlined
def _merge(rows: Integers, live: Integers, n: int, u: int, v: int) -> None:
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u
    element = u
    while rows[element, ROOT] == u:
        rows[element, ROOT] = v
        element = rows[element, NEXT]
    rows[u, NEXT], rows[v, NEXT] = rows[v, NEXT], rows[u, NEXT]
    rows[v, WEIGHT] += rows[u, WEIGHT]
    last = live[rows[u, PLACE]] = live[n - 1]
    rows[last, PLACE] = rows[u, PLACE]


@inlined
def _draw(
    rows: Integers, live: Integers, n: int, first_weighted: int, power: int, uniform: float
) -> int:
    if power == PREFERENTIAL:
        return rows[first_weighted + int(uniform * (len(rows) - first_weighted)), ROOT]
    return live[int(uniform * n)]


@kernel
def _try_merges(
    rows: Integers,
    live: Integers,
    adjacent_hubs: Integers,
    n: int,
    target: int,
    ends: int,
    first_weighted: int,
    first_power: int,
    second_power: int,
    trials: Floats,
) -> int:
    for trial in range(len(trials)):
        v = _draw(rows, live, n, first_weighted, second_power, trials[trial, 1])
        if second_power == INVERSE and trials[trial, 2] * rows[v, WEIGHT] >= 1:
            continue  # a uniform draw that is kept with chance 1/weight
        u = _draw(rows, live, n, first_weighted, first_power, trials[trial, 0])
        if u != v and not _adjacent(rows, adjacent_hubs, ends, u, v):
            _merge(rows, live, n, u, v)
            n -= 1
            if n == target:
                break
    return n
