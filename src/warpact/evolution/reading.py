"""From what a user passes to a `Record`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.events import Record, names_of
from warpact.evolution.logs import from_log
from warpact.evolution.merges import from_merges
from warpact.evolution.snapshots import from_snapshots
from warpact.io.conversion import as_network, with_columns
from warpact.io.ends import NO_EVIDENCE
from warpact.io.names import as_name
from warpact.io.reading import (
    column_values,
    find_column,
    node_numbers,
    read,
    read_table,
    read_with_columns,
)
from warpact.network import Network
from warpact.network.conversion import library_of
from warpact.shrinking.history import History
from warpact.support.errors import WarpactError

TIME_HEADING = r"(?i)(time|timestamp|date|datetime|year|month|day|step)"
TABLE_OPTIONS = ["encoding", "dates"]  # those that bear on a table of merges too


def read_record(
    source: Any, seed: int, time: Any = None, window: Any = None, merges: Any = None, **options: Any
) -> Record:
    is_series = isinstance(source, Mapping) or (isinstance(source, list | tuple) and merges is None)
    is_log = not (is_series or isinstance(source, History) or merges is not None)
    if not is_log and (time is not None or window is not None):
        raise WarpactError("a time column and a window are for one table of time-stamped edges")
    if merges is not None and (is_series or isinstance(source, History)):
        raise WarpactError("a table of merges goes with one start network")
    if isinstance(source, History):
        return _history(source)
    if is_series:
        sources = list(source.values() if isinstance(source, Mapping) else source)
        times = _keys(source) if isinstance(source, Mapping) else _labels(sources)
        order = times.argsort() if times.dtype.kind in "iufM" else np.arange(len(times))
        return from_snapshots([_snapshot(sources[i], options) for i in order], times[order], seed)
    if is_log:
        return _log(source, time, window, options)
    start = _network(source, options)
    multigraph = options.get("multigraph") or start.simple().m < start.m
    shared = {key: options[key] for key in TABLE_OPTIONS if key in options}
    table = read_table(merges, columns=("node", "into"), **shared)
    with _naming(merges, "the merges"):
        return from_merges(start, _merge_table(table, start), multigraph)


def _is_file(source: Any) -> bool:
    return isinstance(source, str | PathLike)


@contextmanager
def _naming(source: Any, otherwise: str) -> Iterator[None]:
    name = str(source) if _is_file(source) else otherwise
    try:
        yield
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error


def _network(source: Any, options: dict[str, Any]) -> Network:
    if _is_file(source):
        return _one_mode(read(source, **options))
    if isinstance(source, pd.DataFrame) and options:
        return _one_mode(read_with_columns(source, **options)[0])
    return _one_mode(as_network(source))


def _one_mode(network: Network) -> Network:
    if network.kinds is not None and len(pd.unique(network.kinds)) > 1:
        raise WarpactError("dynamics needs nodes of one kind, any two of which may link or merge")
    return network


def _snapshot(source: Any, options: dict[str, Any]) -> Network:
    if library_of(source) == "igraph" and "name" not in source.vertex_attributes():
        raise WarpactError(
            "igraph renumbers its vertices, so a snapshot needs the vertex attribute `name`"
        )
    return _network(source, options)


def _keys(snapshots: Mapping[Any, Any]) -> pd.Index:
    """As numbers or times if they can be; other keys are labels, and keep their order."""
    keys = pd.Index(list(snapshots), tupleize_cols=False)
    with suppress(WarpactError):
        return pd.Index(column_values(pd.DataFrame({"time": keys}), "time", unix=True))
    return keys.map(str)


def _labels(sources: Sequence[Any]) -> pd.Index:
    """The files' names, if they tell the snapshots apart; or else their places."""
    names = [Path(source).stem for source in sources if _is_file(source)]
    if len(set(names)) < len(sources):
        return pd.RangeIndex(len(sources))
    by_number = sorted(names, key=lambda name: re.sub(r"\d+", lambda x: x[0].zfill(30), name))
    if names == sorted(names) != by_number:
        late, early = next((a, b) for a, b in zip(names, by_number, strict=True) if a != b)
        raise WarpactError(
            f"{late} comes before {early}, as a shell sorts them: list the snapshots in time order"
        )
    return pd.Index(names)


def _log(source: Any, time: Any, window: Any, options: dict[str, Any]) -> Record:
    if _is_file(source) or isinstance(source, pd.DataFrame):
        network, table = _every_row(source, time, options | {"multigraph": True})
    else:
        network, table = with_columns(source)
    with _naming(source, "the edges"):
        times = _times(table, _time_column(table) if time is None else time)
        length = None if window is None else _length(window, times)
        return from_log(_one_mode(network), times, length, bool(options.get("multigraph")))


def _every_row(source: Any, time: Any, options: dict[str, Any]) -> tuple[Network, pd.DataFrame]:
    """Step numbers can look like nodes. Of three columns, the time's number settles the ends."""
    try:
        return read_with_columns(source, **options)
    except WarpactError as error:
        ends = [number for number in ("1", "2", "3") if number != str(time)]
        if NO_EVIDENCE not in str(error) or len(ends) > 2 or str(source) == "-":
            raise
        if read_table(source, **options).shape[1] != 3:
            raise
        return read_with_columns(source, **options | {"columns": ends})


def _time_column(table: pd.DataFrame) -> str:
    """The one column that is headed as a time, or else holds dates or Unix times."""
    found = [title for title in table if re.fullmatch(TIME_HEADING, str(title).strip())]
    for title in [] if found else table:
        with suppress(WarpactError):
            found += [title] * (column_values(table, title, unix=True).dtype.kind == "M")
    if len(found) != 1:
        raise WarpactError(
            "name the column of the edges' times with --time, by its heading or its number from 1; "
            "or give several snapshots, or a table of --merges"
        )
    return found[0]


def _times(table: pd.DataFrame, name: str | int) -> pd.Index:
    values = column_values(table, name, unix=True)
    if lacking := (values.isna() | values.isin([np.inf, -np.inf])).sum():
        raise WarpactError(f"{lacking:,} of the {len(values):,} rows have no time")
    if values.dtype.kind == "M":
        return pd.DatetimeIndex(pd.to_datetime(values, utc=True)).tz_localize(None)
    return pd.Index(values.to_numpy(float if values.dtype.kind == "f" else np.int64))


def _length(window: Any, times: pd.Index) -> Any:
    """A window in the units of the times."""
    number = pd.to_numeric(window, errors="coerce") if isinstance(window, str) else window
    is_number = isinstance(number, Real) and not pd.isna(number)
    if times.dtype.kind != "M":
        if not (is_number and number > 0):
            raise WarpactError(
                f"the times are plain numbers, so the window must be one above 0, not {window!r}"
            )
        return number
    with suppress(ValueError, OverflowError):
        days = re.sub(r"(?<![a-z])[dw]$", lambda x: x[0].upper(), str(window))  # as pandas has them
        is_clear = not is_number and not re.search(r"\d\s*m$", days)  # months, or minutes?
        if is_clear and (length := pd.Timedelta(days)) > pd.Timedelta(0):
            return length
    raise WarpactError(
        f"the times are dates, so the window must be a length such as 2w, 90d, 12h or 30min, "
        f"not {window!r}"
    )


def _history(history: History) -> Record:
    first, second, into = (history.merges[key] for key in ("first", "second", "merged"))
    merges = {"time": np.arange(len(into)) + 1, "node": first.where(first != into, second)}
    return from_merges(_one_mode(history.start), pd.DataFrame(merges).assign(into=into), True)


def _merge_table(table: pd.DataFrame, start: Network) -> pd.DataFrame:
    names = {key: find_column(table, key).reset_index(drop=True) for key in ("node", "into")}
    if lacking := (names["node"].isna() | names["into"].isna()).sum():
        raise WarpactError(f"{lacking:,} of the {len(table):,} rows lack a node's name")
    for key, cells in names.items():  # as the start spells them
        numbers = node_numbers(start, cells)
        spelt = pd.Series(names_of(start)[numbers], dtype=object)
        names[key] = spelt.where(numbers >= 0, cells.map(as_name)).infer_objects()
    return pd.DataFrame({"time": _times(table, "time"), **names})
