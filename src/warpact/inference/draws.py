"""Draws of a model that are like the network: treated as it was, and then of its size.

Treatment removes nodes and edges, so a model must be asked for more than the network has. We find
how many by drawing, measuring the shortfall, and asking again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from warpact.inference.candidates import DECIMALS, GIVEN_DEGREE, LARGEST_RATIO, Candidate
from warpact.inference.summaries import summarise
from warpact.models.limits import edges_for
from warpact.network import Floats, Network
from warpact.simulation import Ensemble
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed
from warpact.support.size_limit import MAX_SIZE

# After so many tries for a draw of the right size, the nearest is taken.
TRIES = 5
# A draw whose n or ⟨k⟩ is off by more than this factor would differ by its size alone.
FURTHEST = 1.5


class SizeRatio(NamedTuple):
    """One size over another, as the logarithms of the ratios of n and of ⟨k⟩.

    A draw's mean degree depends on little but the ⟨k⟩ that the model is given, so the two can be
    adjusted apart. A request is the size that a model is given, over the network's.
    """

    nodes: float
    degree: float

    @property
    def edges(self) -> float:
        return self.nodes + self.degree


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
        connected = not network.components.any()
        return cls(network.n, network.m, simple, connected)

    @property
    def tolerance(self) -> float:
        """How far a draw may be from this size. By chance alone, sizes vary by about 1 / √n."""
        return max(0.03, 1.5 / sqrt(self.n))

    @property
    def description(self) -> str:
        """What is done to a draw, as the rest of a sentence that begins "Each network"."""
        cut = "was cut to its largest component" if self.connected else "lost its isolated nodes"
        if self.simple:
            return f"had its parallel edges collapsed and {cut}"
        return cut


class Treated:
    """A draw, to which is done what was done to the network.

    Most draws are only summarised, so the treated network is not built until it is asked for.
    """

    def __init__(self, draw: Network, target: Target) -> None:
        if not draw.m:
            raise UnreachableError("it made a network without edges")
        self.draw = draw
        self.target = target

        component_sizes = np.bincount(draw.components)
        self.largest = int(component_sizes.max())
        degrees = draw.adjacency.degrees if target.simple else draw.degrees
        if target.connected:
            self.is_kept = draw.components == component_sizes.argmax()
        else:
            self.is_kept = degrees > 0
        self.n = int(np.count_nonzero(self.is_kept))
        self.m = int(degrees @ self.is_kept) // 2

    @property
    def shortfall(self) -> SizeRatio:
        """The network's size over this draw's."""
        nodes = log(self.target.n / self.n)
        edges = log(self.target.m / self.m)
        return SizeRatio(nodes, edges - nodes)

    def network(self) -> Network:
        whole = self.draw.simple() if self.target.simple else self.draw
        return whole.subgraph(self.is_kept)

    def summaries(self) -> Floats:
        graph = self.draw.adjacency
        if self.n < self.draw.n:
            graph = graph.among(np.flatnonzero(self.is_kept))
        return summarise(graph, self.m, self.largest)


class Order(NamedTuple):
    """All that decides a draw, besides its sampler."""

    number: int
    point: tuple[float, ...]  # the tuned parameters, in the candidate's cube
    request: SizeRatio  # the first size to try


class Draw(NamedTuple):
    """What a fit keeps of a draw. One that failed has only its order and the `failure`."""

    order: Order
    summaries: Floats | None = None
    given: tuple[int, int] = (0, 0)  # the n and m that the model was given
    better_request: SizeRatio = SizeRatio(0, 0)
    failure: str = ""


class Attempt(NamedTuple):
    """One try for a draw of the right size."""

    treated: Treated
    given: tuple[int, int]  # the n and m that the model was given
    request: SizeRatio
    better_request: SizeRatio

    @property
    def miss(self) -> float:
        shortfall = self.treated.shortfall
        return max(abs(shortfall.nodes), abs(shortfall.degree))

    @property
    def is_at_limit(self) -> bool:
        """Whether `LARGEST_RATIO` keeps the request from moving by even half of the miss."""
        in_edges = abs(self.better_request.edges - self.request.edges)
        in_nodes = abs(self.better_request.nodes - self.request.nodes)
        return in_edges + in_nodes < self.miss / 2


@dataclass(frozen=True)
class Sampler:
    """A candidate that is ready to draw for one network."""

    candidate: Candidate
    target: Target
    seed: int
    null_model: Callable[[int], Network] | None = None

    @classmethod
    def of(cls, candidate: Candidate, network: Network, seed: int) -> "Sampler":
        """This is where a null model is fitted to the network, which can be slow."""
        ensemble = Ensemble.like(network, candidate.model, derive_seed(seed, "fit"))
        return cls(candidate, Target.of(network), ensemble.seed, ensemble.null_model)

    def draws(self, orders: Sequence[Order]) -> list[Draw]:
        return [self._draw(order) for order in orders]

    def network(self, order: Order) -> Network:
        """The treated network itself. The same order always gives the same one."""
        return self._best_attempt(order).treated.network()

    def _draw(self, order: Order) -> Draw:
        try:
            attempt = self._best_attempt(order)
        except UnreachableError as error:
            return Draw(order, failure=str(error))
        return Draw(order, attempt.treated.summaries(), attempt.given, attempt.better_request)

    def _best_attempt(self, order: Order) -> Attempt:
        setting = self.candidate.setting(order.point)
        attempts = [self._attempt(order, setting, earlier=[])]
        if self.candidate.is_null_model:  # It takes its size from the network, whatever we ask.
            return attempts[0]._replace(better_request=order.request)

        while len(attempts) < TRIES and self._is_worth_retrying(attempts):
            try:
                attempts.append(self._attempt(order, setting, attempts))
            except UnreachableError:
                break
        best = min(attempts, key=lambda attempt: attempt.miss)
        if best.miss > log(FURTHEST):
            n, m = best.given
            raise UnreachableError(
                f"it cannot reach the network's size: given n = {n:,} and m = {m:,}, it has "
                f"{best.treated.n:,} nodes and {best.treated.m:,} edges once treated like the "
                "network"
            )
        return best

    def _is_worth_retrying(self, attempts: list[Attempt]) -> bool:
        last = attempts[-1]
        miss = last.miss
        if GIVEN_DEGREE in self.candidate.ranges:  # Then it is for the tuning to match ⟨k⟩.
            miss = abs(last.treated.shortfall.nodes)
        # Some models' sizes vary widely by chance, so each try is allowed a larger miss.
        allowed = len(attempts) * self.target.tolerance
        return miss > allowed and not last.is_at_limit

    def _attempt(self, order: Order, setting: dict[str, Any], earlier: list[Attempt]) -> Attempt:
        request = earlier[-1].better_request if earlier else order.request
        ensemble = self._ensemble(request, setting)
        treated = Treated(ensemble.draw(TRIES * order.number + len(earlier)), self.target)

        step = treated.shortfall
        if earlier:
            response = self._degree_response(earlier[-1], treated)
            step = SizeRatio(step.nodes, step.degree / response)
        return Attempt(treated, (ensemble.n, ensemble.m), request, _moved(request, step))

    def _degree_response(self, before: Attempt, after: Treated) -> float:
        """What share of the last change in the requested ⟨k⟩ showed in the draw.

        Where most new edges are parallel, ⟨k⟩ responds weakly, and the steps must be longer.
        """
        requested_change = before.better_request.degree - before.request.degree
        if abs(requested_change) <= 2 * self.target.tolerance:  # Chance would hide the response.
            return 1
        change = before.treated.shortfall.degree - after.shortfall.degree
        return _clipped(change / requested_change, 0.25, 1)

    def _ensemble(self, request: SizeRatio, setting: dict[str, Any]) -> Ensemble:
        parameters = dict(setting)
        given_degree = parameters.pop(GIVEN_DEGREE, None)
        n = round(self.target.n * exp(request.nodes))
        if given_degree:
            m = edges_for(n, given_degree)
        else:
            m = round(self.target.m * exp(request.edges))
        n = min(max(n, 2), MAX_SIZE)
        m = min(max(m, 1), MAX_SIZE)
        return Ensemble(self.candidate.model, n, m, self.seed, parameters, self.null_model)


def _moved(request: SizeRatio, step: SizeRatio) -> SizeRatio:
    """The request after a step, with n and m both within `LARGEST_RATIO` of the network's."""
    limit = log(LARGEST_RATIO)
    nodes = _clipped(request.nodes + step.nodes, -limit, limit)
    edges = _clipped(request.edges + step.nodes + step.degree, -limit, limit)
    return SizeRatio(round(nodes, DECIMALS), round(edges - nodes, DECIMALS))


def _clipped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
