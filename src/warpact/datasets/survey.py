"""Which networks the survey covers. docs/networks.md gives the rules, and credits the data."""

import csv
import re
from collections import Counter
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from warpact.datasets.member import OWN_DOMAIN, Member, Settings
from warpact.support.errors import WarpactError
from warpact.support.files import files_in
from warpact.support.home import SURVEY_LIST

# The collection of Nagy and Molontay, at the commit whose hashes data/survey.csv lists.
REPOSITORY = (
    "https://raw.githubusercontent.com/marcessz/Complex-Networks/"
    "7f0d125cf6bd96311f7ebcecce22fe95a4944d5c"
)
# The survey takes so many of the most traded products, each as a network.
PRODUCTS = 10
# The four-year periods before the paper's 96-99 that do not overlap, the latest first.
PERIODS = [f"{year}-{year + 3}" for year in range(92, 45, -4)]


def members(config: Settings) -> list[Member]:
    """The public networks that the config chooses, and then the user's own."""
    settings = config["survey"]
    chosen = [*_listed(config), *_earlier_wars(config), *_single_products(config)]
    if settings["per_group"]:
        chosen = _first_of_each_group(chosen, settings["per_group"])
    if settings["domains"] is not None:
        chosen = [member for member in chosen if member.domain in settings["domains"]]
    if settings["folder"]:
        chosen += _own(Path(settings["folder"]).expanduser())
    return chosen


def domains() -> list[str]:
    return sorted({row["domain"] for row in _rows()})


def _rows() -> list[dict[str, str]]:
    with SURVEY_LIST.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _first_of_each_group(candidates: list[Member], per_group: int) -> list[Member]:
    seen: Counter[str | None] = Counter()
    chosen = []
    for member in candidates:
        seen[member.group] += 1
        if seen[member.group] <= per_group:
            chosen.append(member)
    return chosen


def _is_public(config: Settings, name: str) -> bool:
    """A user may have taken a network out of the config, or given its name to their own file."""
    return "source" in config["networks"].get(name, {})


def _listed(config: Settings) -> list[Member]:
    """The networks of data/survey.csv. One without a path is bundled, or is in the config."""
    bundled = config["rivals"]["bundled"]
    found = []
    for row in _rows():
        name = row["network"]
        if row["path"]:
            found.append(_from_the_collection(row))
        elif name in bundled:
            found.append(Member(name=name, domain=row["domain"], group=row["group"], key=name))
        elif _is_public(config, name):
            found.append(
                Member(
                    name=name, domain=row["domain"], group=row["group"], key=name, source_key=name
                )
            )
    return found


def _from_the_collection(row: dict[str, str]) -> Member:
    key = f"survey.{row['network']}"
    source = {
        "files": [f"survey/{PurePosixPath(row['path']).name}"],
        "sha256": row["sha256"],
        "urls": [f"{REPOSITORY}/{quote(row['path'])}"],
    }
    recipe: Settings = {"name": "any_file"}
    if row["columns"]:
        # Reading would ask which columns of this file are the two ends.
        recipe["columns"] = row["columns"].split()
    return Member(
        name=row["network"],
        domain=row["domain"],
        group=row["group"],
        key=key,
        source_key=key,
        source=source,
        options=recipe,
    )


def _earlier_wars(config: Settings) -> list[Member]:
    """The other periods in the raw file of the paper's war network."""
    if not _is_public(config, "war"):
        return []
    return [
        Member(
            name=f"war_{period}",
            domain="political",
            group="conflicts",
            key=f"survey.war_{period}",
            source_key="war",
            options={"name": "alliances", "period": period},
        )
        for period in PERIODS
    ]


def _single_products(config: Settings) -> list[Member]:
    """The largest layers in the raw file of the paper's trade network."""
    if not _is_public(config, "trade"):
        return []
    return [
        Member(
            name=f"trade_product_{rank}",
            domain="economic",
            group="single products",
            key=f"survey.trade_product_{rank}",
            source_key="trade",
            options={"name": "one_product", "rank": rank},
        )
        for rank in range(1, PRODUCTS + 1)
    ]


def _own(folder: Path) -> list[Member]:
    """Each file is a group of its own, but the files under one subfolder share a group."""
    if not folder.is_dir():
        raise WarpactError(f"survey.folder: there is no folder {folder}")
    # The keys name files, and some file systems do not tell capitals from small letters.
    by_lower_key: dict[str, Member] = {}
    for file in files_in(folder):
        path = file.relative_to(folder)
        key = "own." + re.sub(r"[^\w-]", "_", path.as_posix())
        if key.lower() in by_lower_key:
            other = by_lower_key[key.lower()]
            raise WarpactError(f"survey.folder: {file} is named too like {other.name}; rename one")
        by_lower_key[key.lower()] = Member(
            name=f"own/{path.as_posix()}",
            domain=OWN_DOMAIN,
            group=f"own/{path.parts[0]}",
            key=key,
            source_key=key,
            source={"path": str(file)},
            options={"name": "any_file"},
        )
    if not by_lower_key:
        raise WarpactError(f"survey.folder: {folder} holds no file")
    return list(by_lower_key.values())
