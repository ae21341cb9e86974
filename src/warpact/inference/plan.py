"""How much a fit draws. Light to import, since the workflow sizes its jobs by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

from warpact.costs import Work
from warpact.measures.catalogue import STRUCTURE
from warpact.models.declaration import Model
from warpact.models.limits import POOL

# The share of the full number of draws, up to so many edges. On a large network a draw tells more.
EFFORTS = {8_000: 1, 50_000: 0.5, inf: 0.25}
SCOUTS = 3  # first draws, which find the size to ask a model for
ROUNDS = 4
STAYING = 0.25  # the usual share of the models that stay in the race to its end
SEARCH_SECONDS = 3  # for each model, on exact distances that the ranking does not need
SLOW_SECONDS, SLOW_RATIO = 300, 10


@dataclass(frozen=True)
class Plan:
    measure: str
    effort: float  # 1 for a small network
    realizations: int  # of a model, which it is tested on
    fewest: int  # realizations of a model that has left the race: enough to reject it
    with_modularity: int  # how many get a Leiden run, which costs more than all the rest

    @classmethod
    def of(cls, m: int, measure: str = STRUCTURE, realizations: int | None = None) -> "Plan":
        effort = next(effort for edges, effort in EFFORTS.items() if m <= edges)
        most = realizations or round(100 * effort)
        fewest = most if realizations or measure != STRUCTURE else 19 + round(5 * effort)
        with_modularity = 0 if m > 50_000 else 5 if m > 1000 else 10
        return cls(measure, effort, most, fewest, min(with_modularity, most))

    @property
    def pool(self) -> int:
        """The realizations that are compared with each other."""
        return min(self.realizations, POOL)

    def rounds(self, tuned: int) -> list[int]:
        """The draws in each round of the race, for a model with so many parameters to tune."""
        if not tuned:  # in all, about as many as a tuned model makes near its estimate
            return [SCOUTS, 16, round(50 * self.effort), round(100 * self.effort)]
        return [SCOUTS, *[max(round((12 + 10 * tuned) * self.effort), 4 * tuned + 6)] * ROUNDS]

    def work(self, model: Model, tuned: int, n: int, m: int) -> Work:
        """What it usually takes to rank a model."""
        rounds = self.rounds(tuned)
        least = sum(rounds[: 3 if tuned else 1]) + self.fewest
        draws = least + STAYING * (sum(rounds) + self.realizations - least)
        searches = 0 if self.measure == STRUCTURE else self.realizations
        return Work(n, m, draws, searches, blockmodels=model.fits_blocks)

    def work_of_checks(self, n: int, m: int) -> Work:
        """What it takes besides, to set a model's statistics against the network's."""
        draws = self.fewest + STAYING * (self.realizations - self.fewest)
        searches = draws * self.searches(Work(n, m, 0, searches=1).seconds)
        return Work(n, m, draws, searches, self.with_modularity)

    def searches(self, seconds_each: float) -> bool:
        """Whether networks whose exact distances take so long get them, or only sampled ones."""
        return self.measure != STRUCTURE or self.realizations * seconds_each <= SEARCH_SECONDS


def too_slow(seconds: Sequence[float]) -> list[bool]:
    """Which models would take minutes, and far longer than the usual one."""
    limit = max(SLOW_SECONDS, SLOW_RATIO * median(seconds))
    return [each > limit for each in seconds]
