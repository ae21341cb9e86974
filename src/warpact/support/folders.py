"""Writing a set of files into a folder: all of them or none, and over no file of the user's."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from warpact.support.drafts import draft_folder
from warpact.support.errors import WarpactError


@contextmanager
def filling(folder: Path, check: Callable[[], list[str]]) -> Iterator[Path]:
    """Yield a draft folder to write to. If all goes well, its files then move into `folder`.

    `check` raises if something is in the way, and otherwise names the files of an earlier set,
    which the new one replaces. It is asked first, and again at the moment of the swap.
    """
    check()
    folder.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder, purpose=folder) as draft:
        new = draft / "new"
        new.mkdir()
        yield new
        discarded = draft / "discarded"
        discarded.mkdir()
        with _locked(folder):
            _swap(folder, check(), new, discarded)


def _swap(folder: Path, earlier: list[str], new: Path, discarded: Path) -> None:
    names = sorted(file.name for file in new.iterdir())
    try:
        for name in earlier:
            (folder / name).rename(discarded / name)
        for name in names:
            if os.path.lexists(folder / name):
                raise WarpactError(f"{folder / name} is in the way: move it, and try again")
            (new / name).rename(folder / name)
    except BaseException:
        # A signal can come between any two statements, so the files tell how far the swap got.
        for name in names:
            if not (new / name).exists():
                (folder / name).unlink()
        for file in discarded.iterdir():
            file.rename(folder / file.name)
        raise


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two runs into one folder take turns, so the second one's check sees the first one's files."""
    if sys.platform == "win32":  # It cannot lock a folder, but nor does it rename over a file.
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
