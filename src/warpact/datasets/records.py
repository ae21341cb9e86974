"""From raw files to what `dynamics` takes. docs/networks.md gives the recipes in words."""

import json
import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.network import Floats, Network

Arguments = dict[str, Any]  # of `dynamics`
# These maps lack most of the Internet, or nearly half of it, and the next maps have it again.
PARTIAL_INTERNET_MAPS = {"as19990101.txt", "as20000101.txt"}
SWISS_MAP_DATE = "2000-12-05"
FIRST_FRENCH_YEAR = 2013  # That of the map.
# The map draws the districts of Paris, Marseille and Lyon, which are one commune each.
FRENCH_DISTRICTS = {r"^751\d\d$": "75056", r"^132\d\d$": "13055", r"^6938\d$": "69123"}
SWEDISH_YEARS = range(1950, 1975)  # They span both of the great reforms.
SHARED_POINTS = 2  # Outlines that share only one point touch at a corner.


def arguments(files: list[Path], options: Arguments) -> Arguments:
    """From a record's fetched files, and its `options` in the config or its `recipe`."""
    if "recipe" in options:
        return RECIPES[options["recipe"]](files)
    options = dict(options)
    paths = [Path(path).expanduser() for path in options.pop("path", files)]
    if options.get("merges"):
        options["merges"] = Path(options["merges"]).expanduser()
    return {"record": paths if len(paths) > 1 else paths[0], **options}


def internet(files: list[Path]) -> Arguments:
    return {"record": [file for file in files if file.name not in PARTIAL_INTERNET_MAPS]}


def swiss_municipalities(files: list[Path]) -> Arguments:
    map_file, mutations_file = files
    [outlines] = r_tables(map_file).values()
    outlines = outlines[outlines["type"].astype(str).str.startswith("munic")]
    start = _borders(outlines["id"].astype(int), outlines[["long", "lat"]].to_numpy())

    # A mutation abolishes some rows of the list, and admits others.
    rows = pd.read_csv(mutations_file).query("mEntryMode == 'Municipality'")
    admitted = rows[rows["mAdmissionDate"] > SWISS_MAP_DATE]
    # One that admits several rows moves borders, or splits a municipality.
    admitted = admitted.drop_duplicates("mAdmissionNumber", keep=False)
    mutations = rows.merge(
        admitted, left_on="mAbolitionNumber", right_on="mAdmissionNumber", suffixes=("_old", "")
    )
    changes = _changes(mutations["mAdmissionDate"], mutations["mId_old"], mutations["mId"])
    return {"record": start, "merges": changes}


def french_communes(files: list[Path]) -> Arguments:
    maps = [file for file in files if file.suffix == ".geojson"]
    [passages_file] = [file for file in files if file not in maps]
    areas = [area for file in maps for area in json.loads(file.read_bytes())["features"]]
    codes = pd.Series([area["properties"]["code"] for area in areas])
    codes = codes.replace(FRENCH_DISTRICTS, regex=True)
    start = _borders_of(codes, [area["geometry"]["coordinates"] for area in areas])

    changes = []
    for name, table in r_tables(passages_file).items():
        years = re.fullmatch(r"PASSAGE_(\d+)_(\d+)", name)
        if years is None:
            continue
        old_year, new_year = map(int, years.groups())
        if FIRST_FRENCH_YEAR <= old_year < new_year:
            # With only one map, a split ("défusion") cannot be replayed.
            table = table[table["typemodif"] != "d"]
            changes.append(_changes(new_year, table[f"cod{old_year}"], table[f"cod{new_year}"]))
    return {"record": start, "merges": pd.concat(changes)}


def swedish_municipalities(files: list[Path]) -> Arguments:
    map_file, relations_file = files
    [units] = r_tables(map_file).values()
    units = units[units["type_id"] == "municipal"]
    units = units.set_index(units["geom_id"].astype(int))
    in_years = (units["start"] <= SWEDISH_YEARS[-1]) & (units["end"] >= SWEDISH_YEARS[0])
    shown = units[in_years]
    borders = _borders_of(shown.index.to_series(), list(shown["geometry"]), decimals=0)
    assert borders.names is not None
    pairs = pd.DataFrame(borders.names[borders.edges], columns=["source", "target"])

    # Each unit has a first and a last year, and a border is there while both its units are.
    first_years = np.maximum(*(pairs[end].map(units["start"]) for end in pairs))
    last_years = np.minimum(*(pairs[end].map(units["end"]) for end in pairs))
    yearly_maps = [
        pairs[(first_years <= year) & (year <= last_years)].assign(year=year)
        for year in SWEDISH_YEARS
    ]

    [relations] = r_tables(relations_file).values()
    successions = relations.query("type_id == 'municipal' and relation == 'succ'")
    years = successions["g2"].map(units["start"])
    changes = _changes(years, successions["g1"], successions["g2"])
    changes = changes[years.isin(SWEDISH_YEARS[1:])].astype(int)
    return {"record": pd.concat(yearly_maps), "time": "year", "snapshots": True, "merges": changes}


RECIPES: dict[str, Callable[[list[Path]], Arguments]] = {
    recipe.__name__: recipe
    for recipe in (internet, swiss_municipalities, french_communes, swedish_municipalities)
}


def r_tables(file: Path) -> dict[str, pd.DataFrame]:
    import rdata

    with warnings.catch_warnings(action="ignore"):  # rdata does not know R's tibbles.
        return rdata.read_rda(file)


def _changes(times: Any, olds: pd.Series, successors: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"time": times, "node": olds, "into": successors})


def _rings(nested: Any) -> Iterator[Floats]:
    """The rings of a polygon, or of several, each as an array of points."""
    if np.isscalar(nested[0][0]):
        yield np.asarray(nested)
    else:
        for part in nested:
            yield from _rings(part)


def _borders_of(names: pd.Series, outlines: list[Any], decimals: int | None = None) -> Network:
    """From each area's polygons. Their points are rounded to so many `decimals`, if any."""
    points_of_area = [np.concatenate(list(_rings(outline))) for outline in outlines]
    owners = names.repeat([len(points) for points in points_of_area])
    points = np.concatenate(points_of_area)
    return _borders(owners, points if decimals is None else points.round(decimals))


def _borders(owners: pd.Series, points: Floats) -> Network:
    """Two areas are joined if their outlines share enough points."""
    numbers, names = pd.factorize(owners, sort=True)
    table = pd.DataFrame(points, columns=["x", "y"]).assign(node=numbers).drop_duplicates()
    pairs = table.merge(table, on=["x", "y"]).query("node_x < node_y")
    shared = pairs.groupby(["node_x", "node_y"]).size()
    edges = shared[shared >= SHARED_POINTS].index.to_frame().to_numpy()
    return Network(len(names), edges, list(names))
