"""Which model explains a network? The steps of a fit, in order.

candidates → draws like the network → each model's evidence, in a race → the ranking → checks.
"""

import logging
from collections.abc import Iterable, Mapping
from functools import partial

from warpact.inference.candidates import Candidate, Models, Parameters, candidates
from warpact.inference.checks import Checks, OwnStatistics, own_values
from warpact.inference.draws import Source, Target, Treated
from warpact.inference.plan import Plan, too_slow
from warpact.inference.race import Entry, race
from warpact.inference.ranking import rank
from warpact.inference.result import Fit
from warpact.io.conversion import as_network
from warpact.measures.catalogue import DISTANCES, MEASURE_NAMES, STATISTICS, STRUCTURE
from warpact.measures.cost import LONGEST_SECONDS, seconds_to_search
from warpact.network import Network, NetworkLike
from warpact.support import workers
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.text import duration
from warpact.support.threads import usable_cores, using_cores

MAX_REALIZATIONS = 100_000
SECONDS_WORTH_SHARING = 3  # workers take about half of this to start


def fit(
    graph: NetworkLike,
    models: Models | None = None,
    *,
    parameters: Parameters | None = None,
    baselines: Iterable[str] = (),
    statistics: OwnStatistics | None = None,
    realizations: int | None = None,
    seed: int = 0,
    measure: str = STRUCTURE,
    cores: int = 1,
    progress: bool = False,
    force: bool = False,
) -> Fit:
    """Find the model that best explains a network, and test whether it could have made it.

    Models are tuned and ranked by their evidence: how likely each makes the network's summaries,
    once its draws are treated like the network and have its size. Isolated nodes are left out.

    Parameters
    ----------
    graph : Network or any graph that warpact accepts
    models : list or dict, optional
        Names of models, and functions of your own that are called as ``f(n, m, seed=…)`` and
        return a network. The keys of a dict name them. By default, all but GNP.
    parameters : dict, optional
        For a model's name, a dict of its parameters. A value fixes the parameter, and a tuple
        ``(low, high)`` is the range to tune it in, or a `range` for whole numbers. Your own
        function gets them as keywords.
    baselines : list of str, optional
        Those of your models that borrow from the network. They are ranked apart.
    statistics : dict, optional
        Functions of your own, from a `Network` to a number. They are checked on the realizations,
        and no model is tuned to them.
    realizations : int, optional
        The draws that each model is tested on. By default 100, or 50 past 8,000 edges and 25 past
        50,000; and about 20 for a model that is far behind.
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
    everyone, real = candidates(models, parameters, baselines), as_network(graph).without_isolated()
    own_statistics = _checked(statistics or {}, real)
    everyone = [candidate.for_network(real) for candidate in everyone]
    plan = Plan.of(real.m, measure, realizations)
    chosen, left_out, cores = _within_time(everyone, real, plan, usable_cores(cores), force)

    with using_cores(1, progress), workers.one_thread():
        observed = Treated(real, Target.of(real)).summaries()
        sources = [Source.of(each, real, seed) for each in chosen if not each.is_baseline]
        entries, apart = [Entry(source, observed, plan) for source in sources], []
        # A blockmodel is slow to fit, so the baselines borrow while the models race.
        tasks = {c.name: partial(Source.of, c, real, seed) for c in chosen if c.is_baseline}
        with workers.started("Baselines", list(tasks.values()), cores) as borrowed:
            race(entries, cores)
            for name, source in zip(tasks, borrowed(), strict=True):
                if isinstance(source, UnreachableError):
                    left_out[name] = str(source)
                else:
                    apart.append(Entry(source, observed, plan))
        race(apart, cores)
        entries += apart
        left_out |= {entry.candidate.name: entry.failure for entry in entries if entry.failure}
        left_out = {c.name: left_out[c.name] for c in everyone if c.name in left_out}
        if not (entries := [entry for entry in entries if not entry.failure]):
            raise UnreachableError("; ".join(f"{name}: {why}" for name, why in left_out.items()))
        checks = Checks(real, entries, own_statistics, plan, seed, cores, progress)
        ranking = rank(entries, checks.by_measure())
    return Fit(ranking=ranking, unreachable=left_out, observed=observed, checks=checks)


def estimated_seconds(everyone: list[Candidate], real: Network, plan: Plan) -> list[float]:
    """For each model, on one core. Long paths make a search slower than its size suggests."""
    search = 0 if plan.measure == STRUCTURE else seconds_to_search(real)
    works = [plan.work(each.model, len(each.ranges), real.n, real.m) for each in everyone]
    return [
        work.seconds + search * (plan.realizations if each.is_baseline else 1 / len(everyone))
        for each, work in zip(everyone, works, strict=True)
    ]


def _checked(statistics: OwnStatistics, real: Network) -> OwnStatistics:
    if not isinstance(statistics, Mapping) or not all(map(callable, statistics.values())):
        raise WarpactError("statistics must be a dict of names and functions")
    taken = {*STATISTICS, *DISTANCES, "pairs", "pooled", "realization", "tail"}
    for name in taken.intersection(statistics):
        raise WarpactError(f"the name {name!r} is taken: give your statistic another")
    own_values(statistics, real)  # so that a fault in one shows before the work
    return statistics


def _within_time(
    everyone: list[Candidate], real: Network, plan: Plan, cores: int, force: bool
) -> tuple[list[Candidate], dict[str, str], int]:
    """The models to fit, those left out, and the cores that are worth using."""
    seconds = estimated_seconds(everyone, real, plan)
    chosen, left_out, total = [], {}, 0.0
    for time, is_slow, candidate in zip(seconds, too_slow(seconds), everyone, strict=True):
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
    if (wait := total / cores) > 60:
        logging.getLogger("warpact").info(f"The fit will take about {duration(wait)}.")
    is_known = all(isinstance(candidate.model.function, str) for candidate in chosen)
    return chosen, left_out, 1 if is_known and total < SECONDS_WORTH_SHARING else cores
