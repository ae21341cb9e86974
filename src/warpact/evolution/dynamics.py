"""Checks what the user asks for, and takes a record through each step."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import timedelta
from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.choices import EVENTS, Replay
from warpact.evolution.estimates import FEWEST, TABLES, estimate, terms_of
from warpact.evolution.events import Event, Record
from warpact.evolution.reading import read_record
from warpact.evolution.result import Dynamics
from warpact.network import Floats
from warpact.support.errors import WarpactError, check_whole
from warpact.support.seeds import derive_seed
from warpact.support.text import counted


def dynamics(
    record: Any,
    *,
    time: str | int | None = None,
    window: str | float | timedelta | None = None,
    merges: Any = None,
    attribute: Mapping[Any, float] | None = None,
    seed: int = 0,
    **options: Any,
) -> Dynamics:
    """Measure how a network grew, shrank and merged, and by what rules, from its record.

    Parameters
    ----------
    record : path, pandas.DataFrame, graph, list, dict or History
        Time-stamped edges; snapshots, as a list of files or graphs in order, or a dict by time;
        the start network of `merges`; or what `shrink` returned.
    time : str or int, optional
        The column of the edges' times, by heading or by number from 1. They are dates, Unix times
        or step numbers. By default, the one column that is clearly a time.
    window : str, number or timedelta, optional
        How long an edge lasts after its pair's last row, such as "90d". By default, for ever.
    merges : path or pandas.DataFrame, optional
        Recorded merges, with the columns time, node and into.
    attribute : dict or pandas.Series, optional
        A positive number for each node, by its name, whose exponent is fitted too. A merged node
        has the sum.
    seed : int, default 0
        For the order of a newcomer's links, and for what is sampled from a large record.
    **options
        Those of `read`.

    Returns
    -------
    Dynamics

    Raises
    ------
    WarpactError
        If the record is faulty, or shows no change.

    Examples
    --------
    >>> history = warpact.shrink(warpact.generate("BA", 600, 1800, seed=1), 300, "KR", seed=1)
    >>> found = warpact.dynamics(history)
    >>> found.totals["merges"], found.rules["term"].tolist()
    (300, ['alpha', 'beta', 'adjacent'])
    """
    check_whole("seed", seed, least=0)
    return measure(read_record(record, seed, time, window, merges, **options), attribute, seed)


def measure(record: Record, attribute: Mapping[Any, float] | None, seed: int) -> Dynamics:
    replay = Replay(record, None if attribute is None else _per_node(attribute, record))
    rows, unfitted = defaultdict[str, list[Any]](list), {}
    for event in EVENTS:
        if event == "departure" and not record.shows_departures:
            unfitted[event] = "edges lapse one by one, so any node has few just before it leaves"
            continue
        choices = replay.choices(event, np.random.default_rng(derive_seed(seed, event)))
        if choices is None:
            continue
        if len(choices) < FEWEST:
            unfitted[event] = (
                f"too few events ({counted(len(choices), 'choice')}, of {FEWEST} needed)"
            )
        elif not (terms := terms_of(choices)):
            unfitted[event] = "all the options were alike"
        else:
            for table, own in estimate(choices, terms, record.times).items():
                rows[table] += [(event, *row) for row in own]
    start, periods = (periods := record.periods()).iloc[0], periods.iloc[1:].reset_index(drop=True)
    return Dynamics(
        kind=record.kind,
        start={key: start[key] for key in ("time", "n", "m")},
        periods=periods,
        merges=record.merges,
        merge_sizes=record.of(Event.MERGE).groupby(["step", "other"]).size().to_numpy() + 1,
        false_merges=float(record.false_merges),
        unfitted=unfitted,
        partial=record.partial,
        notes=record.notes,
        seed=seed,
        **{table: pd.DataFrame(rows[table], columns=TABLES[table]) for table in TABLES},
    )


def _per_node(attribute: Mapping[Hashable, float], record: Record) -> Floats:
    if not isinstance(attribute, Mapping | pd.Series):
        raise WarpactError("the attribute must be a dict from each node's name to a number")
    by_text = {str(name): value for name, value in attribute.items()}
    values = pd.to_numeric([by_text.get(str(name), np.nan) for name in record.names], "coerce")
    if len(bad := record.names[~(np.isfinite(values) & (values > 0))]):
        raise WarpactError(f"the attribute needs a number above 0 for the node {str(bad[0])!r}")
    return values.astype(float)
