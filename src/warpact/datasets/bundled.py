"""Real networks that ship with our dependencies. docs/data.md credits them."""

from typing import NamedTuple

from warpact.support.optional import has_graph_tool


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


def installed(names: list[str]) -> list[str]:
    return [name for name in names if name.startswith("nx_") or has_graph_tool()]
