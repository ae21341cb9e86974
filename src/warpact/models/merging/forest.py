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

# Each element has a row of these fields, which so share a cache line.
ROOT = 0
NEXT = 1  # It links the elements of a node in a ring.
WEIGHT = 2  # This field and the next hold for roots only.
PLACE = 3  # the root's position among the live nodes
# Closing triangles takes three more fields. A ring gives no random end quickly, so a walk copies
# a node's ends into a list in the pool.
COMPONENT = 4  # the parent in a second forest, whose sets are the connected components
START = 5  # where the node's list begins in the pool
ROOM = 6  # how many ends fit in that list, or 0 if the node has none

# These are the entries of the running counts.
NODES = 0  # live nodes
ELEMENTS = 1  # elements in use
POOLED = 2  # entries of the pool in use
LOGGED = 3  # merges in the log
WALKED = 4  # elements that were walked since the table of hubs was made
HEAVIEST = 5  # the largest weight that a merge has made

# These are the columns of the log.
FIRST, SECOND, FIRST_WEIGHT, SECOND_WEIGHT = range(4)
# A trial has a uniform number for each of its two nodes, and one for whether the second is kept.
FOR_FIRST, FOR_SECOND, FOR_KEEPING = range(3)

# This is part of the model's definition, in docs/models.md.
TRIANGLE_TRIES = 10
# A forest of more elements outgrows the processor's cache, at about a megabyte, and mostly waits
# for memory. So we fetch what a trial needs while the few before it run.
CACHED_ELEMENTS = 50_000
LOOK_AHEAD = 8


class Rule(NamedTuple):
    """The exponents by which the two nodes of a merge are drawn, and the chance of a triangle."""

    alpha: float
    beta: float
    closure: float = 0.0


class MergeLog(NamedTuple):
    """An entry for each merge, in order."""

    first: Integers
    second: Integers
    first_degree: Integers
    second_degree: Integers
    edges_lost: Integers | None = None  # between the two, if neighbours merge


class _State(NamedTuple):
    """What the kernels work on. An array that a forest has no use for is empty."""

    rows: Integers  # the fields of each element
    live: Integers  # the roots
    counts: Integers
    ends: int  # the number of edge ends, after which any elements are tokens
    first_weighted: int  # the first element that counts in a node's weight
    hub_of: Integers  # for each root, its line in the table below, or 0
    adjacent_hubs: NDArray[np.bool_]  # pairs that are known to be adjacent
    kinds: Integers  # of each element
    log: Integers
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
        fields = 8 if triangles else 4  # With a power of two, no row straddles two cache lines.
        rows = np.zeros((elements, fields), np.int32)
        if triangles:  # The two ends of an edge lie in one component, that of the even end.
            rows[:, COMPONENT] = np.arange(elements, dtype=np.int32) & ~1
        counts = np.zeros(6, np.int64)
        counts[HEAVIEST] = 1
        self.state = _State(
            rows=rows,
            live=np.empty(n + 2 * new_edges, np.int32),
            counts=counts,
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
        no_roots_yet = np.full(n, -1, np.int32)
        _add_start_network(self.state, owners, no_roots_yet)

    @property
    def n(self) -> int:
        return int(self.state.counts[NODES])

    def edges(self) -> Integers:
        """The present edges, between nodes numbered from 0."""
        rows = self.state.rows
        ends_in_use = min(self.ends, self.state.counts[ELEMENTS])
        roots = rows[:ends_in_use, ROOT]
        return rows[:, PLACE][roots].reshape(-1, 2)

    def weights(self) -> Integers:
        return self.state.rows[self._roots(), WEIGHT]

    def kinds(self) -> Integers:
        if not len(self.state.kinds):
            return np.zeros(self.n, np.int32)
        return self.state.kinds[self._roots()]

    def log(self) -> MergeLog:
        """The merges so far. Each node is given as one of its edge ends."""
        rows = self.state.log[: self.state.counts[LOGGED]]
        return MergeLog(*rows.astype(np.int64).T)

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
        """Make a trial for each row of `trials`, and return the number of steps done.

        A step is 0 for a merge, or else a newcomer's number of links. The paper's rules use only
        the trials' three uniform numbers; whatever else is random comes from `rng`.
        """
        cost_of_a_table = 40_000 + self.ends // 3  # in elements that could be walked instead
        if self.state.counts[WALKED] > cost_of_a_table:
            self._tabulate_hubs()
        alpha, beta, closure = map(float, rule)
        return _try_steps(self.state, steps, alpha, beta, closure, trials, rng)

    def _roots(self) -> Integers:
        return self.state.live[: self.n]

    def _tabulate_hubs(self) -> None:
        """Trials draw the same hubs again and again, and those that are adjacent stay so.

        A forest that is nearly stuck has about √ends nodes, so by then the table holds them all.
        """
        count = min(self.n, 3 * isqrt(self.ends))
        hubs = np.argpartition(self.weights(), -count)[-count:]
        hub_of = np.zeros(len(self.state.rows), np.int32)
        hub_of[self.state.live[hubs]] = np.arange(1, count + 1)

        line_of_node = hub_of[self._roots()]
        u, v = line_of_node[self.edges()].T
        adjacent = np.zeros((count + 1, count + 1), bool)
        adjacent[u, v] = True
        adjacent[v, u] = True
        # Line 0 stands for all the nodes that are no hubs, of which nothing is known.
        adjacent[0, :] = False
        adjacent[:, 0] = False
        self.state = self.state._replace(hub_of=hub_of, adjacent_hubs=adjacent)
        self.state.counts[WALKED] = 0


# Below, `end ^ 1` is the other end of the same edge.


@in_place_part
def _root(state: _State, element: int) -> int:
    """The root as a 64-bit number. Given a 32-bit one, each part would be compiled once more."""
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
    """Make a node of one element."""
    rows = state.rows
    place = state.counts[NODES]
    state.live[place] = element
    rows[element, ROOT] = element
    rows[element, NEXT] = element
    rows[element, WEIGHT] = element >= state.first_weighted
    rows[element, PLACE] = place
    state.counts[NODES] = place + 1


@in_place_kernel
def _add_start_network(state: _State, owners: Integers, root_of: Integers) -> None:
    """`owners` has each element's start node. The first element of a node becomes its root."""
    rows = state.rows
    for element in range(len(owners)):
        root = root_of[owners[element]]
        if root < 0:
            root_of[owners[element]] = element
            _add_node(state, element)
            continue
        rows[element, ROOT] = root
        rows[element, NEXT] = rows[root, NEXT]
        rows[root, NEXT] = element
        rows[root, WEIGHT] += element >= state.first_weighted
        if len(state.pool):
            rows[_component(state, element), COMPONENT] = _component(state, _root(state, element))
    state.counts[ELEMENTS] = len(owners)


@in_place_part
def _may_merge(state: _State, u: int, v: int) -> bool:
    """Whether two nodes are distinct, of one kind and not adjacent."""
    if u == v:
        return False
    if len(state.kinds) and state.kinds[u] != state.kinds[v]:
        return False
    if len(state.hub_of) and state.adjacent_hubs[state.hub_of[u], state.hub_of[v]]:
        return False

    # Walk round the lighter node's ring, in search of an edge to the other.
    rows = state.rows
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u
    element = u
    walked = 0
    while element >= state.ends or rows[element ^ 1, ROOT] != v:
        element = rows[element, NEXT]
        walked += 1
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
    rows = state.rows
    counts = state.counts
    if len(state.log):
        entry = state.log[counts[LOGGED]]
        entry[FIRST] = u
        entry[SECOND] = v
        entry[FIRST_WEIGHT] = rows[u, WEIGHT]
        entry[SECOND_WEIGHT] = rows[v, WEIGHT]
        counts[LOGGED] += 1
    if rows[u, WEIGHT] > rows[v, WEIGHT]:
        u, v = v, u

    # For triangles, join the components, and extend v's list of ends or else drop it.
    if len(state.pool):
        rows[_component(state, u), COMPONENT] = _component(state, v)
        if rows[u, WEIGHT] + rows[v, WEIGHT] <= rows[v, ROOM]:
            _copy_ends(state, u, rows[v, START] + rows[v, WEIGHT])
        else:
            rows[v, ROOM] = 0

    # Point u's elements at v, and splice the two rings into one.
    element = u
    while rows[element, ROOT] == u:
        rows[element, ROOT] = v
        element = rows[element, NEXT]
    rows[u, NEXT], rows[v, NEXT] = rows[v, NEXT], rows[u, NEXT]
    rows[v, WEIGHT] += rows[u, WEIGHT]
    counts[HEAVIEST] = max(counts[HEAVIEST], rows[v, WEIGHT])

    # The last of the live nodes takes u's place among them.
    counts[NODES] -= 1
    last = state.live[counts[NODES]]
    state.live[rows[u, PLACE]] = last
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
    """One of a node's edge ends, but not the `barred` one, if that is not −1."""
    rows = state.rows
    counts = state.counts
    degree = rows[node, WEIGHT]
    if degree == 1:
        return node

    # Give the node a list of its ends, with room to double. If the pool is full, drop all lists.
    if not rows[node, ROOM]:
        room = 2 * degree
        if counts[POOLED] + room > len(state.pool):
            counts[POOLED] = 0
            for place in range(counts[NODES]):
                rows[state.live[place], ROOM] = 0
        rows[node, START] = counts[POOLED]
        rows[node, ROOM] = room
        _copy_ends(state, node, counts[POOLED])
        counts[POOLED] += room

    # With a barred end we draw among all but the last, which then stands in for the barred one.
    start = rows[node, START]
    choices = degree - 1 if barred >= 0 else degree
    end = state.pool[start + int(uniform * choices)]
    return state.pool[start + choices] if end == barred else end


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
    """With chance `closure`, a node three steps from `v`, whose merge with it closes a triangle."""
    if rng.random() >= closure or _component(state, u) != _component(state, v):
        return u
    for _ in range(TRIANGLE_TRIES):
        node = _walk(state, v, rng)
        if node < 0:
            continue
        # A walk already finds nodes in proportion to their degree, hence the − 1.
        is_kept = rng.random() < state.rows[node, WEIGHT] ** (alpha - 1)
        if is_kept and _may_merge(state, node, v):
            return node
    return u


# A node is drawn in proportion to weight^exponent by rejection. An exponent of 0 or less proposes
# uniformly. A positive one proposes by weight with chance `exponent`, and otherwise uniformly: that
# is the tangent to weight^exponent at the mean weight, so nearly all proposals are kept.
@in_place_part
def _propose(state: _State, exponent: float, uniform: float) -> int:
    # The one uniform number picks the way to propose. Stretched back to 0 … 1, it picks the node.
    if uniform < exponent:
        if exponent < 1:
            uniform /= exponent
        total_weight = state.counts[ELEMENTS] - state.first_weighted
        return _root(state, state.first_weighted + int(uniform * total_weight))
    if exponent > 0:
        uniform = (1 - uniform) / (1 - exponent) % 1
    return state.live[int(uniform * state.counts[NODES])]


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Ask the processor to load the start of `array[index]` into its cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array_value, index_value = arguments
        view = context.make_array(array)(context, builder, array_value)
        offset = builder.mul(index_value, builder.extract_value(view.strides, 0))
        address = builder.gep(builder.bitcast(view.data, cgutils.voidptr_t), [offset])
        to_read = cgutils.int32_t(0)
        keep_cached = cgutils.int32_t(3)
        is_data = cgutils.int32_t(1)
        operands = [address, to_read, keep_cached, is_data]
        kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, operands)

    return types.void(array, types.int64), generate


@in_place_part
def _prefetch_proposal(state: _State, exponent: float, uniform: float) -> None:
    """Fetch what `_propose` will read. By then, about half the trials between will have merged."""
    if exponent == 1:
        total_weight = state.counts[ELEMENTS] - state.first_weighted
        _prefetch(state.rows, state.first_weighted + int(uniform * total_weight))
    elif exponent <= 0:
        _prefetch(state.live, int(uniform * (state.counts[NODES] - LOOK_AHEAD // 2)))


@in_place_part
def _is_kept(state: _State, node: int, exponent: float, uniform: float) -> bool:
    """Whether a proposal stands. Powers are slow, so wherever it can, a cheaper test decides."""
    if exponent == 0 or exponent == 1:
        return True
    weight = state.rows[node, WEIGHT]
    if exponent == -1:
        return uniform * weight < 1
    if exponent > 1:  # This is only in growth from a single edge, where HEAVIEST is the maximum.
        return uniform < (weight / state.counts[HEAVIEST]) ** (exponent - 1)
    if exponent < 0:
        return uniform * weight < 1 or uniform < weight**exponent

    total_weight = state.counts[ELEMENTS] - state.first_weighted
    ratio = weight * state.counts[NODES] / total_weight  # to the mean weight
    tangent = exponent * ratio + 1 - exponent
    # The weighted harmonic mean of the ratio and 1 is at most ratio^exponent.
    if uniform * tangent * (exponent + (1 - exponent) * ratio) < ratio:
        return True
    return uniform * tangent < ratio**exponent


@in_place_part
def _draw(state: _State, exponent: float, uniform: float, rng: Generator) -> int:
    """Propose until a node is kept. The first proposal is by `uniform`."""
    while True:
        node = _propose(state, exponent, uniform)
        if exponent == 0 or exponent == 1 or _is_kept(state, node, exponent, rng.random()):
            return node
        uniform = rng.random()


@in_place_part
def _arrive(state: _State, links: int, alpha: float, closure: float, rng: Generator) -> None:
    """Add a newcomer. It chooses all its neighbours by their degrees before it came."""
    newcomer = state.counts[ELEMENTS]
    anchor = -1  # the neighbour that was last drawn by degree
    for link in range(links):
        target = -1
        if link and rng.random() < closure:
            for _ in range(TRIANGLE_TRIES):
                # No end is barred here, since `target` is still −1.
                end = _random_end(state, anchor, target, rng.random())
                neighbour = _root(state, end ^ 1)
                if state.linked_by[neighbour] != newcomer:
                    target = neighbour
                    break
        while target < 0 or state.linked_by[target] == newcomer:
            anchor = _draw(state, alpha, rng.random(), rng)
            target = anchor
        state.targets[link] = target
        state.linked_by[target] = newcomer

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
            _prefetch_proposal(state, alpha, trials[trial + LOOK_AHEAD, FOR_FIRST])
            _prefetch_proposal(state, beta, trials[trial + LOOK_AHEAD, FOR_SECOND])
        links = steps[done]
        if links:
            _arrive(state, links, alpha, closure, rng)
        else:
            v = _propose(state, beta, trials[trial, FOR_SECOND])
            if not _is_kept(state, v, beta, trials[trial, FOR_KEEPING]):
                continue
            u = _draw(state, alpha, trials[trial, FOR_FIRST], rng)
            if not _may_merge(state, u, v):
                continue
            if closure:
                u = _partner(state, u, v, alpha, closure, rng)
            _merge(state, u, v)
        done += 1
        if done == len(steps):
            break
    return done
