"""Checks Fig 4 and what the paper says of it."""

from collections.abc import Iterator

import pandas as pd

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.studies.audit.verdicts import (
    Check,
    CheckOutcome,
    NotCheckedError,
    RunResults,
    attempt,
    holds,
    near,
    near_everywhere,
    require_realizations,
    sampling_error,
)
from warpact.studies.paper.published import published

# How exactly the paper's values can be read from its figure.
PRECISION = 0.002
# The column that varies in each sweep.
VARIED = {"degree": "mean_degree", "size": "n"}

# What the paper says.
PAPERS_REALIZATIONS = 25
LEAST_LCC = 0.9
KK_MIXING = -0.05
KK_PEAK = 5


def checks(results: RunResults) -> Iterator[Check]:
    papers_points = published("fig4").rename(columns={"value": "published"})
    points = papers_points.merge(results.fig4, how="left")
    curves = {}
    for (sweep, metric, rule), curve in points.groupby(["sweep", "metric", "rule"], sort=False):
        curves[sweep, metric, rule] = curve
        outcome = attempt(_curve, curve, VARIED[sweep])
        yield Check("fig4", (sweep, metric, rule), "curve", outcome)

    for rule in RULES:
        outcome = attempt(_stays_connected, curves["size", "lcc", rule])
        yield Check("claim.lcc", (rule,), f"> {LEAST_LCC}", outcome)

        outcome = attempt(_falls, curves["size", "clustering", rule])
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
    lcc = curve["value"]
    note = f"The least over n; the most is {lcc.max():.3f}."
    return holds(lcc.min() > LEAST_LCC, lcc.min(), note=note)


def _falls(curve: pd.DataFrame) -> CheckOutcome:
    """The sweep must end lower than it began, by more than sampling error."""
    _require_every_point(curve)
    ends = curve.sort_values("n").iloc[[0, -1]]
    smallest, largest = ends.itertuples()
    fall = smallest.value - largest.value
    pooled_sd = (ends["sd"] ** 2).mean() ** 0.5
    realizations = ends["realizations"].min()
    error = sampling_error(pooled_sd, realizations, realizations)
    note = (
        f"From {smallest.value:.3f} at n = {smallest.n} to {largest.value:.3f} at n = {largest.n}."
    )
    return holds(fall > error, fall, error, note)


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
    clustering = curve.set_index("mean_degree")["value"]
    outcome = near(KK_PEAK, clustering.idxmax(), tolerance=1)
    return outcome.with_note("The sweep has even mean degrees only.")
