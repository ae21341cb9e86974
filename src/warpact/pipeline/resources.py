"""The memory and the time that a job asks a scheduler for. docs/cluster.md has the measurements."""

from collections.abc import Callable
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any

from warpact.costs import Work
from warpact.inference.plan import Plan
from warpact.models.catalogue import MODELS

BASE_SECONDS = 60
MARGIN = 3  # for slower processors; memory gets half of it


@cache
def size_in(edges: str) -> tuple[int, int]:
    """n and m of a file of edges, whose nodes are numbered from 0."""
    _, *rows = Path(edges).read_bytes().split()
    return len(set(b",".join(rows).split(b","))), len(rows)


def fit_work(size: tuple[int, int], settings: dict[str, Any]) -> Work:
    n, m = size
    plan = Plan.of(m, settings.get("measure", "structure"), settings["realizations"])
    work = Work(n, m)
    for model in map(MODELS.__getitem__, settings["models"]):
        tuned = model.saturates + sum(bool(each.tuning_range) for each in model.parameters)
        work = work.plus(plan.work(model, tuned, n, m)).plus(plan.work_of_checks(n, m))
    return work


def resources_for(
    work: Callable[[Any, Any], Work] = lambda *_: Work(),
) -> dict[str, Callable[..., int]]:
    """A rule's resources, from a function of its wildcards and input. Each retry doubles them."""

    def mem_mb(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
        return ceil(MARGIN / 2 * threads * work(wildcards, input).megabytes) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        return ceil(MARGIN * (BASE_SECONDS + work(wildcards, input).seconds) / 60) * 2 ** (
            attempt - 1
        )

    return {"mem_mb": mem_mb, "runtime": runtime}
