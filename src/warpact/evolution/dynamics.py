"""Takes a record, which is a temporal network in any form, through each step."""

from collections.abc import Hashable, Mapping
from datetime import timedelta
from typing import Any, Literal

import numpy as np
import pandas as pd

from warpact.evolution.choices import EVENTS, Choices, Replay
from warpact.evolution.estimates import FEWEST, Estimates, supported_terms
from warpact.evolution.events import Event, Record
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.evolution.result import Dynamics
from warpact.evolution.takeovers import takeovers
from warpact.io.options import ReadingOptions
from warpact.network import Floats
from warpact.support.errors import WarpactError, check_whole
from warpact.support.seeds import derive_seed
from warpact.support.threads import one_thread


def dynamics(
    record: Any,
    *,
    time: str | int | None = None,
    end: str | int | Literal[False] | None = None,
    removals: str | Literal[False] | None = None,
    snapshots: bool | None = None,
    window: str | float | timedelta | None = None,
    merges: Any = None,
    attribute: Mapping[Any, float] | None = None,
    seed: int = 0,
    **options: Any,
) -> Dynamics:
    """Count a temporal network's arrivals, departures and merges, and relate them to degree.

    Parameters
    ----------
    record : path, pandas.DataFrame, graph, list, dict, groupby or History
        The temporal network. It may be time-stamped edges, as a file, a table, a graph or a list of
        triples. It may be snapshots: a folder, a list of files or graphs, a dict of them by time,
        or a table's `groupby`. With `merges`, it may be the network before the first merge. It may
        also be what `shrink` returned.
    time : str or int, optional
        The column of the edges' times, by heading or by number from 1. They are dates, Unix times
        or step numbers. By default it is the one column that can be the times.
    end : str, int or False, optional
        The column of the last time at which each edge is there. False says that there is none.
    removals : str or False, optional
        A condition, as in `where`, that marks the rows which end an edge, such as "increment=-1".
        False says that there are none.
    snapshots : bool, optional
        Whether each time of a table lists the whole network. If not, its rows are events.
    window : str, number or timedelta, optional
        How long an edge lasts after its pair's last row, such as "90d" or "6mo".
    merges : path or pandas.DataFrame, optional
        Recorded merges, renamings and splits: a time, an old name and its successor in each row.
    attribute : dict or pandas.Series, optional
        A positive number for each node, such as its population, under the name that the node had
        first. Its exponent is fitted beside that of degree. A merge adds the two numbers.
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
        If the record is faulty, shows no change, or could mean two things.

    Examples
    --------
    >>> history = warpact.shrink(warpact.generate("BA", 600, 1800, seed=1), 300, "KR", seed=1)
    >>> found = warpact.dynamics(history)
    >>> found.totals["merges"], found.rules["term"].tolist()
    (300, ['alpha', 'beta', 'adjacent'])
    """
    check_whole("seed", seed, least=0)
    shape = RecordOptions(
        time=time, end=end, removals=removals, snapshots=snapshots, window=window, merges=merges
    )
    return measure(read_record(record, shape, ReadingOptions.of(**options)), attribute, seed)


def measure(record: Record, attribute: Mapping[Any, float] | None, seed: int) -> Dynamics:
    replay = Replay(record, None if attribute is None else _per_node(attribute, record))
    estimates = Estimates()
    unfitted = {}
    for event in EVENTS:
        if event == "departure" and not record.spells.shows_departures:
            if len(record.of(Event.DEPARTURE)):
                unfitted[event] = (
                    "edges end one by one, so every node has a low degree just before it leaves"
                )
            continue
        choices = replay.choices(event, np.random.default_rng(derive_seed(seed, event)))
        if choices is None:
            continue
        support = supported_terms(choices)
        if support:
            # The matrices are small, so further threads would only wait, and use processor time.
            with one_thread():
                estimates.add(choices, support, record.times)
        else:
            unfitted[event] = _too_few(choices)

    sizes = record.periods()
    nodes_absorbed = record.of(Event.MERGE).groupby(["step", "other"]).size().to_numpy()
    return Dynamics(
        kind=record.shape,
        start={key: sizes[key].iloc[0] for key in ("time", "n", "m")},
        periods=sizes.iloc[1:].reset_index(drop=True),
        merges=record.changes,
        merge_sizes=nodes_absorbed + 1,
        takeovers=takeovers(record),
        unfitted=unfitted,
        partial=record.partial,
        notes=record.notes,
        seed=seed,
        **estimates.tables(),
    )


def _too_few(choices: Choices) -> str:
    count = choices.bearing_on("first", "second") if len(choices) else 0
    return (
        f"too few of them involved a choice between nodes of different degrees ({count}, and "
        f"{FEWEST} are needed)"
    )


def _per_node(attribute: Mapping[Hashable, float], record: Record) -> Floats:
    if not isinstance(attribute, Mapping | pd.Series):
        raise WarpactError("the attribute must be a dict from each node's name to a number")
    by_text = {str(name): value for name, value in attribute.items()}
    nodes = record.of(Event.ARRIVAL)["node"].to_numpy()
    given = [by_text.get(str(name), np.nan) for name in record.names[nodes]]
    values = np.ones(len(record.names))
    values[nodes] = pd.to_numeric(given, errors="coerce")
    lacking = record.names[~(np.isfinite(values) & (values > 0))]
    if len(lacking):
        raise WarpactError(f"the attribute needs a number above 0 for the node {str(lacking[0])!r}")
    return values
