"""Which lines that begin with # or % are comments, and which are rows such as `#metoo,#news`.

Until that is settled, such a line is called marked.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from warpact.io.names import SPREADSHEET_ERROR
from warpact.io.notes import Notes
from warpact.io.rows import COMMENT_SIGNS, TextRow, rows_of, split
from warpact.io.values import is_number

MOST_SEARCHES = 10  # Each takes a pass through the text, so for more the rows are split instead.
# A sign that follows a line end or a blank. Patterns that begin with the sign are found quickest.
_SIGNS_AND_THE_REST = [re.compile(rf"{sign}(?<![^\n \t]{sign}).*") for sign in COMMENT_SIGNS]
_ALL_BUT_QUOTES_AND_LINE_ENDS = bytes(code for code in range(256) if code not in b'"\n')


class _Line(NamedTuple):
    number: int
    start: int
    end: int


def marked_rows(text: str, separator: str) -> list[TextRow]:
    """They are found by searching, since a walk through all rows takes ten times as long."""
    lines = list(_marked_lines(text))
    has_some_below_the_top = bool(lines) and lines[-1].start >= len(Notes.above(text).text)
    if has_some_below_the_top and _has_an_open_quote(text):
        # A line may then continue a cell from above, and only a walk can tell.
        return [row for row in rows_of(text, separator) if row.is_comment]
    rows = []
    for line in lines:
        content = text[line.start : line.end]
        rows.append(TextRow(line.number, content, split(content, separator), is_comment=True))
    return [row for row in rows if any(row.cells)]


def _marked_lines(text: str) -> Iterator[_Line]:
    spans = []
    for sign, pattern in zip(COMMENT_SIGNS, _SIGNS_AND_THE_REST, strict=True):
        if sign not in text:
            continue
        for found in pattern.finditer(text, text.find(sign), _end_of_last_line_with(sign, text)):
            start = text.rfind("\n", 0, found.start()) + 1
            if not text[start : found.start()].strip(" \t"):
                spans.append((start, found.end()))
    number = 1
    counted_up_to = 0
    for start, end in sorted(spans):
        number += text.count("\n", counted_up_to, start)
        counted_up_to = start
        yield _Line(number, start, end)


def _end_of_last_line_with(sign: str, text: str) -> int:
    end = text.find("\n", text.rfind(sign))
    return len(text) if end < 0 else end


def _has_an_open_quote(text: str) -> bool:
    """Whether some line holds an odd number of quotes."""
    if '"' not in text:
        return False
    quotes = text.encode(errors="replace").translate(None, _ALL_BUT_QUOTES_AND_LINE_ENDS)
    return b'"' in quotes.replace(b'""', b"")


def without_comments(text: str, numbers: Collection[int]) -> str:
    """The text with these marked lines emptied, so that all lines keep their numbers."""
    if not numbers:
        return text
    kept = []
    position = 0
    for line in _marked_lines(text):
        if line.number in numbers:
            kept.append(text[position : line.start])
            position = line.end
    return "".join([*kept, text[position:]])


def need_more_evidence(
    marked: Sequence[TextRow], first_data: Sequence[TextRow], header: TextRow | None, text: str
) -> bool:
    """Whether the names beyond the first rows of data could make an edge of a marked row."""
    if not marked or not first_data or marked[-1].number < first_data[0].number:
        return False
    for sign in COMMENT_SIGNS:
        in_marked_rows = sum(row.text.count(sign) for row in marked)
        if in_marked_rows and text.count(sign) > in_marked_rows:  # A name may begin with it.
            return True
    if _begin_with_numbers(first_data):
        return False
    shaped = _shaped_like_data(marked, first_data, header)
    suspects = [row for row in shaped if row.cells[0] not in COMMENT_SIGNS]
    if len(suspects) > MOST_SEARCHES:
        return True
    # `# added later, by hand` is in doubt only if `by hand` is a name.
    return any(_has_no_space_after_its_sign(row) or text.count(row.cell(1)) > 1 for row in suspects)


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
    if not marked or _rules_out_such_names(data, hash_sign):
        return errors

    shaped = _shaped_like_data(marked, data, header)
    evidence = _Evidence.of(data, shaped, header, hash_sign)
    found = errors | {row.number for row in shaped if evidence.shows_an_edge(row)}
    if not hash_sign:
        _ask_if_in_doubt([row for row in shaped if row.number not in found], evidence)
    return found


def _rules_out_such_names(data: Sequence[TextRow], hash_sign: str | None) -> bool:
    """The user may say that no name begins with a sign. Otherwise numbered nodes show it."""
    if hash_sign:
        return hash_sign == "comment"
    return _begin_with_numbers(data)


def _begin_with_numbers(data: Sequence[TextRow]) -> bool:
    return bool(data) and all(is_number(row.cells[0]) for row in data)


def _ask_if_in_doubt(rows: Sequence[TextRow], evidence: "_Evidence") -> None:
    for row in rows:
        if evidence.leaves_doubt(row):
            raise row.fault(
                f"may be a comment, or an edge of a node named {row.cells[0][0]}…: say which with "
                "--hash-sign name or --hash-sign comment"
            )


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

    @classmethod
    def of(
        cls,
        data: Sequence[TextRow],
        shaped: Sequence[TextRow],
        header: TextRow | None,
        hash_sign: str | None,
    ) -> Self:
        names = {cell for row in data for cell in row.cells}
        cells = names | {row.cell(1) for row in shaped}
        return cls(
            names=names,
            signs_in_names={cell[0] for cell in cells if re.match(r"[#%]\S", cell)},
            has_header=header is not None,
            user_says_name=hash_sign == "name",
            first_data_line=data[0].number if data else 0,
        )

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
