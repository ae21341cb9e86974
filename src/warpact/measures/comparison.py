"""Compares two networks by every declared distance."""

from typing import Any

from warpact.measures.catalogue import DISTANCES
from warpact.measures.cost import check_affordable
from warpact.network import Network, NetworkLike, as_network
from warpact.support.threads import using_cores


def compare(
    g: NetworkLike, h: NetworkLike, *, cores: int = 1, progress: bool = False, force: bool = False
) -> dict[str, float]:
    """How far apart two networks are, by `d_measure`, `portrait` and `portrait_2019`.

    A comparison that would take over an hour is refused, unless `force`.
    """
    networks = as_network(g), as_network(h)
    if not force:
        check_affordable(networks)
    with using_cores(cores, progress):
        return between(*map(summaries, networks))


def summaries(network: Network) -> dict[str, Any]:
    return {name: distance.summarise(network) for name, distance in DISTANCES.items()}


def between(a: dict[str, Any], b: dict[str, Any]) -> dict[str, float]:
    """Every distance between two networks, from their `summaries`."""
    return {name: distance.between(a[name], b[name]) for name, distance in DISTANCES.items()}
