"""Finds the files that a run must neither replace nor compute from: all that no run made as is."""

import shutil
from collections.abc import Iterable
from os.path import lexists
from pathlib import Path
from typing import Any

from warpact.pipeline.checksums import has_another_origin, is_unchanged, origin_of
from warpact.pipeline.internals import Job
from warpact.pipeline.logs import is_our_log
from warpact.support.drafts import DRAFT
from warpact.support.errors import WarpactError

OUTPUT_FOLDERS = ("results", "figures", "data/networks")
MOST_NAMED = 10  # A refusal that names more files would not fit on a screen.
SET_THEM_ASIDE = (
    "To move them to a dated folder and go on, run `warpact reproduce --set-aside` "
    "(or `make ARGS=--set-aside`). Or choose another folder with --directory."
)
MOVE_THEM = "Move them to another folder, or give the module another prefix."

# A device and an inode, which are the same for every spelling of a path and every link to it.
Identity = tuple[int, int]


def files_in_play(planned: list[Job], wanted: list[Job]) -> set[Path]:
    """What the planned jobs will write, and the results that they will read."""
    results = {output for job in wanted for output in job.outputs}
    files: set[Path] = set()
    for job in planned:
        if job.outputs:  # A target such as `all` only lists files, and reads none.
            files.update(job.outputs, job.logs, results.intersection(job.inputs))
    return files


def foreign_among(files: Iterable[Path]) -> list[Path]:
    """Those of the files that exist, and that no run made or that were changed since."""
    foreign = []
    for file in sorted(files):
        is_ours = is_our_log if file.suffix == ".log" else is_unchanged
        if lexists(file) and not is_ours(file):
            foreign.append(file)
    return foreign


def refusal(foreign: list[Path], remedy: str) -> WarpactError:
    heading = (
        "the workflow would replace or compute from files that it did not make, "
        "or that were changed since:"
    )
    return WarpactError("\n".join([heading, *_named(foreign), remedy]))


def check_touch_hides_nothing(steps: dict[Job, Any]) -> None:
    """--touch may vouch for new dates and for edited code, but not for other settings or data."""
    outdated = []
    for job, step in steps.items():
        origin = origin_of(step, job.inputs)
        outdated += [output for output in job.outputs if has_another_origin(output, origin)]
    if outdated:
        heading = "--touch would call these up to date, though their settings or data have changed:"
        remedy = "Run without --touch to make them again."
        raise WarpactError("\n".join([heading, *_named(sorted(outdated)), remedy]))


def check_not_inputs(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse if the workflow would write to one of the user's inputs, or to its folder's place."""
    places = _places_of(inputs)
    for path in sorted(paths):
        if path.exists() and _identity(path) in places:
            raise WarpactError(
                f"{path} is an input of the workflow, which would also replace it. "
                "Move it to another folder, and name it there."
            )


def remove_drafts(directory: Path) -> None:
    """Remove the half-written files of jobs that were killed."""
    for folder in ("results", "figures", "data"):
        drafts = list((directory / folder).glob(f"**/{DRAFT}*/"))
        for draft in drafts:
            shutil.rmtree(draft, ignore_errors=True)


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


def _named(files: list[Path]) -> list[str]:
    lines = [f"  {path}" for path in files[:MOST_NAMED]]
    if len(files) > MOST_NAMED:
        lines.append(f"  and {len(files) - MOST_NAMED} more")
    return lines
