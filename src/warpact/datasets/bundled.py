"""Real networks that ship with our dependencies. docs/data.md credits them."""

from warpact.support.optional import has_graph_tool

# Each name's title, and what its library calls it.
BUNDLED = {
    "nx_karate": ("Karate club", "karate_club_graph"),
    "nx_lesmis": ("Les Misérables", "les_miserables_graph"),
    "nx_florentine": ("Florentine families", "florentine_families_graph"),
    "nx_davis": ("Southern women", "davis_southern_women_graph"),
    "gt_dolphins": ("Dolphins", "dolphins"),
    "gt_football": ("College football", "football"),
    "gt_polblogs": ("Political blogs", "polblogs"),
    "gt_netscience": ("Network scientists", "netscience"),
    "gt_power": ("Power grid", "power"),
}


def at_hand(names: list[str]) -> list[str]:
    return [name for name in names if name.startswith("nx_") or has_graph_tool()]
