"""The methods section of a fit: every setting, in words that a paper can take over."""

from warpact.inference import checks, draws, evidence, summaries
from warpact.inference.candidates import Candidate
from warpact.inference.ranking import LEVEL
from warpact.inference.result import Fit
from warpact.measures.catalogue import DISTANCES, STRUCTURE
from warpact.support.text import listed


def methods(fit: Fit, version: str) -> list[str]:
    return [_models(fit, version), _summaries(), _evidence(fit), _ranking(fit), _tests(fit)]


def _models(fit: Fit, version: str) -> str:
    target = fit.entries[fit.best].source.target
    return (
        "We took the network as undirected and unweighted, without self-edges and isolated nodes "
        f"(n = {fit.n:,}, m = {fit.m:,}). With warpact {version} and seed {fit.seed}, we compared "
        f"it with {listed([_model(entry.candidate) for entry in fit.checks.entries])}. Each draw "
        f"{target.description}. If its number of nodes or its mean degree was then off by more "
        f"than {target.tolerance:.0%}, we adjusted the n and m that the model was given and drew "
        f"again, up to {draws.TRIES} times and allowing {target.tolerance:.0%} more each time. A "
        f"draw that stayed off by a factor of {draws.FURTHEST} was not used. The war pact model is "
        "by Naglić and Šubelj (PLoS ONE 14: e0223480, 2019)."
    )


def _model(candidate: Candidate) -> str:
    words = [candidate.model.title, *(["a baseline"] if candidate.is_baseline else [])]
    for name, span in candidate.ranges.items():
        scale = "" if span.scale == "linear" else f" on a {span.scale} scale"
        words.append(f"{name} from {span.low:g} to {span.high:g}{scale}")
    for name, value in candidate.model.with_defaults(candidate.fixed).items():
        if name not in candidate.ranges:
            words.append(f"{name} {value}")
    return f"{candidate.name} ({'; '.join(words)})"


def _summaries() -> str:
    return (
        f"We described each network by {len(summaries.SUMMARIES)} summaries: the "
        f"{'; the '.join(summary.title for summary in summaries.SUMMARIES)}. All but the first "
        "three are of its simple graph. Relative degrees and core numbers are divided by the mean "
        "degree, and hubs are the tenth of the nodes with the highest degrees. Distances are from "
        f"at most {summaries.SOURCES} sources, evenly spaced in the order of degree. The strengths "
        "of splits are extreme eigenvalues of the regularised modularity matrix, after "
        f"{summaries.LANCZOS_STEPS} Lanczos steps."
    )


def _evidence(fit: Fit) -> str:
    counts = listed([f"{len(entry.draws)} of {name}" for name, entry in fit.entries.items()])
    return (
        "A model's evidence is the synthetic likelihood of the summaries (Wood, Nature 466: 1102, "
        "2010), averaged over a uniform prior on its parameters' ranges and over a discrepancy in "
        f"each summary, whose standard deviation is 0 or from {evidence.DISCREPANCIES[1]:g} to "
        f"{evidence.DISCREPANCIES[-1]:g}. The likelihood's mean came from a regression on the "
        "model's own draws, made in rounds that narrowed in on the posterior, until the model "
        f"could no longer lead or its rounds were over. The draws were {counts}. Estimates "
        f"maximise the likelihood. Intervals hold the central {evidence.INTERVAL:.0%} of the "
        f"posterior, whose variance we multiplied by {evidence.ROUGHNESS} before adding the Monte "
        "Carlo error."
    )


def _ranking(fit: Fit) -> str:
    probabilities = (
        "Probabilities give all models the same prior, and average each one's odds against the "
        "likeliest over the Monte Carlo error of the evidence. That error is from a jackknife "
        f"with {evidence.JACKKNIFE_GROUPS} groups, times {evidence.UNSEEN_ERROR} for a tuned model."
    )
    if fit.measure == STRUCTURE:
        return f"We ranked the models by their score, minus the log evidence. {probabilities}"
    distance = f"{DISTANCES[fit.measure].title} {DISTANCES[fit.measure].citation}".strip()
    return (
        f"We ranked the models by the energy score of {fit.plan.realizations} realizations at "
        "their estimates (Gneiting and Raftery, J. Am. Stat. Assoc. 102: 359, 2007): their mean "
        "distance from the network, less half their mean distance from each other. The distance "
        f"was the {distance}. {probabilities}"
    )


def _tests(fit: Fit) -> str:
    plan = fit.plan
    fewer = f" ({plan.fewest} if it was far behind)" if plan.fewest < plan.pool else ""
    remote = "Mahalanobis distance from" if fit.measure == STRUCTURE else "mean distance to"
    sentences = [
        f"For a Monte Carlo p-value we pooled the network with {plan.pool} realizations of a model "
        f"at its estimate{fewer}, and took the share of the pool whose {remote} the rest was at "
        f"least the network's. A model is rejected at p ≤ {LEVEL}."
    ]
    if (fit.ranking["kind"] != "size").any():
        sentences.append("The test is lenient to models that are fitted to the network.")
    low, _, high = checks.RANGE
    sentences.append(f"The ranges of statistics are the central {high - low:.0%} of realizations.")
    if plan.with_modularity:
        sentences.append(f"Modularity is of the first {plan.with_modularity}, one Leiden run each.")
    if min(plan.pool, plan.with_modularity or plan.pool) < checks.FEW:
        sentences.append(f"With fewer than {checks.FEW} values, a range is Student's interval.")
    exact = fit.realizations.dropna(subset=list(DISTANCES))["model"]
    if sampled := [model for model in fit.ranking["model"] if model not in set(exact)]:
        sentences.append(
            f"For {listed(sampled)}, mean distances and diameters are from the sampled sources too."
        )
    return " ".join(sentences)
