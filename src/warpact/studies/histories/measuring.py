"""The jobs of the study: what one record shows, and what a snapshot of it would suggest."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.datasets.alliances import read_world
from warpact.datasets.records import arguments
from warpact.evolution.dynamics import measure
from warpact.evolution.estimates import TABLES, estimate, terms_of
from warpact.evolution.events import Record, time_text
from warpact.evolution.reading import read_record
from warpact.inference.fit import fit
from warpact.network import Integers, from_edges
from warpact.studies.alliances.analysis import MAIN, Variant, choices_of, years_of
from warpact.support.errors import WarpactError
from warpact.support.threads import thread_count

Settings = dict[str, Any]
# The rows of each table. As JSON, since a node's name must not turn into a number on the way.
Part = dict[str, list[dict[str, Any]]]


def record_of(raw: Settings, options: Settings, seed: int, **more: Any) -> Record:
    return read_record(seed=seed, **arguments(list(map(Path, raw["files"])), options), **more)


def of_record(
    raw: Settings, options: Settings, seed: int, snapshot_edges: int, models: list[str]
) -> Part:
    record = record_of(raw, options, seed)
    found = measure(record, None, seed)
    merging = found.choices.set_index("event").to_dict("index").get("merge", {})
    overview = {
        "kind": found.kind,
        "first": time_text(found.start["time"]),
        "last": time_text(record.times[-1]),
        "first_n": found.start["n"],
        "last_n": found.periods["n"].iloc[-1],
        **found.totals,
        "false_merges": found.false_merges,
        "pairs": merging.get("events"),
        "neighbour_pairs": merging.get("close"),
        "verdict": found.verdict,
    }
    if (step := record.last_step_within(snapshot_edges)) is not None:
        overview |= _snapshot(record.edges_at(step), record.times[step], models, seed)
    return _part(
        overview=pd.DataFrame([overview]),
        rules=found.rules,
        merges=found.merges.assign(time=found.merges["time"].map(time_text)),
        periods=found.periods.assign(time=found.periods["time"].map(time_text)),
    )


def of_alliances(window: int, offset: float, seed: int, models: list[str], **raw: Settings) -> Part:
    """Alliances also split, which no kind of record holds, so their own study gives the choices."""
    world = read_world(**raw)
    years, last_year = years_of(world), world.years()[-1]
    last = world.alliances(last_year)
    choices = choices_of(world, years, Variant(MAIN, window, offset))
    if choices is None:
        raise WarpactError("the records of alliances hold no merge of two nodes")
    terms = [term for term in terms_of(choices) if term != "attribute"]
    rules = estimate(choices, terms, pd.RangeIndex(last_year))["rules"]
    overview = {
        "kind": "alliances",
        "first": str(years[0].year),
        "last": str(last_year),
        "first_n": years[0].alliances.nunique(),
        "last_n": last.nunique(),
        "merges": sum(len(merge.nodes) - 1 for year in years for merge in year.changes.merges),
        "pairs": len(choices),
        "neighbour_pairs": choices.chosen.sum(axis=0) @ choices.kinds["close"],
        "verdict": "The alliances have a study of their own. They also split, and states appear.",
    }
    enemies = np.argwhere(np.triu(world.enemies(last, last_year, window)))
    return _part(
        overview=pd.DataFrame([overview | _snapshot(enemies, last_year, models, seed)]),
        rules=pd.DataFrame([("merge", *row) for row in rules], columns=TABLES["rules"]),
    )


def _snapshot(edges: Integers, time: Any, models: list[str], seed: int) -> Settings:
    """Nothing, if the state is too small to be fitted."""
    try:
        result = fit(
            from_edges(edges), models, seed=seed, cores=thread_count(len(models)), force=True
        )
    except WarpactError as error:
        print(f"The state of {time_text(time)} was not fitted: {error}")
        return {}
    state = {"snapshot": time_text(time), "snapshot_n": result.n, "snapshot_m": result.m}
    best = result.ranking.iloc[0]
    return state | {"nearest": result.best, **best[["probability", "misfit", "p_value"]]}


def _part(**tables: pd.DataFrame) -> Part:
    return {name: table.to_dict("records") for name, table in tables.items()}
