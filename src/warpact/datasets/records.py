"""From raw files to what `dynamics` takes. docs/histories.md gives the recipes in words."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.network import Network

Arguments = dict[str, Any]
Change = tuple[Any, list[Any], Any]  # at a time, some old codes become a new one
SWISS_MAP_DATE = "2000-12-05"
FIRST_FRENCH_YEAR = 2013
FRENCH_DISTRICTS = {r"^751\d\d$": "75056", r"^132\d\d$": "13055", r"^6938\d$": "69123"}


def arguments(files: list[Path], options: Arguments) -> Arguments:
    """Those of `read_record`, for a record's files."""
    if "recipe" in options:
        return RECIPES[options["recipe"]](files)
    options = dict(options)
    paths = [Path(path).expanduser() for path in options.pop("path", files)]
    if options.get("merges"):
        options["merges"] = Path(options["merges"]).expanduser()
    return {"source": paths if len(paths) > 1 else paths[0], **options}


def internet(files: list[Path]) -> Arguments:
    return {"source": {pd.Timestamp(file.stem.removeprefix("as")): file for file in files}}


def swiss_municipalities(files: list[Path]) -> Arguments:
    [outlines] = _r_tables(files[0]).values()
    outlines = outlines[outlines["type"].astype(str).str.startswith("munic")]
    borders = _borders(outlines["id"].astype(int), outlines[["long", "lat"]].to_numpy())
    rows = pd.read_csv(files[1]).query("mEntryMode == 'Municipality'")
    abolished = rows.groupby("mAbolitionNumber")["mId"].agg(list)
    later = rows[rows["mAdmissionDate"] > SWISS_MAP_DATE]
    # An event with several new rows moves borders, or splits a municipality.
    later = later.drop_duplicates("mAdmissionNumber", keep=False)
    changes = [
        (pd.Timestamp(row.mAdmissionDate), abolished.get(row.mAdmissionNumber, []), row.mId)
        for row in later.sort_values(["mAdmissionDate", "mAdmissionNumber"]).itertuples()
    ]
    return {"source": borders, "merges": _merges(borders, changes)}


def french_communes(files: list[Path]) -> Arguments:
    *maps, passages = sorted(files, key=lambda file: file.suffix != ".geojson")
    outlines = [
        (feature["properties"]["code"], np.array(list(_points(feature["geometry"]["coordinates"]))))
        for file in maps
        for feature in json.loads(file.read_bytes())["features"]
    ]
    codes = pd.Series([code for code, _ in outlines]).replace(FRENCH_DISTRICTS, regex=True)
    points = [each for _, each in outlines]
    borders = _borders(codes.repeat(list(map(len, points))), np.concatenate(points))
    changes: list[Change] = []
    for name, table in sorted(_r_tables(passages).items()):
        years = re.fullmatch(r"PASSAGE_(\d+)_(\d+)", name)
        if years and FIRST_FRENCH_YEAR <= int(years[1]) < int(years[2]):
            groups = table[table["typemodif"] != "d"].groupby(f"cod{years[2]}")[f"cod{years[1]}"]
            changes += [(int(years[2]), list(old), new) for new, old in groups]
    return {"source": borders, "merges": _merges(borders, changes)}


RECIPES: dict[str, Callable[[list[Path]], Arguments]] = {
    recipe.__name__: recipe for recipe in (internet, swiss_municipalities, french_communes)
}


def _r_tables(file: Path) -> dict[str, pd.DataFrame]:
    import rdata

    with warnings.catch_warnings(action="ignore"):  # rdata does not know R's tibbles
        return rdata.read_rda(file)


def _points(nested: list[Any]) -> Iterator[list[float]]:
    if isinstance(nested[0], list):
        for part in nested:
            yield from _points(part)
    else:
        yield nested


def _borders(owners: pd.Series, points: Any) -> Network:
    """Two areas are joined if their outlines share two points or more."""
    numbers, names = pd.factorize(owners, sort=True)
    table = pd.DataFrame(points, columns=["x", "y"]).assign(node=numbers).drop_duplicates()
    pairs = table.merge(table, on=["x", "y"]).query("node_x < node_y")
    shared = pairs.groupby(["node_x", "node_y"]).size()
    return Network(len(names), shared[shared >= 2].index.to_frame().to_numpy(), list(names))


def _merges(start: Network, changes: Iterable[Change]) -> pd.DataFrame:
    """A node keeps the name of one of its members in the start, whatever its code becomes."""
    assert start.names is not None
    node_of, rows = {name: name for name in start.names.tolist()}, []
    for time, old, new in changes:
        if nodes := [node_of.pop(code) for code in dict.fromkeys([new, *old]) if code in node_of]:
            node_of[new] = nodes[0]
            rows += [(time, node, nodes[0]) for node in nodes[1:]]
    return pd.DataFrame(rows, columns=["time", "node", "into"])
