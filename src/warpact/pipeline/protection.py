"""Keeps a run from replacing one of its inputs, or any file that no run made."""

import re
import shutil
import sys
import time
from collections.abc import Iterable
from contextvars import ContextVar
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from warpact.datasets.sources import files_read, files_rejected, parts_of
from warpact.pipeline.checksums import is_unchanged
from warpact.pipeline.config import Config, all_sources
from warpact.support.errors import WarpactError

SET_ASIDE = ContextVar("set_aside", default=False)  # `warpact reproduce --set-aside`
OUR_LOG = re.compile(rb"\A\Z|^\w+ took [\d.]+ s$|^Traceback ", re.MULTILINE)
MOST_NAMED = 10


def check_inputs(written: Iterable[Path], config: Config, config_files: Iterable[Path]) -> None:
    inputs, unchecked, rejected = set(map(Path, config_files)), set(map(Path, config_files)), []
    for source in chain.from_iterable(map(parts_of, all_sources(config).values())):
        inputs.update(files := files_read(source, config["data"]))
        unchecked.update([] if "sha256" in source else files)
        rejected += files_rejected(source)
    # A raw file with the wrong hash is moved aside, which must not take away another input.
    for paths, others in [(written, inputs), (rejected, unchecked)]:
        found = [file.resolve() for file in others if file.exists()]
        places = {_identity(place) for file in found for place in [file, *file.parents]}
        for path in paths:
            if path.exists() and _identity(path) in places:
                raise WarpactError(
                    f"{path} is an input of the workflow, which would also replace it. "
                    "Move it to another folder, and name it there."
                )


def clear_the_way(outputs: Iterable[Path], logs: Iterable[Path]) -> None:
    """Refuse to go on while a user's own files are in the way, or set them aside if asked to."""
    foreign = [output for output in outputs if not is_unchanged(output)]
    foreign += [log for log in logs if not (log.is_file() and OUR_LOG.search(log.read_bytes()))]
    if not (foreign := list(dict.fromkeys(foreign))):
        return
    if not SET_ASIDE.get():
        more = len(foreign) - MOST_NAMED
        names = [*foreign[:MOST_NAMED], *([f"and {more} more"] if more > 0 else [])]
        raise WarpactError(
            "the workflow would replace files that it did not make, or that were changed since:"
            + "".join(f"\n  {name}" for name in names)
            + "\nTo move them to a dated folder and go on, run `warpact reproduce --set-aside` "
            "(or `make ARGS=--set-aside`). Or choose another folder with --directory."
        )
    Path("set-aside").mkdir(exist_ok=True)
    folder = Path(mkdtemp(prefix=time.strftime("%Y-%m-%dT%H%M%S-"), dir="set-aside"))
    print(f"Moving {len(foreign)} of your files to {folder.absolute()}", file=sys.stderr)
    for path in foreign:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, folder / path)


def _identity(path: Path) -> tuple[int, int]:
    """The same for every spelling of a path, and every link to it."""
    status = path.stat()
    return status.st_dev, status.st_ino
