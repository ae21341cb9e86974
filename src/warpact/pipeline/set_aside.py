"""Moves a user's files out of the workflow's way, into a dated folder of set-aside/."""

import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkdtemp


def set_aside(files: Iterable[Path]) -> Path:
    """Returns the new folder, in which each file has the path that it had in the working folder."""
    parent = Path("set-aside").absolute()
    parent.mkdir(exist_ok=True)
    folder = Path(mkdtemp(prefix=time.strftime("%Y-%m-%dT%H%M%S-"), dir=parent))
    for file in files:
        # A module's prefix may lead out of the working folder.
        steps_down = [part for part in file.parts if part not in (file.anchor, "..")]
        target = folder.joinpath(*steps_down)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, target)
    return folder
