"""How long exact distances would take. A formula, so that the same input is treated the same on
every machine, and right to within a factor of three on the machine of docs/performance.md."""

from collections.abc import Iterable

import numpy as np

from warpact.network import Network
from warpact.network.shells import Plan
from warpact.support.errors import WarpactError

# Seconds on one core for each source and edge. A bit-parallel search pays for each distance, and
# more as the component outgrows the caches: this is its rate at a million nodes.
BIT_PARALLEL_RATE = 5e-11
ONE_BY_ONE_RATE = 6e-9
SAMPLING_SECONDS = 300  # past this, statistics are estimated
LONGEST_SECONDS = 3600  # past this, comparisons are refused


def seconds_to_search(network: Network) -> float:
    graph = network.compact.adjacency
    plan = Plan.of(graph)
    edges = np.bincount(plan.labels, graph.degrees) / 2
    bit_parallel = BIT_PARALLEL_RATE * plan.depths * np.cbrt(plan.sizes / 1e6)
    rates = np.where(plan.bit_parallel, bit_parallel, ONE_BY_ONE_RATE)
    return float(np.sum(rates * plan.sizes * edges))


def check_affordable(networks: Iterable[Network]) -> None:
    # Most networks are cheap by any search, and need no closer look.
    bounds = {network: network.n * network.m * ONE_BY_ONE_RATE for network in networks}
    if sum(bounds.values()) <= LONGEST_SECONDS:
        return
    if (seconds := sum(map(seconds_to_search, bounds))) > LONGEST_SECONDS:
        raise WarpactError(
            f"the exact distances would take about {seconds / 3600:,.1f} hours on one core. "
            "Pass --force (in Python, force=True) to go on"
        )
