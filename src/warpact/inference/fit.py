"""The steps of a fit, in order.

Each model becomes a `Candidate`, and then a `Sampler`, whose draws are like the network. The
samplers race, each on its `Evidence`, and come out as `FittedModel`s, which are ranked.
"""

import logging
from collections.abc import Iterable
from functools import partial

from warpact.inference.candidates import Candidate, Models, Parameters, candidates
from warpact.inference.checks import Checks, OwnStatistics, check_own_statistics
from warpact.inference.draws import Sampler, Target, Treated
from warpact.inference.plan import Plan, too_slow
from warpact.inference.race import FittedModel, race
from warpact.inference.ranking import rank_by_energy, rank_by_evidence
from warpact.inference.result import Fit
from warpact.io.conversion import as_network
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.measures.cost import LONGEST_SECONDS, seconds_to_search
from warpact.network import Floats, Network, NetworkLike
from warpact.support import workers
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.text import duration
from warpact.support.threads import usable_cores, using_cores

# The summaries of every realization are kept, so a mistyped number must not fill the memory.
MAX_REALIZATIONS = 100_000
# Workers take about half of this to start.
SECONDS_WORTH_SHARING = 3
SECONDS_WORTH_ANNOUNCING = 60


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
    """Find the model that comes nearest to a network, and test whether each model is rejected.

    Models are tuned, and then ranked by their evidence, or marginal likelihood: the probability
    that each gives to the network's summary statistics. A model's draws are first preprocessed as
    the network was, and matched to its size. Isolated nodes are left out.

    Parameters
    ----------
    graph : Network or any graph that warpact accepts
    models : list or dict, optional
        Names of models, and functions of your own that are called as ``f(n, m, seed=…)`` and
        return a network. A text such as "enemy.py:common_enemy" names a function in a file, which
        is run. The keys of a dict name the models. By default, all built-in ones but GNP.
    parameters : dict, optional
        For a model's name, a dict of its parameters. A value fixes the parameter, and a tuple
        ``(low, high)`` is the range to tune it in, or a `range` for whole numbers. Your own
        function gets them as keywords.
    baselines : list of str, optional
        Those of your models that are null models, which means that they keep part of the network,
        such as its degrees. They are ranked apart from the others.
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
    asked_for = candidates(models, parameters, baselines)
    network = as_network(graph).without_isolated()
    own_statistics = statistics or {}
    check_own_statistics(own_statistics, network)
    cores = usable_cores(cores)

    asked_for = [candidate.for_network(network) for candidate in asked_for]
    plan = Plan.of(network.m, measure, realizations)
    chosen, reasons, seconds = _within_time(asked_for, network, plan, force)
    if seconds / cores > SECONDS_WORTH_ANNOUNCING:
        logging.getLogger("warpact").info(f"The fit will take about {duration(seconds / cores)}.")
    if not _is_worth_sharing(chosen, seconds):
        cores = 1

    with using_cores(1, progress), workers.one_thread():
        observed = Treated(network, Target.of(network)).summaries()
        fitted, failures = _race_all(chosen, network, observed, plan, seed, cores)
        reasons |= failures
        left_out = {each.name: reasons[each.name] for each in asked_for if each.name in reasons}
        if not fitted:
            raise UnreachableError("; ".join(f"{name}: {why}" for name, why in left_out.items()))

        checks = Checks(network, fitted, own_statistics, plan, seed, cores, progress)
        if measure == STRUCTURE:
            ranking = rank_by_evidence(fitted)
        else:
            ranking = rank_by_energy(fitted, checks.distances_by_measure())
    return Fit(ranking=ranking, unreachable=left_out, observed=observed, checks=checks)


def _race_all(
    chosen: list[Candidate], network: Network, observed: Floats, plan: Plan, seed: int, cores: int
) -> tuple[list[FittedModel], dict[str, str]]:
    """Race the models, and then the null models apart. Also says why any of them failed."""
    null_models = [candidate for candidate in chosen if candidate.is_null_model]
    models = [Sampler.of(each, network, seed) for each in chosen if not each.is_null_model]

    # A blockmodel is slow to fit, so the null models are prepared while the others race.
    preparing = [partial(Sampler.of, null_model, network, seed) for null_model in null_models]
    with workers.started("Null models", preparing, cores) as wait_for_null_models:
        fitted, failures = race(models, observed, plan, cores)
        outcomes = wait_for_null_models()

    ready = []
    for null_model, outcome in zip(null_models, outcomes, strict=True):
        if isinstance(outcome, UnreachableError):
            failures[null_model.name] = str(outcome)
        else:
            ready.append(outcome)
    fitted_null_models, failed_null_models = race(ready, observed, plan, cores)
    return fitted + fitted_null_models, failures | failed_null_models


def estimated_seconds(everyone: list[Candidate], network: Network, plan: Plan) -> list[float]:
    """How long each model takes on one core."""
    # Long paths make a search slower than the network's size suggests. A null model's draws may
    # have the same paths, whereas the other models share the cost of searching the network once.
    one_search = 0 if plan.measure == STRUCTURE else seconds_to_search(network)
    seconds = []
    for candidate in everyone:
        work = plan.work(candidate.model, len(candidate.ranges), network.n, network.m)
        searches = plan.realizations if candidate.is_null_model else 1 / len(everyone)
        seconds.append(work.seconds + one_search * searches)
    return seconds


def _within_time(
    everyone: list[Candidate], network: Network, plan: Plan, force: bool
) -> tuple[list[Candidate], dict[str, str], float]:
    """The models to fit, why each other one is left out, and the seconds that the fit takes."""
    estimates = estimated_seconds(everyone, network, plan)
    if force:
        return everyone, {}, sum(estimates)

    chosen = []
    reasons = {}
    total = 0.0
    for candidate, seconds, is_slow in zip(everyone, estimates, too_slow(estimates), strict=True):
        if is_slow:
            reasons[candidate.name] = (
                f"it would take about {duration(seconds)}; --force (force=True) includes it"
            )
        else:
            chosen.append(candidate)
            total += seconds
    if total > LONGEST_SECONDS:
        raise WarpactError(
            f"the fit would take about {duration(total)} on one core. Pass --force (in Python, "
            "force=True) to go on, or ask for fewer models or realizations"
        )
    return chosen, reasons, total


def _is_worth_sharing(chosen: list[Candidate], seconds: float) -> bool:
    """A user's own function may be far slower than the estimate, so it always gets the cores."""
    has_own_function = any(callable(candidate.model.function) for candidate in chosen)
    return has_own_function or seconds >= SECONDS_WORTH_SHARING
