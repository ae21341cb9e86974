"""The memory and the time that a job asks a scheduler for, which follow from its `Work`."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any

from warpact.costs import Work
from warpact.inference.plan import Plan
from warpact.models.catalogue import MODELS

START_SECONDS = 60  # This allows for loading the libraries, and for compiling the kernels.
# A cluster's processors may be slower than the one that the costs were measured on.
TIME_MARGIN = 3
MEMORY_MARGIN = 1.5
# What a user's model costs is not known. Plain Python takes about so many times as long as ours.
OWN_MODEL_SLOWDOWN = 50


def _little_work(wildcards: Any, input: Any) -> Work:
    return Work()


def resources_for(work: Callable[[Any, Any], Work] = _little_work) -> dict[str, Callable[..., int]]:
    """A rule's resources, from a function of its wildcards and input. Each retry doubles them."""

    def mem_mb(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
        megabytes = MEMORY_MARGIN * threads * work(wildcards, input).megabytes
        return _doubled_at_each_retry(megabytes, attempt)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        minutes = TIME_MARGIN * (START_SECONDS + work(wildcards, input).seconds) / 60
        return _doubled_at_each_retry(minutes, attempt)

    return {"mem_mb": mem_mb, "runtime": runtime}


def _doubled_at_each_retry(amount: float, attempt: int) -> int:
    return ceil(amount) * 2 ** (attempt - 1)


@cache
def size_in(real: str) -> tuple[int, int]:
    """The n and m of a stored portrait, or of a file of edges, which has no isolated nodes."""
    if real.endswith(".json"):
        portrait = json.loads(Path(real).read_bytes())
        return portrait["n"], portrait["m"]
    _header, *rows = Path(real).read_bytes().split()
    ends = b",".join(rows).split(b",")
    return len(set(ends)), len(rows)


def draws_of(models: Iterable[str]) -> int:
    """The cost of one realization of each model, in draws of a built-in one."""
    return sum(1 if name in MODELS else OWN_MODEL_SLOWDOWN for name in models)


def fit_work(size: tuple[int, int], settings: dict[str, Any]) -> Work:
    """That of `fit`, with the `models`, `realizations` and `measure` of these settings."""
    n, m = size
    plan = Plan.of(m, settings.get("measure", "structure"), settings["realizations"])
    work = Work(n, m)
    for name in settings["models"]:
        if name not in MODELS:
            untuned = plan.work(MODELS["KR"], 0, n, m).plus(plan.work_of_checks(n, m))
            work = work.plus(untuned._replace(draws=untuned.draws * OWN_MODEL_SLOWDOWN))
            continue
        model = MODELS[name]
        tuned = sum(1 for parameter in model.parameters if parameter.tuning_range)
        if model.saturates:
            tuned += 1  # The number of edges that it is given is tuned too.
        work = work.plus(plan.work(model, tuned, n, m))
        work = work.plus(plan.work_of_checks(n, m))
    return work
