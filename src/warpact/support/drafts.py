"""The hidden folders in which files are written before they take their places.

A process that is killed cannot remove its own, so a command registers each with its supervisor.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

DRAFT = ".warpact-draft-"  # The name of every draft folder begins with this.
# On Windows, a file would keep its folder's privacy when it is moved out.
_MODE = 0o777 if sys.platform == "win32" else 0o700
_PIPE_SIZE = 2**16

_register: int | None = None  # The writing end of the pipe to the supervisor, if there is one.


@contextmanager
def draft_folder(parent: Path | None, purpose: Path) -> Iterator[Path]:
    """A folder that is removed afterwards. Errors name its `purpose`, which the user asked for."""
    folder = (parent or Path(gettempdir())).absolute() / f"{DRAFT}{secrets.token_hex(6)}"
    _add_to_register(folder)
    try:
        folder.mkdir(_MODE)
        yield folder
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, f"cannot write {purpose}: {os.strerror(error.errno)}") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def open_register() -> int:
    """From now on, drafts are listed in a pipe. Returns the end from which to read them."""
    global _register
    reading_end, _register = os.pipe()
    os.set_blocking(reading_end, False)
    os.set_blocking(_register, False)
    return reading_end


def _add_to_register(folder: Path) -> None:
    lies_in_another = any(part.startswith(DRAFT) for part in folder.parent.parts)
    if _register is not None and not lies_in_another:
        with suppress(OSError):  # The pipe holds hundreds of paths, and a command has a few.
            os.write(_register, os.fsencode(folder) + b"\0")


def remove_registered(reading_end: int) -> None:
    """Remove the drafts that a process has left. It must have ended."""
    try:
        listed = os.read(reading_end, _PIPE_SIZE)
    except BlockingIOError:  # It made none.
        return
    *whole_paths, _ = listed.split(b"\0")
    for path in whole_paths:
        folder = Path(os.fsdecode(path))
        if folder.name.startswith(DRAFT):
            shutil.rmtree(folder, ignore_errors=True)
