# How much work each rule's job has. Its request for memory and time follows from that.

from warpact.costs import Work
from warpact.models.limits import edges_for
from warpact.pipeline.resources import draws_of, fit_work, resources_for, size_in


def in_batch(wildcards):
    return len(range(*batch(wildcards)))


def size(section):
    """The n and m of a section of the config."""
    return section["n"], edges_for(section["n"], section["mean_degree"])


def searched(size, draws, **more):
    """So many draws, each with its exact distances."""
    return Work(*size, draws=draws, searches=draws, **more)


def searched_models(size, models, realizations):
    """So many realizations of each model, each with its exact distances."""
    return Work(*size, draws=draws_of(models) * realizations, searches=len(models) * realizations)


def fig2_work(wildcards, input):
    models = config["fig2"]["rules"]
    return Work(*size(config["fig2"]), draws=draws_of(models), blockmodels=len(models))


def fig3_work(wildcards, input):
    return searched_models(
        size(config["fig3"]), config["fig3"]["rules"], len(config["fig3"]["starts"])
    )


def fig4_work(wildcards, input):
    """Every point of both sweeps is counted at the largest size."""
    points = 0
    largest_n = 0
    largest_m = 0
    for sweep in (config["fig4"]["degree_sweep"], config["fig4"]["size_sweep"]):
        points += len(sweep["n"]) * len(sweep["mean_degree"])
        n = max(sweep["n"])
        largest_n = max(largest_n, n)
        largest_m = max(largest_m, edges_for(n, max(sweep["mean_degree"])))
    networks = points * in_batch(wildcards)
    statistics = set(config["fig4"]["statistics"])
    return Work(
        largest_n,
        largest_m,
        draws=networks * draws_of([wildcards.rule]),
        searches=networks if statistics & {"mean_distance", "diameter"} else 0,
        leiden_runs=networks if "modularity" in statistics else 0,
    )


def fig5_work(wildcards, input):
    return searched_models(size_in(input.real), models_in_group(wildcards), in_batch(wildcards))


def table_row_work(wildcards, input):
    return searched(size_in(input.real), 1, leiden_runs=config["tables"]["leiden_runs"])


def theory_work(wildcards, input):
    return Work(*size(config["theory"]), draws=len(THEORY_RULES))


def landscape_work(wildcards, input):
    section = config["landscape"]
    exponents = (section["divisions"] + 1) * (2 * section["divisions"] + 1)
    draws = len(section["closures"]) * exponents * section["realizations"]
    return Work(*size(section), draws=draws, leiden_runs=draws)


def rivals_work(wildcards, input):
    return fit_work(size_in(input.edges), FITS[wildcards.study])


def history_work(wildcards, input):
    """That of the snapshot's fit. Reading a record and replaying it take far less."""
    m = config["histories"]["snapshot_edges"]
    return fit_work((m // 2, m), {"models": SNAPSHOT_MODELS, "realizations": None})
