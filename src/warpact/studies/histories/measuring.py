"""The jobs of the study: what one record shows, what a snapshot of it suggests, and all of them."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.datasets.alliances import Fetched, read_world
from warpact.datasets.records import arguments
from warpact.evolution import takeovers
from warpact.evolution.dynamics import measure
from warpact.evolution.estimates import LEVEL, Estimate
from warpact.evolution.events import TOTALS, Record
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import CHANGE_COLUMNS, read_record
from warpact.evolution.times import time_text, time_texts
from warpact.inference.fit import fit
from warpact.io.options import ReadingOptions
from warpact.network import Integers, from_edges
from warpact.own_models import Definitions, arguments_of_fit
from warpact.studies.alliances import analysis
from warpact.studies.histories import maps
from warpact.support.errors import WarpactError
from warpact.support.threads import thread_count

Settings = dict[str, Any]
# The rows of each table. They are kept as JSON, so that a node's name cannot turn into a number.
Part = dict[str, list[dict[str, Any]]]

COLUMNS = {
    "overview": [
        *["domain", "kind", "first", "last", "first_n", "last_n", *TOTALS],
        *["pairs", "neighbour_pairs"],  # the merges of two that were fitted
        *["snapshot", "snapshot_n", "snapshot_m", "nearest", "probability", "misfit"],
        *["p_value", "p_floor"],
        *["no_snapshot", "verdict"],  # `no_snapshot` says why none was fitted
        *maps.COLUMNS,  # where most merges are between neighbours
    ],
    # The exponents are of the degree plus `offset`, and the intervals of the `level`.
    "rules": [*Estimate._fields, "offset", "level"],
    "merges": CHANGE_COLUMNS,
    "takeovers": takeovers.COLUMNS,
    "periods": ["time", *TOTALS, "n", "m", "active"],
}


def record_of(raw: Fetched, options: Settings) -> Record:
    given = arguments([Path(file) for file in raw["files"]], options)
    source = given.pop("record")
    shape = {key.name: given.pop(key.name) for key in fields(RecordOptions) if key.name in given}
    return read_record(source, RecordOptions(**shape), ReadingOptions.of(**given))


def of_record(
    raw: Fetched,
    options: Settings,
    seed: int,
    snapshot_edges: int,
    models: list[str],
    definitions: Definitions,
) -> Part:
    record = record_of(raw, options)
    found = measure(record, None, seed)
    times = time_texts(record.times)
    overview = {
        "kind": found.kind,
        "first": times[0],
        "last": times[-1],
        "first_n": found.start["n"],
        "last_n": found.periods["n"].iloc[-1],
        **found.totals,
        "verdict": " ".join([*found.notes, found.verdict]),
    }
    for merging in found.choices.query("event == 'merge'").itertuples():
        overview["pairs"] = merging.events
        overview["neighbour_pairs"] = merging.close
        if 2 * merging.close > merging.events:
            overview |= maps.references(record, merging.events, seed)

    step = record.last_step_within(snapshot_edges)
    if step is None:
        overview["no_snapshot"] = "always too large to fit"
    else:
        overview |= _snapshot(record.edges_at(step), times[step], models, definitions, seed)
    return _part(
        overview=pd.DataFrame([overview]),
        rules=found.rules.assign(offset=0, level=LEVEL),
        merges=_with_times_as_text(found.merges),
        takeovers=_with_times_as_text(found.takeovers),
        periods=_with_times_as_text(found.periods),
    )


def of_alliances(
    fits: pd.DataFrame, seed: int, models: list[str], definitions: Definitions, **raw: Fetched
) -> Part:
    """The exponents are those of the alliances' own study, which `fits` holds."""
    main = analysis.fitted_row(fits)
    world = read_world(**raw)
    years = analysis.years_of(world)
    last = world.alliances(main.last_year)
    overview = {
        "kind": "alliances",
        "first": str(main.first_year),
        "last": str(main.last_year),
        "first_n": years[0].alliances.nunique(),
        "last_n": last.nunique(),
        "merges": sum(len(merge.nodes) - 1 for year in years for merge in year.merges),
        "pairs": main.pair_merges,
        "neighbour_pairs": main.enemy_merges,
        "verdict": "The alliances have a study of their own. They also split, and states appear.",
    }
    enemies = np.argwhere(np.triu(world.enemies(last, main.last_year, main.window)))
    overview |= _snapshot(enemies, time_text(main.last_year), models, definitions, seed)

    exponents = [
        Estimate(
            event="merge",
            term=name,
            estimate=getattr(main, name),
            low=getattr(main, f"{name}_block_low"),
            high=getattr(main, f"{name}_block_high"),
            events=main.pair_merges,
            independent=main.pair_merges,
        )
        for name in analysis.EXPONENTS
    ]
    rules = pd.DataFrame(exponents).assign(offset=main.offset, level=1 - analysis.LEVEL)
    return _part(overview=pd.DataFrame([overview]), rules=rules)


def gather(parts: list[Path], domains: dict[str, str]) -> dict[str, pd.DataFrame]:
    """The study's tables, from the part of each record."""
    if not len(parts):
        raise WarpactError("none of the records is available")
    rows: Part = {table: [] for table in COLUMNS}
    for path in parts:
        labels = {"history": path.stem, "domain": domains[path.stem]}
        for table, own_rows in json.loads(path.read_bytes()).items():
            rows[table] += [row | labels for row in own_rows]
    return {
        table: pd.DataFrame(rows[table], columns=["history", *columns], dtype=object)
        for table, columns in COLUMNS.items()
    }


def _snapshot(
    edges: Integers, time: str, models: list[str], definitions: Definitions, seed: int
) -> Settings:
    """The model that `fit` finds nearest to one state, or why it refused that state."""
    try:
        result = fit(
            from_edges(edges),
            **arguments_of_fit(models, definitions),
            seed=seed,
            cores=thread_count(len(models)),
            force=True,
        )
    except WarpactError as error:
        return {"no_snapshot": str(error)}
    best = result.ranking.iloc[0]
    return {
        "snapshot": time,
        "snapshot_n": result.n,
        "snapshot_m": result.m,
        "nearest": result.best,
        "probability": best["probability"],
        "misfit": best["misfit"],
        "p_value": best["p_value"],
        "p_floor": best["p_floor"],
    }


def _with_times_as_text(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(time=time_texts(table["time"]))


def _part(**tables: pd.DataFrame) -> Part:
    return {name: table.to_dict("records") for name, table in tables.items()}
