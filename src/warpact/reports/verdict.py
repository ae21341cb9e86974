"""A fit's result in words."""

from collections.abc import Iterator

import pandas as pd

from warpact.inference.ranking import unbeaten
from warpact.inference.scores import LEVEL
from warpact.measures.catalogue import STATISTICS
from warpact.support.text import listed


def verdict(
    ranking: pd.DataFrame, parameters: pd.DataFrame, statistics: pd.DataFrame, draws: int
) -> str:
    best = unbeaten(ranking).iloc[0]
    sentences = [
        f"The best model is {best['model']}{_estimates(parameters, best['model'])}.",
        _sureness(ranking),
        *_test(ranking, best, draws),
        _misses(statistics[statistics["model"] == best["model"]]),
        _baselines(ranking, best),
    ]
    return " ".join(filter(None, sentences))


def estimate_text(estimate: float, low: float, high: float) -> str:
    digits = "z.2f" if abs(high) >= 0.095 or high - low >= 0.02 else "z.2g"
    return f"{estimate:{digits}} ({low:{digits}} to {high:{digits}})".replace("-", "−")


def _estimates(parameters: pd.DataFrame, model: str) -> str:
    rows = parameters[parameters["model"] == model].itertuples()
    words = [f"{row.parameter} {estimate_text(row.estimate, row.low, row.high)}" for row in rows]
    return f", with {listed(words)}" if words else ""


def _sureness(ranking: pd.DataFrame) -> str:
    best, *others = unbeaten(ranking).itertuples()
    peers = ranking[(ranking["kind"] == "borrowing") == (best.kind == "borrowing")]
    if len(peers) == 1:
        return "It had no rival."
    if not others:
        return "The choice is clear: every other model is clearly beaten."
    names = listed([other.model for other in others], "or")
    words = f"It cannot be told apart from {names}"
    if best.p_value <= LEVEL:
        words = f"It is neither clearly better nor worse than {names}"
    if all(other.tuned > best.tuned for other in others):
        return f"{words}, but it has fewer tuned parameters."
    return f"{words}, so the choice is not sure."


def _test(ranking: pd.DataFrame, best: pd.Series, draws: int) -> Iterator[str]:
    if 1 / (draws + 1) > LEVEL:
        yield f"With fewer than {1 / LEVEL - 1:.0f} realizations, no model can be rejected."
    elif best["p_value"] > LEVEL:
        yield f"The network could be one of its draws (p = {best['p_value']:.2f})."
    else:
        p = best["p_value"]
        yield f"Even so it is rejected: the network is unlike its draws (p = {p:.2g})."
        models = ranking[ranking["kind"] != "borrowing"]
        if fitting := list(models.loc[models["p_value"] > LEVEL, "model"]):
            yield f"The test does not reject {listed(fitting, 'or')}."
        elif len(models) > 1:
            yield "So is every other model."


def _misses(statistics: pd.DataFrame) -> str:
    words = []
    for row in statistics[statistics["miss"] != ""].itertuples():
        statistic = STATISTICS[row.statistic]
        values = f"{statistic.show(row.median)} against {statistic.show(row.network)}"
        words.append(f"{statistic.title.lower()} is {row.miss} ({values})")
    return f"Its {listed(words)}." if words else "It misses none of the standard statistics."


def _baselines(ranking: pd.DataFrame, best: pd.Series) -> str:
    better = ranking[(ranking["kind"] == "borrowing") & (ranking["score"] < best["score"])]
    if better.empty or best["kind"] == "borrowing":
        return ""
    names = list(better["model"])
    if len(names) == 1:
        return f"The baseline {names[0]}, which borrows from the network, scores better."
    return f"The baselines {listed(names)}, which borrow from the network, score better."
