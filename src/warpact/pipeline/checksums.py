"""Two hashes are kept beside each output: of its content, and of what it was made from.

The first tells our files from a user's own. The second tells whether --touch would hide a change.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from warpact.support.files import sha256

FOLDER = ".checksums"
CONTENT = "sha256"
ORIGIN = "origin"


def store_checksums(output: Path, content: Path, origin: str) -> None:
    """`content` is the draft that is about to become the output."""
    _file_of(output, CONTENT).parent.mkdir(exist_ok=True)
    _file_of(output, CONTENT).write_text(sha256(content), "ascii")
    _file_of(output, ORIGIN).write_text(origin, "ascii")


def is_unchanged(output: Path) -> bool:
    """Whether a run wrote this file, just as it is."""
    return output.is_file() and _stored(output, CONTENT) == sha256(output)


def is_edited(output: Path) -> bool:
    """Whether a run wrote this file, and it has been changed since."""
    return output.exists() and _stored(output, CONTENT) is not None and not is_unchanged(output)


def vanished_results(folder: Path) -> Iterator[Path]:
    """The files under this folder that a run once wrote, and that are no longer there."""
    for checksum in folder.glob(f"**/{FOLDER}/*.{CONTENT}"):
        output = checksum.parent.parent / checksum.stem
        if not output.exists():
            yield output


def origin_of(step: Any, inputs: Iterable[Path]) -> str:
    """A hash of a job's settings, and of those of its inputs that are results."""
    checksums = [_stored(path, CONTENT) for path in inputs]
    text = json.dumps([step, [checksum for checksum in checksums if checksum]])
    return hashlib.sha256(text.encode()).hexdigest()


def has_another_origin(output: Path, origin: str) -> bool:
    """Whether this output was made from anything else. It may have been deleted since."""
    stored = _stored(output, ORIGIN)
    return output.exists() if stored is None else stored != origin


def _stored(output: Path, kind: str) -> str | None:
    file = _file_of(output, kind)
    return file.read_text("ascii") if file.is_file() else None


def _file_of(output: Path, kind: str) -> Path:
    # It is not in .snakemake/, which users delete. With a file for each output, jobs need no lock.
    return output.parent / FOLDER / f"{output.name}.{kind}"
