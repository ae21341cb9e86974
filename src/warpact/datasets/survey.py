"""Which networks the survey covers. docs/survey.md gives the rules, and credits the data."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from warpact.datasets.bundled import installed
from warpact.support.errors import WarpactError
from warpact.support.home import SURVEY_LIST

Settings = dict[str, Any]

REPOSITORY = (
    "https://raw.githubusercontent.com/marcessz/Complex-Networks/"
    "7f0d125cf6bd96311f7ebcecce22fe95a4944d5c"
)
PRODUCTS = 10
# The four-year periods before the paper's 96-99 that do not overlap, the latest first.
PERIODS = [f"{year}-{year + 3}" for year in range(92, 45, -4)]
OWN_DOMAIN = "your own"


@dataclass(frozen=True)
class Member:
    """A network of the survey. Without a recipe, the rest of the workflow already builds it."""

    key: str  # names its files; no name in the config has a dot, so none can clash with it
    name: str
    domain: str
    group: str
    source_key: str | None = None  # the network whose raw file it is made from, unless bundled
    source: Settings | None = None
    recipe: Settings | None = None


def members(config: Settings) -> list[Member]:
    settings, seen, chosen = config["survey"], Counter[str](), []
    for member in [*_listed(config), *_from_the_papers_files(config)]:
        seen[member.group] += 1
        is_wanted = settings["domains"] is None or member.domain in settings["domains"]
        if is_wanted and seen[member.group] <= (settings["per_group"] or seen[member.group]):
            chosen.append(member)
    return chosen + (_own(Path(settings["folder"]).expanduser()) if settings["folder"] else [])


def domains() -> list[str]:
    return sorted({row["domain"] for row in _rows()})


def _rows() -> list[dict[str, str]]:
    with SURVEY_LIST.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _is_public(config: Settings, name: str) -> bool:
    """A user may have taken a network out of the config, or given its name to their own file."""
    return "source" in config["networks"].get(name, {})


def _listed(config: Settings) -> Iterator[Member]:
    bundled = installed(config["rivals"]["bundled"])
    for row in _rows():
        name, path = row["network"], row["path"]
        about = name, row["domain"], row["group"]
        if path:
            source = {
                "files": [f"survey/{PurePosixPath(path).name}"],
                "sha256": row["sha256"],
                "urls": [f"{REPOSITORY}/{quote(path)}"],
            }
            # A file that reading would ask about has its two ends named.
            answer = {"columns": row["columns"].split()} if row["columns"] else {}
            recipe = {"name": "any_file", **answer}
            yield Member(key := f"survey.{name}", *about, key, source, recipe)
        elif name in bundled:
            yield Member(name, *about)
        elif _is_public(config, name):
            yield Member(name, *about, source_key=name)


def _from_the_papers_files(config: Settings) -> Iterator[Member]:
    for period in PERIODS if _is_public(config, "war") else []:
        name, recipe = f"war_{period}", {"name": "alliances", "period": period}
        yield Member(f"survey.{name}", name, "political", "conflicts", "war", recipe=recipe)
    for rank in range(1, PRODUCTS + 1) if _is_public(config, "trade") else []:
        name, layer = f"trade_product_{rank}", {"name": "one_product", "rank": rank}
        yield Member(f"survey.{name}", name, "economic", "single products", "trade", recipe=layer)


def _own(folder: Path) -> list[Member]:
    """Each file is a group of its own, but the files under one subfolder share a group."""
    if not folder.is_dir():
        raise WarpactError(f"survey.folder: there is no folder {folder}")
    found: dict[str, Member] = {}
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        path = file.relative_to(folder)
        if any(part.startswith((".", "~$")) for part in path.parts):  # hidden, or Excel's lock
            continue
        key = "own." + re.sub(r"[^\w-]", "_", path.as_posix())
        if other := found.get(key.lower()):
            raise WarpactError(f"survey.folder: {file} is named too like {other.name}; rename one")
        about = f"own/{path.as_posix()}", OWN_DOMAIN, f"own/{path.parts[0]}"
        found[key.lower()] = Member(key, *about, key, {"path": str(file)}, {"name": "any_file"})
    if not found:
        raise WarpactError(f"survey.folder: {folder} holds no file")
    return list(found.values())
