"""Compares two networks by every declared distance."""

from typing import Any

from warpact.io.conversion import as_network
from warpact.measures.catalogue import DISTANCES
from warpact.measures.cost import check_affordable
from warpact.network import Network, NetworkLike
from warpact.support.threads import using_cores


def compare(
    g: NetworkLike, h: NetworkLike, *, cores: int = 1, progress: bool = False, force: bool = False
) -> dict[str, float]:
    """Measure how far apart two networks are, by every distance.

    Parameters
    ----------
    g, h : Network or graph-like
        The two networks. They may differ in size.
    cores : int, default 1
        The number of threads.
    progress : bool, default False
        Whether long searches show a progress bar.
    force : bool, default False
        Go on even if the comparison would take over an hour.

    Returns
    -------
    dict of str to float
        `d_measure`, `portrait` and `portrait_2019`, each from 0 (alike) to 1.

    Raises
    ------
    WarpactError
        If the comparison would take over an hour, and `force` is false.

    Examples
    --------
    >>> path = warpact.Network(4, [(0, 1), (1, 2), (2, 3)])
    >>> star = warpact.Network(4, [(0, 1), (0, 2), (0, 3)])
    >>> {name: round(value, 2) for name, value in warpact.compare(path, star).items()}
    {'d_measure': 0.19, 'portrait': 0.52, 'portrait_2019': 0.6}
    """
    first = as_network(g)
    second = as_network(h)
    if not force:
        check_affordable([first, second])
    with using_cores(cores, progress):
        return between(summaries(first), summaries(second))


def summaries(network: Network) -> dict[str, Any]:
    """What each distance needs to know of a network."""
    return {name: distance.summarise(network) for name, distance in DISTANCES.items()}


def between(a: dict[str, Any], b: dict[str, Any]) -> dict[str, float]:
    """Every distance between two networks, from their `summaries`."""
    return {name: distance.between(a[name], b[name]) for name, distance in DISTANCES.items()}
