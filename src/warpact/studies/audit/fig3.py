"""Checks the curves and the exponents of Fig 3.

Each published curve is of one realization, so it is compared with the spread of many of ours.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from warpact.studies.audit.fig3_spread import (
    EXACT_DEGREES,
    Fig3Variant,
    curves,
    single_values,
    with_zeros,
)
from warpact.studies.audit.verdicts import (
    LEAST_REALIZATIONS,
    Check,
    CheckOutcome,
    RunResults,
    attempt,
    near,
    near_everywhere,
    sampling_error,
)
from warpact.studies.paper.published import published

# How exactly the paper's values can be read from its figure.
MARKER_PRECISION = 0.02  # as a share of the value, since the axis is logarithmic
BAR_PRECISION = 0.002
EXPONENT_PRECISION = 0.005

CLUSTERING_CAUSE = (
    "It agrees once divided by n p_k²: the sum of C over the nodes of degree k seems to have "
    "been multiplied by p_k where a mean divides by their number."
)
DISTANCE_CAUSE = "It agrees once each label is lowered by one."


def checks(results: RunResults) -> Iterator[Check]:
    degrees = _published_curves("fig3_degree", "k", "p_k")
    clusterings = _published_curves("fig3_clustering", "k", "plotted")
    distances = _published_curves("fig3_distance", "d_label", "p_d")

    for variant, p_k in degrees.items():
        yield Check("fig3.degree", variant.case, "curve", attempt(_degree, results, variant, p_k))

        plotted = clusterings[variant].loc[:EXACT_DEGREES]
        as_plotted = attempt(_clustering, results, variant, plotted, MARKER_PRECISION)
        rescaled = attempt(_rescaled_clustering, results, variant, plotted, p_k)
        outcome = as_plotted.explained(rescaled, CLUSTERING_CAUSE)
        yield Check("fig3.clustering", variant.case, "curve", outcome)
        yield Check("cause.clustering", variant.case, "curve", rescaled)

    for variant, bars in distances.items():
        as_labelled = attempt(_distance, results, variant, bars)
        lowered = attempt(_distance, results, variant, bars.set_axis(bars.index - 1))
        outcome = as_labelled.explained(lowered, DISTANCE_CAUSE)
        yield Check("fig3.distance", variant.case, "curve", outcome)
        yield Check("cause.distance", variant.case, "curve", lowered)

    for law in published("fig3_power_law").itertuples():
        variant = Fig3Variant(law.start, law.rule)
        outcome = attempt(_exponent, results, variant, law.gamma)
        yield Check("fig3.exponent", variant.case, law.gamma, outcome)


def _published_curves(table: str, x: str, y: str) -> dict[Fig3Variant, pd.Series]:
    """Markers that are read as the same x are added up."""
    by_variant = {}
    for (start, rule), points in published(table).groupby(["start", "rule"], sort=False):
        by_variant[Fig3Variant(start, rule)] = points.groupby(x)[y].sum()
    return by_variant


def _mean_nodes(results: RunResults, variant: Fig3Variant) -> float:
    """The mean number of nodes that have edges."""
    return single_values(results, variant, "nodes").mean()


def _degree_sd(p_k: pd.DataFrame, nodes: float) -> pd.Series:
    """The standard deviation of each p_k, but at least the Poisson error of counting its nodes.

    For a rare degree, a few realizations would understate it. One node is added to each count, so
    that a degree which none of them has gets an error too.
    """
    counting_error = np.sqrt((p_k.mean() + 1 / nodes) / nodes)
    return np.maximum(p_k.std(), counting_error)


def _degree(results: RunResults, variant: Fig3Variant, p_k: pd.Series) -> CheckOutcome:
    results.require("fig3.weight")
    theirs = p_k.groupby(np.minimum(p_k.index, EXACT_DEGREES + 1)).sum()
    ours = with_zeros(curves(results, variant, "p_k"), theirs.index)
    theirs = theirs.reindex(ours.columns, fill_value=0)
    sd = _degree_sd(ours, _mean_nodes(results, variant))
    tolerance = MARKER_PRECISION * theirs + sampling_error(sd, len(ours), theirs=1)
    return near_everywhere(theirs, ours.mean(), tolerance, "k")


def _clustering(
    results: RunResults, variant: Fig3Variant, c_k: pd.Series, precision: float
) -> CheckOutcome:
    """C(k) is compared at the degrees that enough of our realizations have."""
    results.require("fig3.weight")
    ours = curves(results, variant, "c_k").reindex(columns=c_k.index)
    ours = ours.dropna(axis="columns", thresh=LEAST_REALIZATIONS)
    theirs = c_k[ours.columns]
    tolerance = precision * theirs + sampling_error(ours.std(), ours.count(), theirs=1)
    return near_everywhere(theirs, ours.mean(), tolerance, "k")


def _rescaled_clustering(
    results: RunResults, variant: Fig3Variant, plotted: pd.Series, p_k: pd.Series
) -> CheckOutcome:
    """Does the plotted C(k) agree once it is divided by n p_k²?"""
    c_k = plotted / (_mean_nodes(results, variant) * p_k**2)
    # Three readings of the figure go into each value: C(k) once, and p_k twice.
    return _clustering(results, variant, c_k.dropna(), 3 * MARKER_PRECISION)


def _distance(results: RunResults, variant: Fig3Variant, bars: pd.Series) -> CheckOutcome:
    results.require("fig3.weight")
    ours = with_zeros(curves(results, variant, "p_d"), bars.index)[bars.index]
    tolerance = BAR_PRECISION + sampling_error(ours.std(), len(ours), theirs=1)
    return near_everywhere(bars, ours.mean(), tolerance, "d")


def _exponent(results: RunResults, variant: Fig3Variant, gamma: float) -> CheckOutcome:
    results.require("fig3.weight", "fig3.power_law.k_min")
    ours = single_values(results, variant, "gamma")
    tolerance = EXPONENT_PRECISION + sampling_error(ours.std(), len(ours), theirs=1)
    return near(gamma, ours.mean(), tolerance)
