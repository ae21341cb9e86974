"""Which of the first rows of a delimited text are titles, which is the header, and which are data.

`find_header` tries the rules in `_RULES` in turn. The first that has an answer gives it.
"""

import re
from collections.abc import Callable, Container, Sequence
from functools import cached_property
from itertools import dropwhile, islice
from typing import NamedTuple

from warpact.io.headings import heading, is_attribute, is_known, named_ends, twins
from warpact.io.notes import Notes
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.rows import TextRow, overlap, split, uncommented_rows
from warpact.io.separator import LONGEST_PREAMBLE, SAMPLED_ROWS
from warpact.io.times import is_date
from warpact.io.values import MISSING, is_number, is_word

SAMPLED_UNEVEN_ROWS = 2000  # Rows of several widths need more evidence, and may take more time.
ROWS_BESIDE_MARKED = 20_000  # A name such as #tea is sought in so many rows.
SEARCHED_CHARACTERS = 200_000  # A word that may be a heading is sought so far among the names.


class TextTop:
    """The first rows of a text, without its comments. The guesses walk through no others."""

    def __init__(self, text: str, separator: str, data_lines: Container[int] = ()) -> None:
        self.text = text
        self.separator = separator
        all_rows = uncommented_rows(text, separator, data_lines)
        self.rows = list(islice(all_rows, SAMPLED_ROWS))
        if len({len(row.cells) for row in self.rows}) > 1:
            self.rows += islice(all_rows, SAMPLED_UNEVEN_ROWS - SAMPLED_ROWS)
        # A row with only one cell is neither an edge nor a header.
        self.start = next((i for i, row in enumerate(self.rows) if row.filled > 1), 0)

    @cached_property
    def later_columns(self) -> list[tuple[str, ...]]:
        """The columns of the second half of the rows, which are data under any header."""
        later = self.rows[max(len(self.rows) // 2, self.start + 1) :]
        return list(zip(*(row.cells for row in later), strict=False))

    def more_rows(self, first_data: int) -> list[TextRow]:
        """The data to a greater depth, for comparing with lines that may be comments."""
        if len(self.rows) < SAMPLED_ROWS:
            return self.rows[first_data:]
        all_rows = uncommented_rows(self.text, self.separator)
        return list(islice(all_rows, first_data, ROWS_BESIDE_MARKED))

    def recurs(self, name: str, row: TextRow, from_position: int = 0) -> bool:
        """Whether a cell of this row stands in another too, as a node does and a heading does not.

        A copy of the row does not count, since joined files repeat their header.
        """
        for other in self.rows[from_position:]:
            if name in other.cells and other.cells != row.cells:
                return True
        rest = self._rest
        if name not in rest:
            return False
        for found in re.finditer(
            rf'{re.escape(name)}(?![^\s"{re.escape(self.separator)}]).*', rest
        ):
            line = rest[rest.rfind("\n", 0, found.start()) + 1 : found.end()]
            cells = split(line, self.separator)
            if name in cells and cells != row.cells:
                return True
        return False

    @cached_property
    def _rest(self) -> str:
        if len(self.rows) < SAMPLED_ROWS:
            return ""
        parts = self.text[:SEARCHED_CHARACTERS].split("\n", self.rows[-1].number)
        return parts[-1] if len(parts) > self.rows[-1].number else ""


class TableStart(NamedTuple):
    """The rows above the data, other than the header, are titles."""

    first_data: int  # The position among the top's rows.
    header: TextRow | None


def find_header(top: TextTop, options: ParsingOptions) -> TableStart:
    if top.rows and options.header is not False:
        for rule in _RULES:
            start = rule(top, options)
            if start:
                return start
    return TableStart(top.start, None)


def _labels_of_a_matrix(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """`,a,b,c` above rows that begin with a, b and c."""
    first = top.rows[top.start]
    is_matrix = options.layout == "matrix"
    if _labels_a_matrix(first, top.rows[top.start + 1 :], options) or (
        is_matrix and options.header
    ):
        return TableStart(top.start + 1, first)
    return TableStart(top.start, None) if is_matrix else None


def _row_with_the_users_ends(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """`day,who,whom` under --columns who,whom."""
    position = _position_of_headings(top, options.columns or ())
    return None if position is None else TableStart(position + 1, top.rows[position])


def _row_that_names_the_ends(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """`source,target,weight`, perhaps below some titles."""
    for position in range(top.start, min(len(top.rows), LONGEST_PREAMBLE)):
        row = top.rows[position]
        ends = named_ends(row.cells)
        if not ends or _lies_below_edges(top, position):
            continue
        # Nodes may be called from and to as well, but then they recur. Ours is always a header.
        is_ours = position == 0 and row.cells[:2] == ["source", "target"]
        if not is_ours and any(top.recurs(row.cells[end], row, position + 1) for end in ends):
            continue
        if _has_the_shape_of_a_header(row, top.rows[position + 1 :]):
            return _unless_titles_may_be_edges(top, TableStart(position + 1, row), options)
    return None


def _row_with_the_users_other_columns(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """`giver,taker,round` under --time round."""
    position = _position_of_headings(top, options.not_ends)
    if position is None:
        return None
    row = top.rows[position]
    if not _has_the_shape_of_a_header(row, top.rows[position + 1 :]):  # `Contacts over time`
        return None
    return TableStart(position + 1, row)


def _rows_unlike_the_data(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """`u v` above numbers, or `Person,Friend` above names. The last such row may be the header."""
    first = top.start
    last_possible = min(len(top.rows) - 1, LONGEST_PREAMBLE)
    while first < last_possible and _is_no_edge(top, top.rows[first]):
        first += 1
    if first == top.start:
        return None
    last = top.rows[first - 1]
    header = last if _has_the_shape_of_a_header(last, top.rows[first:]) else None
    return _unless_titles_may_be_edges(top, TableStart(first, header), options)


def _first_row(top: TextTop, options: ParsingOptions) -> TableStart | None:
    """Any first row under --header; or `,0,1`, since pandas and R do not head their row names."""
    first = top.rows[top.start]
    if not options.header:
        row_names = [row.cells[0] for row in top.rows[top.start :]]
        if first.cells[0] or len(set(row_names)) < len(row_names):
            return None
    # `34 78` above `1 2 0.5` counts the nodes and edges. It is skipped, and heads no column.
    holds_counts = all(map(is_number, first.cells)) and first.width < top.rows[-1].width
    return TableStart(top.start + 1, None if holds_counts else first)


_RULES: list[Callable[[TextTop, ParsingOptions], TableStart | None]] = [
    _labels_of_a_matrix,
    _row_with_the_users_ends,
    _row_that_names_the_ends,
    _row_with_the_users_other_columns,
    _rows_unlike_the_data,
    _first_row,
]


def _labels_a_matrix(row: TextRow, below: Sequence[TextRow], options: ParsingOptions) -> bool:
    titles = list(dropwhile(lambda cell: not cell, row.cells))
    if options.columns or not below or len(titles) < 2 or len(set(titles)) < len(titles):
        return False
    has_corner = not is_number(row.cells[0]) or len(row.cells) < len(below[0].cells)
    if not has_corner:
        return False
    if options.layout == "matrix" and set(titles).isdisjoint([*MISSING, "0.0"]):
        return True  # A row of entries would have a gap or a zero.
    first_cells = [other.cells[0] for other in below[:SAMPLED_ROWS]]
    labels = set(first_cells)
    repeats_the_titles = len(labels) == len(first_cells) > 1 and labels <= {*titles, *row.cells[1:]}
    # `a,b` above `a,c` and `b,c` is a triangle, so two labels need an empty corner too.
    is_beyond_chance = len(labels) > 2 or not row.cells[0]
    return repeats_the_titles and is_beyond_chance and not named_ends(titles)


def _position_of_headings(top: TextTop, names: Sequence[str | int]) -> int | None:
    """That of the first row that has all these headings. A column's number is no heading."""
    wanted = {heading(name) for name in names if not str(name).isdecimal()}
    if wanted:
        for position in range(top.start, min(len(top.rows), LONGEST_PREAMBLE)):
            if wanted <= set(map(heading, top.rows[position].cells)):
                return position
    return None


def _lies_below_edges(top: TextTop, position: int) -> bool:
    """`from,to` is an edge below `a,b` and `b,c`; and so is `from,to,3` below any such row."""
    row = top.rows[position]
    above = [other.cells for other in top.rows[:position] if other.width == row.width]
    if not above:
        return False
    return overlap(above, 0, 1) > 0 or any(map(is_number, row.cells))


def _has_the_shape_of_a_header(row: TextRow, below: Sequence[TextRow]) -> bool:
    """Where spaces separate the cells, a title splits too, but has a length of its own."""
    is_split_by_spaces = " " in row.text.strip() and row.cells == row.text.split()
    if not below or not is_split_by_spaces:
        return row.filled > 1
    if below[0].width == row.width or named_ends(row.cells) == (0, 1):
        return True
    # pandas indents the header by the column of row names.
    return below[0].width == row.width + 1 and row.text.startswith(" ")


def _is_no_edge(top: TextTop, row: TextRow) -> bool:
    """Each of two signs is enough unless the row's names recur, and both together always are."""
    if row.filled < 2:
        return True
    has_misplaced_word = _has_misplaced_word(top, row)
    has_known_heading = any(is_known(cell) and not top.recurs(cell, row) for cell in row.cells)
    if has_misplaced_word and has_known_heading:
        return True
    if has_misplaced_word or has_known_heading:
        return not any(top.recurs(cell, row) for cell in row.cells[:2] if cell)
    return False


def _has_misplaced_word(top: TextTop, row: TextRow) -> bool:
    """Whether a word of this row stands above a column of numbers or of dates."""
    for cell, column in zip(row.cells, top.later_columns, strict=False):
        if not is_word(cell):
            continue
        if all(map(is_number, column)) or (not is_date(cell) and all(map(is_date, column))):
            return True
    return False


def _unless_titles_may_be_edges(
    top: TextTop, start: TableStart, options: ParsingOptions
) -> TableStart:
    """In a list of word pairs, `parent,child` must not make a title of `hot,cold` above it."""
    header = start.header
    if header is None or options.header:
        return start
    titles = top.rows[: start.first_data - 1]
    is_set_apart = bool(titles) and titles[-1].number < header.number - 1
    possible_edges = [row for row in titles if _may_be_an_edge(top, row, header.width)]
    if is_set_apart or not possible_edges:
        return start
    if len(possible_edges) == 1 and {"source", "target"} <= set(map(heading, header.cells)):
        return start  # `Friendship network` above `source target`
    raise header.fault(
        f"may be a header, or an edge like that in line {possible_edges[0].number}. "
        "If the lines above it are titles, pass --header. If they are edges, pass --no-header"
    )


def _may_be_an_edge(top: TextTop, row: TextRow, width: int) -> bool:
    """`Author:,Ada` and `Exported,2024` above names are no edges."""
    if row.filled != width or row.cells[0].endswith(":") or _has_misplaced_word(top, row):
        return False
    for cell, column in zip(row.cells, top.later_columns, strict=False):
        if is_number(cell) and not any(map(is_number, column)):
            return False
        if is_date(cell) and not any(map(is_date, column)):
            return False
    return True


def our_own_header(notes: Notes, top: TextTop) -> TextRow | None:
    """`# source target` just above an edge list. We write it where the rows could be misread."""
    lines = notes.text.splitlines()
    if not lines or not top.rows or top.separator != BLANKS:
        return None
    sign, *cells = split(lines[-1], BLANKS) or [""]
    header = TextRow(notes.text.count("\n"), lines[-1], cells)
    is_ours = sign == "#" and cells[:2] == ["source", "target"]
    heads_the_rows = len(top.rows[0].cells) == len(cells)
    return header if is_ours and heads_the_rows else None


def commented_header(
    comments: Sequence[TextRow], data: Sequence[TextRow], separator: str
) -> TextRow | None:
    """The last comment above the data, if it names their columns, as `# source target` does."""
    above = [row for row in comments if data and row.number < data[0].number]
    if not above:
        return None
    comment = above[-1]
    text = re.sub(r"^[\s#%]+", "", comment.text)
    data_width = max(row.width for row in data)
    for cells in (split(text, separator), split(text, BLANKS)):
        row = TextRow(comment.number, comment.text, cells)
        if row.width != data_width or any(map(is_number, cells)):
            continue
        ends = named_ends(cells) or next(iter(twins(cells)), None)
        if ends:
            return row if _may_be_the_ends(data, ends) else None
        attributes = [cell for cell in cells if is_attribute(cell)]
        if attributes and len(cells) - len(attributes) >= 2:  # `# giver taker weight`
            return row
    return None


def _may_be_the_ends(data: Sequence[TextRow], ends: tuple[int, int]) -> bool:
    """`# links from A to` may be a sentence, so the data must not speak for the first two."""
    if ends == (0, 1):
        return True
    table = [row.cells for row in data]
    return overlap(table, *ends) >= overlap(table, 0, 1) / 2


def with_row_names(header: TextRow, data: Sequence[TextRow]) -> TextRow:
    """R's write.table puts a name before each row, and no heading above those. Add an empty one."""
    table = [row.cells for row in data]
    row_names = {cells[0] for cells in table}
    if len(row_names) < len(table):
        return header
    is_matrix = row_names <= set(header.cells)
    widest = max(len(row.cells) if is_matrix else row.width for row in data)
    if widest != len(header.cells) + 1:
        return header

    is_from_pandas = header.text.startswith(" ") and data[0].text.startswith("0 ")
    is_from_r = all(row.text.startswith('"') for row in [header, *data])
    ends_are_shifted = overlap(table, 1, 2) > overlap(table, 0, 1)
    is_even = len(set(map(len, table))) == 1
    if is_from_pandas or (is_even and (is_from_r or is_matrix or ends_are_shifted)):
        return header._replace(cells=["", *header.cells])
    return header
