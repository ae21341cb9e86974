"""How long a network's exact distances would take, by its shape and the rates in costs.py."""

from collections.abc import Iterable

import numpy as np

from warpact.costs import ONE_BY_ONE_RATE, bit_parallel_rate
from warpact.network import Network
from warpact.network.shells import SearchPlan
from warpact.support.errors import WarpactError

# Past five minutes, the statistics of distances are estimated. A comparison or a fit has no such
# shortcut, and is refused past an hour.
SAMPLING_SECONDS = 300
LONGEST_SECONDS = 3600


def seconds_to_search(network: Network) -> float:
    graph = network.compact.adjacency
    plan = SearchPlan.of(graph)
    edges = np.bincount(plan.labels, graph.degrees) / 2
    bit_parallel = bit_parallel_rate(plan.sizes, plan.depths)
    rates = np.where(plan.bit_parallel, bit_parallel, ONE_BY_ONE_RATE)
    return float(np.sum(rates * plan.sizes * edges))


def check_affordable(networks: Iterable[Network]) -> None:
    distinct = list(dict.fromkeys(networks))
    # Most networks are cheap even by the slower search, and need no closer look.
    at_most = sum(network.n * network.m * ONE_BY_ONE_RATE for network in distinct)
    if at_most <= LONGEST_SECONDS:
        return
    seconds = sum(seconds_to_search(network) for network in distinct)
    if seconds > LONGEST_SECONDS:
        raise WarpactError(
            f"the exact distances would take about {seconds / 3600:,.1f} hours on one core. "
            "Pass --force (in Python, force=True) to go on"
        )
