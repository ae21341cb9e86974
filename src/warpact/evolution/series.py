"""Snapshots that come as separate files or graphs: their times, their order, and their networks."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.names import names_of
from warpact.evolution.time_columns import times_or_none
from warpact.evolution.times import as_index, span_text
from warpact.io.notices import Notices
from warpact.io.options import ReadingOptions
from warpact.io.parsing import is_path
from warpact.io.reading import read_network
from warpact.io.times import read_times
from warpact.io.values import Column
from warpact.network import Network
from warpact.network.arrays import edge_keys
from warpact.network.conversion import library_of
from warpact.support.errors import WarpactError
from warpact.support.text import listed

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = (
    r"(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)(?![a-z])"
)
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
_STAMP_FORMS = [
    rf"\d{{4}}[-_./]{_MONTH_NUMBER}[-_./]\d\d?(?:[T_ ]\d\d(?:[-:]?\d\d){{0,2}})?",  # 2020-01-31T07
    r"\d\d?[-_.]\d\d?[-_.]\d{4}",  # 31.01.2020
    rf"\d{{4}}[-_/]{_MONTH_NUMBER}",  # 2020-01
    rf"{_MONTH_NAME}[-_ ]?\d{{4}}",  # jan2020
    rf"\d{{4}}[-_ /]?{_MONTH_NAME}",  # 2020_jan
    r"\d+(?:\.\d+)?",  # 1990, 19971108 or 0.25
]
HALF_A_CENTURY = 50
TWO_DIGITS = re.compile(r"(?<!\d)\d\d(?!\d)")
FULL_YEAR = re.compile(r"(1[5-9]|20)\d\d")
# A part of a path that may be a time.
STAMP = re.compile(f"((?:{'|'.join(_STAMP_FORMS)})(?!\\d))", re.IGNORECASE)


@dataclass(frozen=True)
class Series:
    networks: list[Network]  # in order
    times: pd.Index  # of each; their places, if only their order is known
    labels: pd.Index | None  # what the user calls them, if that is no time
    note: str  # says where the times come from


def read_series(
    snapshots: Sequence[Any] | Mapping[Any, Any], options: ReadingOptions, is_ordered: bool = True
) -> Series:
    """`is_ordered` is False for the files of a folder, which only their names can put in order."""
    if len(snapshots) < 2:
        raise WarpactError("a single snapshot shows no change: give at least two")
    if isinstance(snapshots, Mapping):
        sources = list(snapshots.values())
        names = pd.Series(list(snapshots), dtype=object, name="keys")
        keys = names.infer_objects()
        stamps = keys if times_or_none(keys, options.dates) else None
        origin = "the keys"
    elif all(map(is_path, snapshots)):
        sources = list(snapshots)
        names = pd.Series(_short_names(sources))
        stamps = _stamps(sources)
        origin = "the paths"
    else:
        sources = list(snapshots)
        names = pd.Series(range(len(sources)))
        stamps = names
        origin = "their places in the list"

    if stamps is None:
        labels = pd.Index(names.map(str))
        _check_order(list(labels), is_ordered)
        times: pd.Index = pd.RangeIndex(len(sources))
        note = f"The snapshots have no times, and are in the order given, {span_text(labels)}."
    else:
        labels = None
        typed = read_times(stamps, options.dates)
        times = _distinct_times(typed.values, names)
        if origin == "the paths" and typed.form == "number":
            _check_numbers(sources, stamps, times)
        sources = [sources[place] for place in times.argsort()]
        times = times.sort_values()
        note = (
            f"The snapshots' times are from {origin}, read as {typed.reading}, {span_text(times)}."
        )
    networks = _read_all(sources, options)
    _check_identities(sources, networks)
    return Series(networks, times, labels, note)


def _short_names(paths: Sequence[Any]) -> list[str]:
    """The files' names if those tell them apart, and otherwise their paths."""
    stems = [Path(path).stem for path in paths]
    if len(set(stems)) == len(stems):
        return stems
    texts = [os.fspath(path) for path in paths]
    if len(set(texts)) < len(texts):
        repeated = next(text for text in texts if texts.count(text) > 1)
        raise WarpactError(f"{repeated} is given twice")
    return texts


def _stamps(paths: Sequence[Any]) -> "Column | None":
    """The one part in which the paths differ, if that is a number or a date."""
    without_suffixes = [re.sub(r"(\.[A-Za-z]\w*)+$", "", os.path.normpath(path)) for path in paths]
    # Splitting leaves the stamps in the odd columns, and the text around them in the even ones.
    parts = pd.DataFrame([STAMP.split(path) for path in without_suffixes])
    differing = parts.loc[:, parts.nunique(dropna=False) > 1]
    if differing.empty or (differing.columns % 2 == 0).any() or differing.isna().any(axis=None):
        return None
    # One time may stand twice, as in 1990/edges_1990.csv.
    if (differing.nunique(axis=1) > 1).any():
        return None
    stamps = differing.iloc[:, 0]
    decimals = stamps.str.extract(r"^\d+\.(\d+)$")[0].dropna()
    if decimals.str.len().nunique() > 1 and decimals.str.fullmatch(r"\d+0").any():
        return None  # Versions are no decimals: 1.10 comes after 1.9.
    return stamps.map(_as_written_in_a_table).rename("paths")


def _as_written_in_a_table(stamp: str) -> str:
    """File names put _ where a date has -, and cannot hold a colon."""
    month = re.search(_MONTH_NAME, stamp, re.IGNORECASE)
    if month:
        [year] = re.findall(r"\d{4}", stamp)
        return f"{year}-{MONTHS.index(month[0][:3].lower()) + 1:02}"
    if re.fullmatch(r"[\d.]+", stamp) and stamp.count(".") < 2:
        return re.sub(r"^0+(?=\d)", "", stamp)
    numbers = re.findall(r"\d+", stamp)
    date = "-".join(number.zfill(2) for number in numbers[:3])
    clock = "".join(numbers[3:])
    if not clock:
        return date
    two_digit_parts = re.findall("..", clock.ljust(len("hhmmss"), "0"))
    return f"{date} {':'.join(two_digit_parts)}"


def _distinct_times(values: Column, names: Column) -> pd.Index:
    if values.isna().any():
        raise WarpactError(f"the snapshot {str(names[values.isna()].iloc[0])!r} has no time")
    if values.duplicated().any():
        same = names[values == values[values.duplicated()].iloc[0]]
        raise WarpactError(f"the snapshots {listed(list(map(str, same)))} have the same time")
    return as_index(values)


def _check_numbers(paths: list[Any], stamps: Column, numbers: pd.Index) -> None:
    """Refuse numbers in paths that may not grow with time, as in net_98, net_99 and net_00.

    Full years do grow, and an alphabetical list comes from a shell. But a list in any other order
    may be the user's own.
    """
    texts = [os.fspath(path) for path in paths]
    if all(FULL_YEAR.fullmatch(stamp) for stamp in stamps):
        return
    gaps = np.diff(numbers.sort_values())
    have_two_digits = all(TWO_DIGITS.search(Path(text).stem) for text in texts)
    if have_two_digits and numbers.max() < 100 and gaps.max() > HALF_A_CENTURY:
        raise WarpactError(
            f"the numbers in {texts[numbers.argmax()]} and {texts[numbers.argmin()]} may be years "
            "of two centuries. Rename the files with full years, or number them in time order"
        )
    falls = np.flatnonzero(np.diff(numbers) < 0)
    if len(falls) and not _is_alphabetical(texts):
        earlier, later = texts[falls[0] : falls[0] + 2]
        raise WarpactError(
            f"{later} is listed after {earlier}, but has a smaller number. If the numbers are the "
            "times, list the files in that order, or give their folder. If the order given is "
            "right, rename the files with full dates or with numbers that grow"
        )


def _is_alphabetical(texts: list[str]) -> bool:
    """Whether a shell may have sorted them. In most locales it ignores case and punctuation."""
    keys = [str, str.lower, lambda text: re.sub(r"[\W_]", "", text.lower())]
    return any(texts == sorted(texts, key=key) for key in keys)  # type: ignore[call-overload]


def _check_order(labels: list[str], is_ordered: bool) -> None:
    """A shell lists t10 before t2, and apr before jan, which is surely not their order in time."""
    if not is_ordered:
        raise WarpactError(
            f"the folder's files, such as {labels[0]} and {labels[-1]}, do not differ only in a "
            "number or a date. List the snapshots, in time order"
        )

    def in_natural_order(label: str) -> str:
        numbered = re.sub(
            _MONTH_NAME, lambda month: f"#{MONTHS.index(month[0][:3])}", label.lower()
        )
        return re.sub(r"\d+", lambda number: number[0].zfill(30), numbered)

    ignoring_case = sorted(labels, key=str.lower)
    natural = sorted(labels, key=in_natural_order)
    if _is_alphabetical(labels) and natural not in (labels, ignoring_case):
        side_by_side = zip(labels, natural, strict=True)
        late, early = next((given, due) for given, due in side_by_side if given != due)
        raise WarpactError(
            f"{late} comes before {early}, as a shell sorts them: list the snapshots in time order"
        )


def _read_all(sources: list[Any], options: ReadingOptions) -> list[Network]:
    """Reads the snapshots, and logs one line for all of them."""
    networks = []
    notices = []
    for source in sources:
        if library_of(source) == "igraph" and "name" not in source.vertex_attributes():
            raise WarpactError(
                "igraph renumbers its vertices, so a snapshot needs the vertex attribute `name`"
            )
        network, notice = read_network(source, options, quiet=True)
        networks.append(network)
        notices.append(notice)
    sizes = [network.n for network in networks]
    summary = f"{len(networks):,} snapshots of {min(sizes):,} to {max(sizes):,} nodes"
    phrases = Notices.total(summary, notices).phrases
    level = logging.WARNING if phrases else logging.INFO
    logging.getLogger("warpact").log(level, "; ".join([summary, *phrases]))
    return networks


def _check_identities(sources: list[Any], networks: list[Network]) -> None:
    """Refuse ids that only count the nodes of each snapshot, as igraph writes them.

    Such ids are right if nodes only ever arrive, and then most edges last.
    """
    can_be_places = [
        is_path(source) or network.names is None
        for source, network in zip(sources, networks, strict=True)
    ]
    if not (all(can_be_places) and all(map(_is_numbered_without_gaps, networks))):
        return
    for before, after in pairwise(networks):
        has_shrunk = after.n < before.n
        if has_shrunk or (after.n > before.n and _share_lasting(before, after) < 0.5):
            raise WarpactError(
                "every snapshot numbers its nodes without a gap, so the ids are probably places "
                "in each file, and the same id need not be the same node. Save the snapshots with "
                "the nodes' names. If the ids do identify the nodes, put all the edges in one "
                "table with a column of times, and pass --snapshots"
            )


def _ids(network: Network) -> Any:
    """The nodes' names as numbers, if they are 0 or, as in igraph's GraphML, n0. Or else None."""
    names = names_of(network)
    if names.dtype.kind == "i":
        return names
    if not all(re.fullmatch(r"n\d{1,9}", str(name)) for name in names):
        return None
    return np.array([int(name[1:]) for name in names])


def _is_numbered_without_gaps(network: Network) -> bool:
    ids = _ids(network)
    return ids is not None and ids.min() in (0, 1) and ids.max() - ids.min() + 1 == len(ids)


def _share_lasting(before: Network, after: Network) -> float:
    earlier = edge_keys(_ids(before)[before.edges])
    later = edge_keys(_ids(after)[after.edges])
    return float(np.isin(earlier, later).mean())
