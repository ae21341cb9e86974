"""Real networks that ship with our dependencies. docs/networks.md credits them."""

from typing import TYPE_CHECKING, NamedTuple

from warpact.support.optional import graph_tool

if TYPE_CHECKING:
    import pandas as pd

    from warpact.network import Network


class Bundled(NamedTuple):
    title: str
    key: str  # what its library calls it


# A name begins with nx_ if the network ships with networkx, and with gt_ if with graph-tool.
BUNDLED = {
    "nx_karate": Bundled(title="Karate club", key="karate_club_graph"),
    "nx_lesmis": Bundled(title="Les Misérables", key="les_miserables_graph"),
    "nx_florentine": Bundled(title="Florentine families", key="florentine_families_graph"),
    "nx_davis": Bundled(title="Southern women", key="davis_southern_women_graph"),
    "gt_dolphins": Bundled(title="Dolphins", key="dolphins"),
    "gt_football": Bundled(title="College football", key="football"),
    "gt_polblogs": Bundled(title="Political blogs", key="polblogs"),
    "gt_netscience": Bundled(title="Network scientists", key="netscience"),
    "gt_power": Bundled(title="Power grid", key="power"),
}


def without_graph_tool(names: list[str]) -> list[str]:
    """Those of the networks that ship with networkx."""
    return [name for name in names if name.startswith("nx_")]


# The Snakefile imports this module and must be quick to read, so libraries are imported on use.


def edges(name: str) -> "pd.DataFrame":
    """As `warpact fit` would take the network: a simple graph without isolated nodes."""
    import pandas as pd

    load = _from_networkx if name.startswith("nx_") else _from_graph_tool
    network = load(BUNDLED[name].key).simple().without_isolated()
    return pd.DataFrame(network.edges, columns=["source", "target"])


def _from_networkx(function: str) -> "Network":
    import networkx

    from warpact.io.conversion import as_network

    make_graph = getattr(networkx, function)
    return as_network(make_graph())


def _from_graph_tool(key: str) -> "Network":
    from warpact.network import without_self_edges

    graph = graph_tool().collection.data[key]
    return without_self_edges(graph.num_vertices(), graph.get_edges())
