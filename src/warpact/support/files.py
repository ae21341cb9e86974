"""Writing a file whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TextIO

from warpact.support.errors import WarpactError

if TYPE_CHECKING:
    import pandas as pd

DRAFT = ".warpact-draft-"
# Each is called with a folder before a draft is made there, to clean up if this process is killed.
on_draft: list[Callable[[Path], object]] = []


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only if all goes well."""
    target = path.resolve()  # through a link, not over it
    with _naming(path), _draft_folder(target.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        if target.is_file():
            shutil.copymode(target, draft)  # a private file stays private
        draft.replace(target)


def check_writable(folder: Path) -> None:
    """Make the folder, and try it out."""
    with _naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        _draft_folder(folder).cleanup()


def _draft_folder(parent: Path) -> TemporaryDirectory[str]:
    for notify in on_draft:
        notify(parent.absolute())
    return TemporaryDirectory(prefix=f"{DRAFT}{os.getpid()}-", dir=parent)


def remove_drafts(folder: str, pid: int) -> None:
    """Remove what the process `pid` left unfinished."""
    for draft in Path(folder).glob(f"{DRAFT}{pid}-*"):
        shutil.rmtree(draft, ignore_errors=True)


def check_not_inputs(outputs: Iterable[str | Path], inputs: Iterable[str | Path]) -> None:
    """Refuse to write over an input, however its path is spelt or linked. "-" is standard input."""
    sources = [_identity(0 if str(path) == "-" else path) for path in inputs]
    for output in outputs:
        if (target := _identity(os.path.realpath(output))) and target in sources:
            raise WarpactError(f"{output} is an input and would be replaced: choose another output")


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (a path or a file descriptor)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def write_table(table: "pd.DataFrame", path: Path | TextIO) -> None:
    # Ten digits hide the last-bit differences between processors.
    table.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Errors name what the user asked for, and not our draft of it."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, f"cannot write {path}: {os.strerror(error.errno)}") from error
