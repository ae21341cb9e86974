"""Which model explains a network? The steps of a fit, in order."""

import logging
from collections.abc import Mapping
from functools import partial

import pandas as pd

from warpact.inference import misses, tasks
from warpact.inference.calibration import Calibration, calibrate
from warpact.inference.candidates import Candidate, Models, Parameters, candidates
from warpact.inference.judging import Observation, judge, realize
from warpact.inference.plan import Plan, too_slow
from warpact.inference.result import Fit
from warpact.inference.sizes import check_mean_size
from warpact.io.conversion import as_network
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.measures.cost import LONGEST_SECONDS, seconds_to_search
from warpact.network import Network, NetworkLike
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.text import duration
from warpact.support.threads import usable_cores, using_cores

MAX_REALIZATIONS = 100_000
CHUNK = 50  # realizations in a task


def fit(
    graph: NetworkLike,
    models: Models | None = None,
    *,
    parameters: Parameters | None = None,
    realizations: int | None = None,
    seed: int = 0,
    measure: str = STRUCTURE,
    cores: int = 1,
    progress: bool = False,
    force: bool = False,
) -> Fit:
    """Find the model that best explains a network, and test whether it could have made it.

    Each model is tuned, and asked for the size at which its draws match the network once they are
    treated like it. Fresh draws are then ranked by a proper score. Isolated nodes are left out.

    Parameters
    ----------
    graph : Network or any graph that warpact accepts
    models : list or dict, optional
        Names of models, and functions of your own that are called as ``f(n, m, seed=…)`` and
        return a network. The keys of a dict name them. By default, all but GNP.
    parameters : dict, optional
        For a model's name, a dict of its parameters. A value fixes the parameter, and a tuple
        ``(low, high)`` is the range to tune it in. Your own function gets them as keywords.
    realizations : int, optional
        The draws that each model is judged on: 100, or 50 past 8,000 edges and 25 past 50,000.
    seed : int
    measure : str
        What to rank by: "structure", or a distance of the paper such as "portrait".
    cores : int
        Results do not depend on it.
    progress : bool
        Whether to show progress bars.
    force : bool
        Whether to go on with a fit that would take hours, and with the slowest models.

    Returns
    -------
    Fit

    Raises
    ------
    UnreachableError
        If no model can make a network of this size.

    Examples
    --------
    >>> g = warpact.generate("WS", n=200, m=600, seed=1, rewiring=0.2)
    >>> result = warpact.fit(g, ["ER", "WS"], realizations=20)
    >>> result.best
    'WS'
    >>> result.parameters[["model", "parameter"]].values.tolist()
    [['WS', 'rewiring']]
    """
    if realizations is not None:
        check_whole("realizations", realizations, least=2, most=MAX_REALIZATIONS)
    check_whole("seed", seed, least=0)
    check_choice("measure", measure, MEASURE_NAMES)
    cores, everyone = usable_cores(cores), candidates(models, parameters)
    real = as_network(graph).without_isolated()
    everyone = [candidate.for_network(real) for candidate in everyone]
    plan = Plan.of(real, measure, realizations)
    chosen, left_out = _within_time(everyone, real, plan, cores, force)

    with using_cores(cores, progress), tasks.one_thread():
        observation = Observation.of(real, plan)
        own = misses.describe(real, seed, plan.with_modularity, bool(observation.for_distances))
    with using_cores(1, progress), tasks.one_thread():
        work = [partial(calibrate, c, real, observation.summary, plan, seed) for c in chosen]
        calibrations = {}
        for candidate, result in zip(chosen, tasks.run("Tuning", work, cores), strict=True):
            if isinstance(result, UnreachableError):
                left_out[candidate.name] = str(result)
            else:
                calibrations[candidate.name] = result
        drawn, failures = _realizations(calibrations, observation, plan, cores)
        left_out |= failures
        left_out = {c.name: left_out[c.name] for c in everyone if c.name in left_out}
        if not drawn:
            raise UnreachableError("; ".join(f"{name}: {why}" for name, why in left_out.items()))

        drawn = {c.name: drawn[c.name] for c in everyone if c.name in drawn}
        kinds = {candidate.name: candidate.kind for candidate in chosen}
        ranking, distances = judge(drawn, calibrations, kinds, observation, plan)

    ranked = {name: drawn[name] for name in ranking["model"]}
    return Fit(
        n=real.n,
        m=real.m,
        distinct_edges=real.simple().m,
        seed=seed,
        unreachable=left_out,
        ranking=ranking,
        realizations=distances,
        parameters=_parameters({name: calibrations[name] for name in ranked}),
        sizes=_stacked({name: _sizes(calibrations[name], rows) for name, rows in ranked.items()}),
        **{
            table.__name__: _stacked(
                {m: table(own, rows[: plan.pool]) for m, rows in ranked.items()}
            )
            for table in (misses.statistics, misses.degrees, misses.distances)
        },
        simulations=_stacked(
            {m: _simulations(calibrations[m], rows) for m, rows in ranked.items()}
        ),
        observed=observation.summary,
        target=observation.target,
        plan=plan,
        candidates=[candidate for candidate in everyone if candidate.name in ranked],
    )


def estimated_seconds(everyone: list[Candidate], real: Network, plan: Plan) -> list[float]:
    """For each model on one core, with its share of the search of the network itself."""
    shared = seconds_to_search(real) / len(everyone) if plan.searches(real) else 0
    return [shared + plan.seconds(candidate, real) for candidate in everyone]


def _within_time(
    everyone: list[Candidate], real: Network, plan: Plan, cores: int, force: bool
) -> tuple[list[Candidate], dict[str, str]]:
    """The models to fit, the slowest first so that cores finish together; and those left out."""
    seconds = estimated_seconds(everyone, real, plan)
    chosen, left_out, total = [], {}, 0.0
    rows = zip(seconds, too_slow(seconds), everyone, strict=True)
    for time, is_slow, candidate in sorted(rows, key=lambda row: -row[0]):
        if is_slow and not force:
            why = f"it would take about {duration(time)}; --force (force=True) includes it"
            left_out[candidate.name] = why
        else:
            chosen.append(candidate)
            total += time
    if total > LONGEST_SECONDS and not force:
        raise WarpactError(
            f"the fit would take about {duration(total)} on one core. Pass --force (in Python, "
            "force=True) to go on, or ask for fewer models or realizations"
        )
    if (wait := total / min(cores, len(chosen))) > 60:
        logging.getLogger("warpact").info(f"The fit will take about {duration(wait)}.")
    return chosen, left_out


def _realizations(
    calibrations: Mapping[str, Calibration], observation: Observation, plan: Plan, cores: int
) -> tuple[dict[str, pd.DataFrame], dict[str, str]]:
    """Each model's realizations; and for a model that failed in any, the reason."""
    numbers = range(plan.realizations)
    chunks = [numbers[first : first + CHUNK] for first in numbers[::CHUNK]]
    work = [
        partial(realize, calibration.ensemble, chunk, observation, plan, calibration.searches)
        for calibration in calibrations.values()
        for chunk in chunks
    ]
    results, drawn, failures = iter(tasks.run("Realizations", work, cores)), {}, {}
    for name, calibration in calibrations.items():
        parts = [next(results) for _ in chunks]
        try:
            for part in parts:
                if isinstance(part, UnreachableError):
                    raise part
            rows = pd.concat(parts, ignore_index=True)
            if not calibration.ensemble.model.borrows:
                check_mean_size(calibration.ensemble, observation.target, rows)
            drawn[name] = rows
        except UnreachableError as error:
            failures[name] = str(error)
    return drawn, failures


def _parameters(calibrations: Mapping[str, Calibration]) -> pd.DataFrame:
    rows = [
        (model, name, *estimate)
        for model, calibration in calibrations.items()
        for name, estimate in calibration.estimates.items()
    ]
    return pd.DataFrame(rows, columns=["model", "parameter", "estimate", "low", "high"])


def _sizes(calibration: Calibration, rows: pd.DataFrame) -> pd.DataFrame:
    requested = {"requested_n": calibration.ensemble.n, "requested_m": calibration.ensemble.m}
    return pd.DataFrame([requested | {"n": rows["n"].mean(), "m": rows["m"].mean()}])


def _simulations(calibration: Calibration, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([calibration.draws, rows[["summary"]].assign(stage="realization")])


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)
