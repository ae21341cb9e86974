"""The one network type: a node count and an array of edges."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warpact.network.arrays import Integers, distinct_rows
from warpact.support.errors import WarpactError, check_whole

if TYPE_CHECKING:
    import igraph
    import networkx

    from warpact.network.adjacency import Adjacency
    from warpact.network.portrait import Portrait


@dataclass(frozen=True, init=False, repr=False)
class Network:
    """An immutable undirected multigraph on the nodes 0 … n − 1, without self-edges.

    A network keeps its simple graph, its neighbour lists and its portrait once they are computed.

    Parameters
    ----------
    n : int
        The number of nodes.
    edges : array_like of shape (m, 2)
        The two ends of each edge.
    names : sequence of str, optional
        A distinct name for each node. Names play no part in comparing two networks.

    Examples
    --------
    >>> g = warpact.Network(4, [(0, 1), (1, 0), (1, 2)], names=["a", "b", "c", "d"])
    >>> g.m, g.simple().m, g.degrees.tolist()
    (3, 2, [2, 3, 1, 0])
    >>> g.without_isolated().names.tolist()
    ['a', 'b', 'c']
    """

    n: int
    edges: Integers
    names: NDArray[Any] | None

    def __init__(self, n: int, edges: ArrayLike, names: ArrayLike | None = None) -> None:
        check_whole("n", n, least=1, most=2**31 - 1)
        pairs = np.asarray(edges)
        if pairs.size == 0:
            pairs = np.empty((0, 2), np.int64)
        if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
            raise WarpactError("edges must be pairs of whole numbers")
        if pairs.size and (pairs.min() < 0 or pairs.max() >= n):
            raise WarpactError(
                f"edges must join nodes from 0 to {n - 1}, not from {pairs.min()} to {pairs.max()}"
            )
        if (loops := pairs[:, 0] == pairs[:, 1]).any():
            raise WarpactError(f"node {pairs[loops][0, 0]} has a self-edge")
        pairs = pairs.astype(np.int64, order="C")
        pairs.flags.writeable = False
        object.__setattr__(self, "n", int(n))
        object.__setattr__(self, "edges", pairs)
        if names is not None:
            names = np.array(names, dtype=None if isinstance(names, np.ndarray) else object)
            if names.shape != (n,):
                raise WarpactError(f"names must have one entry for each of the {n} nodes")
            names.flags.writeable = False
        object.__setattr__(self, "names", names)

    def __repr__(self) -> str:
        return f"Network(n={self.n}, m={self.m})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Network)
            and self.n == other.n
            and np.array_equal(self.edges, other.edges)
        )

    def __hash__(self) -> int:
        return hash((self.n, self.m, self.edges[:64].tobytes()))

    @property
    def m(self) -> int:
        return len(self.edges)

    @cached_property
    def degrees(self) -> Integers:
        """The degree of each node; parallel edges count."""
        degrees = np.bincount(self.edges.ravel(), minlength=self.n)
        degrees.flags.writeable = False
        return degrees

    @cached_property
    def adjacency(self) -> "Adjacency":
        """The neighbour lists of the simple graph."""
        from warpact.network.adjacency import Adjacency  # it loads numba

        return Adjacency.of(self)

    @cached_property
    def components(self) -> Integers:
        """The number of each node's connected component."""
        return self.adjacency.components()[0]

    @cached_property
    def portrait(self) -> "Portrait":
        """All that the distance statistics and the paper's measures need to know."""
        from warpact.network.portrait import Portrait

        return Portrait.of(self.adjacency)

    def simple(self) -> "Network":
        """The same network with parallel edges collapsed, and the edges in order."""
        return self._simple

    @cached_property
    def _simple(self) -> "Network":
        first, second = self.edges.T
        edges = distinct_rows(np.minimum(first, second), np.maximum(first, second))
        return Network(self.n, edges, self.names)

    def subgraph(self, keep: NDArray[np.bool_]) -> "Network":
        """The network among the nodes where `keep` is true, renumbered in order."""
        renumbered = np.cumsum(keep) - 1
        edges = renumbered[self.edges[keep[self.edges].all(axis=1)]]
        return Network(int(keep.sum()), edges, None if self.names is None else self.names[keep])

    def largest_component(self) -> "Network":
        """The connected component with the most nodes; of several, the one with the first node."""
        sizes = np.bincount(self.components)
        return self if len(sizes) == 1 else self.subgraph(self.components == sizes.argmax())

    def without_isolated(self) -> "Network":
        """The network among the nodes that have an edge."""
        if not self.m:
            raise WarpactError("the network has no edges")
        return self if self.degrees.all() else self.subgraph(self.degrees > 0)

    def to_igraph(self) -> "igraph.Graph":
        import igraph

        return igraph.Graph(self.n, zip(*self.edges.T.tolist(), strict=True))

    def to_networkx(self) -> "networkx.Graph":
        """A `MultiGraph` if there are parallel edges, else a `Graph`."""
        import networkx

        graph = networkx.MultiGraph() if self.simple().m < self.m else networkx.Graph()
        graph.add_nodes_from(range(self.n))
        graph.add_edges_from(self.edges.tolist())
        return graph
