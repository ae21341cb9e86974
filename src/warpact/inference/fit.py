"""Draws realizations of each model at a network's size, and compares them with it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import groupby
from typing import Any, TypeAlias

import pandas as pd
from joblib import Parallel, delayed
from tqdm import tqdm

from warpact.inference import misses
from warpact.inference.ranking import p_value, rank
from warpact.inference.result import Fit
from warpact.inference.verdict import verdict
from warpact.measures.catalogue import DISTANCES
from warpact.measures.communities import affordable_runs
from warpact.measures.comparison import between, summaries
from warpact.measures.cost import check_affordable
from warpact.models.catalogue import MODELS
from warpact.models.declaration import Model
from warpact.models.limits import POOL
from warpact.network import Network, NetworkLike, as_network
from warpact.simulation import DISTANCE_COLUMNS, Ensemble, all_or_none, simulate
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.seeds import seeded_igraph
from warpact.support.threads import usable_cores, using_cores

Generator: TypeAlias = Callable[..., NetworkLike]
Models: TypeAlias = Iterable[str | Generator] | Mapping[str, str | Generator]

DEFAULT_MODELS = [name for name in MODELS if name != "GNP"]  # GNP says what ER says
MAX_REALIZATIONS = 100_000
CHUNK = 10  # realizations in a task; divides POOL and WITH_MODULARITY


def fit(
    graph: NetworkLike,
    models: Models | None = None,
    *,
    realizations: int = 100,
    seed: int = 0,
    measure: str = "portrait",
    cores: int = 1,
    progress: bool = False,
    force: bool = False,
) -> Fit:
    """Which model explains this network? Its isolated nodes are left out, as in the paper.

    `models` holds names, and functions of your own that are called as `f(n, m, seed=…)` and return
    a network. A mapping gives such functions their names.

    Results do not depend on `cores`. A fit that would take hours is refused, unless `force`.
    """
    check_whole("realizations", realizations, least=2, most=MAX_REALIZATIONS)
    check_whole("seed", seed, least=0)
    check_choice("measure", measure, DISTANCES)
    cores, named = usable_cores(cores), _named(DEFAULT_MODELS if models is None else models)
    real = as_network(graph).without_isolated()
    if not force:
        check_affordable([real], times=1 + len(named) * realizations)
    with using_cores(cores, progress):
        own = misses.describe(real, seed, min(affordable_runs(real), misses.WITH_MODULARITY))

    chunks = [range(realizations)[first : first + CHUNK] for first in range(0, realizations, CHUNK)]
    ensembles = (_ensemble(real, name, model, seed) for name, model in named.items())
    task = delayed(partial(_draw, real))
    batches = Parallel(cores, return_as="generator")(task(e, c) for e in ensembles for c in chunks)
    bar = tqdm(
        batches,
        "Realizations",
        len(named) * len(chunks),
        leave=False,
        disable=not progress,
        unit_scale=CHUNK,
    )
    outcomes = {
        name: _judge(own, all_or_none(pd.concat(parts), ["model"]), measure)
        for name, parts in groupby(bar, lambda batch: batch["model"].iloc[0])
    }

    rows = pd.concat([outcome.pop("realizations") for outcome in outcomes.values()])
    unreachable = dict(rows.dropna(subset="note")[["model", "note"]].to_numpy())
    if len(unreachable) == len(named):
        raise UnreachableError("; ".join(f"{name}: {why}" for name, why in unreachable.items()))
    rows = rows[rows["note"].isna()].astype({"realization": int}).reset_index(drop=True)
    ranking = rank(rows, measure)
    tables = {
        key: pd.concat({model: outcomes[model][key] for model in ranking["model"]}, names=["model"])
        .reset_index("model")
        .reset_index(drop=True)
        for key in ("statistics", "degrees", "distances")
    }
    return Fit(
        real.n, real.m, real.simple().m, measure, seed, realizations, unreachable, ranking,
        rows.drop(columns=["note", "p_value"]),
        verdict=verdict(rows, measure, realizations),
        **tables,
    )  # fmt: skip


def _named(models: Models) -> dict[str, str | Generator]:
    if isinstance(models, str) or callable(models):
        models = [models]
    pairs = (
        models.items()
        if isinstance(models, Mapping)
        else [(m if isinstance(m, str) else getattr(m, "__name__", "own"), m) for m in models]
    )
    named: dict[str, str | Generator] = {}
    for name, model in pairs:
        if not callable(model):
            check_choice("model", name := model, MODELS)
        elif name in MODELS or name in named:
            raise WarpactError(f"the name {name!r} is taken; a mapping can give your model another")
        named[str(name)] = model
    if not named:
        raise WarpactError("models must name at least one model")
    return named


def _ensemble(real: Network, name: str, model: str | Generator, seed: int) -> Ensemble:
    if isinstance(model, str):
        return Ensemble.like(real, MODELS[model], seed)
    return Ensemble(
        Model(name=name, title="", help="", function=model),
        real.n,
        real.m,
        seed,
        borrowed=partial(_call, model, real.n, real.m),
    )


def _call(generator: Generator, n: int, m: int, seed: int) -> Network:
    with seeded_igraph(seed):  # igraph's generators take no seed
        return as_network(generator(n, m, seed=seed % 2**32))  # NumPy's older ones take no larger


def _draw(real: Network, ensemble: Ensemble, numbers: range) -> pd.DataFrame:
    own, runs = summaries(real), int(numbers[0] < misses.WITH_MODULARITY)

    def measure(draw: Network) -> dict[str, Any]:
        return between(own, summaries(draw)) | misses.describe(draw, ensemble.seed, runs)

    rows = simulate([ensemble], numbers, measure, keep_failures=True)
    return rows.reindex(columns=pd.Index(DISTANCE_COLUMNS).union(rows.columns, sort=False))


def _judge(own: dict[str, Any], rows: pd.DataFrame, measure: str) -> dict[str, pd.DataFrame]:
    distances = rows[DISTANCE_COLUMNS]
    if rows["note"].notna().any():
        return {"realizations": distances}
    pool = rows[:POOL]
    p = p_value(own["network"], list(pool["network"]), measure)
    return {
        "realizations": distances.assign(p_value=p),
        "statistics": misses.statistics(own, pool),
        "degrees": misses.degrees(own, pool),
        "distances": misses.distances(own, pool),
    }
