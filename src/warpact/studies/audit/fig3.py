"""Fig 3 and what the paper says of it. Each published curve is of one realization."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from warpact.models.catalogue import RULES, STARTS, WEIGHTS
from warpact.studies.audit.experiments import EXACT_DEGREES
from warpact.studies.audit.run import Row, Run, attempt
from warpact.studies.audit.verdicts import (
    LEAST_REALIZATIONS,
    Outcome,
    Z,
    holds,
    near,
    near_everywhere,
    require_realizations,
    sampling_error,
)
from warpact.studies.paper.published import published

MARKER_PRECISION = 0.02  # of the value, on a logarithmic axis
BAR_PRECISION = 0.002
C_CAUSE = (
    "It agrees once divided by n p_k²: the sum of C over the nodes of degree k seems to have "
    "been multiplied by p_k where a mean divides by their number."
)
D_CAUSE = "It agrees once each label is lowered by one."


def rows(run: Run) -> Iterator[Row]:
    for case, p_k in _curves("fig3_degree", "k", "p_k").items():
        yield Row("fig3.degree", case, "curve", attempt(_degree, run, case, p_k))
        plotted = _curves("fig3_clustering", "k", "plotted")[case].loc[:EXACT_DEGREES]
        cause = attempt(_rescaled_clustering, run, case, plotted, p_k)
        outcome = attempt(_clustering, run, case, plotted, MARKER_PRECISION)
        yield Row("fig3.clustering", case, "curve", outcome.explained(cause, C_CAUSE))
        yield Row("cause.clustering", case, "curve", cause)
    for case, bars in _curves("fig3_distance", "d_label", "p_d").items():
        cause = attempt(_distance, run, case, bars.set_axis(bars.index - 1))
        outcome = attempt(_distance, run, case, bars).explained(cause, D_CAUSE)
        yield Row("fig3.distance", case, "curve", outcome)
        yield Row("cause.distance", case, "curve", cause)
    for start, rule, gamma in published("fig3_power_law").itertuples(index=False):
        yield Row(
            "fig3.exponent", (start, rule), gamma, attempt(_exponent, run, start, rule, gamma)
        )

    for rule in RULES:
        for weight in WEIGHTS:
            outcome = attempt(_start_has_no_effect, run, rule, weight)
            yield Row("claim.start", (rule, weight), 0, outcome)
        yield Row("claim.distance", (rule,), "> 0.5", attempt(_four_or_five_apart, run, rule))
    for start in STARTS:
        yield Row("claim.clique", (start,), 1, attempt(_clique, run, start))


def _curves(table: str, x: str, y: str) -> dict[tuple[str, str], pd.Series]:
    cases = published(table).groupby(["start", "rule"], sort=False)
    return {case: points.groupby(x)[y].sum() for case, points in cases}


def _draws(run: Run, start: str, rule: str, quantity: str, weight: str = "size") -> pd.DataFrame:
    """A row for each realization, and a column for each x."""
    run.require("fig3.n", "fig3.mean_degree", *["fig3.shortest_distance"] * (quantity == "p_d"))
    keys = run.fig3_spread[["start", "rule", "weight"]]
    case = run.fig3_spread[(keys == [start, rule, weight]).all(axis=1)]
    require_realizations(case["realization"].nunique())
    points = case[case["quantity"] == quantity]
    table = points.pivot(index="realization", columns="x", values="value")
    return table.reindex(case["realization"].unique())


def _shares(draws: pd.DataFrame, other: pd.Index) -> pd.DataFrame:
    """A share that a realization lacks is 0."""
    return draws.reindex(columns=draws.columns.union(other)).fillna(0)


def _degree_sd(draws: pd.DataFrame, nodes: float) -> pd.Series:
    """For a rare degree, a few realizations understate the error of counting its nodes."""
    return np.maximum(draws.std(), np.sqrt((draws.mean() + 1 / nodes) / nodes))


def _nodes(run: Run, start: str, rule: str, weight: str = "size") -> float:
    return _draws(run, start, rule, "nodes", weight)[0].mean()


def _degree(run: Run, case: tuple[str, str], p_k: pd.Series) -> Outcome:
    run.require("fig3.weight")
    binned = p_k.groupby(np.minimum(p_k.index, EXACT_DEGREES + 1)).sum()
    draws = _shares(_draws(run, *case, "p_k"), binned.index)
    binned = binned.reindex(draws.columns, fill_value=0)
    error = sampling_error(_degree_sd(draws, _nodes(run, *case)), len(draws), 1)
    return near_everywhere(binned, draws.mean(), MARKER_PRECISION * binned + error, "k")


def _clustering(run: Run, case: tuple[str, str], c_k: pd.Series, precision: float) -> Outcome:
    run.require("fig3.weight")
    draws = _draws(run, *case, "c_k").reindex(columns=c_k.index)
    draws = draws.dropna(axis=1, thresh=LEAST_REALIZATIONS)
    c_k = c_k[draws.columns]
    error = sampling_error(draws.std(), draws.count(), 1)
    return near_everywhere(c_k, draws.mean(), precision * c_k + error, "k")


def _rescaled_clustering(
    run: Run, case: tuple[str, str], plotted: pd.Series, p_k: pd.Series
) -> Outcome:
    c_k = (plotted / (_nodes(run, *case) * p_k**2)).dropna()
    return _clustering(run, case, c_k, 3 * MARKER_PRECISION)  # three readings go into it


def _distance(run: Run, case: tuple[str, str], bars: pd.Series) -> Outcome:
    run.require("fig3.weight")
    draws = _shares(_draws(run, *case, "p_d"), bars.index)[bars.index]
    error = sampling_error(draws.std(), len(draws), 1)
    return near_everywhere(bars, draws.mean(), BAR_PRECISION + error, "d")


def _exponent(run: Run, start: str, rule: str, gamma: float) -> Outcome:
    run.require("fig3.weight", "fig3.power_law.k_min")
    ours = _draws(run, start, rule, "gamma")[0]
    return near(gamma, ours.mean(), 0.005 + sampling_error(ours.std(), len(ours), 1))


def _start_has_no_effect(run: Run, rule: str, weight: str) -> Outcome:
    """Would two single realizations, as in the figure, show that their starts differ?"""
    gaps = []
    for first, second in combinations(STARTS, 2):
        a, b = (_draws(run, start, rule, "p_k", weight) for start in (first, second))
        a, b = _shares(a, b.columns), _shares(b, a.columns)
        sd = np.hypot(
            _degree_sd(a, _nodes(run, first, rule, weight)),
            _degree_sd(b, _nodes(run, second, rule, weight)),
        )
        gap = (a.mean() - b.mean()).abs()
        k = (gap / sd).idxmax()
        note = f"p_{k} by start: {first} {a[k].mean():.3f}, {second} {b[k].mean():.3f}."
        gaps.append(near(0, gap[k], Z * sd[k]).with_note(note))
    return max(gaps, key=lambda outcome: outcome.measured / outcome.tolerance)


def _four_or_five_apart(run: Run, rule: str) -> Outcome:
    means = pd.DataFrame(
        {start: _draws(run, start, rule, "p_d").fillna(0).mean() for start in STARTS}
    )
    said, lower = (means.reindex(pair).sum().min() for pair in ([4, 5], [3, 4]))
    note = f"The least over the three starts. The least share at distance 3 or 4 is {lower:.2f}."
    return holds(said > 0.5, said, note=note)


def _clique(run: Run, start: str) -> Outcome:
    linked = _draws(run, start, "KK", "hubs_linked").reindex(columns=[0])[0]
    outcome = near(1, linked.mean(), sampling_error(linked.std(), len(linked), 1))
    return outcome.with_note(f"A clique in {(linked == 1).sum()} of {len(linked)} realizations.")
