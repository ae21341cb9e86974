"""Gathers the records' parts into the study's tables."""

import json
from pathlib import Path

import pandas as pd

from warpact.evolution.estimates import TABLES as ESTIMATES
from warpact.evolution.events import TOTALS
from warpact.support.errors import WarpactError

TABLES = {
    "overview": [
        *["domain", "kind", "first", "last", "first_n", "last_n", *TOTALS],
        *["false_merges", "pairs", "neighbour_pairs", "snapshot", "snapshot_n", "snapshot_m"],
        *["nearest", "probability", "misfit", "p_value", "verdict"],
    ],
    "rules": ESTIMATES["rules"],
    "merges": ["time", "node", "into", "inferred", "inherited", "inheritable", "probability"],
    "periods": ["time", *TOTALS, "n", "m", "active"],
}
MAPS = [
    *["history", "rule", "neighbours", "alpha", "beta"],
    *["misfit", "mean_degree", "clustering", "mean_distance"],
]


def gather(
    parts: list[Path], maps: pd.DataFrame, domains: dict[str, str]
) -> dict[str, pd.DataFrame]:
    if not len(parts):
        raise WarpactError("none of the records is available")
    found = {path.stem: json.loads(path.read_bytes()) for path in parts}
    tables = {"maps": maps.reindex(columns=MAPS)}
    for table, columns in TABLES.items():
        rows = [
            row | {"history": name, "domain": domains[name]}
            for name, part in found.items()
            for row in part.get(table, [])
        ]
        tables[table] = pd.DataFrame(rows, columns=["history", *columns], dtype=object)
    return tables
