"""Which lines of a delimited text are titles, its header, comments and data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from operator import not_

from warpact.io.headings import heading, is_attribute, is_known, named_ends, twins
from warpact.io.names import SPREADSHEET_ERROR
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.rows import Row, overlap, split
from warpact.io.times import is_date
from warpact.io.values import MISSING, is_number

LONGEST_PREAMBLE = 30


def find_header(rows: Sequence[Row], options: ParsingOptions) -> tuple[int, Row | None]:
    """The position of the first row of data, and the header above it. The rest above are titles."""
    start = next((i for i, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    if options.header is False or not rows:
        return start, None
    if (
        is_labels := _labels_a_matrix(rows[start], rows[start + 1 :], options)
    ) or options.layout == "matrix":
        return (start + 1, rows[start]) if is_labels or options.header else (start, None)
    uses = Counter(cell for cells in {tuple(row.cells) for row in rows} for cell in set(cells))
    wanted = {
        heading(name)
        for name in [*(options.columns or ()), *options.not_ends]
        if not str(name).isdecimal()
    }
    for i, row in enumerate(rows[start:LONGEST_PREAMBLE], start):
        if wanted and wanted <= set(map(heading, row.cells)):
            return i + 1, row
        # Nodes may be called "from" and "to" as well, but then they recur, or edges lie above.
        ends = named_ends(row.cells)
        above = [other.cells for other in rows[:i] if other.width == row.width]
        if not ends or overlap(above, 0, 1) or (above and any(map(is_number, row.cells))):
            continue
        is_ours = row.cells[:2] == ["source", "target"] and i == 0
        below = {
            cell for other in rows[i + 1 :] if other.cells != row.cells for cell in other.cells
        }
        recurs = any(row.cells[end] in below for end in ends)
        if (is_ours or not recurs) and _fits(row, rows[i + 1 :]):
            return i + 1, row

    later = [row.cells for row in rows[max(len(rows) // 2, start + 1) :][:1000]]
    numeric = [all(map(is_number, column)) for column in zip(*later, strict=False)]

    dated = [all(map(is_date, column)) for column in zip(*later, strict=False)]

    def is_no_edge(row: Row) -> bool:
        words = [cell not in MISSING and not is_number(cell) for cell in row.cells]
        is_odd = any(a and b for a, b in zip(numeric, words, strict=False))
        is_odd |= any(
            a and b and not is_date(c) for a, b, c in zip(dated, words, row.cells, strict=False)
        )
        is_named = any(is_known(cell) and uses[cell] == 1 for cell in row.cells)
        recurs = any(uses[cell] > 1 for cell in row.cells[:2] if cell)
        is_lone = sum(map(bool, row.cells)) < 2
        return is_lone or (is_named and is_odd) or ((is_named or is_odd) and not recurs)

    first = start
    while first < min(len(rows) - 1, LONGEST_PREAMBLE) and is_no_edge(rows[first]):
        first += 1
    # pandas and R leave the heading of their row names empty.
    has_row_names = len({row.cells[0] for row in rows[start:]}) == len(rows) - start
    if first == start and (options.header or (has_row_names and not rows[start].cells[0])):
        is_counts = all(map(is_number, rows[first].cells)) and rows[first].width < rows[-1].width
        return first + 1, None if is_counts else rows[first]
    is_headed = first > start and _fits(rows[first - 1], rows[first:])
    return first, rows[first - 1] if is_headed else None


def _labels_a_matrix(top: Row, below: Sequence[Row], options: ParsingOptions) -> bool:
    """Whether the first column repeats this row; or, in a known matrix, it is one of labels."""
    titles, labels = list(dropwhile(not_, top.cells)), {row.cells[0] for row in below[:200]}
    if options.columns or len(set(titles)) < len(titles) or len(titles) < 2 or not below:
        return False
    has_corner = not is_number(top.cells[0]) or len(top.cells) < len(below[0].cells)
    repeats = len(labels) == len(below[:200]) > 1 and labels <= set(titles)
    is_sure = repeats and (len(labels) > 2 or not top.cells[0]) and not named_ends(titles)
    return has_corner and (
        is_sure or (options.layout == "matrix" and not {*titles} & {*MISSING, "0.0"})
    )


def _fits(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row has a header's shape. A title in words has spaces, and its own length."""
    if below and " " in row.text.strip() and row.cells == row.text.split():
        spare = below[0].width - row.width  # one column may hold the names of the rows
        is_plain = named_ends(row.cells) == (0, 1)
        return spare == 0 or is_plain or (spare == 1 and row.text.startswith(" "))
    return sum(map(bool, row.cells)) > 1


def commented_header(comments: Sequence[Row], data: Sequence[Row], separator: str) -> Row | None:
    """The last comment above the data, if it names their columns."""
    above = [row for row in comments if data and row.number < data[0].number]
    if not above:
        return None
    text = re.sub(r"^[\s#%]+", "", above[-1].text)
    for cells in (split(text, separator), split(text, BLANKS)):
        row = Row(above[-1].number, above[-1].text, [cell.strip() for cell in cells])
        if row.width != max(row.width for row in data[:1000]) or any(map(is_number, cells)):
            continue
        table = [row.cells for row in data]
        if ends := named_ends(row.cells) or next(iter(twins(row.cells)), None):
            # It may be a sentence, so the data must not speak against it.
            return row if overlap(table, *ends) >= overlap(table, 0, 1) / 2 else None
        if any(map(is_attribute, row.cells)) and sum(not is_attribute(c) for c in row.cells) > 1:
            return row
    return None


def with_row_names(header: Row, data: Sequence[Row]) -> Row:
    """R's write.table puts a name before each row, and no heading above those."""
    table = [row.cells for row in data]
    is_matrix = {row[0] for row in table} <= set(header.cells)
    if max(len(row.cells) if is_matrix else row.width for row in data) != len(header.cells) + 1:
        return header
    are_quoted = all(row.text.startswith('"') for row in [header, *data])
    is_indented = header.text.startswith(" ") and data[0].text.startswith("0 ")  # as pandas has it
    has_evidence = (
        are_quoted or is_indented or is_matrix or overlap(table, 1, 2) > overlap(table, 0, 1)
    )
    is_even = is_indented or len(set(map(len, table))) == 1
    if has_evidence and is_even and len({row[0] for row in table}) == len(table):
        return header._replace(cells=["", *header.cells])
    return header


def data_among(
    marked: Iterable[Row], data: Sequence[Row], header: Row | None, hash_sign: str | None
) -> set[int]:
    """The lines that begin with # or %, but are rows such as `#metoo,#news`."""
    marked = [row for row in marked if not header or row.number > header.number]
    found = {row.number for row in marked if SPREADSHEET_ERROR.fullmatch(row.cells[0])}
    are_numbers = data and all(is_number(row.cells[0]) for row in data)
    if hash_sign == "comment" or (are_numbers and not hash_sign):
        return found
    widths = {row.width for row in [*data, *filter(None, [header])]} if data else range(99)
    # A row that opens a quote goes on in the next line, so its width is not known yet.
    alike = [
        row for row in marked if row.width > 1 and (row.width in widths or row.text.count('"') % 2)
    ]
    names = {cell for row in data for cell in row.cells}
    # Where marked names also stand at the other end, the marks are part of the names.
    marks = {x[0] for x in names | {row.cell(1) for row in alike} if re.match(r"[#%]\S", x)}
    for row in (row for row in alike if row.number not in found):
        first, is_glued = row.cells[0], re.match(r"[#%][^\s#%]", row.cells[0])
        is_disabled = first[1:].strip() in names
        is_expected = first[0] in marks or hash_sign or (header and not is_disabled)
        if first in names or (is_glued and is_expected) or (hash_sign and header):
            found.add(row.number)
        elif not hash_sign and (
            (len(first) > 1 and row.cell(1) in names and not is_disabled)
            or (is_glued and (is_disabled or not data or row.number > data[0].number))
        ):
            raise row.fault(
                f"may be a comment, or an edge of a node named {first[0]}…: say which with "
                "--hash-sign name or --hash-sign comment"
            )
    return found
