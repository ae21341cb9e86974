"""How a table of edges keeps time: which column holds the times, and when its edges end.

The same columns can be a log, a panel of snapshots, spells, or additions and removals. The user
says which. If they have not, and the table looks like more than a log, they are asked.
"""

import re
import shlex
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.evolution.options import RecordOptions
from warpact.evolution.precision import first_times_after
from warpact.evolution.spells import Ends, Listings
from warpact.evolution.time_columns import time_candidates, times_or_none
from warpact.evolution.times import as_index, distinct, span_text
from warpact.io.edge_rows import EdgeRows
from warpact.io.headings import heading, heading_words
from warpact.io.times import Times, read_times
from warpact.io.values import Column
from warpact.network.arrays import edge_keys, pair_key, pair_of
from warpact.support.errors import WarpactError
from warpact.support.text import listed

OPEN_YEAR = 9999  # Databases write it for "not yet".
END_WORDS = {
    *["end", "ends", "ended", "enddate", "endtime", "endyear", "until", "till", "to", "stop"],
    *["finish", "terminus", "dissolved", "expires", "expiry", "removed", "deleted"],
}
REMOVAL_WORD = re.compile(r"(?i)remov(e|ed|al)|delet(e|ed|ion)|del|un(follow|friend|link)(ed)?")
ACTION_SIGNS = {"+", "-"}
MOST_ACTIONS = 5  # A column with more values than this is no column of actions.
# Of a pair's rows, this share must alternate in a column of additions and removals. It is below 1,
# since real streams repeat a row now and then.
ALTERNATING = 0.8
# In a panel, over this share of the pairs lasts from one time to the next. It is low, since a
# needless question costs less than a panel that is read as a log.
LASTING = 1 / 3
REPEATED = 0.05  # A panel may repeat a row by mistake, but not this share of its rows.


@dataclass(frozen=True)
class Timing:
    """The times of a table's rows."""

    times: pd.Index  # of each row
    note: str  # says which columns were read, and how
    ends: Ends | None = None
    is_removal: NDArray[np.bool_] | None = None


def timing_of(rows: EdgeRows, options: RecordOptions) -> Timing | None:
    """None if the table is a start for recorded merges, and keeps no time itself."""
    is_unsaid = options.time is None and options.end is None and not options.endings
    if rows.lists_spells and is_unsaid:
        return _of_spells(rows, "start", "end")

    candidates = _time_candidates(rows, options)
    if _is_a_start(rows, candidates, options):
        return None
    doubts = _doubts(rows, candidates, options)
    if doubts:
        raise WarpactError(_question(doubts))

    [title] = candidates
    if options.end:
        return _of_spells(rows, title, rows.title(options.end))
    typed = read_times(rows.columns[title], rows.dates)
    times = _complete(rows, typed.values, title)
    note = f"The times are from {_described(title)}, read as {typed.reading}, {_span(times)}."
    is_removal = _removals(rows, options.removals) if options.removals else None
    return Timing(times, note, is_removal=is_removal)


def _time_candidates(rows: EdgeRows, options: RecordOptions) -> list[str]:
    if options.time is not None:
        return [rows.title(options.time)]
    end = rows.title(options.end) if options.end else None
    found = time_candidates(rows.columns, rows.has_header, rows.dates)
    return [title for title in found if title != end]


def _is_a_start(rows: EdgeRows, candidates: list[str], options: RecordOptions) -> bool:
    """A network that comes with merges may have no times, or one year in every row."""
    if options.merges is None or options.time is not None or options.endings:
        return False
    return all(rows.columns[title].nunique() <= 1 for title in candidates)


def _removals(rows: EdgeRows, condition: str) -> NDArray[np.bool_]:
    is_removal = rows.meets(condition)
    if is_removal.all() or not is_removal.any():
        how_many = "every" if is_removal.any() else "no"
        raise WarpactError(f"{how_many} row meets {condition!r}, which marks the removals")
    return is_removal


def _of_spells(rows: EdgeRows, start_title: str, end_title: str) -> Timing:
    """The two columns are typed as one, so that they cannot be read in two ways."""
    if start_title == end_title:
        raise WarpactError(f"{_described(end_title)} cannot be both the start and the end")
    start_cells = rows.columns[start_title]
    end_cells = rows.columns[end_title]
    if not start_cells.count() and not end_cells.count():
        raise WarpactError("no edge has a start or an end")
    # An empty column has no type of its own, and must not change that of the other.
    filled = pd.concat([cells.dropna() for cells in (start_cells, end_cells) if cells.count()])
    both = filled.reset_index(drop=True).rename(f"{start_title} or {end_title}")
    typed = read_times(both, rows.dates)
    start_values = _in_rows_of(start_cells, typed.values.iloc[: start_cells.count()])
    end_values = _in_rows_of(end_cells, typed.values.iloc[start_cells.count() :])
    if rows.lists_spells:  # In GEXF, an edge with no start was always there.
        start_values = start_values.fillna(typed.values.min())
    starts = _complete(rows, start_values, start_title)

    has_end = (end_values.notna() & ~_is_open(end_values)).to_numpy()
    given_ends = typed.values.iloc[start_cells.count() :][has_end[end_cells.notna()]]
    ends = Ends(has_end, as_index(given_ends), first_times_after(given_ends, both, typed))
    too_early = np.flatnonzero(has_end)[ends.gone <= starts[has_end]]
    if len(too_early):
        raise WarpactError(f"{rows.place(int(too_early[0]))} ends before it starts")
    note = (
        f"Edges last from {_described(start_title)} to {_described(end_title)}, inclusive. Both "
        f"are read as {typed.reading}, {_span(starts.append(ends.last))}."
    )
    return Timing(starts, note, ends)


def _in_rows_of(cells: Column, values: Column) -> Column:
    """The values of the filled cells, each in its cell's row. Whole numbers stay whole."""
    if values.dtype.kind == "i":
        values = values.astype("Int64")
    return values.set_axis(cells.dropna().index).reindex(cells.index)


def _is_open(values: Column) -> Column:
    """Which times stand for "not yet". Among steps that go past it, 9999 is just a step."""
    if values.dtype.kind == "M":
        return values.dt.year == OPEN_YEAR
    goes_past = (values > OPEN_YEAR).any()
    return values.isin([OPEN_YEAR]) & (not goes_past)


def _complete(rows: EdgeRows, values: Column, title: str) -> pd.Index:
    """The times, of which every row must have one."""
    is_unknown = _is_open(values)
    # As a plain number, a start of 9999 is just a step.
    if values.dtype.kind == "M" and is_unknown.any():
        row = int(is_unknown.argmax())
        cell = rows.columns[title].iloc[row]
        raise WarpactError(
            f"{rows.place(row)} has the time {cell}, which stands for an unknown one. Fill it in, "
            f"or leave such rows out with --where {shlex.quote(f'{title}<{OPEN_YEAR}')}"
        )
    missing = np.flatnonzero(values.isna())
    if len(missing):
        others = f", nor have {len(missing) - 1:,} more" if len(missing) > 1 else ""
        place = rows.place(int(missing[0]))
        condition = shlex.quote(f"{title}!=NA")
        raise WarpactError(
            f"{place} has no time{others}. Fill it in, or leave such rows out with "
            f"--where {condition}"
        )
    return as_index(values)


def _described(title: str) -> str:
    return title if re.fullmatch(r"column \d+", title) else f"the column {title!r}"


def _span(times: pd.Index) -> str:
    return span_text(distinct(times))


def _question(doubts: list[str]) -> str:
    if len(doubts) == 1:
        return doubts[0]
    return "several things are in doubt.\n" + "\n".join(f"- {doubt}" for doubt in doubts)


def _doubts(rows: EdgeRows, candidates: list[str], options: RecordOptions) -> list[str]:
    """All that the user must still say. `candidates` are the columns that may be the times."""
    doubts = []
    if len(candidates) != 1:
        doubts.append(_which_times(rows, candidates))
    for title in candidates:
        times = times_or_none(rows.columns[title], rows.dates)
        if times is None or times.values.isna().any():
            continue
        found = [
            _ends_doubt(rows, title, times, options),
            _removals_doubt(rows, title, times, options),
            _panel_doubt(rows, times, options),
        ]
        if any(found):
            return doubts + [doubt for doubt in found if doubt]
    return doubts


def _which_times(rows: EdgeRows, candidates: list[str]) -> str:
    if candidates:
        titles = listed([repr(title) for title in candidates], "or")
        return f"the edges' times may be in {titles}. Name their column with --time"
    if rows.unread_times:
        return (
            f"only {rows.unread_times} have times, and those are not read. Give each edge a start "
            "and an end, or save the edges as a table with a column of times"
        )
    if rows.columns.shape[1]:
        return (
            "no column is clearly the edges' times. Name it with --time, by its heading or its "
            "number from 1; or give several snapshots, or a table of --merges"
        )
    return (
        "it has no times, and one network shows no change. Give edges with a column of times, "
        "several snapshots, or a table of --merges"
    )


def _without_a_role(rows: EdgeRows, time_title: str, options: RecordOptions) -> list[str]:
    """The columns that are not the times, and that the user has named for no other purpose."""
    taken = {time_title, *map(rows.title, options.named_columns)}
    return [title for title in rows.columns if title not in taken]


def _ends_doubt(
    rows: EdgeRows, time_title: str, times: Times, options: RecordOptions
) -> str | None:
    if options.end is not None:
        return None
    for title in _without_a_role(rows, time_title, options):
        if _looks_like_ends(rows, title, times):
            both = shlex.join(["--time", _as_typed(time_title), "--end", _as_typed(title)])
            return (
                f"{_described(title)} looks like the time at which each edge ends. If it is, pass "
                f"{both}; if not, pass --no-end"
            )
    return None


def _as_typed(title: str) -> str:
    return re.sub(r"^column (\d+)$", r"\1", title)


def _looks_like_ends(rows: EdgeRows, title: str, starts: Times) -> bool:
    """It is headed as an end, like `valid_to`; or it has times that never precede the starts."""
    column = rows.columns[title]
    ends = times_or_none(column, rows.dates)
    is_headed = bool(END_WORDS & set(heading_words(title)))
    if ends is None or ends.form != starts.form:
        # A word such as "ongoing" among the times must not hide them.
        has_dates = ends is not None and ends.form != "number"
        return is_headed and (has_dates or column.astype(str).str.match(r"\s*\d{4}").any())
    lasts = (ends.values >= starts.values)[ends.values.notna()]
    if is_headed:
        # A few faulty rows must not hide them either. A flag such as `to_all` is mostly below.
        return bool(2 * lasts.sum() >= len(lasts))
    differs = (ends.values != starts.values)[ends.values.notna()]
    # A column of large amounts is above every start too, but its range is another.
    return bool(lasts.all() and differs.any() and ends.values.min() <= starts.values.max())


def _removals_doubt(
    rows: EdgeRows, time_title: str, times: Times, options: RecordOptions
) -> str | None:
    if options.removals is not None:
        return None
    for title in _without_a_role(rows, time_title, options):
        test = _test_by_heading(rows.columns[title], title) or _test_by_values(rows, title, times)
        if test:
            condition = shlex.quote(_as_typed(title) + test)
            return (
                f"{_described(title)} seems to say whether each row adds an edge or removes it. "
                f"If it does, pass --removals {condition}; if not, pass --no-removals"
            )
    return None


def _test_by_heading(column: Column, title: str) -> str | None:
    """What marks a removal in the two kinds of column that R's goldfish has: "=-1", say."""
    if heading(title) not in ("increment", "replace"):
        return None
    numbers = pd.to_numeric(column, errors="coerce")
    is_removal = numbers < 0 if heading(title) == "increment" else numbers == 0
    if is_removal.all() or not is_removal.any():
        return None
    values = numbers[is_removal].unique()
    return f"={values[0]:g}" if len(values) == 1 else "<0"


def _test_by_values(rows: EdgeRows, title: str, times: Times) -> str | None:
    """A removal is a word such as "delete", a minus sign, or one of two values that alternate."""
    actions, values = pd.factorize(rows.columns[title])
    if not 2 <= len(values) <= MOST_ACTIONS:
        return None
    texts = [str(value).strip() for value in values]
    for text in texts:
        if REMOVAL_WORD.fullmatch(text):
            return f"={text}"
    if set(texts) == ACTION_SIGNS:
        return "=-"
    if len(values) > 2:
        return None

    # A follower may be added in each direction, and a removal may be written the other way round.
    edges = rows.pairs
    for pairs in (pair_key(edges[:, 0], edges[:, 1]), edge_keys(edges)):
        log = pd.DataFrame({"pair": pairs, "time": times.values.to_numpy(), "action": actions})
        log = log.drop_duplicates().sort_values(["pair", "time"])
        is_repeat = log["pair"].duplicated()
        alternates = is_repeat & (log["action"].diff() != 0)
        if not is_repeat.any() or alternates.sum() < ALTERNATING * is_repeat.sum():
            continue
        # Most removals follow an addition, where a sign or a label begins a pair as often.
        follows = alternates.groupby(log["action"]).mean()
        removal = int(follows.idxmax())
        is_empty_cell = removal < 0  # That is how `factorize` numbers one.
        if follows[removal] >= 0.5 and not is_empty_cell:
            return f"={texts[removal]}"
    return None


def _panel_doubt(rows: EdgeRows, times: Times, options: RecordOptions) -> str | None:
    if options.snapshots is not None or options.endings or times.values.nunique() < 2:
        return None
    listings = Listings.of_rows(rows.pairs.astype(np.int64), as_index(times.values))
    is_like_a_panel = _lists_most_nodes(listings) and _pairs_last(listings)
    if not is_like_a_panel or _repeats_rows(rows):
        return None
    return (
        "each time seems to list the whole network. If it does, pass --snapshots; if each row is "
        "an event, as in a log of contacts, pass --no-snapshots"
    )


def _lists_most_nodes(listings: Listings) -> bool:
    """Whether a node is seen at most of the times from its first to its last."""
    first, last = listings.lives()
    spans = (last - first + 1)[last >= 0]
    return bool(len(listings.nodes) > spans.sum() / 2)


def _repeats_rows(rows: EdgeRows) -> bool:
    """Messages that are dated by the week repeat whole rows, and a panel has no cause to."""
    sources, targets = rows.pairs.T
    whole_rows = rows.columns.astype(str).set_index(pair_key(sources, targets)).reset_index()
    return bool(whole_rows.duplicated().mean() > REPEATED)


def _pairs_last(listings: Listings) -> bool:
    pair_numbers, _ = pd.factorize(edge_keys(listings.pairs))
    sightings = np.unique(pair_key(pair_numbers, listings.pair_snapshots))
    lasting = np.count_nonzero(np.diff(sightings) == 1)
    # No more pairs can last than the smaller of two times has.
    _, snapshots = pair_of(sightings)
    sizes = np.bincount(snapshots)
    return bool(lasting > LASTING * np.minimum(sizes[:-1], sizes[1:]).sum())
