"""The one network type: a node count and an array of edges."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warpact.network.arrays import Integers, distinct_edges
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
    names : sequence, optional
        A distinct name for each node. Names play no part in comparing two networks.
    kinds : sequence, optional
        In a two-mode network, the kind of each node, such as 0 or 1.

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
    kinds: NDArray[Any] | None

    def __init__(
        self,
        n: int,
        edges: ArrayLike,
        names: ArrayLike | None = None,
        *,
        kinds: ArrayLike | None = None,
    ) -> None:
        check_whole("n", n, least=1, most=2**31 - 1)
        object.__setattr__(self, "n", int(n))
        object.__setattr__(self, "edges", _checked_edges(edges, n))
        object.__setattr__(self, "names", _per_node("names", names, n))
        object.__setattr__(self, "kinds", _per_node("kinds", kinds, n))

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
        """The number of edges; parallel edges count."""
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
        from warpact.network.adjacency import Adjacency  # This loads numba, which is slow.

        return Adjacency.of(self.n, self.edges)

    @cached_property
    def components(self) -> Integers:
        """The number of each node's connected component."""
        labels, _ = self.adjacency.components()
        return labels

    @cached_property
    def portrait(self) -> "Portrait":
        """All that the distance statistics and the paper's measures need to know."""
        from warpact.network.portrait import Portrait

        return Portrait.of(self.compact.adjacency, self.n)

    @property
    def compact(self) -> "Network":
        """This network; or, if n > 2m, the same without its isolated nodes.

        Work on it costs time and memory in proportion to m, however large n is.
        """
        return self if self.n <= 2 * self.m else self._linked

    @cached_property
    def _linked(self) -> "Network":
        if not self.m:
            return Network(1, [])
        nodes, edges = np.unique(self.edges.ravel(), return_inverse=True)
        return self._among(nodes, len(nodes), edges.reshape(-1, 2))

    def _among(self, nodes: NDArray[Any], n: int, edges: Integers) -> "Network":
        """A network on some of our nodes, which keep their names and kinds."""
        names = None if self.names is None else self.names[nodes]
        kinds = None if self.kinds is None else self.kinds[nodes]
        return Network(n, edges, names, kinds=kinds)

    def simple(self) -> "Network":
        """Collapse parallel edges.

        Returns
        -------
        Network
            The same nodes, with one edge for each linked pair, and the edges in order.

        Examples
        --------
        >>> warpact.Network(3, [(2, 1), (0, 1), (1, 0)]).simple().edges.tolist()
        [[0, 1], [1, 2]]
        """
        return self._simple

    @cached_property
    def _simple(self) -> "Network":
        edges, _ = distinct_edges(self.edges)
        return Network(self.n, edges, self.names, kinds=self.kinds)

    def subgraph(self, keep: ArrayLike) -> "Network":
        """Keep some of the nodes, and the edges among them.

        Parameters
        ----------
        keep : array_like of bool or int
            True or False for each node, or the numbers of the nodes to keep, each once.

        Returns
        -------
        Network
            Its nodes are renumbered from 0. Nodes and edges keep their order.

        Examples
        --------
        >>> g = warpact.Network(4, [(0, 1), (1, 2), (2, 3)])
        >>> g.subgraph([1, 2, 3]).edges.tolist()
        [[0, 1], [1, 2]]
        >>> g.subgraph(g.degrees > 1)
        Network(n=2, m=1)
        """
        mask = self._mask(keep)
        if not mask.any():
            raise WarpactError("a subgraph must keep at least one node")
        new_number = np.cumsum(mask) - 1
        has_both_ends = mask[self.edges].all(axis=1)
        return self._among(mask, int(mask.sum()), new_number[self.edges[has_both_ends]])

    def _mask(self, keep: ArrayLike) -> NDArray[np.bool_]:
        nodes = np.asarray(list(keep) if isinstance(keep, Set) else keep)
        if nodes.dtype == bool and nodes.shape == (self.n,):
            return nodes
        mask = np.zeros(self.n, bool)
        if nodes.ndim == 1 and nodes.dtype.kind in "iu":
            mask[nodes[(nodes >= 0) & (nodes < self.n)]] = True
        if np.count_nonzero(mask) != nodes.size:
            raise WarpactError(
                f"keep must be True or False for each of the {self.n:,} nodes, "
                f"or distinct node numbers from 0 to {self.n - 1:,}"
            )
        return mask

    def largest_component(self) -> "Network":
        """Keep the connected component with the most nodes.

        Returns
        -------
        Network
            Of several equally large components, the one with the first node.

        Examples
        --------
        >>> warpact.Network(6, [(0, 1), (2, 3), (3, 4)]).largest_component()
        Network(n=3, m=2)
        """
        network = self.compact if self.m else self
        sizes = np.bincount(network.components)
        if len(sizes) == 1:
            return network
        return network.subgraph(network.components == sizes.argmax())

    def without_isolated(self) -> "Network":
        """Keep the nodes that have an edge.

        Returns
        -------
        Network
            Its nodes are renumbered from 0, in their order.

        Raises
        ------
        WarpactError
            If the network has no edges.

        Examples
        --------
        >>> warpact.Network(5, [(1, 4)]).without_isolated().edges.tolist()
        [[0, 1]]
        """
        if not self.m:
            raise WarpactError("the network has no edges")
        network = self.compact
        return network if network.degrees.all() else network.subgraph(network.degrees > 0)

    def to_igraph(self) -> "igraph.Graph":
        """Convert to igraph.

        Returns
        -------
        igraph.Graph
            The same nodes and edges, in order. Names become the vertex attribute `name`.

        Examples
        --------
        >>> warpact.Network(3, [(0, 1)], names=["a", "b", "c"]).to_igraph().vs["name"]
        ['a', 'b', 'c']
        """
        import igraph

        sources, targets = self.edges.T.tolist()
        graph = igraph.Graph(self.n, zip(sources, targets, strict=True))
        if self.names is not None:
            graph.vs["name"] = self.names.tolist()
        return graph

    def to_networkx(self) -> "networkx.Graph":
        """Convert to networkx.

        Returns
        -------
        networkx.Graph
            A `MultiGraph` if there are parallel edges. Its nodes are the names, or the numbers.

        Examples
        --------
        >>> list(warpact.Network(3, [(0, 1)], names=["a", "b", "c"]).to_networkx().edges)
        [('a', 'b')]
        """
        import networkx

        names = np.arange(self.n) if self.names is None else self.names
        graph = networkx.MultiGraph() if self.simple().m < self.m else networkx.Graph()
        graph.add_nodes_from(names.tolist())
        if len(graph) < self.n:
            raise WarpactError("two nodes have the same name")
        graph.add_edges_from(names[self.edges].tolist())
        return graph


def _checked_edges(edges: ArrayLike, n: int) -> Integers:
    """The edges as a read-only array, which nobody else can write to."""
    pairs = np.asarray(edges)
    if pairs.size == 0:
        pairs = np.empty((0, 2), np.int64)
    if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
        raise WarpactError("edges must be pairs of whole numbers")
    if pairs.size and (pairs.min() < 0 or pairs.max() >= n):
        raise WarpactError(
            f"edges must join nodes from 0 to {n - 1}, not from {pairs.min()} to {pairs.max()}"
        )
    u, v = pairs.T
    is_self_edge = u == v
    if is_self_edge.any():
        raise WarpactError(f"node {u[is_self_edge.argmax()]} has a self-edge")

    is_safe_to_share = pairs.flags.owndata and not pairs.flags.writeable
    pairs = pairs.astype(np.int64, order="C", copy=not is_safe_to_share)
    pairs.flags.writeable = False
    return pairs


def _per_node(what: str, values: Any, n: int) -> NDArray[Any] | None:
    """A read-only array. A name may be a tuple, which NumPy would otherwise take for a row."""
    if values is None:
        return None
    if isinstance(values, np.ndarray):
        frozen = values.copy() if values.flags.writeable else values
    else:
        frozen = np.fromiter(values, object)
    if frozen.shape != (n,):
        raise WarpactError(f"{what} must have one entry for each of the {n} nodes")
    frozen.flags.writeable = False
    return frozen
