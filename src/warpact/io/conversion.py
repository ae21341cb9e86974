"""The network of a user's object. A pandas table goes through the same steps as a file."""

import logging
from typing import TYPE_CHECKING, Any

from warpact.network import Network, NetworkLike, without_self_edges
from warpact.network.conversion import library_of, listed_edges
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError
from warpact.support.text import counted

if TYPE_CHECKING:
    import pandas as pd


def as_network(graph: NetworkLike) -> Network:
    """Accept other libraries' graphs, an edge table, a sparse matrix or a list of pairs too.

    Node names are kept. Self-edges and weights are dropped. Only an undirected graph keeps its
    parallel edges: anything else gets one edge for each linked pair, as a file does.
    """
    if isinstance(graph, Network):
        return graph
    network = without_self_edges(
        *(_of_frame(graph)[0] if _is_frame(graph) else listed_edges(graph))
    )
    if library_of(graph) in ("igraph", "networkx", "graph-tool"):
        return network.simple() if graph.is_directed() else network  # type: ignore[union-attr]
    return network if network.simple().m == network.m else network.simple()


def with_columns(graph: NetworkLike) -> tuple[Network, "pd.DataFrame"]:
    """A graph's or a table's network, and its edges' attributes, with a row for each edge.

    If there are attributes, every edge but a self-edge stays, so that none of them is lost.
    Otherwise the network is that of `as_network`.
    """
    import pandas as pd

    from warpact.io.formats.graph_object import edge_attributes

    edges, columns = _of_frame(graph) if _is_frame(graph) else (None, edge_attributes(graph))
    if not columns.shape[1]:
        network = as_network(graph)
        return network, pd.DataFrame(index=range(network.m))
    edges = edges or listed_edges(graph)
    if (is_loop := edges.pairs[:, 0] == edges.pairs[:, 1]).any():
        logging.getLogger("warpact").warning(f"dropped {counted(is_loop.sum(), 'self-loop')}")
    return without_self_edges(*edges), columns[~is_loop].reset_index(drop=True)


def _is_frame(graph: Any) -> bool:
    return library_of(graph) == "pandas" and graph.ndim == 2


def _of_frame(frame: Any) -> tuple[Numbered, "pd.DataFrame"]:
    """The other columns keep the user's own titles and types."""
    from warpact.io.edges import edges_of
    from warpact.io.formats import data_frame
    from warpact.io.notes import HEADING
    from warpact.io.options import ParsingOptions

    try:
        edges, rows = edges_of(table := data_frame.read(frame, ParsingOptions()), ParsingOptions())
    except WarpactError as error:
        advice = ". For a pandas table, options are keywords of warpact.read" * ("--" in str(error))
        raise WarpactError(f"the table: {error}{advice}") from error
    titles = table.headings if table.nodes else [title for title in frame if title != HEADING]
    others = [i for i in table.cells if i not in (table.ends or ())]
    return edges, table.cells.iloc[rows, others].set_axis([titles[i] for i in others], axis=1)
