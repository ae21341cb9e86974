"""Saves a fit: its tables, its figures, and a page that stands alone and gives the methods."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warpact.inference import checks, draws, evidence, likelihood, summaries
from warpact.inference.candidates import Candidate
from warpact.inference.ranking import LEVEL
from warpact.inference.result import Fit
from warpact.measures.catalogue import DISTANCES, STRUCTURE
from warpact.plots import fit as plots
from warpact.reports import fit_tables
from warpact.reports.fit_files import FIGURES, TABLES
from warpact.reports.folder import write_folder
from warpact.reports.pages import render, versions
from warpact.reports.verdict import paragraphs, shows_probabilities
from warpact.support.text import listed

TEMPLATE = Path(__file__).with_suffix(".html")


def write_fit(fit: Fit, folder: Path, name: str, command: str) -> Path:
    def page(pictures: dict[str, bytes]) -> str:
        software = versions()
        return render(
            TEMPLATE,
            fit=fit,
            name=name,
            command=command,
            verdict=paragraphs(fit),
            rankings=fit_tables.ranking_tables(fit),
            legend=fit_tables.legend(fit),
            summaries=fit_tables.summaries_table(fit),
            settings=fit_tables.settings_table(fit),
            statistics=fit_tables.statistics_table(fit),
            figures=pictures,
            methods=methods(fit, software["warpact"]),
            versions=software,
        )

    tables = {key: getattr(fit, key) for key in TABLES}
    with _without_garbage_collection():
        figures = {}
        for key in FIGURES:
            plot = getattr(plots, key)
            figures[key] = plots.laid_out(plot(fit))
        return write_folder(folder, "fit", tables, figures, page)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Plotting makes many small objects, and searching them for cycles takes a tenth of it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def for_notebook(fit: Fit) -> str:
    return render(
        TEMPLATE.with_name("fit_verdict.html"),
        fit=fit,
        verdict=paragraphs(fit),
        rankings=fit_tables.ranking_tables(fit, fit_tables.SHORT),
        legend=fit_tables.legend(fit),
    )


def methods(fit: Fit, version: str) -> list[str]:
    """The paragraphs of the methods section: every setting, in words that a paper can take over."""
    return [
        _on_models(fit, version),
        _on_summaries(),
        _on_evidence(fit),
        _on_ranking(fit),
        _on_tests(fit),
    ]


def _on_models(fit: Fit, version: str) -> str:
    target = fit.models[fit.best].sampler.target
    candidates = listed([_candidate_text(model.candidate) for model in fit.checks.models])
    return (
        "We took the network as undirected and unweighted, without self-edges and isolated nodes "
        f"(n = {fit.n:,}, m = {fit.m:,}). With warpact {version} and seed {fit.seed}, we compared "
        f"it with {candidates}. Each simulated network {target.description}. If its number of "
        f"nodes or its mean degree was then off by more than {target.tolerance:.0%}, we adjusted "
        f"the n and m that the model was given and simulated again, up to {draws.TRIES} times and "
        f"allowing {target.tolerance:.0%} more each time. A network that stayed off by a factor "
        f"of {draws.FURTHEST} was not used. The war pact model is by Naglić and Šubelj (PLoS ONE "
        "14: e0223480, 2019)."
    )


def _candidate_text(candidate: Candidate) -> str:
    words = [candidate.model.title]
    if candidate.is_null_model:
        words.append("a null model")
    for name, span in candidate.ranges.items():
        scale = "" if span.scale == "linear" else f" on a {span.scale} scale"
        words.append(f"{name} from {span.low:g} to {span.high:g}{scale}")
    for name, value in candidate.model.with_defaults(candidate.fixed).items():
        if name not in candidate.ranges:
            words.append(f"{name} {value}")
    return f"{candidate.name} ({'; '.join(words)})"


def _on_summaries() -> str:
    titles = "; the ".join(summary.title for summary in summaries.SUMMARIES)
    return (
        f"We described each network by {len(summaries.SUMMARIES)} summary statistics: the "
        f"{titles}. All but the first three are of its simple graph. "
        "Relative degrees and core numbers are divided by "
        "the mean degree, and hubs are the tenth of the nodes with the highest degrees. Distances "
        f"are from at most {summaries.SOURCES} sources, evenly spaced in the order of degree. The "
        "strengths of splits are extreme eigenvalues of the regularised modularity matrix, after "
        f"{summaries.LANCZOS_STEPS} Lanczos steps."
    )


def _on_evidence(fit: Fit) -> str:
    counts = listed([f"{len(model.draws)} for {name}" for name, model in fit.models.items()])
    sizes = likelihood.DISCREPANCIES[likelihood.DISCREPANCIES > 0]
    return (
        "A model's evidence, or marginal likelihood, is the synthetic likelihood of the summary "
        "statistics (Wood, Nature 466: 1102, 2010), averaged over a uniform prior on the ranges of "
        "its parameters. We also averaged over a normal discrepancy in each statistic, with a "
        f"standard deviation of 0 or from {sizes.min():g} to {sizes.max():g}. The likelihood's "
        "mean came from a regression on the model's simulations. These were made in rounds, each "
        "closer to the posterior, until the model could no longer rank first or the rounds were "
        f"over. The numbers of simulations were {counts}. Estimates maximise the likelihood. "
        f"Intervals hold the central {evidence.INTERVAL:.0%} of the posterior, whose variance we "
        f"multiplied by {evidence.ROUGHNESS} before adding the Monte Carlo error."
    )


def _on_ranking(fit: Fit) -> str:
    if fit.measure == STRUCTURE:
        on_scores = (
            "We ranked the models by their score, which is minus the logarithm of the evidence. "
            f"Its Monte Carlo error is from a jackknife with {evidence.JACKKNIFE_GROUPS} groups, "
            f"multiplied by {evidence.UNSEEN_ERROR} for a tuned model."
        )
        if not shows_probabilities(fit):
            return on_scores
        return (
            f"{on_scores} The probabilities give all models the same prior. They come from each "
            "model's odds against the likeliest, averaged over that error."
        )
    distance = DISTANCES[fit.measure]
    cited = f"{distance.title} {distance.citation}".strip()
    return (
        f"We ranked the models by the energy score of {fit.plan.realizations} realizations at "
        "their estimates (Gneiting and Raftery, J. Am. Stat. Assoc. 102: 359, 2007): their mean "
        "distance from the network, less half their mean distance from each other. The distance "
        f"was the {cited}."
    )


def _on_tests(fit: Fit) -> str:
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
    low, _, high = checks.QUANTILES
    sentences.append(f"The ranges of statistics are the central {high - low:.0%} of realizations.")
    if plan.with_modularity:
        sentences.append(f"Modularity is of the first {plan.with_modularity}, one Leiden run each.")
    if plan.pool < checks.FEW or 0 < plan.with_modularity < checks.FEW:
        sentences.append(f"With fewer than {checks.FEW} values, a range is Student's interval.")
    searched = set(fit.realizations.dropna(subset=list(DISTANCES))["model"])
    sampled = [model for model in fit.models if model not in searched]
    if sampled:
        sentences.append(
            f"For {listed(sampled)}, mean distances and diameters are from the sampled sources too."
        )
    return " ".join(sentences)
