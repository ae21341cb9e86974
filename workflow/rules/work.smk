# How much work a job has, which its request for memory and time follows from.

from warpact.costs import Work
from warpact.models.limits import edges_for
from warpact.pipeline.resources import fit_work, resources_for, size_in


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
    return Work(n, m, points * in_batch(wildcards))


def table_row_work(wildcards, input):
    return Work(*size_in(input.edges), 1, 1, leiden_runs=config["tables"]["leiden_runs"])


def landscape_work(wildcards, input):
    section = config["landscape"]
    points = len(section["closures"]) * (section["divisions"] + 1) * (2 * section["divisions"] + 1)
    draws = points * section["realizations"]
    return Work(*size(section), draws, leiden_runs=draws)


def history_work(wildcards, input):
    """That of the snapshot's fit. Reading a record and replaying it take far less."""
    m = config["histories"]["snapshot_edges"]
    return fit_work((m // 2, m), {"models": SNAPSHOT_MODELS, "realizations": None})


def searched(size, draws, **more):
    """So many draws, each with its exact distances."""
    return Work(*size, draws, searches=draws, **more)
