"""The disjoint-set forest in which nodes merge and arrive, and its compiled kernels.

The elements are the edge ends (ends 2e and 2e + 1 belong to edge e), and a set is a node. To test
two nodes for adjacency we must walk the lighter one's elements anyway, so a merge points them all
straight at the new root: the trees stay flat, and finding a root is one look-up.

The kernels call each other, so they must share this file: see support/compiled.py.
"""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.random import Generator
from numpy.typing import NDArray

from warpact.network import Floats, Integers
from warpact.support.compiled import in_place_kernel, in_place_part

# An element's fields share a row, and so a cache line. NEXT links a node's elements in a ring.
# WEIGHT and PLACE, the position among the live nodes, hold for roots only.
ROOT, NEXT, WEIGHT, PLACE = range(4)
# Closing triangles takes three more fields. COMPONENT is the parent in a forest of components.
# A ring gives no random end quickly, so a walk copies a node's ends into a list in the pool: START
# is where that begins, and ROOM how many ends fit in it, or 0 if the node has no list.
COMPONENT, START, ROOM = range(4, 7)
# The running counts: live nodes, elements in use, the used part of the pool, logged merges, the
# elements that were walked since the table of hubs was made, and the largest weight of a merge.
NODES, ELEMENTS, POOLED, LOGGED, WALKED, HEAVIEST = range(6)

TRIANGLE_TRIES = 10
# A forest too large for the processor's cache mostly waits for memory, so we fetch trials ahead.
CACHED_ELEMENTS = 50_000
LOOK_AHEAD = 8


class Rule(NamedTuple):
    """The exponents by which the two nodes of a merge are drawn, and the chance of a triangle."""

    alpha: float
    beta: float
    closure: float = 0.0


class _State(NamedTuple):
    """What the kernels work on. An array that a forest has no use for is empty."""

    rows: Integers
    live: Integers  # the roots
    counts: Integers
    ends: int  # elements from here on are tokens
    first_weighted: int
    hub_of: Integers  # for each root, its line in the table below, or 0
    adjacent_hubs: NDArray[np.bool_]  # pairs that are known to be adjacent
    kinds: Integers  # of each element
    log: Integers  # for each merge, the two roots and their weights
    pool: Integers
    linked_by: Integers  # for each root, the last newcomer that chose it
    targets: Integers  # the nodes that the present newcomer has chosen


class Forest:
    """A start network whose nodes merge.

    A node weighs its degree, and isolated nodes are left out. With `by_size`, each start node adds
    one more element, a token, and a node weighs the number of its tokens.

    `new_edges` leaves room for the edges of newcomers, `triangles` prepares for a rule with
    closure, `kinds` lets only nodes of one kind merge, and `logged` keeps a log of the merges.
    """

    def __init__(
        self,
        n: int,
        edges: Integers,
        by_size: bool = False,
        *,
        new_edges: int = 0,
        triangles: bool = False,
        kinds: Integers | None = None,
        logged: bool = False,
    ) -> None:
        self.ends = edges.size + 2 * new_edges
        owners = edges.ravel().astype(np.int32)
        if by_size:
            owners = np.concatenate([owners, np.arange(n, dtype=np.int32)])
        elements = len(owners) + 2 * new_edges
        rows = np.zeros((elements, 8 if triangles else 4), np.int32)
        if triangles:
            rows[:, COMPONENT] = np.arange(elements, dtype=np.int32) & ~1
        self.state = _State(
            rows=rows,
            live=np.empty(n + 2 * new_edges, np.int32),
            counts=np.array([0, 0, 0, 0, 0, 1], np.int64),
            ends=self.ends,
            first_weighted=self.ends if by_size else 0,
            hub_of=np.empty(0, np.int32),
            adjacent_hubs=np.empty((0, 0), bool),
            kinds=np.empty(0, np.int32) if kinds is None else kinds.astype(np.int32)[owners],
            log=np.empty((n if logged else 0, 4), np.int32),
            pool=np.empty(4 * elements if triangles else 0, np.int32),
            linked_by=np.zeros(elements if new_edges else 0, np.int32),
            targets=np.empty(new_edges, np.int32),
        )
        _add_start_network(self.state, owners, np.full(n, -1, np.int32))

    @property
    def n(self) -> int:
        return int(self.state.counts[NODES])

    def edges(self) -> Integers:
        """The present edges, between nodes numbered from 0."""
        rows, ends = self.state.rows, min(self.ends, self.state.counts[ELEMENTS])
        return rows[:, PLACE][rows[:ends, ROOT]].reshape(-1, 2)

    def weights(self) -> Integers:
        return self.state.rows[self.state.live[: self.n], WEIGHT]

    def kinds(self) -> Integers:
        kinds = self.state.kinds
        return kinds[self.state.live[: self.n]] if len(kinds) else np.zeros(self.n, np.int32)

    def log(self) -> Integers:
        """A row for each merge so far: an edge end of each of the two nodes, and their weights."""
        return self.state.log[: self.state.counts[LOGGED]]

    def may_merge(self, u: int, v: int) -> bool:
        """Whether two nodes, numbered as in `edges()`, are distinct, alike and not adjacent."""
        return _roots_may_merge(self.state, int(self.state.live[u]), int(self.state.live[v]))

    def merge(self, u: int, v: int) -> None:
        """Merge two distinct nodes, numbered as in `edges()`, even if they are adjacent."""
        _merge_roots(self.state, int(self.state.live[u]), int(self.state.live[v]))

    def partner(self, u: int, v: int, rule: Rule, rng: Generator) -> int:
        """The node that merges with `v` once `u` is drawn: `u`, or one that closes a triangle."""
        if not rule.closure:
            return u
        first, second = self.state.live[[u, v]].tolist()
        root = _partner(self.state, first, second, rule.alpha, rule.closure, rng)
        return int(self.state.rows[root, PLACE])

    def try_steps(self, steps: Integers, rule: Rule, trials: Floats, rng: Generator) -> int:
        """Make a trial for each row of three uniform numbers, and return the number of steps done.

        A step is 0 for a merge, or else a newcomer's number of links. The paper's rules use only
        `trials`; whatever else is random comes from `rng`.
        """
        if self.state.counts[WALKED] > 40_000 + self.ends // 3:  # as costly as making the table
            self._tabulate_hubs()
        return _try_steps(self.state, steps, *map(float, rule), trials, rng)

    def _tabulate_hubs(self) -> None:
        """Trials draw the same hubs again and again, and those that are adjacent stay so.

        A forest that is nearly stuck has about √ends nodes, so by then the table holds them all.
        """
        count = min(self.n, 3 * isqrt(self.ends))
        hubs = np.argpartition(self.weights(), -count)[-count:]
        hub_of = np.zeros(len(self.state.rows), np.int32)
        hub_of[self.state.live[hubs]] = np.arange(1, count + 1)
        u, v = hub_of[self.state.live[: self.n]][self.edges()].T
        adjacent = np.zeros((count + 1, count + 1), bool)
        adjacent[u, v] = adjacent[v, u] = True
        adjacent[0] = adjacent[:, 0] = False
        self.state = self.state._replace(hub_of=hub_of, adjacent_hubs=adjacent)
        self.state.counts[WALKED] = 0


@in_place_part
def _root(state: _State, element: int) -> int:
    """As a 64-bit number, like all our other arguments: each type would be compiled anew."""
    return np.int64(state.rows[element, ROOT])  # type: ignore[return-value]


@in_place_part
def _component(state: _State, end: int) -> int:
    rows = state.rows
    while rows[end, COMPONENT] != end:
        rows[end, COMPONENT] = rows[rows[end, COMPONENT], COMPONENT]
        end = rows[end, COMPONENT]
    return end


@in_place_part
def _add_node(state: _State, element: int) -> None:
    """A node of one element."""
    rows, n = state.rows, state.counts[NODES]
    state.live[n] = rows[element, ROOT] = rows[element, NEXT] = element
    rows[element, WEIGHT] = element >= state.first_weighted
    rows[element, PLACE] = n
    state.counts[NODES] = n + 1


@in_place_kernel
def _add_start_network(state: _State, owners: Integers, root_of: Integers) -> None:
    rows = state.rows
    for element in range(len(owners)):
        if root_of[owners[element]] < 0:
            root_of[owners[element]] = element
            _add_node(state, element)
            continue
        root = rows[element, ROOT] = root_of[owners[element]]
        rows[element, NEXT], rows[root, NEXT] = rows[root, NEXT], element
        rows[root, WEIGHT] += element >= state.first_weighted
        if len(state.pool):
            rows[_component(state, element), COMPONENT] = _component(state, _root(state, element))
    state.counts[ELEMENTS] = len(owners)


@in_place_part
def _may_merge(state: _State, u: int, v: int) -> bool:
    """Whether two nodes are distinct, of one kind and not adjacent."""
    rows, hub_of = state.rows, state.hub_of
    if u == v or (len(state.kinds) and state.kinds[u] != state.kinds[v]):
        return False
    if len(hub_of) and state.adjacent_hubs[hub_of[u], hub_of[v]]:
        return False
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u
    element, walked = u, 0
    while not (element < state.ends and rows[element ^ 1, ROOT] == v):
        element, walked = rows[element, NEXT], walked + 1
        if element == u:
            return True
    state.counts[WALKED] += walked
    return False


@in_place_kernel
def _roots_may_merge(state: _State, u: int, v: int) -> bool:
    return _may_merge(state, u, v)


@in_place_part
def _merge(state: _State, u: int, v: int) -> None:
    """The heavier node stays a root; of two that weigh the same, `v` does."""
    rows, counts = state.rows, state.counts
    if len(state.log):
        entry = state.log[counts[LOGGED]]
        entry[0], entry[1], entry[2], entry[3] = u, v, rows[u, WEIGHT], rows[v, WEIGHT]
        counts[LOGGED] += 1
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u
    if len(state.pool):
        rows[_component(state, u), COMPONENT] = _component(state, v)
        if rows[u, WEIGHT] + rows[v, WEIGHT] <= rows[v, ROOM]:
            _copy_ends(state, u, rows[v, START] + rows[v, WEIGHT])
        else:
            rows[v, ROOM] = 0
    element = u
    while rows[element, ROOT] == u:
        rows[element, ROOT] = v
        element = rows[element, NEXT]
    rows[u, NEXT], rows[v, NEXT] = rows[v, NEXT], rows[u, NEXT]
    rows[v, WEIGHT] += rows[u, WEIGHT]
    counts[NODES] -= 1
    counts[HEAVIEST] = max(counts[HEAVIEST], rows[v, WEIGHT])
    last = state.live[rows[u, PLACE]] = state.live[counts[NODES]]
    rows[last, PLACE] = rows[u, PLACE]


@in_place_kernel
def _merge_roots(state: _State, u: int, v: int) -> None:
    _merge(state, u, v)


@in_place_part
def _copy_ends(state: _State, node: int, start: int) -> None:
    element = node
    for place in range(start, start + state.rows[node, WEIGHT]):
        state.pool[place] = element
        element = state.rows[element, NEXT]


@in_place_part
def _random_end(state: _State, node: int, barred: int, uniform: float) -> int:
    """One of a node's edge ends other than `barred`, which is −1 or one of several."""
    rows, counts, degree = state.rows, state.counts, state.rows[node, WEIGHT]
    if degree == 1:
        return node
    if not rows[node, ROOM]:
        if counts[POOLED] + 2 * degree > len(state.pool):  # drop all lists, to reuse the pool
            counts[POOLED] = 0
            for place in range(counts[NODES]):
                rows[state.live[place], ROOM] = 0
        rows[node, START], rows[node, ROOM] = counts[POOLED], 2 * degree
        _copy_ends(state, node, counts[POOLED])
        counts[POOLED] += 2 * degree
    choices = degree - 1 if barred >= 0 else degree
    end = state.pool[rows[node, START] + int(uniform * choices)]
    return state.pool[rows[node, START] + choices] if end == barred else end


@in_place_part
def _walk(state: _State, node: int, rng: Generator) -> int:
    """The end of three steps that never go back along the last edge, or −1 after a dead end."""
    arrival = -1
    for _ in range(3):
        if arrival >= 0 and state.rows[node, WEIGHT] == 1:
            return -1
        arrival = _random_end(state, node, arrival, rng.random()) ^ 1
        node = _root(state, arrival)
    return node


@in_place_kernel
def _partner(state: _State, u: int, v: int, alpha: float, closure: float, rng: Generator) -> int:
    if rng.random() < closure and _component(state, u) == _component(state, v):
        for _ in range(TRIANGLE_TRIES):
            end = _walk(state, v, rng)
            if (
                end >= 0
                and rng.random() < state.rows[end, WEIGHT] ** (alpha - 1)
                and _may_merge(state, end, v)
            ):
                return end
    return u


# A node is drawn in proportion to weight^exponent by rejection. An exponent of 0 or less proposes
# uniformly. A positive one proposes by weight with chance `exponent`, and otherwise uniformly: that
# is the tangent to weight^exponent at the mean weight, so nearly all proposals are kept.
@in_place_part
def _propose(state: _State, exponent: float, uniform: float) -> int:
    if uniform < exponent:
        weighted = state.counts[ELEMENTS] - state.first_weighted
        if exponent < 1:
            uniform /= exponent
        return _root(state, state.first_weighted + int(uniform * weighted))
    if exponent > 0:
        uniform = (1 - uniform) / (1 - exponent) % 1
    return state.live[int(uniform * state.counts[NODES])]


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Ask the processor to load the start of `array[index]` into its cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        offset = builder.mul(arguments[1], builder.extract_value(view.strides, 0))
        address = builder.gep(builder.bitcast(view.data, cgutils.voidptr_t), [offset])
        call = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read; keep it cached; it is data
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in call])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), call)

    return types.void(array, types.int64), generate


@in_place_part
def _prefetch_proposal(state: _State, exponent: float, uniform: float) -> None:
    if exponent == 1:
        weighted = state.counts[ELEMENTS] - state.first_weighted
        _prefetch(state.rows, state.first_weighted + int(uniform * weighted))
    elif exponent <= 0:
        _prefetch(state.live, int(uniform * (state.counts[NODES] - LOOK_AHEAD // 2)))


@in_place_part
def _is_kept(state: _State, node: int, exponent: float, uniform: float) -> bool:
    if exponent == 0 or exponent == 1:
        return True
    weight = state.rows[node, WEIGHT]
    if exponent == -1:
        return uniform * weight < 1
    if exponent > 1:  # only in growth from a single edge
        return uniform < (weight / state.counts[HEAVIEST]) ** (exponent - 1)
    if exponent < 0:
        return uniform * weight < 1 or uniform < weight**exponent
    ratio = weight * state.counts[NODES] / (state.counts[ELEMENTS] - state.first_weighted)
    tangent = exponent * ratio + 1 - exponent
    # The weighted harmonic mean of ratio and 1 is at most ratio^exponent, and far cheaper.
    if uniform * tangent * (exponent + (1 - exponent) * ratio) < ratio:
        return True
    return uniform * tangent < ratio**exponent


@in_place_part
def _draw(state: _State, exponent: float, uniform: float, rng: Generator) -> int:
    while True:
        node = _propose(state, exponent, uniform)
        if exponent == 0 or exponent == 1 or _is_kept(state, node, exponent, rng.random()):
            return node
        uniform = rng.random()


@in_place_part
def _arrive(state: _State, links: int, alpha: float, closure: float, rng: Generator) -> None:
    """Add a newcomer. It chooses all its neighbours by their degrees before it came."""
    newcomer, anchor = state.counts[ELEMENTS], -1
    for link in range(links):
        target = -1
        if link and rng.random() < closure:
            for _ in range(TRIANGLE_TRIES):
                neighbour = _root(state, _random_end(state, anchor, target, rng.random()) ^ 1)
                if state.linked_by[neighbour] != newcomer:
                    target = neighbour
                    break
        while target < 0 or state.linked_by[target] == newcomer:
            target = anchor = _draw(state, alpha, rng.random(), rng)
        state.targets[link], state.linked_by[target] = target, newcomer
    # Each new edge end begins as a node, and merges into the newcomer or into a target.
    for offset in range(2 * links):
        _add_node(state, newcomer + offset)
        if offset:
            owner = state.targets[offset // 2] if offset % 2 else newcomer
            _merge(state, newcomer + offset, owner)
    state.counts[ELEMENTS] += 2 * links


@in_place_kernel
def _try_steps(
    state: _State,
    steps: Integers,
    alpha: float,
    beta: float,
    closure: float,
    trials: Floats,
    rng: Generator,
) -> int:
    done = 0
    for trial in range(len(trials)):
        if len(state.rows) > CACHED_ELEMENTS and trial + LOOK_AHEAD < len(trials):
            _prefetch_proposal(state, alpha, trials[trial + LOOK_AHEAD, 0])
            _prefetch_proposal(state, beta, trials[trial + LOOK_AHEAD, 1])
        if steps[done]:
            _arrive(state, steps[done], alpha, closure, rng)
        else:
            v = _propose(state, beta, trials[trial, 1])
            if not _is_kept(state, v, beta, trials[trial, 2]):
                continue
            u = _draw(state, alpha, trials[trial, 0], rng)
            if not _may_merge(state, u, v):
                continue
            _merge(state, _partner(state, u, v, alpha, closure, rng) if closure else u, v)
        done += 1
        if done == len(steps):
            break
    return done
