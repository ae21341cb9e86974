"""The other columns of an edge table: weights, signs, layers and the like."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.network import Integers, Network, NetworkLike, without_self_edges
from warpact.network.conversion import library_of, listed_edges, nonzero_entries, table_ends


def as_network(graph: NetworkLike) -> Network:
    """Accept other libraries' graphs, an edge table, a sparse matrix or a list of pairs too.

    Node names are kept. Self-edges and weights are dropped. Only an undirected graph keeps its
    parallel edges: anything else gets one edge for each linked pair, as a file does.
    """
    if isinstance(graph, Network):
        return graph
    network = without_self_edges(*listed_edges(graph))
    if library_of(graph) in ("igraph", "networkx", "graph-tool"):
        return network.simple() if graph.is_directed() else network  # type: ignore[union-attr]
    return network if network.simple().m == network.m else network.simple()


def with_columns(graph: NetworkLike) -> tuple[Network, pd.DataFrame]:
    """A graph's or a table's network, and its edges' attributes, with a row for each edge.

    If there are attributes, every edge but a self-edge stays, so that none of them is lost.
    Otherwise the network is that of `as_network`.
    """
    columns = _attributes(graph)
    if not columns.shape[1]:
        network = as_network(graph)
        return network, pd.DataFrame(index=range(network.m))
    edges = listed_edges(graph)
    return without_self_edges(*edges), rows_of_edges(columns, edges.pairs, collapsed=False)


def rows_of_edges(columns: pd.DataFrame, pairs: Integers, collapsed: bool) -> pd.DataFrame:
    """From a row for each listed pair to a row for each edge of the network, or of its `simple`."""
    rows = np.flatnonzero(pairs[:, 0] != pairs[:, 1])
    if collapsed:
        low, high = np.sort(pairs[rows]).astype(np.int64).T
        rows = rows[np.unique(low << 32 | high, return_index=True)[1]]
    if not columns.shape[1]:
        return pd.DataFrame(index=range(len(rows)))
    return columns.iloc[rows].reset_index(drop=True)


def _attributes(graph: Any) -> pd.DataFrame:
    match library_of(graph):
        case "pandas" if graph.ndim == 2:
            return graph.iloc[:, np.delete(np.arange(graph.shape[1]), table_ends(graph))]
        case "networkx":
            return pd.DataFrame([attributes for *_, attributes in graph.edges(data=True)])
        case "igraph":
            return pd.DataFrame({key: graph.es[key] for key in graph.edge_attributes()})
        case "graph-tool":
            return pd.DataFrame(
                {key: [graph.ep[key][e] for e in graph.edges()] for key in graph.ep}
            )
        case "scipy" if graph.ndim == 2:
            weights = nonzero_entries(graph).data
            return pd.DataFrame({} if (weights == 1).all() else {"weight": weights})
    return pd.DataFrame()
