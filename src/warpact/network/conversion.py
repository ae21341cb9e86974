"""Makes a `Network` of what users and other libraries have."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warpact.network.multigraph import Network
from warpact.network.numbering import Numbered, numbered
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared

if TYPE_CHECKING:
    import graph_tool
    import igraph
    import networkx
    import pandas as pd
    import scipy.sparse

NetworkLike: TypeAlias = Union[
    Network,
    "igraph.Graph",
    "networkx.Graph",
    "graph_tool.Graph",
    "pd.DataFrame",
    "scipy.sparse.sparray",
    Iterable[tuple[Any, Any]],
]
GRAPH_LIBRARIES = ("igraph", "networkx", "graph-tool")
# Each library is known by an attribute, so that none needs to be imported.
_SIGNS = {
    "pandas": "iloc",
    "igraph": "get_edgelist",
    "networkx": "is_multigraph",
    "graph-tool": "get_vertices",
    "scipy": "tocoo",
}


def from_edges(pairs: ArrayLike) -> Network:
    """The network whose last node is the last that an edge names."""
    edges = np.asarray(pairs)
    return Network(edges.max() + 1, edges)


def without_self_edges(
    n: int, pairs: ArrayLike, names: ArrayLike | None = None, kinds: ArrayLike | None = None
) -> Network:
    edges = np.asarray(pairs)
    edges = edges if edges.ndim == 2 else edges.reshape(-1, 2)
    loops = edges[:, 0] == edges[:, 1]
    return Network(n, edges.compress(~loops, axis=0) if loops.any() else edges, names, kinds=kinds)


def library_of(graph: object) -> str | None:
    return next((name for name, sign in _SIGNS.items() if hasattr(type(graph), sign)), None)


def listed_edges(graph: Any) -> Numbered:
    """Every edge, in its library's order. A pandas table is no graph: `io` reads it."""
    match library_of(graph):
        case "igraph":
            names = graph.vs["name"] if "name" in graph.vertex_attributes() else None
            return _from_graph(graph.vcount(), graph.get_edgelist(), names)
        case "networkx":
            number = {node: i for i, node in enumerate(graph)}
            pairs = [(number[u], number[v]) for u, v in graph.edges()]
            edges = _from_graph(len(number), pairs, list(number))
            return edges._replace(kinds=_kinds([side for _, side in graph.nodes(data="bipartite")]))
        case "graph-tool":
            key = next((key for key in ("name", "label", "ids") if key in graph.vp), None)
            nodes = graph.get_vertices()  # a filtered graph has gaps
            names = [graph.vp[key][v] for v in nodes] if key else nodes.tolist()
            return _from_graph(len(nodes), np.searchsorted(nodes, graph.get_edges()), names)
        case "scipy":
            return _from_matrix(graph)
    return _from_pairs(graph)


def nonzero_entries(matrix: Any) -> Any:
    """A sparse matrix's entries; of a symmetric one, those on one side of the diagonal."""
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    entries.data[entries.data != entries.data] = 0  # NaN is a missing value
    entries.eliminate_zeros()
    mirrored = np.lexsort((entries.row, entries.col))
    if entries.shape[0] == entries.shape[1] and all(
        np.array_equal(ours, theirs[mirrored])
        for ours, theirs in [
            (entries.row, entries.col),
            (entries.col, entries.row),
            (entries.data,) * 2,
        ]
    ):
        entries.data[entries.row > entries.col] = 0
        entries.eliminate_zeros()
    return entries


def _from_graph(n: int, pairs: ArrayLike, names: list[Any] | None) -> Numbered:
    edges = np.asarray(pairs, np.int64).reshape(-1, 2)
    if names is None or names == list(range(n)) or len(set(names)) < n:
        return Numbered(n, edges)
    return Numbered(n, edges, np.fromiter(names, object))


def _kinds(sides: list[Any]) -> NDArray[np.int8] | None:
    """The kinds, if each node's attribute `bipartite` is 0 or 1, and both occur."""
    words = [str(side).lower() for side in sides]
    if set(words) not in ({"0", "1"}, {"false", "true"}):
        return None
    return np.isin(words, ["1", "true"]).astype(np.int8)


def _from_matrix(matrix: Any) -> Numbered:
    if matrix.ndim != 2:
        raise WarpactError("a sparse matrix must have two dimensions")
    rows, columns = matrix.shape
    check_declared(rows if rows == columns else rows + columns, "nodes", "the matrix")
    entries = nonzero_entries(matrix)
    pairs = np.column_stack([entries.row, entries.col]).astype(np.int64)
    if rows == columns:
        return Numbered(rows, pairs)
    kinds = np.repeat(np.array([0, 1], np.int8), [rows, columns])
    return Numbered(rows + columns, pairs + np.array([0, rows]), None, kinds)


def _from_pairs(pairs: Any) -> Numbered:
    import pandas as pd

    if isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,):
        return _from_ends(pd.DataFrame(pairs))
    is_list = isinstance(pairs, Iterable) and not isinstance(pairs, str | bytes | Mapping)
    rows: list[Any] = list(pairs) if is_list else [None]
    if not all(isinstance(row, tuple | list | np.ndarray) and len(row) == 2 for row in rows):
        raise TypeError(
            "expected a Network, a networkx, igraph or graph-tool graph, a pandas edge table, a "
            f"SciPy sparse matrix or a list of pairs, not {pairs!r:.60}"
        )
    return _from_ends(pd.DataFrame([(u, v) for u, v in rows], columns=[0, 1], dtype=object))


def _from_ends(table: "pd.DataFrame") -> Numbered:
    from pandas.api.types import infer_dtype

    if not len(table):
        raise WarpactError("there are no edges")
    if (gaps := table.isna().any(axis=1)).any():
        raise WarpactError(f"row {gaps.idxmax()} lacks one end of its edge")
    are_integers = all(kind == np.int64 for kind in table.dtypes)
    ends: NDArray[Any] = table.to_numpy() if are_integers else table.astype(object).to_numpy()
    are_numbers = infer_dtype(ends.ravel()) in ("integer", "floating", "mixed-integer-float")
    if are_numbers and np.abs(ends).max() < 2**63 and (ends == ends.astype(np.int64)).all():
        ends = ends.astype(np.int64)
    return numbered(ends)
