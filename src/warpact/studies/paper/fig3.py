"""Fig 3: the distributions of one realization for each start and rule."""

from itertools import product
from typing import Any

import pandas as pd

from warpact.measures.distributions import (
    clustering_by_degree,
    degree_distribution,
    distance_distribution,
)
from warpact.measures.power_law import fit_power_law
from warpact.own_models import Definitions, model_named
from warpact.simulation import Ensemble
from warpact.studies.paper.sizes import with_size_note

POWER_LAW = ["start", "rule", "k_min", "tail", "gamma_approximate", "gamma_exact"]


def simulate(
    seed: int,
    rules: list[str],
    starts: list[str],
    n: int,
    mean_degree: float,
    weight: str,
    shortest_distance: int,
    power_law: dict[str, Any],
    definitions: Definitions,
) -> dict[str, pd.DataFrame]:
    """A table for each column of the figure, and one of the power laws fitted to one rule."""
    degrees = {}
    clusterings = {}
    distances = {}
    power_laws = {}
    for start, rule in product(starts, rules):
        # A model with no start is given the same seed, and so is the same, in every row.
        declared = {parameter.name for parameter in model_named(rule, definitions).parameters}
        of_the_row = {"start": start, "weight": weight}
        parameters = {key: value for key, value in of_the_row.items() if key in declared}
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, definitions, **parameters)
        network = ensemble.draw(0)
        degrees[start, rule] = with_size_note(degree_distribution(network), ensemble, network)
        clusterings[start, rule] = clustering_by_degree(network)
        distances[start, rule] = distance_distribution(network, shortest_distance)
        if rule == power_law["rule"]:
            fitted = fit_power_law(network, power_law["k_min"][start])
            power_laws[start, rule] = pd.DataFrame([fitted])
    return {
        "degree": _stacked(degrees),
        "clustering": _stacked(clusterings),
        "distance": _stacked(distances),
        "power_law": _stacked(power_laws) if power_laws else pd.DataFrame(columns=POWER_LAW),
    }


def _stacked(tables: dict[tuple[str, str], pd.DataFrame]) -> pd.DataFrame:
    """One table, whose first two columns say which start and rule a row is of."""
    labels = ["start", "rule"]
    return pd.concat(tables, names=labels).reset_index(labels)
