"""All the statistics of one network."""

from collections.abc import Iterable
from typing import Any

from warpact.io.conversion import as_network
from warpact.measures.catalogue import STATISTICS
from warpact.measures.communities import affordable_runs
from warpact.measures.cost import SAMPLING_SECONDS, seconds_to_search
from warpact.measures.sampling import estimate_distances
from warpact.measures.structure import per_pair
from warpact.network import Network, NetworkLike
from warpact.support.errors import check_whole
from warpact.support.threads import using_cores


def statistics(
    graph: NetworkLike,
    *,
    seed: int = 0,
    leiden_runs: int | None = None,
    pairs: str = "connected",
    cores: int = 1,
    progress: bool = False,
    force: bool = False,
) -> dict[str, float]:
    """Compute the statistics of the paper's tables.

    Parallel edges count in m, the mean degree and the assortativity, and nowhere else.

    Parameters
    ----------
    graph : Network or graph-like
        The network.
    seed : int, default 0
        For the Leiden algorithm, and for the sources if distances are estimated. The Leiden
        algorithm is igraph's, and leaves igraph with its default generator, Python's `random`.
    leiden_runs : int, optional
        The modularity is the mean of this many runs: by default 100, and fewer past 20,000 edges.
    pairs : {"connected", "all"}, default "connected"
        The pairs that the mean distance is over. With "all", as in the paper's tables, an
        unreachable pair counts as 0.
    cores : int, default 1
        The number of threads for the distances.
    progress : bool, default False
        Whether long steps show a progress bar.
    force : bool, default False
        Find exact distances even if that takes over five minutes.

    Returns
    -------
    dict of str to float
        `n`, `m`, `lcc`, `mean_degree`, `clustering`, `mean_distance`, `diameter`, `assortativity`
        and `modularity`. A statistic that the network leaves undefined is NaN. If distances were
        estimated, the diameter is a lower bound, and there are two more keys:
        `estimated_from_sources` and `mean_distance_error`, the standard error.

    Examples
    --------
    >>> values = warpact.statistics(warpact.Network(4, [(0, 1), (1, 2), (0, 2), (2, 3)]))
    >>> values["diameter"], round(values["clustering"], 3)
    (2, 0.583)
    """
    network = as_network(graph)
    check_whole("seed", seed, least=0)
    if leiden_runs is not None:
        check_whole("leiden_runs", leiden_runs, least=1)
    runs = affordable_runs(network) if leiden_runs is None else leiden_runs
    settings = {"seed": seed, "leiden_runs": runs, "pairs": pairs}
    with using_cores(cores, progress):
        if force or seconds_to_search(network) <= SAMPLING_SECONDS:
            return measure_all(network, **settings)
        estimate = estimate_distances(network, seed)
        values = measure_all(network, **settings, estimate=estimate)
    values["estimated_from_sources"] = estimate.sources
    values["mean_distance_error"] = per_pair(estimate.standard_error, network, pairs)
    return values


def measure_all(
    network: Network, names: Iterable[str] = STATISTICS, /, **settings: Any
) -> dict[str, float]:
    """Some statistics, or all. Each takes the `settings` that it declares, and none may be left."""
    declared = {key for statistic in STATISTICS.values() for key in statistic.settings}
    unknown = settings.keys() - declared
    if unknown:
        raise TypeError(f"no statistic has the setting {min(unknown)!r}")
    values = {}
    for name in names:
        statistic = STATISTICS[name]
        own_settings = {key: settings[key] for key in statistic.settings if key in settings}
        values[name] = statistic.of(network, **own_settings)
    return values
