"""What work costs. Formulas, so that every machine treats the same input alike.

Times are seconds on one core of the machine of docs/accuracy.md, where they are right to within
a factor of three. Both `fit` and the workflow's requests to a scheduler follow from them.
"""

from typing import Any, NamedTuple

BASE_MB = 600  # This holds Python and the libraries, and is enough to compile the kernels.
BYTES_PER_NODE_OR_EDGE = 600
SECONDS_PER_DRAW = 5e-4  # This is spent in Python, however small the network.

# These are seconds for each edge.
DRAWING_RATE = 5e-7  # to draw a network and to summarise it
LEIDEN_RATE = 1e-5  # for one run of Leiden
BLOCKMODEL_RATE = 1e-3  # to fit one blockmodel
ONE_BY_ONE_RATE = 6e-9  # for a plain search from one source

# Past so many edges a network outgrows the processor's caches, and each edge costs a little more.
EDGES_IN_CACHE = 10_000
SLOWING_EXPONENT = 0.2


def bit_parallel_rate(n: Any, depth: Any = 10) -> Any:
    """Seconds for each edge and source of the search from many sources at once.

    It pays for each distance up to the `depth`, and more as a component of n nodes outgrows the
    caches. Both may be arrays, with a value for each component.
    """
    rate_at_a_million_nodes = 5e-11 * depth
    return rate_at_a_million_nodes * (n / 1e6) ** (1 / 3)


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
        slowing = max(self.m / EDGES_IN_CACHE, 1) ** SLOWING_EXPONENT
        drawing = slowing * (DRAWING_RATE * self.draws + BLOCKMODEL_RATE * self.blockmodels)
        communities = LEIDEN_RATE * self.leiden_runs
        distances = bit_parallel_rate(self.n) * self.n * self.searches
        return SECONDS_PER_DRAW * self.draws + (drawing + communities + distances) * self.m

    @property
    def megabytes(self) -> float:
        """The memory of one process."""
        return BASE_MB + BYTES_PER_NODE_OR_EDGE * (self.n + self.m) / 1e6

    def plus(self, other: "Work") -> "Work":
        """With other work at the same size."""
        return self._replace(
            draws=self.draws + other.draws,
            searches=self.searches + other.searches,
            leiden_runs=self.leiden_runs + other.leiden_runs,
            blockmodels=self.blockmodels + other.blockmodels,
        )
