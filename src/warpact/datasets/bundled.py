"""Real networks that ship with our dependencies. docs/data.md credits them."""

from typing import TYPE_CHECKING, NamedTuple

from warpact.support.optional import graph_tool

if TYPE_CHECKING:
    import pandas as pd


class Bundled(NamedTuple):
    title: str
    key: str  # what its library calls it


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


def edges(name: str) -> "pd.DataFrame":
    """As `warpact fit` would take the network: a simple graph without isolated nodes."""
    import pandas as pd  # here, so that reading the Snakefile stays quick

    from warpact.io.conversion import as_network
    from warpact.network import without_self_edges

    if name.startswith("nx_"):
        import networkx

        network = as_network(getattr(networkx, BUNDLED[name].key)())
    else:
        graph = graph_tool().collection.data[BUNDLED[name].key]
        network = without_self_edges(graph.num_vertices(), graph.get_edges())
    return pd.DataFrame(network.simple().without_isolated().edges, columns=["source", "target"])
