"""Which two columns hold the ends of the edges. Where a table does not show that, we ask."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from warpact.io import doubts
from warpact.io.column_sample import ColumnSample, are_numbers, comparable
from warpact.io.headings import headed_ends, heading, is_attribute, named_ends
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.table import IF_LIST, NAME_THE_ENDS, QUOTES, ParsedTable
from warpact.io.values import is_blank
from warpact.support.errors import WarpactError

MOST_COLUMNS = 30  # Only so many are compared with each other.
NO_EVIDENCE = "no columns are called source and target, and the rows leave the ends in doubt"
RIVAL_SHARE = 0.75  # Another pair with this share of the first two's overlap raises a doubt.
MOST_CATEGORIES = 5  # A column with more values than this may hold ids.


def find_ends(table: ParsedTable, options: ParsingOptions) -> None:
    """Set the table's `ends` and `not_ends`, or ask."""
    # Without a header, a column gets the title `weight` only once the ends are known.
    named = [name for name in options.not_ends if table.headings or name != "weight"]
    table.not_ends = frozenset(map(table.column_number, named))
    if table.nodes or (table.ends and not options.columns):
        return

    may_hide_a_header = bool(table.separator) and not table.headings and options.header is None
    ends = _as_the_user_names_them(table, options) or _as_the_header_names_them(table)
    if not ends:
        if may_hide_a_header and not options.layout:
            doubts.ask_about_a_line_of_counts(table)
        ends = _the_only_two(table) or _as_the_rows_show_them(table, options)
    if table.headings and options.bipartite is None:
        doubts.ask_about_two_kinds(table, ends)
    if table.separator == BLANKS and max(ends) > 1 and not options.columns:
        _refuse_short_rows(table)
    if may_hide_a_header:
        doubts.ask_about_an_unknown_header(table, ends)
    table.ends = ends


def _as_the_user_names_them(table: ParsedTable, options: ParsingOptions) -> tuple[int, int] | None:
    if not options.columns:
        return None
    first, second = map(table.column_number, options.columns)
    if first == second:
        raise WarpactError("the two ends of an edge cannot be the same column")
    return first, second


def _as_the_header_names_them(table: ParsedTable) -> tuple[int, int] | None:
    headings = _free_headings(table)
    return headed_ends(headings) if named_ends(headings) else None


def _free_headings(table: ParsedTable) -> list[str]:
    """The headings, with "" for the columns that cannot be ends."""
    return ["" if column in table.not_ends else text for column, text in enumerate(table.headings)]


def _the_only_two(table: ParsedTable) -> tuple[int, int] | None:
    """`Id,Label` heads a list of nodes, so two headed columns count only beside a named time."""
    free = [column for column in table.cells if column not in table.not_ends]
    if len(free) == 2 and (table.not_ends or not table.headings):
        return free[0], free[1]
    return None


def _refuse_short_rows(table: ParsedTable) -> None:
    """Between spaces an empty cell cannot be seen, and would shift the ends."""
    is_short = is_blank(table.cells[table.cells.columns[-1]])
    if is_short.any():
        row = table.cells.index[is_short.argmax()]
        raise table.fault(row, f"lacks a cell. If that is its last, {NAME_THE_ENDS}")


def _as_the_rows_show_them(table: ParsedTable, options: ParsingOptions) -> tuple[int, int]:
    """Twin headings such as `gene A, gene B`; or else the first two columns that may be ends."""
    headings = _free_headings(table)
    samples = [ColumnSample(table.cells[column]) for column in table.cells.columns[:MOST_COLUMNS]]
    ends = headed_ends(headings)
    if not ends and headings and samples[0].counts_rows:  # Whatever its heading, it is no node.
        ends = headed_ends(["", *headings[1:]])
    candidates = [
        column
        for column, sample in enumerate(samples)
        if _may_be_an_end(table, column) and not sample.is_empty
    ]

    # Under `id, friend1, friend2`, the first column may be an end of both the others.
    first_end = ends[0] if ends else min(candidates, default=1)
    skips_a_headed_column = bool(headings) and headings[0] != "" and first_end == 1
    if skips_a_headed_column and _may_be_an_adjacency_list(samples, options):
        raise _question(table, NO_EVIDENCE, may_be_a_list=True)
    if ends:
        return ends
    uneven_row = None if headings else _first_uneven_row(table, samples, options)
    if uneven_row is not None:
        doubt = f"{table.place(uneven_row)} fills more cells than others; {QUOTES}"
        raise _question(table, doubt, may_be_a_list=True)
    if len(candidates) >= 2:
        first, second, *others = (samples[column] for column in candidates)
        pair = _FirstPair(first, second, others, bool(options.bipartite))
        if not any(speaks_against(pair) for speaks_against in _OBJECTIONS):
            return candidates[0], candidates[1]
    raise _question(table, NO_EVIDENCE, _may_be_an_adjacency_list(samples, options))


def _may_be_an_end(table: ParsedTable, column: int) -> bool:
    if column in table.not_ends:
        return False
    if not table.headings:
        return True
    return bool(heading(table.heading(column))) and not is_attribute(table.heading(column))


def _question(table: ParsedTable, doubt: str, may_be_a_list: bool) -> WarpactError:
    if not may_be_a_list:
        return table.question(doubt, f"Please {NAME_THE_ENDS}")
    if_list = f"{IF_LIST} --header" if table.headings else IF_LIST
    return table.question(doubt, f"{if_list}. If not, {NAME_THE_ENDS}")


def _has_a_row_for_each_node(samples: list[ColumnSample], options: ParsingOptions) -> bool:
    return len(samples) > 2 and len(samples[0].distinct) == len(samples[0]) and not options.layout


def _may_be_an_adjacency_list(samples: list[ColumnSample], options: ParsingOptions) -> bool:
    """In such a list each row begins with another node, and the later cells name the same nodes."""
    if not _has_a_row_for_each_node(samples, options):
        return False
    nodes = samples[0].distinct
    neighbours = set().union(*(sample.values for sample in samples[1:]))
    return len(neighbours & nodes) > 0.8 * len(neighbours | nodes)


def _first_uneven_row(
    table: ParsedTable, samples: list[ColumnSample], options: ParsingOptions
) -> int | None:
    """The index of a row whose extra cells may be more nodes, or parts of a name with spaces."""
    uneven: list[int] = []
    for column in table.cells.columns[2:]:
        blanks = is_blank(table.cells[column])
        if not blanks.any():  # Every row reaches this far, so earlier blanks are just empty cells.
            uneven = []
        elif not blanks.all():
            uneven.append(column)
    if not uneven:
        return None
    extras = table.cells[uneven]
    values = set(map(comparable, pd.unique(extras.to_numpy().ravel()))) - {""}

    # `a b` and `b c 0.5`: only some edges have a weight.
    are_whole = all(isinstance(value, int) for value in values)
    may_be_neighbours = are_whole and _has_a_row_for_each_node(samples, options)
    are_weights = len(uneven) == 1 and are_numbers(values) and not may_be_neighbours
    # `1 2` and `2 3 old friends`: words cannot be nodes if the ends are numbers.
    are_words = not any(are_numbers([value]) for value in values)
    are_tags = are_words and samples[0].is_numeric and samples[1].is_numeric
    if not values or are_weights or are_tags:
        return None
    return int((extras != "").any(axis=1).idxmax())


@dataclass(frozen=True)
class _FirstPair:
    """The first two of the columns that may be ends, beside the others that may."""

    first: ColumnSample
    second: ColumnSample
    others: list[ColumnSample]
    are_two_kinds: bool  # The user says so, and then the ends need not overlap.

    @cached_property
    def overlap(self) -> float:
        return self.first.overlap(self.second)

    @cached_property
    def nodes(self) -> set[int | str]:
        return self.first.values | self.second.values

    @property
    def has_numbers(self) -> bool:
        return self.first.is_numeric or self.second.is_numeric

    @cached_property
    def whole_others(self) -> list[ColumnSample]:
        """A column of fractions holds no nodes."""
        return [other for other in self.others if not other.has_fractions]

    @cached_property
    def rivals(self) -> list[ColumnSample]:
        """Nor does one of numbers, beside two of names."""
        return [other for other in self.whole_others if self.has_numbers or not other.is_numeric]

    @cached_property
    def others_like_ids(self) -> list[ColumnSample]:
        return [other for other in self.whole_others if len(other.values) > MOST_CATEGORIES]


def _one_has_fractions(pair: _FirstPair) -> bool:
    """`0.5 a b` begins with a weight."""
    return pair.first.has_fractions or pair.second.has_fractions


def _one_repeats_the_other(pair: _FirstPair) -> bool:
    """`1 1 2` and `2 2 3` begin with a row number."""
    return bool(pair.others) and not pair.first.mostly_differs_from(pair.second)


def _they_may_be_labels(pair: _FirstPair) -> bool:
    """In `friend school 1 2`, they share no value, and two later columns share many."""
    later_pairs = combinations(pair.others_like_ids, 2)
    return any(one.overlap(other) > 0.2 for one, other in later_pairs) and not pair.overlap


def _a_later_column_names_the_same(pair: _FirstPair) -> bool:
    """In `ada likes bo`, most names of the third column are among those of the first two."""
    if pair.has_numbers:
        return False
    return any(2 * len(rival.values & pair.nodes) >= len(rival.values) for rival in pair.rivals)


def _one_may_number_rows_or_layers(pair: _FirstPair) -> bool:
    """In `layer u v`, the first column shares its small numbers with the nodes' ids by chance."""
    could_be_replaced = bool(pair.others_like_ids) or len(pair.rivals) > 1
    if pair.are_two_kinds or not pair.has_numbers or not could_be_replaced:
        return False
    has_few_values = 20 * len(pair.first.values) < len(pair.second.values)
    only_one_counts = pair.first.counts_rows != pair.second.counts_rows
    return has_few_values or only_one_counts


def _another_pair_overlaps_as_much(pair: _FirstPair) -> bool:
    """In `time u v`, the last two overlap more than the first two.

    Weights are often small whole numbers too, but few of the nodes are among them.
    """
    if not pair.rivals:
        return False
    overlaps = [end.overlap(rival) for end in (pair.first, pair.second) for rival in pair.rivals]
    # Two columns of a few ratings overlap fully, so a pair of rivals must have many values.
    enough_values = np.clip(len(pair.nodes) / 2, 3, 20)
    varied = [rival for rival in pair.rivals if len(rival.values) >= enough_values]
    for one, other in combinations(varied, 2):
        if one.mostly_differs_from(other):
            overlaps.append(one.overlap(other))
    limit = max(pair.overlap, 0.5) if pair.are_two_kinds else RIVAL_SHARE * pair.overlap
    return max(overlaps) >= limit


# If none of these holds, the first two columns are plainly the ends.
_OBJECTIONS: list[Callable[[_FirstPair], bool]] = [
    _one_has_fractions,
    _one_repeats_the_other,
    _they_may_be_labels,
    _a_later_column_names_the_same,
    _one_may_number_rows_or_layers,
    _another_pair_overlaps_as_much,
]
