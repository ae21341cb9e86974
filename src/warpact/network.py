"""The one network type: a node count and an array of edges."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warpact.errors import WarpactError, check_whole

if TYPE_CHECKING:
    import igraph
    import networkx

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
NetworkLike: TypeAlias = Union["Network", "igraph.Graph", "networkx.Graph"]


@dataclass(frozen=True, init=False, repr=False)
class Network:
    """An immutable undirected multigraph on the nodes 0 … n − 1, without self-edges."""

    n: int
    edges: Integers

    def __init__(self, n: int, edges: ArrayLike) -> None:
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

    def simple(self) -> "Network":
        """The same network with parallel edges collapsed, and the edges in order."""
        first, second = self.edges.T
        return Network(self.n, distinct_rows(np.minimum(first, second), np.maximum(first, second)))

    def subgraph(self, keep: NDArray[np.bool_]) -> "Network":
        """The network among the nodes where `keep` is true, renumbered in order."""
        renumbered = np.cumsum(keep) - 1
        return Network(int(keep.sum()), renumbered[self.edges[keep[self.edges].all(axis=1)]])

    def without_isolated(self) -> "Network":
        if not self.m:
            raise WarpactError("the network has no edges")
        return self.subgraph(self.degrees > 0)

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


def distinct_rows(first: Integers, second: Integers) -> Integers:
    """Each pair of nodes once, in order. Sorting pairs as single words is far the fastest way."""
    pairs = np.empty((len(first), 2), "<i4")
    pairs[:, 1], pairs[:, 0] = first, second
    words = pairs.view("<i8").ravel()
    words.sort()
    is_new = np.ones(len(words), bool)
    is_new[1:] = words[1:] != words[:-1]
    return words[is_new].view("<i4").reshape(-1, 2)[:, ::-1]


def from_edges(pairs: ArrayLike) -> Network:
    """The network whose last node is the last that an edge names."""
    edges = np.asarray(pairs)
    return Network(edges.max() + 1, edges)


def without_self_edges(n: int, pairs: ArrayLike) -> Network:
    edges = np.reshape(np.asarray(pairs), (-1, 2))
    loops = edges[:, 0] == edges[:, 1]
    return Network(n, edges.compress(~loops, axis=0) if loops.any() else edges)


def as_network(graph: NetworkLike) -> Network:
    """Accept an igraph or networkx graph too.

    Self-edges and weights are dropped. A directed graph gets one edge for each linked pair.
    """
    if isinstance(graph, Network):
        return graph
    if hasattr(graph, "get_edgelist"):
        network = without_self_edges(graph.vcount(), graph.get_edgelist())
    elif hasattr(graph, "is_multigraph"):
        number = {node: i for i, node in enumerate(graph)}
        pairs = [(number[u], number[v]) for u, v in graph.edges()]
        network = without_self_edges(len(number), pairs)
    else:
        raise TypeError(f"expected a Network, an igraph or a networkx graph, not {graph!r:.60}")
    return network.simple() if graph.is_directed() else network
