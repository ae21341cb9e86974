"""Measures fresh realizations of the calibrated models, and ranks the models by them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from warpact.inference import misses
from warpact.inference.calibration import Calibration
from warpact.inference.plan import Plan
from warpact.inference.ranking import rank
from warpact.inference.scatter import DISCREPANCIES
from warpact.inference.scores import Pairwise, Sample, euclidean, p_value, pairwise
from warpact.inference.target import Target
from warpact.measures.catalogue import DISTANCES, STRUCTURE
from warpact.measures.comparison import between, summaries
from warpact.network import Floats, Network
from warpact.simulation import Ensemble, simulate


@dataclass(frozen=True)
class Observation:
    """All that the realizations are compared with."""

    target: Target
    summary: Floats
    for_distances: dict[str, Any] | None  # None if exact distances would take too long

    @classmethod
    def of(cls, real: Network, plan: Plan) -> "Observation":
        target = Target.of(real)
        return cls(target, target.summarise(real), summaries(real) if plan.searches(real) else None)


def realize(
    ensemble: Ensemble, numbers: range, observation: Observation, plan: Plan, searches: bool
) -> pd.DataFrame:
    """A row for each realization. Those of the pool are described more fully."""
    remaining = iter(numbers)

    def measure(draw: Network) -> dict[str, Any]:
        number, draw = next(remaining), observation.target.prepare(draw)
        row = {"n": draw.n, "m": draw.m, "summary": observation.target.summarise(draw)}
        own = observation.for_distances if searches else None
        if own:
            row |= between(own, theirs := summaries(draw))
        if number < plan.pool:
            row["pooled"] = row["summary"] if plan.measure == STRUCTURE else theirs[plan.measure]
            runs = int(number < plan.with_modularity)
            row |= misses.describe(draw, ensemble.seed, runs, exact=bool(own))
        return row

    return simulate([ensemble], numbers, measure)


def judge(
    realizations: Mapping[str, pd.DataFrame],
    calibrations: Mapping[str, Calibration],
    kinds: Mapping[str, str],
    observation: Observation,
    plan: Plan,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking, and the distance of each realization from the network by each measure."""
    models = [name for name in realizations if kinds[name] != "borrowing"] or list(realizations)
    structure = _common_scale([calibrations[name] for name in models])
    network, samples, p_values, tables = [observation.summary], {}, {}, []
    for name, rows in realizations.items():
        rows = rows.assign(**{STRUCTURE: structure(network, list(rows["summary"]))[0]})
        tables.append(rows.reindex(columns=["model", "realization", *DISTANCES, STRUCTURE]))
        pool, calibration = list(rows["pooled"][: plan.pool]), calibrations[name]
        sample = partial(
            Sample, rows[plan.measure].to_numpy(), pool, tuned=len(calibration.estimates)
        )
        if plan.measure == STRUCTURE:
            # On a model's own scale, its test depends on no other model.
            samples[name], own = sample(structure), euclidean(calibration.scatter.whitening())
            p_values[name] = p_value(own(network, pool)[0], own(pool, pool))
        else:
            samples[name] = sample(pairwise(DISTANCES[plan.measure].between))
            p_values[name] = p_value(samples[name].from_network[: plan.pool], samples[name].within)
    return rank(samples, kinds, p_values), pd.concat(tables, ignore_index=True)


def _common_scale(models: list[Calibration]) -> Pairwise:
    """Distance by the scatter and the discrepancy under which the network is likeliest."""
    likeliest = max(models, key=lambda model: model.log_likelihoods.max())
    discrepancy = DISCREPANCIES[likeliest.log_likelihoods.argmax()]
    whitening = likeliest.scatter.whitening(discrepancy)
    # The unit is the typical distance between two draws of that model.
    variances = likeliest.scatter.variances
    return euclidean(whitening / np.sqrt(2 * np.sum(variances / (variances + discrepancy**2))))
