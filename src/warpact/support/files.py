"""Writing a file whole or not at all."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TextIO

from warpact.support.errors import WarpactError

if TYPE_CHECKING:
    import pandas as pd

DRAFT = ".warpact-draft-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only if all goes well.

    A pipe, a device or an open file such as /dev/stdout is not replaced: the draft is sent to it.
    """
    stream, target = stream_at(path), Path(os.path.realpath(path))  # through a link, not over it
    with draft_folder(target.parent if stream is None else None, path) as folder:
        yield (draft := folder / path.name)
        if stream is None:
            if target.is_file():
                shutil.copymode(target, draft)  # a private file stays private
            draft.replace(target)
        else:
            sys.stdout.flush()
            with draft.open("rb") as source, open(stream, "wb", closefd=stream is path) as sink:
                shutil.copyfileobj(source, sink)


def stream_at(path: Path) -> Path | int | None:
    """The pipe, the device or the open file's number that a path names; None for a plain file."""
    if not path.exists() or path.is_dir():
        return None
    link = path
    while link.parent.resolve() != Path("/dev/fd").resolve():
        if not link.is_symlink():
            return None if path.is_file() else path
        link = link.parent / link.readlink()
    return int(link.name)  # opening it anew would empty a file that the shell appends to


@contextmanager
def draft_folder(parent: Path | None, purpose: Path) -> Iterator[Path]:
    """A folder that is removed afterwards. Errors name its `purpose`, which the user asked for."""
    try:
        with TemporaryDirectory(prefix=DRAFT, dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, f"cannot write {purpose}: {os.strerror(error.errno)}") from error


def check_writable(folder: Path) -> None:
    """Make the folder, and try it out."""
    nearest = next(path for path in [folder, *folder.parents] if path.exists())
    with draft_folder(nearest, folder):
        folder.mkdir(parents=True, exist_ok=True)


def check_output(path: str | Path, inputs: Iterable[str | Path]) -> None:
    """Fail before the work, and not after it, if this file cannot or must not be written."""
    check_not_inputs([path], inputs)
    if Path(path).is_dir():
        raise WarpactError(f"cannot write {path}: it is a folder")
    if stream_at(Path(path)) is None:
        with draft_folder(Path(os.path.realpath(path)).parent, Path(path)):
            pass


def check_not_inputs(outputs: Iterable[str | Path], inputs: Iterable[str | Path]) -> None:
    """Refuse to write over an input, however its path is spelt or linked. "-" is standard input."""
    sources = [Path("/dev/stdin" if str(path) == "-" else path) for path in inputs]
    for output in outputs:
        target = Path(os.path.realpath(output))
        if target.is_file() and any(path.exists() and path.samefile(target) for path in sources):
            raise WarpactError(f"{output} is an input and would be replaced: choose another output")


def sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def write_table(table: "pd.DataFrame", path: Path | TextIO) -> None:
    # Ten digits hide the last-bit differences between processors.
    table.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")
