"""Fits the observed merges, by the main recipe and by each variant of it."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import chi2, poisson_binom

from warpact.datasets.alliances import Record, World, read_world
from warpact.evolution.choices import Choices
from warpact.evolution.likelihood import LIMIT, Likelihood
from warpact.models.catalogue import RULES
from warpact.studies.alliances.events import Changes, changes
from warpact.support.errors import WarpactError
from warpact.support.seeds import derive_seed

MAIN, FITTED = "main", "fitted"
EXPONENTS = ["alpha", "beta"]
LEVEL = 0.05
BLOCK_YEARS, RESAMPLES = 20, 500  # of the bootstrap
WITH_A_TERM = ["controlled", "largest"]  # the variants that fit one more term
DIGITS = 3  # further digits of an optimum differ between machines


class Variant(NamedTuple):
    name: str
    window: int  # the years of disputes that make two nodes enemies
    offset: float  # a node's weight is its number of enemies plus this


class Year(NamedTuple):
    year: int
    alliances: pd.Series
    changes: Changes  # on the way to the next year


def study(
    states: Record, pacts: Record, disputes: Record, **settings: Any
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
    """The tables `fits`, `years` and `surface`, which docs/alliances.md describes."""
    years = years_of(world)
    main = Variant(MAIN, window, offset)
    variants = [
        main,
        *(Variant("window", other, offset) for other in other_windows if other != window),
        *(Variant("offset", window, other) for other in other_offsets if other != offset),
        *(main._replace(name=name) for name in ("states", *WITH_A_TERM, "whole", "no_enemies")),
    ]
    choices = {variant: own for variant in variants if (own := choices_of(world, years, variant))}
    if main not in choices:
        raise WarpactError("the records of alliances hold no merge of two nodes")
    by_year = pd.DataFrame(map(_counts, years))
    fits = pd.DataFrame(row for variant in choices for row in _fits(variant, choices[variant]))
    whole_record = {"first_year": years[0].year, "last_year": years[-1].year + 1}
    whole_record |= by_year[["merges", "splits", "largest_merges"]].sum().to_dict()
    blocks = _block_intervals(choices[main], by_year["year"], seed)
    return {
        "fits": fits.assign(**whole_record).join(blocks),
        "years": by_year,
        "surface": _surface(Likelihood(choices[main], EXPONENTS)),
    }


def years_of(world: World) -> list[Year]:
    """All but the last, which has no next year to change to."""
    alliances = {year: world.alliances(year) for year in world.years()}
    return [
        Year(year, alliances[year], changes(alliances[year], alliances[year + 1]))
        for year in world.years()[:-1]
    ]


def _counts(year: Year) -> dict[str, int]:
    pairs = [list(merge.nodes) for merge in year.changes.merges if len(merge.nodes) == 2]
    sizes = np.bincount(year.alliances)
    return {
        "year": year.year,
        "states": len(year.alliances),
        "nodes": year.alliances.nunique(),
        "merges": len(year.changes.merges),
        "pair_merges": len(pairs),
        "splits": year.changes.splits,
        "largest_merges": sum(sizes[pair].max() == sizes.max() for pair in pairs),
    }


def choices_of(world: World, years: list[Year], variant: Variant) -> Choices | None:
    """The merges of exactly two nodes: a larger one does not say which pair merged first."""
    tables, chosen, steps = [], [], []
    for year, alliances, (merges, _) in years:
        for pair, whole in merges:
            if len(pair) > 2 or (variant.name == "whole" and not whole):
                continue
            enemies, sizes = world.enemies(alliances, year, variant.window), np.bincount(alliances)
            weights = sizes if variant.name == "states" else enemies.sum(axis=1) + variant.offset
            i, j = np.triu_indices(len(sizes), 1)
            first, second = np.sort([weights[i], weights[j]], axis=0)
            options = {"first": first, "second": second, "close": enemies[i, j]}
            has_largest = np.maximum(sizes[i], sizes[j]) == sizes.max()
            term = has_largest if variant.name == "largest" else np.log(sizes[i] * sizes[j])
            tables.append(pd.DataFrame(options | {"attribute": term.astype(float)}))
            chosen.append(int(np.argmax((i == pair[0]) & (j == pair[1]))))
            steps.append(year)
    if not tables:
        return None
    choices = Choices.listed("merge", tables, chosen, steps)
    return choices.among(~choices.kinds["close"]) if variant.name == "no_enemies" else choices


def _fits(variant: Variant, choices: Choices) -> Iterator[dict[str, Any]]:
    """A row for the fitted exponents, and one for each of the four rules."""
    likelihood = Likelihood(choices, EXPONENTS + ["attribute"] * (variant.name in WITH_A_TERM))
    enemy_merges = int(choices.chosen.sum(axis=0) @ choices.kinds["close"])
    points = {FITTED: likelihood.best}
    points |= {rule: likelihood.at(alpha=alpha, beta=beta) for rule, (alpha, beta) in RULES.items()}
    for rule, point in points.items():
        row = {"variant": variant.name, "window": variant.window, "offset": variant.offset}
        row["rule"] = rule
        for name in EXPONENTS:
            low, high = _interval(likelihood, name) if rule == FITTED else (np.nan, np.nan)
            values = {name: point.values[name], f"{name}_low": low, f"{name}_high": high}
            row |= {key: round(value, DIGITS) for key, value in values.items()}
        chances = likelihood.chances_of_close(point.values)
        p_value = chi2.sf(2 * (likelihood.best.log_likelihood - point.log_likelihood), 2)
        yield row | {
            "gamma": round(point.values.get("attribute", 0.0), DIGITS),
            "log_likelihood": round(point.log_likelihood, DIGITS),
            "p_value": np.nan if rule == FITTED else _significant(p_value),
            "pair_merges": len(choices),
            "enemy_merges": enemy_merges,
            "enemy_expected": round(chances.sum(), 2),
            "enemy_p_value": _significant(_chance_of_at_least(enemy_merges, chances)),
        }


def _block_intervals(choices: Choices, years: pd.Series, seed: int) -> pd.DataFrame:
    """For the first row of the fits. Merges come in waves, so whole blocks of years are drawn."""
    rng, first = np.random.default_rng(derive_seed(seed, "alliances")), years.min()
    blocks = [
        np.flatnonzero((choices.steps - first) // BLOCK_YEARS == block)
        for block in np.unique((years - first) // BLOCK_YEARS)
    ]
    estimates: list[dict[str, float]] = []
    while len(estimates) < RESAMPLES:
        rows = np.concatenate([blocks[i] for i in rng.integers(len(blocks), size=len(blocks))])
        if len(rows):
            estimates.append(Likelihood(choices[np.sort(rows)], EXPONENTS).best.values)
    ends = pd.DataFrame(estimates).quantile([LEVEL / 2, 1 - LEVEL / 2]).round(2)
    return pd.DataFrame(
        {
            f"{name}_block_{side}": [end]
            for name in EXPONENTS
            for side, end in zip(["low", "high"], ends[name], strict=True)
        }
    )


def _interval(likelihood: Likelihood, name: str) -> list[float]:
    """It ends at ±LIMIT if it is open."""
    return np.clip(likelihood.interval(name, 1 - LEVEL), -LIMIT, LIMIT).tolist()


def _chance_of_at_least(count: int, chances: Any) -> float:
    """Summed term by term, since 1 less the distribution function loses a small tail."""
    return poisson_binom.pmf(np.arange(count, len(chances) + 1), chances).sum()


def _significant(p_value: float) -> float:
    return float(f"{p_value:.2g}")


def _surface(likelihood: Likelihood) -> pd.DataFrame:
    """The log-likelihood less its maximum, on a grid that holds the rules and the intervals."""
    low, high = min(_interval(likelihood, "beta")[0], -1), max(_interval(likelihood, "alpha")[1], 1)
    grid = np.linspace(round(low - 0.3, 1), round(high + 0.7, 1), 61).round(DIGITS)
    rows = [
        (alpha, beta, round(likelihood(alpha=alpha, beta=beta) - likelihood.best.log_likelihood, 2))
        for beta, alpha in combinations_with_replacement(grid, 2)
    ]
    return pd.DataFrame(rows, columns=["alpha", "beta", "log_likelihood_ratio"])
