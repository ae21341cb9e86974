"""Fits the observed merges, by the main recipe and by each variant of it."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import poisson_binom

from warpact.datasets.alliances import Record, World, read_world
from warpact.models.catalogue import RULES
from warpact.studies.alliances.events import Changes, changes
from warpact.studies.alliances.likelihood import Choice, Likelihood
from warpact.support.errors import WarpactError

MAIN, FITTED = "main", "fitted"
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
    world: World, window: int, offset: float, other_windows: list[int], other_offsets: list[float]
) -> dict[str, pd.DataFrame]:
    """The tables `fits`, `years` and `surface`, which docs/alliances.md describes."""
    alliances = {year: world.alliances(year) for year in world.years()}
    years = [
        Year(year, alliances[year], changes(alliances[year], alliances[year + 1]))
        for year in world.years()[:-1]
    ]
    main = Variant(MAIN, window, offset)
    variants = [
        main,
        *(Variant("window", other, offset) for other in other_windows if other != window),
        *(Variant("offset", window, other) for other in other_offsets if other != offset),
        *(main._replace(name=name) for name in ("states", "controlled", "whole", "no_enemies")),
    ]
    choices = {variant: list(_choices(world, years, variant)) for variant in variants}
    if not choices[main]:
        raise WarpactError("the records of alliances hold no merge of two nodes")
    by_year = pd.DataFrame(map(_counts, years))
    fits = pd.DataFrame(
        row for variant in variants if choices[variant] for row in _fits(variant, choices[variant])
    )
    totals = by_year[["merges", "splits"]].sum().to_dict()
    return {
        "fits": fits.assign(first_year=years[0].year, last_year=years[-1].year + 1, **totals),
        "years": by_year,
        "surface": _surface(Likelihood(choices[main], adjacent_may_merge=True)),
    }


def _counts(year: Year) -> dict[str, int]:
    return {
        "year": year.year,
        "states": len(year.alliances),
        "nodes": year.alliances.nunique(),
        "merges": len(year.changes.merges),
        "pair_merges": sum(len(merge.nodes) == 2 for merge in year.changes.merges),
        "splits": year.changes.splits,
    }


def _choices(world: World, years: list[Year], variant: Variant) -> Iterator[Choice]:
    """The merges of exactly two nodes: a larger one does not say which pair merged first."""
    for year, alliances, (merges, _) in years:
        for pair, whole in merges:
            if len(pair) > 2 or (variant.name == "whole" and not whole):
                continue
            enemies = world.enemies(alliances, year, variant.window)
            if variant.name == "no_enemies" and enemies[pair]:
                continue
            sizes = np.bincount(alliances)
            weights = sizes if variant.name == "states" else enemies.sum(axis=1) + variant.offset
            yield Choice(pair, weights, enemies, sizes if variant.name == "controlled" else None)


def _fits(variant: Variant, choices: list[Choice]) -> Iterator[dict[str, Any]]:
    """A row for the fitted exponents, and one for each of the four rules."""
    likelihood = Likelihood(choices, adjacent_may_merge=variant.name != "no_enemies")
    enemy_merges = sum(bool(choice.adjacent[choice.pair]) for choice in choices)
    points = {FITTED: likelihood.best} | {rule: likelihood.at(*RULES[rule]) for rule in RULES}
    for rule, point in points.items():
        row = {"variant": variant.name, "window": variant.window, "offset": variant.offset}
        row["rule"] = rule
        for name in ("alpha", "beta"):
            low, high = likelihood.interval(name) if rule == FITTED else (np.nan, np.nan)
            values = {name: getattr(point, name), f"{name}_low": low, f"{name}_high": high}
            row |= {key: round(value, DIGITS) for key, value in values.items()}
        chances = likelihood.chances_of_adjacent(point)
        yield row | {
            "gamma": round(point.gamma, DIGITS),
            "log_likelihood": round(point.log_likelihood, DIGITS),
            "p_value": np.nan if rule == FITTED else _significant(likelihood.p_value(point)),
            "pair_merges": len(choices),
            "enemy_merges": enemy_merges,
            "enemy_expected": round(chances.sum(), 2),
            "enemy_p_value": _significant(_chance_of_at_least(enemy_merges, chances)),
        }


def _chance_of_at_least(count: int, chances: Any) -> float:
    """Summed term by term, since 1 less the distribution function loses a small tail."""
    return poisson_binom.pmf(np.arange(count, len(chances) + 1), chances).sum()


def _significant(p_value: float) -> float:
    return float(f"{p_value:.2g}")


def _surface(likelihood: Likelihood) -> pd.DataFrame:
    """The log-likelihood less its maximum, on a grid that holds the rules and the intervals."""
    low, high = min(likelihood.interval("beta")[0], -1), max(likelihood.interval("alpha")[1], 1)
    grid = np.linspace(round(low - 0.3, 1), round(high + 0.7, 1), 61).round(DIGITS)
    rows = [
        (alpha, beta, round(likelihood(alpha, beta) - likelihood.best.log_likelihood, 2))
        for beta, alpha in combinations_with_replacement(grid, 2)
    ]
    return pd.DataFrame(rows, columns=["alpha", "beta", "log_likelihood_ratio"])
