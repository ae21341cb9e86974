"""What work costs. Formulas, so that every machine treats the same input alike.

Times are seconds on one core of the machine of docs/performance.md, where they are right to within
a factor of three. Both `fit` and the workflow's requests to a scheduler follow from them.
"""

from typing import Any, NamedTuple

BASE_MB = 600  # Python, the libraries, and compiling the kernels
SECONDS_PER_DRAW = 5e-4
DRAWING_RATE = 5e-7  # seconds for each edge, to draw and to summarise
LEIDEN_RATE = 1e-5
BLOCKMODEL_RATE = 1e-3
ONE_BY_ONE_RATE = 6e-9  # of a plain search, for each source and edge


def bit_parallel_rate(n: Any, depth: Any = 10) -> Any:
    """This search pays for each distance, and more as the component outgrows the caches."""
    return 5e-11 * depth * (n / 1e6) ** (1 / 3)


class Work(NamedTuple):
    """So many networks of one size, and how many of them get what."""

    n: int = 0
    m: int = 0
    draws: float = 1
    searches: float = 0  # for exact distances
    leiden_runs: float = 0
    blockmodels: float = 0

    @property
    def seconds(self) -> float:
        slowing = max(self.m / 1e4, 1) ** 0.2  # once the caches overflow
        per_edge = (
            slowing * (DRAWING_RATE * self.draws + BLOCKMODEL_RATE * self.blockmodels)
            + LEIDEN_RATE * self.leiden_runs
            + bit_parallel_rate(self.n) * self.n * self.searches
        )
        return SECONDS_PER_DRAW * self.draws + per_edge * self.m

    @property
    def megabytes(self) -> float:
        """For one process."""
        return BASE_MB + 600 * (self.n + self.m) / 1e6

    def plus(self, other: "Work") -> "Work":
        """With other work at the same size."""
        return Work(self.n, self.m, *(a + b for a, b in zip(self[2:], other[2:], strict=True)))
