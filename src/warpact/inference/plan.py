"""How much a fit draws. It is light to import, since the workflow sizes its jobs by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from warpact.costs import Work
from warpact.measures.catalogue import STRUCTURE
from warpact.models.declaration import Model
from warpact.models.limits import POOL

# A small network gets enough realizations for a p-value of 0.01.
FULL_REALIZATIONS = 100
# The least p-value is 1 / (realizations + 1), so this many can just reject a model at 5%.
REALIZATIONS_TO_REJECT = 19
# A model's first draws are pilot runs, which only find the n and m to give it. Few are needed.
PILOT_RUNS = 3
TUNING_ROUNDS = 4
# About this share of the models stay in the race to its end. It serves only to estimate times.
USUAL_SHARE_STAYING = 0.25
# The ranking needs no exact distances, so each model may spend only this long on them.
SEARCH_SECONDS = 3
# One model should not keep the user waiting for minutes after all the others have finished.
SLOW_SECONDS = 300
SLOW_RATIO = 10


@dataclass(frozen=True)
class Plan:
    measure: str
    effort: float  # the share of the full number of draws
    realizations: int  # the draws that a model is tested on
    fewest: int  # the realizations of a model that has left the race
    with_modularity: int  # the realizations that get a Leiden run

    @classmethod
    def of(cls, m: int, measure: str = STRUCTURE, realizations: int | None = None) -> "Plan":
        """The plan for a network of `m` edges. `realizations` is the user's own number."""
        effort = _effort(m)
        most = realizations or round(FULL_REALIZATIONS * effort)
        if realizations or measure != STRUCTURE:
            fewest = most
        else:
            fewest = REALIZATIONS_TO_REJECT + round(5 * effort)
        return cls(measure, effort, most, fewest, min(_leiden_runs(m), most))

    @property
    def pool(self) -> int:
        """The number of realizations that are compared with each other."""
        return min(self.realizations, POOL)

    def rounds(self, tuned: int) -> list[int]:
        """The draws in each round of the race, for a model with so many parameters to tune."""
        if not tuned:
            # In all, these are about as many as a tuned model makes near its estimate.
            return [PILOT_RUNS, 16, round(50 * self.effort), round(100 * self.effort)]
        usual = round((12 + 10 * tuned) * self.effort)
        enough_for_a_regression = 4 * tuned + 6
        return [PILOT_RUNS] + [max(usual, enough_for_a_regression)] * TUNING_ROUNDS

    def work(self, model: Model, tuned: int, n: int, m: int) -> Work:
        """What it usually takes to rank a model."""
        rounds = self.rounds(tuned)
        rounds_before_leaving = rounds[:3] if tuned else rounds[:1]
        draws = _usual(
            if_leaving=sum(rounds_before_leaving) + self.fewest,
            if_staying=sum(rounds) + self.realizations,
        )
        searches = 0 if self.measure == STRUCTURE else self.realizations
        return Work(n, m, draws, searches, blockmodels=model.fits_blocks)

    def work_of_checks(self, n: int, m: int) -> Work:
        """What it takes besides, to set a model's statistics against the network's."""
        draws = _usual(if_leaving=self.fewest, if_staying=self.realizations)
        one_search = Work(n, m, draws=0, searches=1)
        searches = draws if self.searches(one_search.seconds) else 0
        return Work(n, m, draws, searches, self.with_modularity)

    def searches(self, seconds_each: float) -> bool:
        """Whether networks whose exact distances take so long get them, or only sampled ones."""
        return self.measure != STRUCTURE or self.realizations * seconds_each <= SEARCH_SECONDS


def too_slow(seconds: Sequence[float]) -> list[bool]:
    """Which models would take minutes, and far longer than the usual one."""
    limit = max(SLOW_SECONDS, SLOW_RATIO * median(seconds))
    return [each > limit for each in seconds]


def _effort(m: int) -> float:
    """The draws of a large network are slow, and vary so little that fewer will do."""
    if m <= 8_000:
        return 1
    if m <= 50_000:
        return 0.5
    return 0.25


def _leiden_runs(m: int) -> int:
    """One run costs more than drawing a realization and measuring all else about it."""
    if m <= 1_000:
        return 10
    if m <= 50_000:
        return 5
    return 0


def _usual(if_leaving: int, if_staying: int) -> float:
    """A model's mean number of draws, before we know whether it stays in the race."""
    return if_leaving + USUAL_SHARE_STAYING * (if_staying - if_leaving)
