"""Fig 5 again, each time with one choice other than the paper's. The column `choice` says which."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.inference.checks import pairwise
from warpact.inference.fit import fit
from warpact.inference.ranking import Distances
from warpact.measures.catalogue import DISTANCES
from warpact.models.catalogue import MODELS
from warpact.models.limits import POOL
from warpact.network import Network, from_edges
from warpact.simulation import Ensemble, distances_from, simulate
from warpact.support.errors import UnreachableError

AS_IN_THE_PAPER = ""
EXACT = "exact"  # ER and BA have exactly n nodes and m edges, as in `generate`
SIMPLE = "simple"  # parallel edges count once, and sizes are matched after that
SCORE = "score"  # the models are ranked by the energy score, and not by their mean distance
COLUMNS = ["network", "choice", "model", "realization", "portrait", "note"]

WITH_EXACT_SIZES = ["ER", "BA"]
# These parameters give a model other sizes than it is asked for, so that none can be matched.
OTHER_SIZES = {"variant", "isolated", "links", "lattice"}


def exact_sizes(edges: pd.DataFrame, name: str, seed: int, batch: tuple[int, int]) -> pd.DataFrame:
    """Fig 5's distances for ER and BA as the library draws them by default."""
    real = from_edges(edges)
    ensembles = [Ensemble(MODELS[model], real.n, real.m, seed) for model in WITH_EXACT_SIZES]
    distances = distances_from(real, ensembles, range(*batch))
    return distances.assign(network=name, choice=EXACT).reindex(columns=COLUMNS)


def stricter_methods(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    options: dict[str, dict[str, Any]],
    realizations: int,
) -> pd.DataFrame:
    """Fig 5 by two stricter methods. Each ranks the models by their mean of `portrait`.

    `options` has an entry for each of the models.
    """
    real = from_edges(edges)
    # The score takes the distance of every pair of realizations, so it needs two but not too many.
    realizations = min(max(realizations, 2), POOL)
    tables = [pd.DataFrame()]
    for model in options:
        ensemble = Ensemble(MODELS[model], real.n, real.m, seed, options[model])
        tables.append(_energy_terms(real, ensemble, realizations).assign(choice=SCORE))
    if options and real.simple().m < real.m:
        matched = _at_matched_sizes(real.simple(), seed, options, realizations)
        tables.append(matched.assign(choice=SIMPLE))
    return pd.concat(tables).assign(network=name).reindex(columns=COLUMNS)


def _energy_terms(real: Network, ensemble: Ensemble, realizations: int) -> pd.DataFrame:
    """A term for each of Fig 5's own realizations. Their mean is the energy score."""
    distance = DISTANCES["portrait"]

    def summarise(network: Network) -> dict[str, Any]:
        return {"summary": distance.summarise(network)}

    try:
        rows = simulate([ensemble], range(realizations), summarise)
    except UnreachableError as error:
        return pd.DataFrame([{"model": ensemble.model.name, "note": str(error)}])
    drawn = list(rows["summary"])
    own = distance.summarise(real)
    from_network = np.array([distance.between(own, other) for other in drawn])
    from_each_other = pairwise("portrait", drawn)
    return rows.assign(portrait=Distances(from_network, from_each_other).terms)


def _at_matched_sizes(
    simple: Network,
    seed: int,
    options: dict[str, dict[str, Any]],
    realizations: int,
) -> pd.DataFrame:
    """The distances of `fit`'s realizations, whose simple graphs have the network's size."""
    parameters = {}
    for model, chosen in options.items():
        parameters[model] = {key: value for key, value in chosen.items() if key not in OTHER_SIZES}
    result = fit(
        simple,
        list(options),
        parameters=parameters,
        measure="portrait",
        realizations=realizations,
        seed=seed,
        force=True,
    )
    left_out = pd.DataFrame(result.unreachable.items(), columns=["model", "note"])
    return pd.concat([result.realizations, left_out])
