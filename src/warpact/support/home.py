"""Where the workflow, its default config and the published numbers are, and from what commit."""

import json
import subprocess
from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package, and a checkout has them at its top.
IS_FROM_WHEEL = (PACKAGE / "_home").is_dir()
HOME = PACKAGE / "_home" if IS_FROM_WHEEL else PACKAGE.parents[1]
PUBLISHED = HOME / "data" / "published"
SURVEY_LIST = HOME / "data" / "survey.csv"
HISTORIES_LIST = HOME / "data" / "histories.csv"


def commit() -> str | None:
    """The commit of a checkout, with "-dirty" if it is edited, or of an installation from git."""
    return _commit_of_installation() if IS_FROM_WHEEL else _commit_of_checkout()


def _commit_of_installation() -> str | None:
    origin = distribution("warpact").read_text("direct_url.json")  # pip writes this file.
    return json.loads(origin or "{}").get("vcs_info", {}).get("commit_id")


def _commit_of_checkout() -> str | None:
    if not (HOME / ".git").exists():
        return None  # git would name the commit of any repository that holds this copy.
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        done = subprocess.run(command, cwd=HOME, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()
