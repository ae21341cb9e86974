"""Which records the study of histories covers. docs/networks.md credits them."""

import csv
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from warpact.datasets.member import OWN_DOMAIN, Member, Settings
from warpact.support.files import files_in
from warpact.support.home import HISTORIES_LIST

# What `dynamics` is told of each kind of file in the list. Any other kind has a recipe.
OPTIONS: dict[str, Settings] = {
    "timed edges": {"columns": [1, 2], "time": 3},
    "daily edges": {"columns": [1, 2], "time": 3, "snapshots": True},
}
# The rest of the workflow fetches this network, and its file is a log.
BITCOIN_ALPHA = Member(
    name="bitcoin_alpha",
    domain="economic",
    key="bitcoin_alpha",
    source_key="bitcoin_alpha",
    options={"columns": [1, 2], "time": 4},
)


def members(config: Settings) -> list[Member]:
    """All but the alliances, which have a study of their own."""
    public = [_listed(name, rows) for name, rows in _rows().items()]
    if "source" in config["networks"].get(BITCOIN_ALPHA.name, {}):
        public.append(BITCOIN_ALPHA)
    wanted = [member for member in public if is_wanted(member.name, config)]
    own = [_own(name, entry) for name, entry in config["histories"]["own"].items()]
    return wanted + own


def is_wanted(name: str, config: Settings) -> bool:
    wanted = config["histories"]["records"]
    return wanted is None or name in wanted


def names() -> list[str]:
    return [*_rows(), BITCOIN_ALPHA.name, "alliances"]


def _rows() -> dict[str, list[dict[str, str]]]:
    """The rows of the list, one for each file, under the name of their record."""
    rows = defaultdict(list)
    with HISTORIES_LIST.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["history"]].append(row)
    return rows


def _listed(name: str, rows: list[dict[str, str]]) -> Member:
    first_row = rows[0]
    return Member(
        name=name,
        domain=first_row["domain"],
        key=name,
        source_key=f"histories.{name}",
        source={"parts": [_part(row) for row in rows]},
        options=OPTIONS.get(first_row["kind"], {"recipe": name}),
    )


def _part(row: dict[str, str]) -> Settings:
    place = f"{row['repository']}/{row['commit']}/{quote(row['path'])}"
    return {
        "files": [f"histories/{row['file']}"],
        "sha256": row["sha256"],
        "urls": [f"https://raw.githubusercontent.com/{place}"],
    }


def _own(name: str, entry: Settings) -> Member:
    paths = []
    for path in entry["path"]:
        # A folder of snapshots stands for its files, so that a change in any of them is noticed.
        snapshots = files_in(Path(path).expanduser())
        paths += [str(file) for file in snapshots] or [path]
    if entry.get("merges"):
        paths.append(entry["merges"])
    return Member(
        name=name,
        domain=entry.get("domain", OWN_DOMAIN),
        key=name,
        source_key=f"histories.{name}",
        source={"parts": [{"path": path} for path in paths]},
        options={key: entry[key] for key in sorted(entry) if key != "domain"},
    )
