"""Spends draws on the models in rounds, for as long as each could still be the likeliest.

What a model draws follows from its own earlier draws alone. The others decide only when it stops.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from warpact.inference.draws import Draw, Order, Source
from warpact.inference.evidence import Evidence, Region, nearest, weigh
from warpact.inference.plan import SCOUTS, Plan
from warpact.inference.summaries import on_scale
from warpact.network import Floats
from warpact.support import workers
from warpact.support.seeds import derive_seed

CHUNKS_PER_CORE = 6
MOST_TOP_UPS = 12  # of the realizations, where some draws fail
SLACK = 6  # a score can still fall by this, besides twice what it last changed by
NEIGHBOURS = 3  # earlier draws, whose requests are averaged for a new one


class Entry:
    """A model in the race: its table of draws, and what they say so far."""

    def __init__(self, source: Source, observed: Floats, plan: Plan) -> None:
        self.source, self.candidate, self.plan = source, source.candidate, plan
        self.observed = on_scale(observed, source.target.n)
        self.rng = np.random.default_rng(derive_seed(source.seed, self.candidate.name))
        self.rounds = plan.rounds(len(self.candidate.ranges))
        if self.candidate.is_baseline and not self.candidate.ranges:  # it has no race to win
            self.rounds = self.rounds[:2]
        self.region = Region(np.full(len(self.candidate.ranges), 0.5))
        self.draws: list[Draw] = []
        self.evidence: Evidence | None = None
        self.at_best = -np.inf  # the lowest score that further draws could give
        self.point: tuple[float, ...] = ()  # of the realizations
        self.wanted = 0  # realizations

    @property
    def usable(self) -> list[Draw]:
        return [draw for draw in self.draws if not draw.note]

    @property
    def realizations(self) -> list[Draw]:
        """The latest draws at the estimate, whose requests were the best informed."""
        here = [draw for draw in self.usable if draw.order.point == self.point]
        return here[max(len(here) - self.wanted, 0) :]

    @property
    def failure(self) -> str:
        """Why the model is left out, if it is."""
        if self.evidence and len(self.realizations) == self.wanted:
            return ""
        return next(draw.note for draw in reversed(self.draws) if draw.note)

    def gaps(self, draws: Sequence[Draw]) -> Floats:
        """Their summaries less the network's, on the common scale."""
        missing = np.full(len(self.observed), np.nan)
        values = np.array([missing if draw.note else draw.summaries for draw in draws])
        return on_scale(values, self.source.target.n) - self.observed

    def next_round(self) -> list[Order]:
        if self.evidence:
            self.region = self.evidence.following
        count = self.rounds.pop(0)
        points = self.candidate.nearest_allowed(self.region.sample(count, self.rng)[0])
        return self._orders(points, NEIGHBOURS if self.candidate.ranges else len(self.draws))

    def missing_realizations(self) -> list[Order]:
        """At the estimate. If most draws fail there, it is made again with that known."""
        assert self.evidence
        here = [draw for draw in self.draws if draw.order.point == self.point]
        if 2 * sum(not draw.note for draw in here) < len(here):
            self.weigh()
            self.point = tuple(self.evidence.point.tolist())
        # Each batch is small enough to learn its request from those before it.
        have = len(self.realizations)
        count = min(self.wanted - have, max(6 * have, SCOUTS))
        return self._orders(np.tile(self.point, (count, 1)), max(have, NEIGHBOURS))

    def weigh(self, with_error: bool = False) -> None:
        if len(self.usable) > len(self.candidate.ranges) + 3:
            points, target = np.array([draw.order.point for draw in self.draws]), self.source.target
            gaps, before = self.gaps(self.draws), self.evidence.score if self.evidence else np.inf
            self.evidence = now = weigh(
                self.candidate, points, gaps, self.region, target, self.rng, with_error
            )
            self.at_best = max(now.bound, now.score - SLACK - 2 * abs(now.score - before))

    def _orders(self, points: Floats, neighbours: int) -> list[Order]:
        """Each starts from the requests that suited the nearest earlier draws, latest first."""
        requests = np.zeros((len(points), 2))
        if earlier := self.usable[::-1]:
            near = nearest(points, np.array([draw.order.point for draw in earlier]), neighbours)
            requests = np.array([draw.request for draw in earlier])[near].mean(axis=1).round(5)
        rows = enumerate(zip(points.tolist(), requests.tolist(), strict=True), len(self.draws))
        return [Order(number, tuple(point), (n, k)) for number, (point, (n, k)) in rows]


def race(entries: list[Entry], cores: int) -> None:
    """Fill each entry's table, and leave it with its evidence, or else with its failure."""
    while running := [entry for entry in entries if entry.rounds and _is_open(entry, entries)]:
        _draw({entry: entry.next_round() for entry in running}, "Tuning", cores)
        for entry in running:
            entry.weigh()

    weighed = [entry for entry in entries if entry.evidence]
    for entry in weighed:
        assert entry.evidence
        stayed = _is_open(entry, entries) or entry.candidate.is_baseline
        entry.wanted = entry.plan.realizations if stayed else entry.plan.fewest
        entry.point = tuple(entry.evidence.point.tolist())
    for _ in range(MOST_TOP_UPS):
        short = [entry for entry in weighed if len(entry.realizations) < entry.wanted]
        _draw({entry: entry.missing_realizations() for entry in short}, "Realizations", cores)
    for entry in weighed:
        entry.weigh(with_error=True)


def _is_open(entry: Entry, entries: list[Entry]) -> bool:
    """Whether a model could still lead."""
    if entry.evidence is None:  # too few of its draws have succeeded
        return bool(entry.usable) or len(entry.draws) <= SCOUTS
    return entry.at_best <= min(peer.evidence.score for peer in entries if peer.evidence)


def _draw(orders: dict[Entry, list[Order]], title: str, cores: int) -> None:
    size = max(sum(map(len, orders.values())) // (CHUNKS_PER_CORE * cores), 1)
    chunks = [(e, own[i : i + size]) for e, own in orders.items() for i in range(0, len(own), size)]
    results = workers.run(title, [partial(e.source.rows, chunk) for e, chunk in chunks], cores)
    for (entry, _), rows in zip(chunks, results, strict=True):
        entry.draws += rows
