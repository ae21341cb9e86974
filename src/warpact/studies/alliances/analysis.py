"""Finds the merges of alliances, and fits them by the main recipe and by each variant of it.

Among all the pairs of a year, i and j merge with a chance in proportion to

    w_i^alpha w_j^beta + w_j^alpha w_i^beta,

where the weight w is a node's number of enemies plus an offset, since many have no enemy. The model
forbids enemies to merge, so one such merge would give every rule a likelihood of zero. The main
recipe therefore allows them, and counts them. Each variant changes one thing:

    window        the years of disputes that make two nodes enemies
    offset        what is added to the number of enemies
    states        the weight is the node's number of states, s
    controlled    a pair's chance is multiplied by (s_i s_j)^gamma
    largest       a pair with the year's largest alliance has its chance multiplied by e^gamma
    whole         no merge counts in which one of the two also splits, as when a state changes sides
    no_enemies    pairs of enemies are neither alternatives nor merges, as in the model
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import chi2, poisson_binom

from warpact.datasets.alliances import Fetched, World, read_world
from warpact.evolution.choices import Choices
from warpact.evolution.likelihood import LIMIT, Likelihood, Point
from warpact.models.catalogue import RULES
from warpact.network import Floats
from warpact.support.errors import WarpactError
from warpact.support.seeds import derive_seed

MAIN = "main"
FITTED = "fitted"
EXPONENTS = ["alpha", "beta"]
LEVEL = 0.05
BLOCK_YEARS = 20  # The bootstrap draws blocks this long, so that a wave of pacts stays in one.
RESAMPLES = 500
WITH_GAMMA = ["controlled", "largest"]
DIGITS = 3  # Further digits of an optimum differ between machines.
GRID_POINTS = 61  # along each side of the surface


class Variant(NamedTuple):
    name: str
    window: int
    offset: float


class Merge(NamedTuple):
    nodes: tuple[int, ...]  # this year's alliances that give states to one of the next year
    is_whole: bool  # none of them splits at the same time


class Year(NamedTuple):
    year: int
    alliances: pd.Series  # of each state
    merges: list[Merge]  # on the way to the next year
    splits: int


def study(
    states: Fetched, pacts: Fetched, disputes: Fetched, **settings: Any
) -> dict[str, pd.DataFrame]:
    return analyse(read_world(states, pacts, disputes), **settings)


def analyse(
    world: World,
    window: int,
    offset: float,
    other_windows: list[int],
    other_offsets: list[float],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Three tables.

    `fits` has a row for each variant and rule. Each repeats the whole record's counts, and the
    first has the bootstrap's intervals. `years` counts each year's nodes and events. `surface` is
    the main recipe's log-likelihood, less its maximum.
    """
    years = years_of(world)
    main = Variant(MAIN, window, offset)
    variants = [
        main,
        *(Variant("window", other, offset) for other in other_windows if other != window),
        *(Variant("offset", window, other) for other in other_offsets if other != offset),
        *(main._replace(name=name) for name in ("states", *WITH_GAMMA, "whole", "no_enemies")),
    ]
    choices = {variant: _choices(world, years, variant) for variant in variants}
    main_choices = choices[main]
    if main_choices is None:
        raise WarpactError("the records of alliances hold no merge of two nodes")

    fits: list[dict[str, Any]] = []
    for variant, own_choices in choices.items():
        if own_choices:
            fits += _fits(variant, own_choices)
    by_year = pd.DataFrame([_counts(year) for year in years])
    whole_record = {"first_year": years[0].year, "last_year": years[-1].year + 1}
    whole_record |= by_year[["merges", "splits", "largest_merges"]].sum().to_dict()
    bootstrap = block_intervals(main_choices, by_year["year"], seed)
    return {
        "fits": pd.DataFrame(fits).assign(**whole_record).join(bootstrap),
        "years": by_year,
        "surface": _surface(Likelihood(main_choices, EXPONENTS)),
    }


def fitted_row(fits: pd.DataFrame) -> Any:
    """The first row with fitted exponents. In the whole table, it is the main recipe's."""
    return next(fits[fits["rule"] == FITTED].itertuples())


def years_of(world: World) -> list[Year]:
    """All but the last, which has no next year to change to."""
    alliances = {year: world.alliances(year) for year in world.years()}
    years = []
    for year in world.years()[:-1]:
        merges, splits = changes(alliances[year], alliances[year + 1])
        years.append(Year(year, alliances[year], merges, splits))
    return years


def changes(before: pd.Series, after: pd.Series) -> tuple[list[Merge], int]:
    """The merges and the number of splits, from each state's alliance in two years.

    Only the states that exist in both years count.
    """
    moves = pd.concat({"old": before, "new": after}, axis=1, join="inner").drop_duplicates()
    splitting = set(moves.loc[moves.duplicated("old"), "old"])
    merging = moves[moves.duplicated("new", keep=False)].groupby("new")["old"]
    merges = [Merge(tuple(sorted(olds)), splitting.isdisjoint(olds)) for _, olds in merging]
    return merges, len(splitting)


def _counts(year: Year) -> dict[str, int]:
    pairs = [list(merge.nodes) for merge in year.merges if len(merge.nodes) == 2]
    sizes = np.bincount(year.alliances)
    return {
        "year": year.year,
        "states": len(year.alliances),
        "nodes": year.alliances.nunique(),
        "merges": len(year.merges),
        "pair_merges": len(pairs),
        "splits": year.splits,
        "largest_merges": sum(sizes[pair].max() == sizes.max() for pair in pairs),
    }


def _choices(world: World, years: list[Year], variant: Variant) -> Choices | None:
    """The merges of exactly two nodes: a larger one does not say which pair merged first."""
    alternatives = []
    chosen = []
    steps = []
    for year in years:
        for merge in year.merges:
            is_left_out = variant.name == "whole" and not merge.is_whole
            if len(merge.nodes) == 2 and not is_left_out:
                pairs = _pairs(world, year, variant)
                alternatives.append(pairs)
                chosen.append(pairs.index.get_loc(merge.nodes))
                steps.append(year.year)
    if not alternatives:
        return None
    choices = Choices.listed("merge", alternatives, chosen, steps)
    if variant.name == "no_enemies":
        return choices.among(~choices.patterns["close"])
    return choices


def _pairs(world: World, year: Year, variant: Variant) -> pd.DataFrame:
    """All the pairs of a year, under their two nodes, with the columns of `Choices.patterns`."""
    enemies = world.enemies(year.alliances, year.year, variant.window)
    sizes = np.bincount(year.alliances)
    weights = sizes if variant.name == "states" else enemies.sum(axis=1) + variant.offset
    i, j = np.triu_indices(len(sizes), 1)
    if variant.name == "largest":
        gamma_term = (np.maximum(sizes[i], sizes[j]) == sizes.max()).astype(float)
    else:
        gamma_term = np.log(sizes[i] * sizes[j])
    columns = {
        "first": np.minimum(weights[i], weights[j]),
        "second": np.maximum(weights[i], weights[j]),
        "close": enemies[i, j],
        "attribute": gamma_term,
    }
    return pd.DataFrame(columns, index=pd.MultiIndex.from_arrays([i, j]))


def _fits(variant: Variant, choices: Choices) -> Iterator[dict[str, Any]]:
    """A row for the fitted exponents, and one for each of the four rules."""
    terms = [*EXPONENTS, "attribute"] if variant.name in WITH_GAMMA else EXPONENTS
    likelihood = Likelihood(choices, terms)
    points = {FITTED: likelihood.best}
    for rule, (alpha, beta) in RULES.items():
        points[rule] = likelihood.at(alpha=alpha, beta=beta)

    for rule, point in points.items():
        # Each rule is tested against the fit by the likelihood ratio.
        shortfall = likelihood.best.log_likelihood - point.log_likelihood
        p_value = np.nan if rule == FITTED else chi2.sf(2 * shortfall, len(EXPONENTS))
        enemy_chances = likelihood.chances_of_close(point.values)
        enemy_p_value = _chance_of_at_least(choices.close_count, enemy_chances)
        yield {
            "variant": variant.name,
            "window": variant.window,
            "offset": variant.offset,
            "rule": rule,
            **_exponents(likelihood, point, with_intervals=rule == FITTED),
            "gamma": round(point.values.get("attribute", 0.0), DIGITS),
            "log_likelihood": round(point.log_likelihood, DIGITS),
            "p_value": _to_two_digits(p_value),
            "pair_merges": len(choices),
            "enemy_merges": choices.close_count,
            "enemy_expected": round(enemy_chances.sum(), 2),
            "enemy_p_value": _to_two_digits(enemy_p_value),
        }


def _exponents(likelihood: Likelihood, point: Point, with_intervals: bool) -> dict[str, float]:
    columns = {}
    for name in EXPONENTS:
        low, high = _interval(likelihood, name) if with_intervals else (np.nan, np.nan)
        columns[name] = round(point.values[name], DIGITS)
        columns[f"{name}_low"] = round(low, DIGITS)
        columns[f"{name}_high"] = round(high, DIGITS)
    return columns


def block_intervals(choices: Choices, years: pd.Series, seed: int) -> pd.DataFrame:
    """One row of bootstrap intervals. Merges come in waves, so whole blocks of years are drawn."""
    rng = np.random.default_rng(derive_seed(seed, "alliances"))
    block_of_merge = (choices.steps - years.min()) // BLOCK_YEARS
    all_blocks = np.unique((years - years.min()) // BLOCK_YEARS)
    blocks = [np.flatnonzero(block_of_merge == block) for block in all_blocks]

    estimates: list[dict[str, float]] = []
    while len(estimates) < RESAMPLES:
        drawn = rng.integers(len(blocks), size=len(blocks))
        rows = np.concatenate([blocks[block] for block in drawn])
        if len(rows):
            estimates.append(Likelihood(choices[np.sort(rows)], EXPONENTS).best.values)

    ends = pd.DataFrame(estimates).quantile([LEVEL / 2, 1 - LEVEL / 2]).round(2)
    columns = {}
    for name in EXPONENTS:
        low, high = ends[name]
        columns[f"{name}_block_low"] = low
        columns[f"{name}_block_high"] = high
    return pd.DataFrame([columns])


def _interval(likelihood: Likelihood, name: str) -> tuple[float, float]:
    """From the profile likelihood. It ends at ±LIMIT if it is open."""
    low, high = likelihood.interval(name, 1 - LEVEL)
    return max(low, -LIMIT), min(high, LIMIT)


def _chance_of_at_least(count: int, chances: Floats) -> float:
    """Summed term by term, since 1 less the distribution function loses a small tail."""
    return poisson_binom.pmf(np.arange(count, len(chances) + 1), chances).sum()


def _to_two_digits(p_value: float) -> float:
    return float(f"{p_value:.2g}")


def _surface(likelihood: Likelihood) -> pd.DataFrame:
    """The log-likelihood less its maximum, on a grid that holds the rules and the intervals."""
    lowest_beta, _ = _interval(likelihood, "beta")
    _, highest_alpha = _interval(likelihood, "alpha")
    # The margins leave room for the widest region that the figure draws.
    low = round(min(lowest_beta, -1) - 0.3, 1)
    high = round(max(highest_alpha, 1) + 0.7, 1)
    grid = np.linspace(low, high, GRID_POINTS).round(DIGITS)
    rows = []
    for beta, alpha in combinations_with_replacement(grid, 2):
        ratio = likelihood(alpha=alpha, beta=beta) - likelihood.best.log_likelihood
        rows.append((alpha, beta, round(ratio, 2)))
    return pd.DataFrame(rows, columns=["alpha", "beta", "log_likelihood_ratio"])
