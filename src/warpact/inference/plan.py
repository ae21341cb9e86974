"""How much to simulate for a network, and how long that will take.

Times are formulas, so that every machine treats a network alike. They are seconds on one core of
the machine of docs/performance.md, where they are right to within a factor of three.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

import numpy as np

from warpact.inference.candidates import Candidate
from warpact.inference.sizes import Matcher
from warpact.inference.target import Target
from warpact.measures.catalogue import STRUCTURE
from warpact.measures.cost import seconds_to_search
from warpact.models.limits import POOL
from warpact.network import Network
from warpact.support.errors import UnreachableError

# The share of the full number of draws, up to so many edges. On a large network a draw tells more.
EFFORTS = {8_000: 1, 50_000: 0.5, inf: 0.25}
OPTIONAL_SEARCH_SECONDS = 3  # for each model, on exact distances that the ranking does not need
SLOW_SECONDS, SLOW_RATIO = 300, 10

SECONDS_PER_DRAW = 7e-4
SECONDS_PER_EDGE = 6e-7  # to draw and summarise, at 10,000 edges; more once caches overflow
SECONDS_PER_SQUARE_STEP = 2e-9
TRIES = 1.5  # draws that it takes to get one of the right size
REWIRING_SECONDS_PER_EDGE = 5e-7
BLOCKMODEL_SECONDS_PER_EDGE = 1e-3
LEIDEN_SECONDS_PER_EDGE = 1e-5


@dataclass(frozen=True)
class Plan:
    measure: str
    effort: float  # 1 for a small network
    realizations: int  # of each model, which it is judged on
    with_modularity: int  # how many of those get a Leiden run, which costs more than all the rest

    @classmethod
    def of(cls, network: Network, measure: str, realizations: int | None) -> "Plan":
        effort = next(effort for edges, effort in EFFORTS.items() if network.m <= edges)
        realizations = realizations or round(100 * effort)
        with_modularity = 0 if network.m > 50_000 else 5 if network.m > 1000 else 10
        return cls(measure, effort, realizations, min(with_modularity, realizations))

    @property
    def pool(self) -> int:
        """The realizations that are compared with each other."""
        return min(self.realizations, POOL)

    @property
    def pilot(self) -> int:
        """The draws that show how a model's summaries scatter."""
        return round(16 + 48 * self.effort)

    def rounds(self, parameters: int) -> list[int]:
        """The draws in each round of tuning."""
        draws = max(round((16 + 20 * parameters) * self.effort), 4 * (parameters + 2))
        return [draws] * (0 if not parameters else 3 if parameters < 3 else 4)

    def searches(self, network: Network) -> bool:
        """Whether networks like this one get exact distances, or only sampled ones."""
        seconds = self.realizations * seconds_to_search(network)
        return self.measure != STRUCTURE or seconds <= OPTIONAL_SEARCH_SECONDS

    def searches_draws(self, draw: Network, network: Network) -> bool:
        """Beside a network's exact diameter, only far deeper draws may do with a lower bound."""
        return self.searches(draw) or seconds_to_search(draw) <= 3 * seconds_to_search(network)

    def seconds(self, candidate: Candidate, network: Network) -> float:
        m, degrees = network.m, network.adjacency.degrees
        slowing = max(m / 1e4, 1) ** 0.2
        each = SECONDS_PER_DRAW + SECONDS_PER_EDGE * m * slowing
        each += SECONDS_PER_SQUARE_STEP * degrees[network.edges].min(axis=1).sum()
        total = self.with_modularity * LEIDEN_SECONDS_PER_EDGE * m
        if candidate.model.borrows:
            each += REWIRING_SECONDS_PER_EDGE * m
        if candidate.model.fits_blocks:
            total += BLOCKMODEL_SECONDS_PER_EDGE * m * slowing
        draws = TRIES * sum(self.rounds(len(candidate.ranges))) + self.pilot + self.realizations
        search = OPTIONAL_SEARCH_SECONDS * min(m / 20_000, 1)
        if self.measure != STRUCTURE:
            search = self.realizations * seconds_to_search(_example(candidate, network))
        return float(total + draws * each + search)


def too_slow(seconds: Sequence[float]) -> list[bool]:
    """Which models would take minutes, and far longer than the usual one."""
    limit = max(SLOW_SECONDS, SLOW_RATIO * median(seconds))
    return [each > limit for each in seconds]


def _example(candidate: Candidate, network: Network) -> Network:
    """A network whose paths are about as long as those of the model's draws."""
    if candidate.model.borrows:
        return network
    [setting] = candidate.settings(np.full((1, len(candidate.ranges)), 0.5))
    try:
        matcher = Matcher(candidate.model, Target.of(network), seed=0)
        return matcher.ensemble(np.zeros(2), setting).draw(0)
    except UnreachableError:
        return network
