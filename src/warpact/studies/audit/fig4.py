"""Checks Fig 4 and what the paper says of it."""

from collections.abc import Iterator
from itertools import product
from math import hypot

import pandas as pd

from warpact.measures.catalogue import STATISTICS
from warpact.measures.structure import clustering
from warpact.models.catalogue import MODELS
from warpact.models.limits import edges_for
from warpact.simulation import Ensemble
from warpact.studies.audit.verdicts import (
    Check,
    CheckOutcome,
    NotCheckedError,
    RunResults,
    Z,
    attempt,
    exceeds,
    near,
    near_everywhere,
    require_realizations,
    rows_of,
    sampling_error,
)
from warpact.studies.paper.published import PAPERS_RULES, published

# How exactly the paper's values can be read from its figure.
PRECISION = 0.002
# The column that varies in each sweep.
VARIED = {"degree": "mean_degree", "size": "n"}

# What the paper says.
PAPERS_REALIZATIONS = 25
PAPERS_MEAN_DEGREE = 10
LEAST_LCC = 0.9
KK_MIXING = -0.05
KK_PEAK = 5


def sweep_ends(
    seed: int, rules: list[str], size_sweep: dict[str, list[int]], realizations: int
) -> pd.DataFrame:
    """The clustering at the least and the greatest n of the sweep.

    KK's changes too little for Fig 4's own number of realizations to show it, so this takes more.
    """
    sizes = sorted({min(size_sweep["n"]), max(size_sweep["n"])})
    rows = []
    for rule, n in product(rules, sizes):
        ensemble = Ensemble(MODELS[rule], n, edges_for(n, PAPERS_MEAN_DEGREE), seed)
        rows += [(rule, n, clustering(ensemble.draw(number))) for number in range(realizations)]
    return pd.DataFrame(rows, columns=["rule", "n", "clustering"])


def checks(results: RunResults) -> Iterator[Check]:
    papers_points = published("fig4").rename(columns={"value": "published"})
    points = papers_points.merge(results.fig4, how="left")
    curves = {}
    for (sweep, metric, rule), curve in points.groupby(["sweep", "metric", "rule"], sort=False):
        curves[sweep, metric, rule] = curve
        outcome = attempt(_curve, curve, VARIED[sweep])
        yield Check("fig4", (sweep, metric, rule), "curve", outcome)

    for rule in PAPERS_RULES:
        outcome = attempt(_stays_connected, curves["size", "lcc", rule])
        yield Check("claim.lcc", (rule,), f"> {LEAST_LCC}", outcome)

        outcome = attempt(_falls, results, rule, curves["size", "clustering", rule])
        yield Check("claim.sparser", (rule,), "> 0", outcome)

        claimed = KK_MIXING if rule == "KK" else 0
        both_sweeps = pd.concat(curves[sweep, "assortativity", rule] for sweep in VARIED)
        yield Check("claim.mixing", (rule,), claimed, attempt(_mixing, both_sweeps, claimed))

    outcome = attempt(_peak, curves["degree", "clustering", "KK"])
    yield Check("claim.peak", ("KK",), KK_PEAK, outcome)


def _require_every_point(curve: pd.DataFrame) -> None:
    if curve["realizations"].isna().any():
        raise NotCheckedError("The config leaves out some of the paper's points.")
    require_realizations(curve["realizations"].min())


def _curve(curve: pd.DataFrame, varied: str) -> CheckOutcome:
    """The paper gives no spread, so our standard deviation stands for both sides."""
    _require_every_point(curve)
    curve = curve.set_index(varied)
    tolerance = PRECISION + sampling_error(curve["sd"], curve["realizations"], PAPERS_REALIZATIONS)
    return near_everywhere(curve["published"], curve["value"], tolerance, STATISTICS[varied].symbol)


def _stays_connected(curve: pd.DataFrame) -> CheckOutcome:
    """The largest component must be large enough at every point."""
    _require_every_point(curve)
    least = curve.loc[curve["value"].idxmin()]
    error = Z * least["sd"] / least["realizations"] ** 0.5
    note = f"The least over n; the most is {curve['value'].max():.3f}."
    return exceeds(least["value"], error, bound=LEAST_LCC).with_note(note)


def _falls(results: RunResults, rule: str, curve: pd.DataFrame) -> CheckOutcome:
    """The sweep must end lower than it began, by more than sampling error."""
    _require_every_point(curve)
    by_size = rows_of(results.sweep_ends, rule=rule).groupby("n")["clustering"]
    smallest, largest = by_size.agg(["mean", "sem"]).itertuples()
    error = Z * hypot(smallest.sem, largest.sem)
    note = (
        f"From {smallest.mean:.3f} at n = {smallest.Index:,} to {largest.mean:.3f} at "
        f"n = {largest.Index:,}, in {by_size.size().min()} realizations of each."
    )
    return exceeds(smallest.mean - largest.mean, error).with_note(note)


def _mixing(points: pd.DataFrame, claimed: float) -> CheckOutcome:
    """The paper tells 0 from −0.05, so the mean must be nearer to the one that it names."""
    _require_every_point(points)
    mixing = points["value"]
    outcome = near(claimed, mixing.mean(), tolerance=abs(KK_MIXING) / 2)
    return outcome.with_note(
        f"The mean over both sweeps, which range from {mixing.min():.3f} to {mixing.max():.3f}."
    )


def _peak(curve: pd.DataFrame) -> CheckOutcome:
    """The peak must be at one of the two points of the sweep that are nearest to the claim."""
    _require_every_point(curve)
    peak = curve.set_index("mean_degree")["value"].idxmax()
    outcome = near(KK_PEAK, peak, tolerance=1)
    return outcome.with_note("The sweep has even mean degrees only.")
