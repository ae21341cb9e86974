"""Keeps a job from replacing one of the workflow's inputs, or any file that no run made."""

import shutil
import sys
import time
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from os.path import lexists
from pathlib import Path
from tempfile import mkdtemp

from warpact.datasets.sources import files_read, files_rejected, parts_of
from warpact.pipeline.checksums import is_unchanged
from warpact.pipeline.config import Config
from warpact.pipeline.internals import Job
from warpact.pipeline.logs import is_our_log
from warpact.support.errors import WarpactError
from warpact.support.files import DRAFT

SET_ASIDE = ContextVar("set_aside", default=False)  # `warpact reproduce --set-aside` sets it.
MOST_NAMED = 10  # A refusal that names more files would not fit on a screen.

# A device and an inode, which are the same for every spelling of a path and every link to it.
Identity = tuple[int, int]


class Protection:
    """`sources` has each source under the path of its record, which its `fetch` job writes."""

    def __init__(self, sources: dict[Path, Config], data: Config, config_files: list[Path]) -> None:
        self._sources = sources
        self._inputs = list(config_files)
        self._inputs_without_hash = list(config_files)
        for source in sources.values():
            for part in parts_of(source):
                files = files_read(part, data)
                self._inputs += files
                if "sha256" not in part:
                    self._inputs_without_hash += files

    def clear_the_way(self, jobs: list[Job]) -> None:
        """Refuse if these jobs would replace a user's files, or set those aside if asked to."""
        outputs = [output for job in jobs for output in job.outputs]
        logs = [log for job in jobs for log in job.logs]
        _check_not_among(outputs + logs, self._inputs)
        _check_not_among(self._raw_files_to_move(outputs), self._inputs_without_hash)

        foreign = [output for output in outputs if lexists(output) and not is_unchanged(output)]
        foreign += [log for log in logs if lexists(log) and not is_our_log(log)]
        if not foreign:
            return
        if not SET_ASIDE.get():
            raise WarpactError(_refusal(sorted(foreign)))
        _set_aside(foreign)

    def _raw_files_to_move(self, outputs: list[Path]) -> list[Path]:
        """Fetching moves a raw file with the wrong hash aside, and it may be another input."""
        fetched = [self._sources[output] for output in outputs if output in self._sources]
        parts = [part for source in fetched for part in parts_of(source)]
        return [file for part in parts for file in files_rejected(part)]


def remove_drafts(directory: Path) -> None:
    """Remove the half-written files of jobs that were killed."""
    for folder in ("results", "figures", "data"):
        drafts = list((directory / folder).glob(f"**/{DRAFT}*/"))
        for draft in drafts:
            shutil.rmtree(draft, ignore_errors=True)


def _check_not_among(paths: list[Path], inputs: list[Path]) -> None:
    existing = [path for path in paths if path.exists()]
    if not existing:
        return
    places = _places_of(inputs)
    for path in existing:
        if _identity(path) in places:
            raise WarpactError(
                f"{path} is an input of the workflow, which would also replace it. "
                "Move it to another folder, and name it there."
            )


def _places_of(files: Iterable[Path]) -> set[Identity]:
    """The files, and every folder that holds one of them."""
    places = set()
    for file in files:
        if file.exists():
            real = file.resolve()
            places.update([real, *real.parents])
    return {_identity(place) for place in places}


def _identity(path: Path) -> Identity:
    status = path.stat()
    return status.st_dev, status.st_ino


def _refusal(foreign: list[Path]) -> str:
    lines = ["the workflow would replace files that it did not make, or that were changed since:"]
    lines += [f"  {path}" for path in foreign[:MOST_NAMED]]
    if len(foreign) > MOST_NAMED:
        lines.append(f"  and {len(foreign) - MOST_NAMED} more")
    lines.append(
        "To move them to a dated folder and go on, run `warpact reproduce --set-aside` "
        "(or `make ARGS=--set-aside`). Or choose another folder with --directory."
    )
    return "\n".join(lines)


def _set_aside(foreign: list[Path]) -> None:
    folder = _dated_folder(Path("set-aside").absolute())
    print(f"Moving {len(foreign)} of your files to {folder}", file=sys.stderr)
    for path in foreign:
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)


@cache
def _dated_folder(parent: Path) -> Path:
    """A run has one, though it learns of some jobs only once the data are fetched."""
    parent.mkdir(exist_ok=True)
    return Path(mkdtemp(prefix=time.strftime("%Y-%m-%dT%H%M%S-"), dir=parent))
