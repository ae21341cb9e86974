"""Readies a model to be judged: tunes it, matches its size, and learns how its draws scatter."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from warpact.inference.candidates import Candidate
from warpact.inference.plan import Plan
from warpact.inference.scatter import Scatter
from warpact.inference.sizes import Matcher
from warpact.inference.target import Target
from warpact.inference.tuning import Estimate, tune
from warpact.network import Floats, Network
from warpact.simulation import Ensemble, simulate
from warpact.support.seeds import derive_seed


@dataclass(frozen=True)
class Calibration:
    ensemble: Ensemble  # none of whose realizations has been seen yet
    estimates: dict[str, Estimate]
    scatter: Scatter
    log_likelihoods: Floats  # of the network, for each size of discrepancy
    searches: bool  # whether its realizations get exact distances
    draws: pd.DataFrame  # the stage and the summary of each draw so far


def calibrate(
    candidate: Candidate, real: Network, observed: Floats, plan: Plan, seed: int
) -> Calibration:
    target, model = Target.of(real), candidate.model
    matcher = Matcher(model, target, derive_seed(seed, "calibration"))
    request: Floats = np.zeros(2)
    parameters, estimates, draws = candidate.fixed, {}, []
    if candidate.ranges:
        tuning = tune(candidate, matcher, observed, plan.rounds(len(candidate.ranges)))
        parameters, request, estimates = tuning.parameters, tuning.request, tuning.estimates
        draws.append(tuning.draws.assign(stage=tuning.draws["round"].map("tuning {}".format)))
    if model.borrows:
        pilot = Ensemble.like(real, model, matcher.seed, **parameters)
        summaries = np.stack(simulate([pilot], range(plan.pilot), matcher.summarised)["summary"])
    else:
        pilot, summaries = matcher.settle(parameters, request, plan.pilot)
    draws.append(pd.DataFrame({"stage": "pilot", "summary": list(summaries)}))
    mean = summaries.mean(axis=0)
    scatter = Scatter.of(summaries - mean, len(summaries) - 1, target.n)
    return Calibration(
        ensemble=replace(pilot, seed=seed),
        estimates=estimates,
        scatter=scatter,
        log_likelihoods=scatter.log_likelihoods((observed - mean)[None])[0],
        searches=plan.searches_draws(target.prepare(pilot.draw(0)), real),
        draws=pd.concat(draws)[["stage", "summary"]],
    )
