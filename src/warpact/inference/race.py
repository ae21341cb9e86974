"""Spends draws on the models in rounds, for as long as each could still be the likeliest.

What a model draws follows from its own earlier draws alone. The others decide only when it stops.
An `Entry` is a model while it races, and what leaves this module is a `FittedModel`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from warpact.inference.candidates import DECIMALS, Candidate
from warpact.inference.draws import Draw, Order, Sampler, SizeRatio
from warpact.inference.evidence import Evidence, Region, nearest, weigh
from warpact.inference.likelihood import least_variances
from warpact.inference.plan import PILOT_RUNS, Plan
from warpact.inference.summaries import SUMMARIES, on_scale
from warpact.network import Floats
from warpact.support import workers
from warpact.support.seeds import derive_seed

# Several tasks for each core even out the models' different speeds.
TASKS_PER_CORE = 6
# A score may yet fall by this, besides twice its last change. It is a factor of 400 in evidence.
SLACK = 6
# A new draw's request is the mean of so many earlier ones, since each alone is noisy.
NEIGHBOURS = 3
# A batch of realizations learns its request from those before it, so it is at most so many times
# as large as they are.
BATCH_GROWTH = 6
# The most realizations that a user may ask for take 7 batches. The rest replace failed draws.
MOST_BATCHES = 12


@dataclass(frozen=True, eq=False)
class FittedModel:
    """A model after the race."""

    sampler: Sampler
    score: float  # minus the logarithm of the evidence
    score_error: float
    point: tuple[float, ...]  # the estimate, in the candidate's cube
    interval: Floats  # the lowest and the highest point of the posterior's central part
    draws: tuple[Draw, ...]  # all that were made, failed ones too
    realizations: tuple[Draw, ...]  # the draws at the estimate, which the model is tested on
    residuals: (
        Floats  # a row for each realization: its summaries less the network's, on their scale
    )

    @property
    def candidate(self) -> Candidate:
        return self.sampler.candidate

    @property
    def name(self) -> str:
        return self.candidate.name

    @property
    def usable(self) -> list[Draw]:
        return _usable(self.draws)

    @property
    def least_variances(self) -> Floats:
        return least_variances(self.sampler.target, len(SUMMARIES))


class Entry:
    """A model in the race: its draws, and what they say so far."""

    def __init__(self, sampler: Sampler, observed: Floats, plan: Plan) -> None:
        self.sampler = sampler
        self.candidate = sampler.candidate
        self.observed = on_scale(observed, sampler.target.n)
        self.rng = np.random.default_rng(derive_seed(sampler.seed, self.candidate.name))
        self.draws: list[Draw] = []

        # While it is tuned:
        tuned = len(self.candidate.ranges)
        self.rounds_left = plan.rounds(tuned)
        if self.candidate.is_null_model and not tuned:  # It has nothing to tune and no race to win.
            self.rounds_left = self.rounds_left[:2]
        self.region = Region.whole_cube(tuned)
        self.evidence: Evidence | None = None
        self.score = np.inf
        self.lowest_possible_score = -np.inf

        # Once it is tuned:
        self.estimate: tuple[float, ...] = ()
        self.realizations_wanted = 0

    def could_beat(self, score: float) -> bool:
        if self.evidence is None:
            # It goes on unless all its draws failed, in a round after the pilot runs too.
            return bool(_usable(self.draws)) or len(self.draws) <= PILOT_RUNS
        return self.lowest_possible_score <= score

    def next_round(self) -> list[Order]:
        if self.evidence:
            self.region = self.evidence.next_region()
        points, _ = self.region.sample(self.rounds_left.pop(0), self.rng)
        neighbours = NEIGHBOURS if self.candidate.ranges else len(self.draws)
        return self._orders(self.candidate.nearest_allowed(points), neighbours)

    def weigh(self) -> None:
        """Renew the evidence, if enough draws have succeeded to fit a regression."""
        if len(_usable(self.draws)) <= len(self.candidate.ranges) + 3:
            return
        points = np.array([draw.order.point for draw in self.draws])
        residuals = self._residuals(self.draws)
        target = self.sampler.target
        self.evidence = weigh(self.candidate, points, residuals, self.region, target, self.rng)

        last_change = abs(self.evidence.score - self.score)
        self.score = self.evidence.score
        by_its_residuals = min(self.evidence.bound, self.score)
        by_its_course = self.score - SLACK - 2 * last_change
        self.lowest_possible_score = max(by_its_residuals, by_its_course)

    def settle_on_estimate(self) -> None:
        assert self.evidence
        self.estimate = tuple(self.evidence.point.tolist())

    @property
    def realizations(self) -> list[Draw]:
        """The latest draws at the estimate, whose requests were the best informed."""
        usable = _usable(self._draws_at_estimate())
        surplus = max(len(usable) - self.realizations_wanted, 0)
        return usable[surplus:]

    @property
    def lacks_realizations(self) -> bool:
        return len(self.realizations) < self.realizations_wanted

    def next_realizations(self) -> list[Order]:
        tried = self._draws_at_estimate()
        if len(_usable(tried)) < len(tried) / 2:
            # Most draws at the estimate failed. A new weighing sees them, and moves it elsewhere.
            self.weigh()
            self.settle_on_estimate()
        have = len(self.realizations)
        count = min(self.realizations_wanted - have, max(BATCH_GROWTH * have, PILOT_RUNS))
        return self._orders(np.tile(self.estimate, (count, 1)), max(have, NEIGHBOURS))

    def last_failure(self) -> str:
        return next(draw.failure for draw in reversed(self.draws) if draw.failure)

    def finish(self) -> FittedModel:
        self.weigh()  # The realizations are evidence too.
        assert self.evidence
        return FittedModel(
            sampler=self.sampler,
            score=self.evidence.score,
            score_error=self.evidence.score_error(),
            point=self.estimate,
            interval=self.evidence.interval(),
            draws=tuple(self.draws),
            realizations=tuple(self.realizations),
            residuals=self._residuals(self.realizations),
        )

    def _draws_at_estimate(self) -> list[Draw]:
        return [draw for draw in self.draws if draw.order.point == self.estimate]

    def _residuals(self, draws: Sequence[Draw]) -> Floats:
        missing = np.full(len(self.observed), np.nan)
        values = np.array([missing if draw.failure else draw.summaries for draw in draws])
        return on_scale(values, self.sampler.target.n) - self.observed

    def _orders(self, points: Floats, neighbours: int) -> list[Order]:
        requests = self._requests(points, neighbours)
        orders: list[Order] = []
        for point, request in zip(points.tolist(), requests.tolist(), strict=True):
            number = len(self.draws) + len(orders)
            orders.append(Order(number, tuple(point), SizeRatio(*request)))
        return orders

    def _requests(self, points: Floats, neighbours: int) -> Floats:
        """For each point, the mean of the requests that suited the nearest earlier draws."""
        latest_first = _usable(self.draws)[::-1]  # Of equally near draws, the latest count.
        if not latest_first:
            return np.zeros((len(points), 2))
        earlier_points = np.array([draw.order.point for draw in latest_first])
        earlier_requests = np.array([draw.better_request for draw in latest_first])
        near = nearest(points, earlier_points, neighbours)
        return earlier_requests[near].mean(axis=1).round(DECIMALS)


def race(
    samplers: Sequence[Sampler], observed: Floats, plan: Plan, cores: int
) -> tuple[list[FittedModel], dict[str, str]]:
    """The models that were fitted to the `observed` summaries, and why each other one was not."""
    entries = [Entry(sampler, observed, plan) for sampler in samplers]
    _tune(entries, cores)
    _realize([entry for entry in entries if entry.evidence], plan, cores)

    fitted = []
    failures = {}
    for entry in entries:
        if entry.evidence is None or entry.lacks_realizations:
            failures[entry.candidate.name] = entry.last_failure()
        else:
            fitted.append(entry.finish())
    return fitted, failures


def _tune(entries: list[Entry], cores: int) -> None:
    while True:
        running = [entry for entry in _contenders(entries) if entry.rounds_left]
        if not running:
            return
        _draw("Tuning", {entry: entry.next_round() for entry in running}, cores)
        for entry in running:
            entry.weigh()


def _realize(entries: list[Entry], plan: Plan, cores: int) -> None:
    """Draw at each model's estimate: many if it could still lead, and else enough to reject it."""
    contenders = _contenders(entries)
    for entry in entries:
        entry.settle_on_estimate()
        if entry in contenders or entry.candidate.is_null_model:
            entry.realizations_wanted = plan.realizations
        else:
            entry.realizations_wanted = plan.fewest
    for _ in range(MOST_BATCHES):
        lacking = [entry for entry in entries if entry.lacks_realizations]
        if not lacking:
            return
        _draw("Realizations", {entry: entry.next_realizations() for entry in lacking}, cores)


def _contenders(entries: list[Entry]) -> list[Entry]:
    """The models that could still lead."""
    best_score = min((entry.score for entry in entries), default=np.inf)
    return [entry for entry in entries if entry.could_beat(best_score)]


def _draw(title: str, orders: dict[Entry, list[Order]], cores: int) -> None:
    """Carry out the orders, and add the draws to their entries."""
    total = sum(len(own_orders) for own_orders in orders.values())
    task_size = max(total // (TASKS_PER_CORE * cores), 1)
    owners = []
    tasks = []
    for entry, own_orders in orders.items():
        for first in range(0, len(own_orders), task_size):
            owners.append(entry)
            tasks.append(partial(entry.sampler.draws, own_orders[first : first + task_size]))
    for entry, draws in zip(owners, workers.run(title, tasks, cores), strict=True):
        entry.draws += draws


def _usable(draws: Sequence[Draw]) -> list[Draw]:
    return [draw for draw in draws if not draw.failure]
