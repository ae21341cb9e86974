"""Shares work among processes. A task that is out of reach stops no other."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import current_process
from typing import Any

from joblib import Parallel, delayed
from joblib.externals.loky import process_executor
from threadpoolctl import ThreadpoolController

from warpact.support.errors import UnreachableError, WarpactError
from warpact.support.stopping import end_with_parent
from warpact.support.threads import progress_bar


def run(title: str, tasks: Sequence[Callable[[], Any]], cores: int) -> list[Any]:
    with started(title, tasks, cores) as wait:
        return wait()


@contextmanager
def started(
    title: str, tasks: Sequence[Callable[[], Any]], cores: int
) -> Iterator[Callable[[], list[Any]]]:
    """Yields a function that waits for each task's result or its `UnreachableError`, in order."""
    workers = Parallel(
        1 if current_process().daemon else cores,  # a pool's worker may have no children
        return_as="generator",
        batch_size=1,
        max_nbytes=None,  # arrays in shared files would be read-only, and need other kernels
        initializer=_set_up,
        initargs=(os.getpid(),),
    )
    outcomes = workers(map(delayed(_attempt), tasks))

    def wait() -> list[Any]:
        results = []
        try:
            with progress_bar(title, len(tasks)) as advance:
                for result in outcomes:
                    results.append(result)
                    advance()
        except BrokenExecutor as error:
            raise WarpactError(
                "a worker was killed, perhaps for lack of memory: try fewer cores"
            ) from error
        return results

    try:
        yield wait
    finally:
        with warnings.catch_warnings(action="ignore"):  # that an error left results unused
            outcomes.close()


def one_thread() -> Any:
    """Linear algebra on several threads would add in another order, and change last digits."""
    return _libraries().limit(limits=1)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def _set_up(parent: int) -> None:
    end_with_parent(parent)
    # joblib would take the loading of our libraries for a leak, replace the worker, and warn.
    process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")


def _attempt(task: Callable[[], Any]) -> Any:
    try:
        with one_thread():
            return task()
    except UnreachableError as error:
        return error
