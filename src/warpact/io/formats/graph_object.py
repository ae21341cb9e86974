"""A graph in memory: ours, or that of networkx, igraph or graph-tool; a sparse matrix; or pairs."""

from typing import Any

import pandas as pd

from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.network import Network
from warpact.network.conversion import GRAPH_LIBRARIES, library_of, listed_edges, nonzero_entries
from warpact.network.numbering import Numbered


def read(graph: Any, options: ParsingOptions) -> ParsedTable:
    options.check_for_a_graph()
    if isinstance(graph, Network):
        nodes = Numbered(graph.n, graph.edges, graph.names, graph.kinds)
        return ParsedTable.of(nodes, {}, is_graph=True, is_multigraph=True)
    nodes = listed_edges(graph)
    attributes = {}
    if options.needs_values:
        attributes = {str(title): cells for title, cells in edge_attributes(graph).items()}
    if library_of(graph) not in GRAPH_LIBRARIES:
        return ParsedTable.of(nodes, attributes, is_graph=True)
    directed = graph.is_directed()
    return ParsedTable.of(
        nodes, attributes, is_graph=True, directed=directed, is_multigraph=not directed
    )


def edge_attributes(graph: Any) -> pd.DataFrame:
    """The attributes, with a row for each of `listed_edges`."""
    match library_of(graph):
        case "networkx":
            return pd.DataFrame([attributes for *_, attributes in graph.edges(data=True)])
        case "igraph":
            return pd.DataFrame({key: graph.es[key] for key in graph.edge_attributes()})
        case "graph-tool":
            edges = list(graph.edges())
            return pd.DataFrame({key: [graph.ep[key][edge] for edge in edges] for key in graph.ep})
        case "scipy" if graph.ndim == 2:
            weights = nonzero_entries(graph).data
            if (weights != 1).any():
                return pd.DataFrame({"weight": weights})
    return pd.DataFrame()
