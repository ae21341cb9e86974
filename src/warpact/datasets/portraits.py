"""The stored portraits of the public networks, for runs that cannot have their raw files.

A portrait counts the nodes that have k nodes at distance d. That is all that the paper's measures
need, so Fig 5 and Table 2 are computed from it to the same numbers. It does not give the edges.
"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warpact.support.home import HOME

if TYPE_CHECKING:
    import pandas as pd

    from warpact.network import Network

STORED = HOME / "data" / "portraits"

Settings = dict[str, Any]


def stored_portrait(network: Settings) -> Path | None:
    """The portrait that was made from the very file and recipe of this entry of the config."""
    if not network.get("source", {}).get("sha256"):
        return None
    for file in sorted(STORED.glob("*.json")):
        if json.loads(file.read_bytes())["made_from"] == made_from(network):
            return file
    return None


def made_from(network: Settings) -> Settings:
    """What determines a public network's edges."""
    return {"sha256": network["source"]["sha256"], "recipe": network["recipe"]}


def to_store(edges: "pd.DataFrame", made_from: Settings) -> Settings:
    """`count[i]` nodes have exactly `size[i]` nodes at the distance `distance[i]`."""
    from warpact.network import from_edges

    network = from_edges(edges)
    portrait = network.portrait
    return {
        "made_from": made_from,
        "n": network.n,
        "m": network.m,
        "distance": portrait.distance.tolist(),
        "size": portrait.size.tolist(),
        "count": portrait.count.tolist(),
    }


def real_network(real: "pd.DataFrame | Settings") -> "Network":
    """The network that a job is given: by its table of edges, or by its stored portrait."""
    import numpy as np

    from warpact.network import from_edges
    from warpact.network.portrait import Portrait
    from warpact.network.portrait_only import PortraitOnly

    if not isinstance(real, dict):
        return from_edges(real)
    cells = [np.array(real[key], np.int64) for key in ("distance", "size", "count")]
    return PortraitOnly(Portrait(real["n"], *cells), real["m"])
