"""Checks Fig 3 and what the paper says of it.

Each published curve is of one realization, so it is compared with the spread of many of ours.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from warpact.measures.distributions import clustering_by_degree, distance_distribution
from warpact.measures.power_law import approximate_exponent
from warpact.models.catalogue import RULES, STARTS, WEIGHTS
from warpact.network import Network
from warpact.simulation import Ensemble
from warpact.studies.audit.verdicts import (
    LEAST_REALIZATIONS,
    Check,
    CheckOutcome,
    RunResults,
    Z,
    attempt,
    holds,
    near,
    near_everywhere,
    require_realizations,
    sampling_error,
)
from warpact.studies.paper.published import published

# The paper's markers give k exactly this far. Higher degrees share one bin.
EXACT_DEGREES = 30
# The paper says that KK's nodes of this degree or more form a clique.
HUB_DEGREE = 1000
# The x of a quantity that is one number and no curve.
NO_X = 0

# How exactly the paper's values can be read from its figure.
MARKER_PRECISION = 0.02  # as a share of the value, since the axis is logarithmic
BAR_PRECISION = 0.002
EXPONENT_PRECISION = 0.005

CLUSTERING_CAUSE = (
    "It agrees once divided by n p_k²: the sum of C over the nodes of degree k seems to have "
    "been multiplied by p_k where a mean divides by their number."
)
DISTANCE_CAUSE = "It agrees once each label is lowered by one."


class Fig3Variant(NamedTuple):
    """One way to make the networks of Fig 3. The figure itself weighs nodes by size."""

    start: str
    rule: str
    weight: str = "size"

    @property
    def case(self) -> tuple[str, str]:
        return self.start, self.rule


def spread(
    seed: int,
    rule: str,
    batch: tuple[int, int],
    starts: list[str],
    n: int,
    mean_degree: float,
    shortest_distance: int,
    k_min: dict[str, int],
) -> pd.DataFrame:
    """Fig 3 again and again, under both weights: a row for each point of each realization."""
    rows = []
    for start, weight in product(starts, WEIGHTS):
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        for realization in range(*batch):
            network = ensemble.draw(realization)
            for quantity, x, value in _points(network, shortest_distance, k_min[start]):
                rows.append((rule, start, weight, realization, quantity, x, value))
    columns = ["rule", "start", "weight", "realization", "quantity", "x", "value"]
    return pd.DataFrame(rows, columns=columns).dropna()


def _points(
    network: Network, shortest_distance: int, k_min: int
) -> Iterator[tuple[str, int, float]]:
    """The quantity, the x and the value of each point that the checks need."""
    degrees = network.degrees[network.degrees > 0]
    yield "nodes", NO_X, len(degrees)
    yield "gamma", NO_X, approximate_exponent(degrees, k_min)

    binned_degrees = np.minimum(degrees, EXACT_DEGREES + 1)
    for k, count in Counter(binned_degrees.tolist()).items():
        yield "p_k", k, count / len(degrees)
    for point in clustering_by_degree(network).itertuples():
        if point.k <= EXACT_DEGREES:
            yield "c_k", point.k, point.c_k
    for point in distance_distribution(network, shortest_distance).itertuples():
        yield "p_d", point.d, point.p_d

    is_hub = network.degrees >= HUB_DEGREE
    if is_hub.sum() > 1:
        hubs = network.subgraph(is_hub).simple()
        pairs = hubs.n * (hubs.n - 1) / 2
        yield "hubs_linked", NO_X, hubs.m / pairs


def checks(results: RunResults) -> Iterator[Check]:
    yield from _checks_of_curves(results)
    yield from _checks_of_claims(results)


def _checks_of_curves(results: RunResults) -> Iterator[Check]:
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


def _checks_of_claims(results: RunResults) -> Iterator[Check]:
    for rule, weight in product(RULES, WEIGHTS):
        outcome = attempt(_start_has_no_effect, results, rule, weight)
        yield Check("claim.start", (rule, weight), 0, outcome)
    for rule in RULES:
        outcome = attempt(_four_or_five_apart, results, rule)
        yield Check("claim.distance", (rule,), "> 0.5", outcome)
    for start in STARTS:
        outcome = attempt(_clique, results, start)
        yield Check("claim.clique", (start,), 1, outcome)


def _published_curves(table: str, x: str, y: str) -> dict[Fig3Variant, pd.Series]:
    """Markers that are read as the same x are added up."""
    curves = {}
    for (start, rule), points in published(table).groupby(["start", "rule"], sort=False):
        curves[Fig3Variant(start, rule)] = points.groupby(x)[y].sum()
    return curves


def _draws(results: RunResults, variant: Fig3Variant, quantity: str) -> pd.DataFrame:
    """Our values of a quantity, with a row for each realization and a column for each x."""
    required = ["fig3.n", "fig3.mean_degree"]
    if quantity == "p_d":
        required.append("fig3.shortest_distance")
    results.require(*required)

    points = results.fig3_spread
    is_of_variant = (
        (points["start"] == variant.start)
        & (points["rule"] == variant.rule)
        & (points["weight"] == variant.weight)
    )
    realizations = points.loc[is_of_variant, "realization"].unique()
    require_realizations(len(realizations))
    of_quantity = points[is_of_variant & (points["quantity"] == quantity)]
    table = of_quantity.pivot(index="realization", columns="x", values="value")
    return table.reindex(realizations)


def _single_values(results: RunResults, variant: Fig3Variant, quantity: str) -> pd.Series:
    """Each realization's value of a quantity that is no curve, or NaN where it has none."""
    return _draws(results, variant, quantity).reindex(columns=[NO_X])[NO_X]


def _mean_nodes(results: RunResults, variant: Fig3Variant) -> float:
    """The mean number of nodes that have edges."""
    return _single_values(results, variant, "nodes").mean()


def _with_zeros(shares: pd.DataFrame, more_x: pd.Index) -> pd.DataFrame:
    """The shares at their own x and at `more_x`. One that a realization lacks is 0."""
    return shares.reindex(columns=shares.columns.union(more_x)).fillna(0)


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
    ours = _with_zeros(_draws(results, variant, "p_k"), theirs.index)
    theirs = theirs.reindex(ours.columns, fill_value=0)
    sd = _degree_sd(ours, _mean_nodes(results, variant))
    tolerance = MARKER_PRECISION * theirs + sampling_error(sd, len(ours), theirs=1)
    return near_everywhere(theirs, ours.mean(), tolerance, "k")


def _clustering(
    results: RunResults, variant: Fig3Variant, c_k: pd.Series, precision: float
) -> CheckOutcome:
    """C(k) is compared at the degrees that enough of our realizations have."""
    results.require("fig3.weight")
    ours = _draws(results, variant, "c_k").reindex(columns=c_k.index)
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
    ours = _with_zeros(_draws(results, variant, "p_d"), bars.index)[bars.index]
    tolerance = BAR_PRECISION + sampling_error(ours.std(), len(ours), theirs=1)
    return near_everywhere(bars, ours.mean(), tolerance, "d")


def _exponent(results: RunResults, variant: Fig3Variant, gamma: float) -> CheckOutcome:
    results.require("fig3.weight", "fig3.power_law.k_min")
    ours = _single_values(results, variant, "gamma")
    tolerance = EXPONENT_PRECISION + sampling_error(ours.std(), len(ours), theirs=1)
    return near(gamma, ours.mean(), tolerance)


def _start_has_no_effect(results: RunResults, rule: str, weight: str) -> CheckOutcome:
    """Would two single realizations, as in the figure, show that their starts differ?"""
    variants = [Fig3Variant(start, rule, weight) for start in STARTS]
    gaps = [_clearest_gap(results, first, second) for first, second in combinations(variants, 2)]
    return max(gaps, key=lambda gap: gap.measured / gap.tolerance)


def _clearest_gap(results: RunResults, first: Fig3Variant, second: Fig3Variant) -> CheckOutcome:
    """The p_k in which two variants differ by the most standard deviations."""
    first_draws = _draws(results, first, "p_k")
    second_draws = _draws(results, second, "p_k")
    first_p_k = _with_zeros(first_draws, second_draws.columns)
    second_p_k = _with_zeros(second_draws, first_draws.columns)

    gap = (first_p_k.mean() - second_p_k.mean()).abs()
    sd = np.hypot(
        _degree_sd(first_p_k, _mean_nodes(results, first)),
        _degree_sd(second_p_k, _mean_nodes(results, second)),
    )
    k = (gap / sd).idxmax()
    note = (
        f"p_{k} by start: {first.start} {first_p_k[k].mean():.3f}, "
        f"{second.start} {second_p_k[k].mean():.3f}."
    )
    return near(0, gap[k], Z * sd[k]).with_note(note)


def _four_or_five_apart(results: RunResults, rule: str) -> CheckOutcome:
    """From every start, over half of the pairs that the figure counts must be 4 or 5 apart."""
    mean_p_d = {}
    for start in STARTS:
        mean_p_d[start] = _draws(results, Fig3Variant(start, rule), "p_d").fillna(0).mean()
    shares = pd.DataFrame(mean_p_d)
    four_or_five = shares.reindex([4, 5]).sum().min()
    three_or_four = shares.reindex([3, 4]).sum().min()
    note = (
        "The least over the three starts. "
        f"The least share at distance 3 or 4 is {three_or_four:.2f}."
    )
    return holds(four_or_five > 0.5, four_or_five, note=note)


def _clique(results: RunResults, start: str) -> CheckOutcome:
    """The share of the pairs of KK's hubs that are linked must be 1, within sampling error."""
    linked = _single_values(results, Fig3Variant(start, "KK"), "hubs_linked")
    outcome = near(1, linked.mean(), sampling_error(linked.std(), len(linked), theirs=1))
    cliques = (linked == 1).sum()
    return outcome.with_note(f"A clique in {cliques} of {len(linked)} realizations.")
