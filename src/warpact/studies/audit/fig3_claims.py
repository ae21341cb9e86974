"""Checks what the paper says of Fig 3.

It judges shapes by eye, so we compare them in bins that double in width, as a logarithmic axis
does, and by the factors ALIKE and UNLIKE.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import zeta

from warpact.models.catalogue import STARTS, WEIGHTS
from warpact.studies.audit.fig3_spread import Fig3Variant, curves, single_values
from warpact.studies.audit.verdicts import (
    ALIKE,
    UNLIKE,
    Check,
    CheckOutcome,
    NotCheckedError,
    RunResults,
    Z,
    attempt,
    exceeds,
    hedged,
    near,
    sampling_error,
)
from warpact.studies.paper.published import PAPERS_RULES

# What the paper says, and the size of its networks.
EXPONENT = 1.6
PAPERS_N = 10_000
PAPERS_MEAN_DEGREE = 10

# In a single realization, a bin with fewer nodes than this is mostly noise.
LEAST_NODES = 10
# The degrees from here on, about 1% of KR's nodes, are judged apart. We chose this after seeing
# that p_k falls away there.
TAIL_BEGINS = 128
# "Well above 0" is read as ten times the clustering of a random graph, which is ⟨k⟩ / n.
RANDOM_CLUSTERING = PAPERS_MEAN_DEGREE / PAPERS_N
WELL_ABOVE_0 = 10 * RANDOM_CLUSTERING


def checks(results: RunResults) -> Iterator[Check]:
    for rule, weight in product(PAPERS_RULES, WEIGHTS):
        outcome = attempt(_start_has_no_effect, results, rule, weight)
        yield Check("claim.start", (rule, weight), f"≤ {ALIKE}", outcome)
    for start in STARTS:
        yield Check("claim.clique", (start,), 1, attempt(_clique, results, start))

    ranges = {"low_degrees": slice(1, TAIL_BEGINS - 1), "high_degrees": slice(TAIL_BEGINS, None)}
    for name, degrees in ranges.items():
        outcome = attempt(_close_to_a_power_law, results, degrees)
        yield Check("claim.scale_free", (name,), f"≤ {ALIKE}", outcome)
    outcome = attempt(_clustering_falls_like_p_k, results)
    yield Check("claim.clustering_law", ("KR",), f"≤ {ALIKE}", outcome)

    for rule in PAPERS_RULES:
        outcome = attempt(_clustered, results, rule)
        yield Check("claim.clustered", (rule,), f"> {WELL_ABOVE_0}", outcome)
        outcome = attempt(_four_or_five_apart, results, rule)
        yield Check("claim.distance", (rule,), "> 0.5", outcome)


def _nodes_by_start(results: RunResults, rule: str, weight: str = "size") -> pd.DataFrame:
    """The mean number of nodes in each bin of degrees, with a column for each start."""
    columns = {}
    for start in STARTS:
        nodes = curves(results, Fig3Variant(start, rule, weight), "binned_nodes")
        columns[start] = nodes.fillna(0).mean()
    return pd.DataFrame(columns).fillna(0).sort_index()


def _bin_words(first: int) -> str:
    return "degree 1" if first == 1 else f"degrees {first:,} to {2 * first - 1:,}"


def _start_has_no_effect(results: RunResults, rule: str, weight: str) -> CheckOutcome:
    """The largest factor by which two starts differ in a bin. Only the degrees are compared."""
    nodes = _nodes_by_start(results, rule, weight)
    nodes = nodes[nodes.max(axis=1) >= LEAST_NODES]
    # A figure cannot show less than one node.
    factors = nodes.max(axis=1) / nodes.min(axis=1).clip(lower=1)
    k = factors.idxmax()
    counts = ", ".join(f"{start} {count:,.0f}" for start, count in nodes.loc[k].items())
    note = f"The largest factor between starts, in the nodes of {_bin_words(k)}: {counts}."
    return hedged(factors[k], ALIKE, UNLIKE).with_note(note)


def _close_to_a_power_law(results: RunResults, degrees: slice) -> CheckOutcome:
    """The largest factor between a bin's share of the nodes and the law's, from any start."""
    nodes = _nodes_by_start(results, "KR")
    first_degrees = nodes.index.to_numpy()
    # Hurwitz's zeta function sums k^−γ over all k from its second argument on.
    in_bins = zeta(EXPONENT, first_degrees) - zeta(EXPONENT, 2 * first_degrees)
    ratios = (nodes / nodes.sum()).div(in_bins / zeta(EXPONENT), axis="index")
    visible = ratios.where(nodes >= LEAST_NODES).loc[degrees].stack().dropna()
    if visible.empty:
        raise NotCheckedError("Too few nodes have these degrees.")
    factor = max(visible.max(), 1 / visible.min())
    note = f"The share of nodes is {visible.min():.2f} to {visible.max():.2f} times the law's."
    return hedged(factor, ALIKE, UNLIKE).with_note(note)


def _clustering_falls_like_p_k(results: RunResults) -> CheckOutcome:
    """The factor between the exponents of p_k and C(k), from the start that favours the claim.

    A flat line is a power law too, so straightness alone would be a check that cannot fail.
    """
    nodes = _nodes_by_start(results, "KR")
    exponents = []
    for start in STARTS:
        c_k = curves(results, Fig3Variant(start, "KR"), "binned_c_k").mean()
        c_k = c_k[nodes[start].reindex(c_k.index) >= LEAST_NODES]
        slope, _ = np.polyfit(np.log(c_k.index), np.log(c_k), deg=1)
        exponents.append(-slope)
    steepest = max(exponents)
    factor = max(EXPONENT / steepest, steepest / EXPONENT) if steepest > 0 else np.inf
    note = (
        f"C(k) falls with an exponent of at most {steepest:.2f}, and p_k with {EXPONENT}. "
        "The claim does describe the plotted C(k), which seems to carry a factor of n p_k²."
    )
    return hedged(factor, ALIKE, UNLIKE).with_note(note)


def _clustered(results: RunResults, rule: str) -> CheckOutcome:
    by_start = [single_values(results, Fig3Variant(start, rule), "clustering") for start in STARTS]
    least = min(by_start, key=pd.Series.mean)
    note = f"The least over the three starts. A random graph has {RANDOM_CLUSTERING}."
    return exceeds(least.mean(), Z * least.sem(), bound=WELL_ABOVE_0).with_note(note)


def _four_or_five_apart(results: RunResults, rule: str) -> CheckOutcome:
    """From every start, over half of the pairs that the figure counts must be 4 or 5 apart."""
    by_start = [curves(results, Fig3Variant(start, rule), "p_d") for start in STARTS]

    def least_share_at(distances: list[int]) -> pd.Series:
        shares = [p_d.reindex(columns=distances).sum(axis=1) for p_d in by_start]
        return min(shares, key=pd.Series.mean)

    share = least_share_at([4, 5])
    note = (
        "The least over the three starts. At distance 3 or 4, which the paper's figure seems to "
        f"label 4 and 5, the least share is {least_share_at([3, 4]).mean():.2f}."
    )
    return exceeds(share.mean(), Z * share.sem(), bound=0.5).with_note(note)


def _clique(results: RunResults, start: str) -> CheckOutcome:
    """The share of the pairs of KK's hubs that are linked must be 1, within sampling error."""
    linked = single_values(results, Fig3Variant(start, "KK"), "hubs_linked")
    outcome = near(1, linked.mean(), sampling_error(linked.std(), len(linked), theirs=1))
    cliques = (linked == 1).sum()
    return outcome.with_note(f"A clique in {cliques} of {len(linked)} realizations.")
