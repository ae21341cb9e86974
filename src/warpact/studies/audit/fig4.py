"""Fig 4 and what the paper says of it."""

from collections.abc import Iterator

import pandas as pd

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.studies.audit.run import Row, Run, attempt
from warpact.studies.audit.verdicts import (
    NotCheckedError,
    Outcome,
    holds,
    near,
    near_everywhere,
    require_realizations,
    sampling_error,
)
from warpact.studies.paper.published import published

PRECISION = 0.002
REALIZATIONS = 25
VARIED = {"degree": "mean_degree", "size": "n"}
KK_MIXING = -0.05


def rows(run: Run) -> Iterator[Row]:
    points = published("fig4").rename(columns={"value": "published"}).merge(run.fig4, how="left")
    curves = dict(list(points.groupby(["sweep", "metric", "rule"], sort=False)))
    for case, curve in curves.items():
        yield Row("fig4", case, "curve", attempt(_curve, curve, VARIED[case[0]]))

    for rule in RULES:
        yield Row("claim.lcc", (rule,), "> 0.9", attempt(_connected, curves["size", "lcc", rule]))
        outcome = attempt(_falls, curves["size", "clustering", rule])
        yield Row("claim.sparser", (rule,), "> 0", outcome)
        said = KK_MIXING if rule == "KK" else 0
        both = pd.concat(curves[sweep, "assortativity", rule] for sweep in VARIED)
        yield Row("claim.mixing", (rule,), said, attempt(_mixing, both, said))
    yield Row("claim.peak", ("KK",), 5, attempt(_peak, curves["degree", "clustering", "KK"]))


def _whole(curve: pd.DataFrame) -> None:
    if curve["realizations"].isna().any():
        raise NotCheckedError("The config leaves out some of the paper's points.")
    require_realizations(curve["realizations"].min())


def _curve(curve: pd.DataFrame, varied: str) -> Outcome:
    _whole(curve)
    curve = curve.set_index(varied)
    tolerance = PRECISION + sampling_error(curve["sd"], curve["realizations"], REALIZATIONS)
    return near_everywhere(curve["published"], curve["value"], tolerance, STATISTICS[varied].symbol)


def _connected(curve: pd.DataFrame) -> Outcome:
    _whole(curve)
    least = curve["value"].min()
    return holds(
        least > 0.9, least, note=f"The least over n; the most is {curve['value'].max():.3f}."
    )


def _falls(curve: pd.DataFrame) -> Outcome:
    _whole(curve)
    ends = curve.sort_values("n").iloc[[0, -1]]
    (first, last), (smallest, largest) = ends["value"], ends["n"]
    runs = ends["realizations"].min()
    error = sampling_error((ends["sd"] ** 2).mean() ** 0.5, runs, runs)
    note = f"From {first:.3f} at n = {smallest} to {last:.3f} at n = {largest}."
    return holds(first - last > error, first - last, error, note)


def _mixing(points: pd.DataFrame, said: float) -> Outcome:
    """The paper tells 0 from −0.05, so the mean must be nearer to the one that it names."""
    _whole(points)
    r = points["value"]
    outcome = near(said, r.mean(), abs(KK_MIXING) / 2)
    return outcome.with_note(
        f"The mean over both sweeps, which range from {r.min():.3f} to {r.max():.3f}."
    )


def _peak(curve: pd.DataFrame) -> Outcome:
    _whole(curve)
    clustering = curve.set_index("mean_degree")["value"]
    return near(5, clustering.idxmax(), 1).with_note("The sweep has even mean degrees only.")
