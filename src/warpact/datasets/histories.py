"""Which records the study of histories covers. docs/histories.md credits them."""

import csv
from collections import defaultdict
from urllib.parse import quote

from warpact.datasets.member import OWN_DOMAIN, Member, Settings
from warpact.support.home import HISTORIES_LIST

# What `dynamics` is told of each kind of file in the list.
OPTIONS: dict[str, Settings] = {
    "timed edges": {"columns": [1, 2], "time": 3},
    "daily edges": {"columns": [1, 2], "time": 3, "window": 1},
}


def members(config: Settings) -> list[Member]:
    """All but the alliances, which have a study of their own."""
    found = [_listed(name, rows) for name, rows in _rows().items()]
    if "source" in config["networks"].get("bitcoin_alpha", {}):
        options = {"columns": [1, 2], "time": 4}
        name = "bitcoin_alpha"
        found.append(
            Member(name=name, domain="economic", key=name, source_key=name, options=options)
        )
    own = [_own(name, entry) for name, entry in config["histories"]["own"].items()]
    return [member for member in found if is_wanted(member.name, config)] + own


def is_wanted(name: str, config: Settings) -> bool:
    return config["histories"]["records"] is None or name in config["histories"]["records"]


def names() -> list[str]:
    return [*_rows(), "bitcoin_alpha", "alliances"]


def _rows() -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    with HISTORIES_LIST.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["history"]].append(row)
    return rows


def _listed(name: str, rows: list[dict[str, str]]) -> Member:
    parts = [
        {
            "files": [f"histories/{row['file']}"],
            "sha256": row["sha256"],
            "urls": [
                "https://raw.githubusercontent.com/"
                f"{row['repository']}/{row['commit']}/{quote(row['path'])}"
            ],
        }
        for row in rows
    ]
    options = OPTIONS.get(rows[0]["kind"], {"recipe": name})
    return Member(
        name=name,
        domain=rows[0]["domain"],
        key=name,
        source_key=f"histories.{name}",
        source={"parts": parts},
        options=options,
    )


def _own(name: str, entry: Settings) -> Member:
    options = {key: entry[key] for key in sorted(entry.keys() - {"domain"})}
    paths = [*entry["path"], *filter(None, [entry.get("merges")])]
    source = {"parts": [{"path": path} for path in paths]}
    return Member(
        name=name,
        domain=entry.get("domain", OWN_DOMAIN),
        key=name,
        source_key=f"histories.{name}",
        source=source,
        options=options,
    )
