"""Checks what the user asks for, and runs the merges."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.conversion import with_columns
from warpact.models.catalogue import CLOSURE
from warpact.models.merging.by_function import Preference
from warpact.models.merging.forest import Rule
from warpact.models.merging.from_network import merges_down_to
from warpact.models.merging.neighbours import neighbour_merges
from warpact.models.rules import RuleLike, exponents
from warpact.network import Integers, Network, NetworkLike
from warpact.shrinking.history import History
from warpact.support.errors import WarpactError, check_whole
from warpact.support.seeds import derive_seed


def shrink(
    graph: NetworkLike,
    n: int,
    rule: RuleLike | Preference = "KR",
    *,
    seed: int,
    closure: float = 0.0,
    neighbours: bool = False,
    kinds: Mapping[Any, Hashable] | Collection[Hashable] | None = None,
) -> History:
    """Merge pairs of nodes of your own network, until `n` nodes are left.

    Parameters
    ----------
    graph : Network or graph-like
        The start. The attributes of a graph's edges, or a table's other columns, are carried over.
        Parallel edges count in the degrees, weights do not, and isolated nodes never merge.
    n : int
        The number of nodes to end with.
    rule : str, (float, float) or callable, default "KR"
        How the two nodes of a merge are drawn: by one of the rules "KK", "KR", "KI" and "RR"; in
        proportion to their degrees raised to two exponents, from −1 to 1; or in proportion to a
        function of the two degrees, which is called once for each pair of degrees.
    seed : int
        The same seed gives the same merges.
    closure : float, default 0
        The chance that a merge within a component seeks a triangle. Not with a function as rule.
    neighbours : bool, default False
        Whether only neighbours merge. By default, as in the paper, they never do. The edges between
        the two go. The exponents may then be from −5 to 5; a function or `closure` may not be used.
    kinds : dict or sequence, optional
        A kind for each node, by its name or in the nodes' order. Only nodes of one kind merge.
        A `Network` that has `kinds` needs none.

    Returns
    -------
    History
        The final network, every merge, and the network at any size on the way.

    Raises
    ------
    UnreachableError
        If no two nodes can merge any more before `n` are left.

    Examples
    --------
    >>> import networkx
    >>> history = warpact.shrink(networkx.les_miserables_graph(), n=40, rule="KR", seed=1)
    >>> history.network, len(history.merges), list(history.table)
    (Network(n=40, m=254), 37, ['source', 'target', 'weight'])
    >>> warpact.shrink(history.start, 40, lambda j, k: 1 / (1 + abs(j - k)), seed=1)
    History(from n=77 to n=40, m=254)
    """
    check_whole("n", n, least=1)
    check_whole("seed", seed, least=0)
    checked_rule = _checked_rule(rule, closure, neighbours)
    start, columns = with_columns(graph)
    if kinds is not None:
        start = Network(start.n, start.edges, start.names, kinds=_in_order(kinds, start))
    numbered_kinds = _numbered_kinds(start)

    # The start may come from `generate` or `shrink` with this very seed. Their random numbers
    # would pick the same nodes again, so the stream depends on the purpose and on the start's size.
    rng = np.random.default_rng(derive_seed(int(seed), "shrink", start.n, start.m))
    if neighbours:
        assert isinstance(checked_rule, Rule)
        log = neighbour_merges(start, int(n), checked_rule, numbered_kinds, rng)
    else:
        log = merges_down_to(start, int(n), checked_rule, numbered_kinds, rng)
    return History(start, columns, log)


def _checked_rule(
    rule: RuleLike | Preference, closure: float, neighbours: bool
) -> Rule | Preference:
    CLOSURE.check(closure)
    if neighbours and (closure or callable(rule)):
        raise WarpactError("merges of neighbours take a rule with exponents, and no closure")
    if not callable(rule):
        return Rule(*exponents(rule, neighbours), float(closure))
    if closure:
        raise WarpactError("closure needs a rule with exponents, not a function")
    return rule


def _in_order(kinds: Any, network: Network) -> Any:
    """The user's kinds, as a sequence in the order of the nodes."""
    if isinstance(kinds, Mapping | pd.Series):
        names = range(network.n) if network.names is None else network.names.tolist()
        for name in names:
            if name not in kinds:
                raise WarpactError(f"kinds has no entry for the node {name!r}")
        return [kinds[name] for name in names]
    if isinstance(kinds, str) or not isinstance(kinds, Collection):
        raise WarpactError(f"kinds must be a dict or a sequence, not {kinds!r:.60}")
    return kinds


def _numbered_kinds(network: Network) -> Integers | None:
    if network.kinds is None:
        return None
    numbers, _ = pd.factorize(network.kinds)
    if numbers.min() < 0:
        raise WarpactError("kinds has a missing value: every node needs a kind")
    return numbers
