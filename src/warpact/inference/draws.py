"""Draws of a model that are like the network: treated as it was, and then of its size.

The size that a model is asked for, the request, is kept as the logarithms of two ratios: the n and
the ⟨k⟩ that it is given, over the network's. The mean degree of a draw depends on little but the
second, so the two can be adjusted apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from warpact.inference.candidates import GIVEN_DEGREE, LARGEST_RATIO, Candidate
from warpact.inference.summaries import summarise
from warpact.models.limits import edges_for
from warpact.network import Floats, Network
from warpact.simulation import Ensemble
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed
from warpact.support.size_limit import MAX_SIZE

TRIES = 5  # for a draw of the right size; then the nearest is taken
FURTHEST = 1.5  # a draw whose n or ⟨k⟩ is off by more than this factor is of no use

Request = tuple[float, float]


@dataclass(frozen=True)
class Target:
    """What the draws must match of a network without isolated nodes."""

    n: int
    m: int
    simple: bool
    connected: bool

    @classmethod
    def of(cls, network: Network) -> "Target":
        simple = len(network.adjacency.neighbours) == 2 * network.m
        return cls(network.n, network.m, simple, not network.components.any())

    @property
    def tolerance(self) -> float:
        """How far a draw may be from this size. Small networks vary more by chance."""
        return max(0.03, 1.5 / sqrt(self.n))

    @property
    def description(self) -> str:
        steps = "was cut to its largest component" if self.connected else "lost its isolated nodes"
        return f"had its parallel edges collapsed and {steps}" if self.simple else steps


class Treated:
    """A draw, to which is done what was done to the network."""

    def __init__(self, draw: Network, target: Target) -> None:
        if not draw.m:
            raise UnreachableError("it made a network without edges")
        self.draw, self.target = draw, target
        sizes = np.bincount(draw.components)
        self.largest = int(sizes.max())
        distinct = draw.adjacency.degrees
        self.kept = draw.components == sizes.argmax() if target.connected else distinct > 0
        self.n = int(np.count_nonzero(self.kept))
        self.m = int((distinct if target.simple else draw.degrees) @ self.kept) // 2

    @property
    def shortfall(self) -> Request:
        nodes = log(self.target.n / self.n)
        return nodes, log(self.target.m / self.m) - nodes

    def network(self) -> Network:
        return (self.draw.simple() if self.target.simple else self.draw).subgraph(self.kept)

    def summaries(self) -> Floats:
        graph = self.draw.adjacency
        graph = graph if self.n == self.draw.n else graph.among(np.flatnonzero(self.kept))
        return summarise(graph, self.m, self.largest)


class Order(NamedTuple):
    """All that decides a draw, besides its source."""

    number: int
    point: tuple[float, ...]  # of the tuned parameters, in the candidate's cube
    request: Request  # the first guess


class Draw(NamedTuple):
    """A row of a fit's table. A draw that failed has only a `note`."""

    order: Order
    summaries: Floats | None = None
    given: tuple[int, int] = (0, 0)  # n and m
    request: Request = (0, 0)  # a better guess
    note: str = ""


@dataclass(frozen=True)
class Source:
    """A candidate that is ready to draw for one network."""

    candidate: Candidate
    target: Target
    seed: int
    borrowed: Callable[[int], Network] | None = None

    @classmethod
    def of(cls, candidate: Candidate, network: Network, seed: int) -> "Source":
        """This is where a baseline borrows from the network."""
        like = Ensemble.like(network, candidate.model, derive_seed(seed, "fit"))
        return cls(candidate, Target.of(network), like.seed, like.borrowed)

    def rows(self, orders: Sequence[Order]) -> list[Draw]:
        rows = []
        for order in orders:
            try:
                treated, given, request = self.draw(order)
                rows.append(Draw(order, treated.summaries(), given, request))
            except UnreachableError as error:
                rows.append(Draw(order, note=str(error)))
        return rows

    def draw(self, order: Order) -> tuple[Treated, tuple[int, int], Request]:
        """The draw, the n and m that the model was given, and a better request."""
        setting, request = self.candidate.setting(order.point), order.request
        tried: list[tuple[float, Treated, tuple[int, int], Request]] = []
        last: tuple[float, float] | None = None
        for attempt in range(1 if self.candidate.is_baseline else TRIES):
            ensemble = self._ensemble(request, setting)
            try:
                treated = Treated(ensemble.draw(TRIES * order.number + attempt), self.target)
            except UnreachableError:
                if not tried:
                    raise
                break
            nodes, degree = treated.shortfall
            # Where most new edges are parallel, ⟨k⟩ responds weakly and needs longer steps.
            response = 1.0
            if last and abs(moved := request[1] - last[0]) > 2 * self.target.tolerance:
                response = min(max((last[1] - degree) / moved, 0.25), 1)
            last, asked = (request[1], degree), request
            request = _bounded(request, nodes, degree / response)
            miss = max(abs(nodes), abs(degree))
            tried.append((miss, treated, (ensemble.n, ensemble.m), request))
            # Where sizes vary widely by chance, more and more is near enough.
            allowed = (1 + attempt) * self.target.tolerance
            if (abs(nodes) if GIVEN_DEGREE in setting else miss) <= allowed:
                break
            if abs(sum(request) - sum(asked)) + abs(request[0] - asked[0]) < miss / 2:
                break  # the request is at its limit
        miss, treated, given, request = min(tried, key=lambda each: each[0])
        if self.candidate.is_baseline:
            return treated, given, order.request
        if miss > log(FURTHEST):
            raise UnreachableError(
                f"it cannot reach the network's size: given n = {given[0]:,} and m = {given[1]:,}, "
                f"it has {treated.n:,} nodes and {treated.m:,} edges once treated like the network"
            )
        return treated, given, request

    def _ensemble(self, request: Request, setting: dict[str, Any]) -> Ensemble:
        n, m = round(self.target.n * exp(request[0])), round(self.target.m * exp(sum(request)))
        parameters = dict(setting)
        if mean_degree := parameters.pop(GIVEN_DEGREE, None):
            m = edges_for(n, mean_degree)
        n, m = min(max(n, 2), MAX_SIZE), min(max(m, 1), MAX_SIZE)
        return Ensemble(self.candidate.model, n, m, self.seed, parameters, self.borrowed)


def _bounded(request: Request, nodes: float, degree: float) -> Request:
    """The request after a step. Rounding keeps a processor's last bit out of the draws."""
    limit = log(LARGEST_RATIO)
    n, m = request[0] + nodes, sum(request) + nodes + degree
    n, m = min(max(n, -limit), limit), min(max(m, -limit), limit)
    return round(n, 5), round(m - n, 5)
