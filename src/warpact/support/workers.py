"""Shares work among processes. A task that is out of reach stops no other."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import current_process
from typing import Any

from joblib import Parallel, delayed
from joblib.externals.loky import process_executor

from warpact.support.errors import UnreachableError, WarpactError
from warpact.support.stopping import end_with_parent
from warpact.support.threads import one_thread as one_thread
from warpact.support.threads import progress_bar


def run(title: str, tasks: Sequence[Callable[[], Any]], cores: int) -> list[Any]:
    """Each task's result or its `UnreachableError`, in order."""
    with started(title, tasks, cores) as wait:
        return wait()


@contextmanager
def started(
    title: str, tasks: Sequence[Callable[[], Any]], cores: int
) -> Iterator[Callable[[], list[Any]]]:
    """Yields a function that waits for each task's result or its `UnreachableError`, in order."""
    if current_process().daemon:
        cores = 1  # We are in a worker of the user's own pool, which may have no children.
    workers = Parallel(
        cores,
        return_as="generator",
        batch_size=1,
        max_nbytes=None,  # Arrays in shared files would be read-only, and need other kernels.
        initializer=_set_up,
        initargs=(os.getpid(),),
    )
    outcomes = workers(delayed(_attempt)(task) for task in tasks)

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
        # After an error, joblib would warn that some results are left unused.
        with warnings.catch_warnings(action="ignore"):
            outcomes.close()


def _set_up(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent.
    end_with_parent(parent)
    # joblib would take the loading of our libraries for a leak, replace the worker, and warn.
    process_executor._MAX_MEMORY_LEAK_SIZE = float("inf")


def _attempt(task: Callable[[], Any]) -> Any:
    try:
        with one_thread():
            return task()
    except UnreachableError as error:
        return error
