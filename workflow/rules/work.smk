# How much work a job has, which its request for memory and time follows from.

from warpact.models.limits import edges_for
from warpact.pipeline.resources import Work, resources_for


def in_batch(wildcards):
    return len(range(*batch(wildcards)))


def size(section):
    """n and m; of a sweep, the largest."""
    n, k = (max(v) if isinstance(v, list) else v for v in (section["n"], section["mean_degree"]))
    return n, edges_for(n, k)


def fig4_work(wildcards, input):
    sweeps = [config["fig4"][name] for name in ("degree_sweep", "size_sweep")]
    points = sum(len(sweep["n"]) * len(sweep["mean_degree"]) for sweep in sweeps)
    n, m = map(max, *map(size, sweeps))
    return Work(n, m, points * in_batch(wildcards), distances=False)


def table_row_work(wildcards, input):
    return Work.like(input.edges, 1, leiden_runs=config["tables"]["leiden_runs"])


def landscape_work(wildcards, input):
    section = config["landscape"]
    points = len(section["closures"]) * (section["divisions"] + 1) * (2 * section["divisions"] + 1)
    draws = points * section["realizations"]
    return Work(*size(section), draws, distances=False, leiden_runs=1)


def fit_work(wildcards, input):
    """Tuning takes about 200 draws of each model."""
    fit = FITS[wildcards.study]
    each = 200 + (fit["realizations"] or 100)
    return Work.like(input.edges, each * len(fit["models"]), kept=each, blockmodels=1)
