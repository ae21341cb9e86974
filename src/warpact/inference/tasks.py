"""Shares the work on many models among processes. A model that is out of reach stops no other."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeAlias

from threadpoolctl import ThreadpoolController

from warpact.support.errors import UnreachableError
from warpact.support.threads import LIFELINE, progress_bar

# Takes a title and tasks, and gives each task's result or its `UnreachableError`, in order.
Runner: TypeAlias = Callable[[str, Sequence[Callable[[], Any]]], list[Any]]


@contextmanager
def workers(cores: int, built_in_only: bool) -> Iterator[Runner]:
    """A new Python takes longer to load our libraries than a small fit takes, so we fork if safe.

    It is not safe beside other threads, as in a notebook, nor with code that we do not know.
    """
    if cores == 1:
        yield partial(_run, map)
    elif built_in_only and sys.platform == "linux" and _is_alone():
        pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _end_with_parent)
        try:
            yield partial(_run, pool.map)
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        from joblib.externals.loky import get_reusable_executor

        yield partial(_run, get_reusable_executor(cores).map)


def one_thread() -> Any:
    """Linear algebra on several threads would add in another order, and change last digits."""
    return _libraries().limit(limits=1)


def _is_alone() -> bool:
    return sum(thread.name != LIFELINE for thread in threading.enumerate()) == 1


def _end_with_parent() -> None:
    """Otherwise a forked worker would wait for ever for tasks from a parent that was killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _run(mapper: Any, title: str, tasks: Sequence[Callable[[], Any]]) -> list[Any]:
    pending, results = mapper(_attempt, tasks), []
    with progress_bar(title, len(tasks)) as advance:
        for result in pending:
            results.append(result)
            advance()
    return results


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def _attempt(task: Callable[[], Any]) -> Any:
    try:
        with one_thread():
            return task()
    except UnreachableError as error:
        return error
