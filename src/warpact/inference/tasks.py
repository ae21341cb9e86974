"""Shares the work on many models among processes. A model that is out of reach stops no other."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

from warpact.support.errors import UnreachableError
from warpact.support.threads import progress_bar

T = TypeVar("T")


def run(title: str, tasks: Sequence[Callable[[], T]], cores: int) -> Iterator[T | UnreachableError]:
    """Each task's result, in order."""
    results = Parallel(cores, return_as="generator", batch_size=1)(map(delayed(_attempt), tasks))
    with progress_bar(title, len(tasks)) as advance:
        for result in results:
            advance()
            yield result


def one_thread() -> Any:
    """Linear algebra on several threads would add in another order, and change last digits."""
    return _libraries().limit(limits=1)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def _attempt(task: Callable[[], T]) -> T | UnreachableError:
    try:
        with one_thread():
            return task()
    except UnreachableError as error:
        return error
