"""How many threads the work may use (by default one), and whether it shows progress."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from warpact.support.errors import check_whole

T = TypeVar("T")
_threads = ContextVar("threads", default=1)
_progress = ContextVar("progress", default=False)


def available_cores() -> int:
    from joblib import cpu_count  # It respects affinity and a container's quota.

    return cpu_count()


def usable_cores(cores: int) -> int:
    check_whole("cores", cores, least=1)
    if cores == 1:
        return 1  # This spares importing joblib.
    return min(cores, available_cores())


@contextmanager
def using_cores(cores: int, progress: bool = False) -> Iterator[None]:
    earlier_threads = _threads.set(usable_cores(cores))
    earlier_progress = _progress.set(progress)
    try:
        yield
    finally:
        _threads.reset(earlier_threads)
        _progress.reset(earlier_progress)


def one_thread() -> Any:
    """A context in which linear algebra takes one thread.

    Several would add in another order, and change last digits. Those of pip's wheels also keep
    a core busy while they wait.
    """
    return _libraries().limit(limits=1)


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def thread_count(tasks: int) -> int:
    return max(min(_threads.get(), tasks), 1)


def in_threads(work: Callable[[int], T], tasks: Sequence[int]) -> Iterator[T]:
    """The results in order, with no more of them held than there are threads."""
    count = thread_count(len(tasks))
    if count == 1:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(count)
    try:
        for first in range(0, len(tasks), count):
            yield from pool.map(work, tasks[first : first + count])
        pool.shutdown()
    finally:
        pool.shutdown(wait=False)  # The caller must hear of Ctrl-C at once.


@contextmanager
def progress_bar(title: str, steps: int) -> Iterator[Callable[[], Any]]:
    """Yields a function to call after each step. A bar shows once the work has taken a second."""
    if not _progress.get():
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(desc=title, total=steps, delay=1, leave=False) as bar:
        yield bar.update
