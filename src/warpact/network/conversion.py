"""Makes a `Network` of what users and other libraries have."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warpact.network.multigraph import Network
from warpact.network.numbering import Numbered, kinds_of_two, numbered, two_sides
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
    if edges.ndim != 2:
        edges = edges.reshape(-1, 2)
    is_loop = edges[:, 0] == edges[:, 1]
    if is_loop.any():
        edges = edges.compress(~is_loop, axis=0)
    return Network(n, edges, names, kinds=kinds)


def library_of(graph: object) -> str | None:
    for library, attribute in _SIGNS.items():
        if hasattr(type(graph), attribute):
            return library
    return None


def listed_edges(graph: Any) -> Numbered:
    """Every edge, in its library's order. A pandas table is no graph: `io` reads it."""
    match library_of(graph):
        case "igraph":
            return _from_igraph(graph)
        case "networkx":
            return _from_networkx(graph)
        case "graph-tool":
            return _from_graph_tool(graph)
        case "scipy":
            return _from_matrix(graph)
    return _from_pairs(graph)


def _from_igraph(graph: "igraph.Graph") -> Numbered:
    names = graph.vs["name"] if "name" in graph.vertex_attributes() else None
    return _from_graph(graph.vcount(), graph.get_edgelist(), names)


def _from_networkx(graph: "networkx.Graph") -> Numbered:
    number_by_name = {name: number for number, name in enumerate(graph)}
    pairs = [(number_by_name[u], number_by_name[v]) for u, v in graph.edges()]
    edges = _from_graph(len(graph), pairs, list(graph))
    return edges._replace(kinds=two_sides([side for _, side in graph.nodes(data="bipartite")]))


def _from_graph_tool(graph: "graph_tool.Graph") -> Numbered:
    nodes = graph.get_vertices()  # A filtered graph has gaps among them.
    key = next((key for key in ("name", "label", "ids") if key in graph.vp), None)
    names = [graph.vp[key][node] for node in nodes] if key else nodes.tolist()
    return _from_graph(len(nodes), np.searchsorted(nodes, graph.get_edges()), names)


def _from_graph(n: int, pairs: ArrayLike, names: list[Any] | None) -> Numbered:
    """Names that only count the nodes, or that repeat, are left out."""
    edges = np.asarray(pairs, np.int64).reshape(-1, 2)
    if names is None or names == list(range(n)) or len(set(names)) < n:
        return Numbered(n, edges)
    return Numbered(n, edges, np.fromiter(names, object))


def _from_matrix(matrix: Any) -> Numbered:
    """Unless it is square, its rows and its columns are separate nodes."""
    if matrix.ndim != 2:
        raise WarpactError("a sparse matrix must have two dimensions")
    rows, columns = matrix.shape
    n = rows if rows == columns else rows + columns
    check_declared(n, "nodes", "the matrix")
    entries = nonzero_entries(matrix)
    pairs = np.column_stack([entries.row, entries.col]).astype(np.int64)
    if rows == columns:
        return Numbered(n, pairs)
    return Numbered(n, pairs + np.array([0, rows]), kinds=kinds_of_two(rows, columns))


def nonzero_entries(matrix: Any) -> Any:
    """A sparse matrix's entries; of a symmetric one, those on one side of the diagonal."""
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()  # This also sorts them by row, and then by column.
    entries.data[np.isnan(entries.data)] = 0  # NaN is a missing value.
    entries.eliminate_zeros()
    if _is_symmetric(entries):
        entries.data[entries.row > entries.col] = 0
        entries.eliminate_zeros()
    return entries


def _is_symmetric(entries: Any) -> bool:
    """SciPy's own comparison would take memory for each row, however few the entries are."""
    rows, columns = entries.shape
    mirrored = np.lexsort((entries.row, entries.col))
    return (
        rows == columns
        and np.array_equal(entries.row, entries.col[mirrored])
        and np.array_equal(entries.col, entries.row[mirrored])
        and np.array_equal(entries.data, entries.data[mirrored])
    )


def _from_pairs(pairs: Any) -> Numbered:
    import pandas as pd

    if isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,):
        return _from_ends(pd.DataFrame(pairs))
    if isinstance(pairs, Iterable) and not isinstance(pairs, str | bytes | Mapping):
        rows = list(pairs)
        if all(isinstance(row, tuple | list | np.ndarray) and len(row) == 2 for row in rows):
            return _from_ends(pd.DataFrame(list(map(tuple, rows)), columns=[0, 1], dtype=object))
    raise TypeError(
        "expected a Network, a networkx, igraph or graph-tool graph, a pandas edge table, a "
        f"SciPy sparse matrix or a list of pairs, not {pairs!r:.60}"
    )


def _from_ends(table: "pd.DataFrame") -> Numbered:
    if not len(table):
        raise WarpactError("there are no edges")
    lacks_an_end = table.isna().any(axis=1)
    if lacks_an_end.any():
        raise WarpactError(f"row {lacks_an_end.idxmax()} lacks one end of its edge")
    if all(dtype == np.int64 for dtype in table.dtypes):
        return numbered(table.to_numpy())
    ends = table.astype(object).to_numpy()
    return numbered(ends.astype(np.int64) if _are_whole_numbers(ends) else ends)


def _are_whole_numbers(ends: NDArray[Any]) -> bool:
    from pandas.api.types import infer_dtype

    if infer_dtype(ends.ravel()) not in ("integer", "floating", "mixed-integer-float"):
        return False
    return bool(np.abs(ends).max() < 2**63 and (ends == ends.astype(np.int64)).all())
