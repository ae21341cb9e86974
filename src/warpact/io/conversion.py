"""The network of a user's object. A pandas table is read as its file is, with the same notices.

Every measure imports this module, so it loads pandas and the readers only for a table.
"""

import logging
from typing import TYPE_CHECKING, Any

from warpact.network import Network, NetworkLike, without_self_edges
from warpact.network.conversion import GRAPH_LIBRARIES, library_of, listed_edges
from warpact.support.errors import WarpactError
from warpact.support.text import counted

if TYPE_CHECKING:
    import pandas as pd

    from warpact.io.reading import NetworkRows


def as_network(graph: NetworkLike) -> Network:
    """Accept other libraries' graphs, an edge table, a sparse matrix or a list of pairs too.

    Node names are kept. Self-edges and weights are dropped. Only an undirected graph keeps its
    parallel edges: anything else gets one edge for each linked pair, as a file does.
    """
    if isinstance(graph, Network):
        return graph
    if _is_frame(graph):
        found = _read_frame(graph)
        found.notices.log(found.network)
        return _simple_in_its_order(found.as_listed, found.network)
    network = without_self_edges(*listed_edges(graph))
    if library_of(graph) not in GRAPH_LIBRARIES:
        return _simple_in_its_order(network, network.simple())
    return network.simple() if graph.is_directed() else network  # type: ignore[union-attr]


def _simple_in_its_order(as_listed: Network, simple: Network) -> Network:
    """The edges are sorted only if some must go."""
    return as_listed if simple.m == as_listed.m else simple


def with_columns(graph: NetworkLike) -> tuple[Network, "pd.DataFrame"]:
    """A graph's or a table's network, and its edges' attributes, with a row for each edge.

    If there are attributes, every edge but a self-edge stays, so that none of them is lost.
    Otherwise the network is that of `as_network`.
    """
    import pandas as pd

    from warpact.io.formats.graph_object import edge_attributes

    if _is_frame(graph):
        found = _read_frame(graph, multigraph=True, keeps_columns=True)
        columns = _other_columns(graph, found)
        if columns.shape[1]:
            found.notices.log(found.network)
            return found.network, columns
    else:
        columns = edge_attributes(graph)
        if columns.shape[1]:
            return _without_self_edges_and_their_rows(graph, columns)
    network = as_network(graph)
    return network, pd.DataFrame(index=range(network.m))


def _without_self_edges_and_their_rows(
    graph: Any, columns: "pd.DataFrame"
) -> tuple[Network, "pd.DataFrame"]:
    edges = listed_edges(graph)
    is_loop = edges.pairs[:, 0] == edges.pairs[:, 1]
    if is_loop.any():
        logging.getLogger("warpact").warning(f"dropped {counted(is_loop.sum(), 'self-loop')}")
    return without_self_edges(*edges), columns[~is_loop].reset_index(drop=True)


def _is_frame(graph: Any) -> bool:
    return library_of(graph) == "pandas" and graph.ndim == 2


def _read_frame(frame: Any, **needs: bool) -> "NetworkRows":
    from warpact.io.options import ParsingOptions, ReadingOptions
    from warpact.io.reading import read_rows

    try:
        return read_rows(frame, ParsingOptions.extending(ReadingOptions(), **needs))
    except WarpactError as error:
        advice = "For a pandas table, any options are keywords of warpact.read"
        raise WarpactError(f"{error}. {advice}") from error


def _other_columns(frame: Any, found: "NetworkRows") -> "pd.DataFrame":
    """They keep the user's own titles and types."""
    from warpact.io.notes import NOTES_HEADING

    table = found.table
    is_matrix = table.nodes is not None
    titles = table.headings if is_matrix else [title for title in frame if title != NOTES_HEADING]
    others = [column for column in table.cells if column not in (table.ends or ())]
    columns = table.cells.iloc[found.rows, others].reset_index(drop=True)
    return columns.set_axis([titles[column] for column in others], axis=1)
