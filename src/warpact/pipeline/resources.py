"""The memory and the time that a job asks a scheduler for. docs/cluster.md has the measurements."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

BASE_MB = 1000  # Python, the libraries, and compiling the kernels
BASE_SECONDS = 60
MARGIN = 3  # for slower processors


class Work(NamedTuple):
    """So many networks of one size, and what is done to each."""

    n: int = 0
    m: int = 0
    networks: int = 1
    distances: bool = True
    leiden_runs: int = 0
    kept: int = 0  # portraits held at once
    blockmodels: int = 0

    @classmethod
    def like(cls, edges: str, networks: int, **rest: Any) -> "Work":
        """At the size of the network in a file of edges, judged by the file's size."""
        m = Path(edges).stat().st_size // 8
        return cls(m // 2, m, networks, **rest)

    @property
    def seconds(self) -> float:
        each = self.m * (1e-6 + 2e-10 * self.n * self.distances + 1e-5 * self.leiden_runs)
        return BASE_SECONDS + self.networks * each + 1e-3 * self.m * self.blockmodels

    @property
    def megabytes(self) -> float:
        return BASE_MB + (1000 * (self.n + self.m) + 100 * self.n * self.kept) / 1e6


def resources_for(
    work: Callable[[Any, Any], Work] = lambda *_: Work(),
) -> dict[str, Callable[..., int]]:
    """A rule's resources, from a function of its wildcards and input. Each retry doubles them."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        return ceil(work(wildcards, input).megabytes) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        return ceil(MARGIN * work(wildcards, input).seconds / 60) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}
