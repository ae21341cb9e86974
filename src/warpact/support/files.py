"""Writing a file whole or not at all."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from warpact.support.drafts import DRAFT as DRAFT
from warpact.support.drafts import draft_folder
from warpact.support.errors import WarpactError
from warpact.support.text import original_text, spreadsheet_text

if TYPE_CHECKING:
    import pandas as pd

# Hidden files and folders begin with a dot, and Excel's lock files with "~$".
NOT_THE_USERS = (".", "~$")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only if all goes well.

    A pipe, a device or an open file such as /dev/stdout is not replaced: the draft is sent to it.
    """
    stream = stream_at(path)
    if stream is not None:
        with draft_folder(None, purpose=path) as folder:
            draft = folder / path.name
            yield draft
            _send(draft, stream)
        return

    target = _through_links(path)
    with draft_folder(target.parent, purpose=path) as folder:
        draft = folder / path.name
        yield draft
        if target.is_file():
            shutil.copymode(target, draft)  # A private file stays private.
        draft.replace(target)


def stream_at(path: Path) -> Path | int | None:
    """The pipe, the device or the open file's number that a path names; None for a plain file."""
    if not path.exists() or path.is_dir():
        return None
    open_files = Path("/dev/fd").resolve()
    link = path
    while link.parent.resolve() != open_files:
        if not link.is_symlink():
            return None if path.is_file() else path
        link = link.parent / link.readlink()
    # Opening it by its name would empty a file that the shell appends to.
    return int(link.name)


def _send(file: Path, stream: Path | int) -> None:
    sys.stdout.flush()
    was_open = isinstance(stream, int)
    with file.open("rb") as source, open(stream, "wb", closefd=not was_open) as sink:
        shutil.copyfileobj(source, sink)


def _through_links(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def check_writable(folder: Path) -> None:
    """Fail if this folder cannot be made or written to. Nothing is left behind."""
    nearest = next(path for path in [folder, *folder.parents] if path.exists())
    with draft_folder(nearest, purpose=folder):
        pass


def check_output(path: str | Path, inputs: Iterable[str | Path]) -> None:
    """Fail before the work, and not after it, if this file cannot or must not be written."""
    path = Path(path)
    check_not_inputs([path], inputs)
    if path.is_dir():
        raise WarpactError(f"cannot write {path}: it is a folder")
    if stream_at(path) is None:
        with draft_folder(_through_links(path).parent, purpose=path):
            pass


def check_not_inputs(outputs: Iterable[str | Path], inputs: Iterable[str | Path]) -> None:
    """Refuse to write over an input, however its path is spelt or linked. "-" is standard input."""
    paths = [Path("/dev/stdin" if str(name) == "-" else name) for name in inputs]
    existing = [path for path in paths if path.exists()]
    for output in outputs:
        target = _through_links(output)
        if target.is_file() and any(path.samefile(target) for path in existing):
            raise WarpactError(f"{output} is an input and would be replaced: choose another output")


def sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def write_table(table: "pd.DataFrame", path: Path | TextIO) -> None:
    """Write a CSV file in which no text can run as a spreadsheet's formula."""
    safe = _with_each_text(table, spreadsheet_text)
    # Ten digits hide the last-bit differences between processors.
    safe.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


def read_table(path: Path, **options: Any) -> "pd.DataFrame":
    """A table of `write_table`, with its text as it was. The options go to `pandas.read_csv`."""
    import pandas as pd

    return _with_each_text(pd.read_csv(path, **options), original_text)


def _with_each_text(table: "pd.DataFrame", change: Callable[[str], str]) -> "pd.DataFrame":
    """The table, with `change` applied to each heading and each cell that is text."""
    import pandas as pd

    def changed(cell: Any) -> Any:
        return change(cell) if isinstance(cell, str) else cell

    result = table.rename(columns=changed)
    for position, (_, column) in enumerate(table.items()):
        if column.dtype.kind != "O":  # Numbers and dates hold no text.
            continue
        cells = column.tolist()
        new_cells = [changed(cell) for cell in cells]
        if new_cells != cells:
            dtype = column.dtype if column.dtype == "str" else object
            result.isetitem(position, pd.Series(new_cells, table.index, dtype).array)
    return result


def files_in(folder: Path) -> list[Path]:
    """A folder's files and those of its folders, but for those that programs leave there."""
    files = []
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(NOT_THE_USERS) for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden:
            files.append(path)
    return files
