"""The methods section of a fit: every setting, in words that a paper can take over."""

from warpact.inference import misses, scores, summaries, tuning
from warpact.inference.candidates import Candidate
from warpact.inference.result import Fit
from warpact.measures.catalogue import DISTANCES, STRUCTURE
from warpact.support.text import listed


def methods(fit: Fit, version: str) -> list[str]:
    paragraphs = [_models(fit, version), _summaries(), _tuning(fit), _ranking(fit), _tests(fit)]
    return list(filter(None, paragraphs))


def _models(fit: Fit, version: str) -> str:
    return (
        "We took the network as undirected and unweighted, without self-edges and isolated nodes "
        f"(n = {fit.n:,}, m = {fit.m:,}). With warpact {version} and seed {fit.seed}, we compared "
        f"it with {listed([_model(candidate) for candidate in fit.candidates])}. Each draw "
        f"{fit.target.description}. We adjusted the n and m that a model was given until its draws "
        "then had the network's size on average, to within 5% and chance. The war pact model is by "
        "Naglić and Šubelj (PLoS ONE 14: e0223480, 2019)."
    )


def _model(candidate: Candidate) -> str:
    words = [candidate.model.title]
    for name, (low, high) in candidate.ranges.items():
        scale = " on a log scale" if candidate.by_ratio(name) else ""
        words.append(f"{name} from {low:g} to {high:g}{scale}")
    for parameter in candidate.model.parameters:
        if parameter.name not in candidate.ranges:
            words.append(
                f"{parameter.name} {candidate.fixed.get(parameter.name, parameter.default)}"
            )
    return f"{candidate.name} ({'; '.join(words)})"


def _summaries() -> str:
    groups = " ".join(f"{key.capitalize()}: {text}." for key, text in summaries.SUMMARIES.items())
    return (
        f"We summarised each network's simple graph as follows. {groups} Distances here are from "
        f"at most {summaries.SOURCES} sources, evenly spaced in the order of degree."
    )


def _tuning(fit: Fit) -> str:
    rounds = {c.name: fit.plan.rounds(len(c.ranges)) for c in fit.candidates if c.ranges}
    if not rounds:
        return ""
    draws = listed([f"{len(r)} rounds of {r[0]} for {name}" for name, r in rounds.items()])
    return (
        "We estimated parameters from a uniform prior on their ranges, by the synthetic likelihood "
        "of the summaries (Wood, Nature 466: 1102, 2010) with an estimated discrepancy. Their mean "
        f"came from a regression on draws of the model: up to {draws}. Intervals hold the central "
        f"{tuning.INTERVAL:.0%} of the posterior."
    )


def _ranking(fit: Fit) -> str:
    if fit.measure == STRUCTURE:
        distance = (
            "the Mahalanobis distance between summaries, under the covariance and the discrepancy "
            f"of the model that made the network likeliest in a pilot of {fit.plan.pilot} draws"
        )
    else:
        distance = f"the {DISTANCES[fit.measure].title} {DISTANCES[fit.measure].citation}".strip()
    return (
        f"We ranked the models by the energy score of {fit.draws} fresh realizations (Gneiting and "
        "Raftery, J. Am. Stat. Assoc. 102: 359, 2007): their mean distance from the network, less "
        f"half their mean distance from each other. The distance was {distance}. Scores tie unless "
        f"Welch's test separates them at the {scores.LEVEL:.0%} level. A model is clearly beaten "
        f"if its score is over {scores.LEAST_GAP:.0%} above a rival's, and the gap is larger than "
        f"for its own draws, at the {scores.BEATEN_LEVEL:.1%} level and allowing for the rival's "
        f"tuned parameters; or, if it is rejected at {scores.FIRM_LEVEL:.1%}, larger than for any "
        "of them. Of the models not clearly beaten, the best has the fewest tuned parameters, and "
        "then the lowest score."
    )


def _tests(fit: Fit) -> str:
    plan = fit.plan
    sentences = [
        f"For a Monte Carlo p-value we pooled the network with {plan.pool} realizations of a "
        "model, and took the share of the pool whose mean distance to the rest was at least the "
        "network's."
    ]
    if fit.measure == STRUCTURE:
        sentences.append("That distance used the model's own covariance, with no discrepancy.")
    if (fit.ranking["kind"] != "size").any():
        sentences.append("The test is lenient to models that are fitted to the network.")
    sentences.append("The ranges of statistics are the central 95% of those realizations.")
    if plan.with_modularity:
        sentences.append(f"Modularity is of the first {plan.with_modularity}, one Leiden run each.")
    if min(plan.pool, plan.with_modularity or plan.pool) < misses.FEW:
        sentences.append(f"With fewer than {misses.FEW} values, a range is Student's interval.")
    exact = fit.realizations.dropna(subset=list(DISTANCES))["model"]
    if sampled := [model for model in fit.ranking["model"] if model not in set(exact)]:
        sentences.append(
            f"For {listed(sampled)}, mean distances and diameters are from the sampled sources too."
        )
    return " ".join(sentences)
