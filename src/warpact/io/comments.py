"""Which lines that begin with # or % are comments, and which are rows such as `#metoo,#news`.

Until that is settled, such a line is called marked.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from warpact.io.names import SPREADSHEET_ERROR
from warpact.io.notes import Notes
from warpact.io.rows import COMMENT_SIGNS, TextRow, rows_of
from warpact.io.values import is_number


def marked_rows(text: str, separator: str) -> list[TextRow]:
    """Most files have them only at the top, and then the rest is not walked through."""
    top = Notes.above(text).text
    has_signs_below = any(text.find(sign, len(top)) >= 0 for sign in COMMENT_SIGNS)
    if has_signs_below and re.compile(r"^[ \t]*[#%]", re.MULTILINE).search(text, len(top)):
        return [row for row in rows_of(text, separator) if row.is_comment]
    return list(rows_of(top, separator))


def data_among(
    marked: Sequence[TextRow],
    data: Sequence[TextRow],
    header: TextRow | None,
    hash_sign: str | None,
) -> set[int]:
    """The numbers of the marked lines that are rows of data. `data` are the unmarked rows."""
    if header:
        marked = [row for row in marked if row.number > header.number]
    # `#N/A,3` is a row, so that the error about it names its line.
    errors = {row.number for row in marked if SPREADSHEET_ERROR.fullmatch(row.cells[0])}
    if not marked or hash_sign == "comment":
        return errors
    if not hash_sign and data and all(is_number(row.cells[0]) for row in data):
        return errors

    shaped = _shaped_like_data(marked, data, header)
    names = {cell for row in data for cell in row.cells}
    second_cells = {row.cell(1) for row in shaped}
    evidence = _Evidence(
        names=names,
        signs_in_names={name[0] for name in names | second_cells if re.match(r"[#%]\S", name)},
        has_header=header is not None,
        user_says_name=hash_sign == "name",
        first_data_line=data[0].number if data else 0,
    )
    found = set(errors)
    for row in shaped:
        if row.number in errors or evidence.shows_an_edge(row):
            found.add(row.number)
        elif not hash_sign and evidence.leaves_doubt(row):
            raise row.fault(
                f"may be a comment, or an edge of a node named {row.cells[0][0]}…: say which with "
                "--hash-sign name or --hash-sign comment"
            )
    return found


def _shaped_like_data(
    marked: Sequence[TextRow], data: Sequence[TextRow], header: TextRow | None
) -> list[TextRow]:
    widths = {row.width for row in data}
    if header:
        widths.add(header.width)

    def may_fit(row: TextRow) -> bool:
        # A row that opens a quote goes on in the next line, so its width is not known yet.
        opens_a_quote = row.text.count('"') % 2 == 1
        return not data or row.width in widths or opens_a_quote

    return [row for row in marked if row.width > 1 and may_fit(row)]


@dataclass(frozen=True)
class _Evidence:
    """What the rest of the file says about a marked row that has the width of the data."""

    names: set[str]  # All cells of the unmarked rows.
    signs_in_names: set[str]  # The signs that also begin a cell within a line.
    has_header: bool
    user_says_name: bool
    first_data_line: int

    def shows_an_edge(self, row: TextRow) -> bool:
        first = row.cells[0]
        if first in self.names:  # `#tea,milk` beside `cake,#tea`
            return True
        if self.user_says_name:  # Without a header, `# my edges` stays a comment even then.
            return self.has_header or _has_no_space_after_its_sign(row)
        if not _has_no_space_after_its_sign(row):
            return False
        if first[0] in self.signs_in_names:  # `#tea,milk` beside `cake,#jam`
            return True
        return self.has_header and not self._may_be_a_disabled_edge(row)  # CSV has no comments.

    def leaves_doubt(self, row: TextRow) -> bool:
        is_disabled = self._may_be_a_disabled_edge(row)
        if len(row.cells[0]) > 1 and row.cell(1) in self.names and not is_disabled:
            return True  # `#tea,milk` beside `cake,milk`
        lies_among_the_data = row.number > self.first_data_line
        return _has_no_space_after_its_sign(row) and (is_disabled or lies_among_the_data)

    def _may_be_a_disabled_edge(self, row: TextRow) -> bool:
        """`#tea,milk` beside `cake,tea`."""
        return row.cells[0][1:].strip() in self.names


def _has_no_space_after_its_sign(row: TextRow) -> bool:
    return bool(re.match(r"[#%][^\s#%]", row.cells[0]))
