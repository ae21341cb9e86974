"""Reads edge lists, CSV and TSV: a row for each edge.

The first rows tell where the data begin, and which columns are numbers. pandas splits the rest.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.comments import data_among, marked_rows, need_more_evidence, without_comments
from warpact.io.conditions import Condition
from warpact.io.header import TextTop, commented_header, find_header, our_own_header, with_row_names
from warpact.io.headings import headed_ends, named_ends
from warpact.io.names import INTEGER
from warpact.io.notes import Notes
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.rows import TextRow, rows_of, uncommented_rows
from warpact.io.separator import find_separator
from warpact.io.table import QUOTES, ParsedTable, by_row, by_title, check_table_size
from warpact.io.times import CLOCK
from warpact.io.values import is_filled, is_number, may_be_grouped
from warpact.support.errors import WarpactError

# networkx ends each edge with its attributes: a b {'weight': 1}
_DICTIONARY = re.compile(r"(?<=[ \t,;])\{(?:'.*)?\}$", re.MULTILINE)
# A comment may follow an edge: a b  # a remark
_REMARK = re.compile(r'^([^\s"#%]\S*+(?:[ \t]++(?!# )[^\s"]++)++)[ \t]++# [^"\n]*$', re.MULTILINE)
# Where spaces do not separate cells, a remark follows only numbers, since `Room # 5` is a name.
_REMARK_AFTER_NUMBERS = re.compile(r'^(\d+[\t,;|] *\d[\d.,\t;|]*+) +# [^"\n]*$', re.MULTILINE)
_SIGN_AFTER_A_BLANK = re.compile(r"#(?<=[ \t]#)")  # Every remark has one.
_SPACED_NUMBERS = re.compile(r"\n *+\d++ ++\d[\d. +-]*+(?=\n|\Z)")
_DAY = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_QUOTED_OR_DAY_AND_CLOCK = re.compile(rf'"[^"\n]*"|(?<!\S)(?P<time>{_DAY} +{CLOCK})(?!\S)')

# What SNAP and KONECT say in the comments at the top.
_KONECT = re.compile(r"\s*%\s*(?P<kind>a?sym|bip)\b")
_DIRECTED = re.compile(r"%\s*asym\b|#\s*Directed")
_EDGE_COUNT = re.compile(r"(?:Nodes: *\d+\s+Edges: *|sym\b.*\n% *|bip\b.*\n% *)(\d{1,30})\b")


def read(text: str, options: ParsingOptions) -> ParsedTable:
    below_comments = len(Notes.above(text).text)
    separator = _separator_before_dictionaries(text[below_comments : below_comments + 100_000])
    if separator:
        return _read_with_dictionaries(text, separator, options)
    separator = options.delimiter or find_separator(text)
    if separator == "\t" and not options.delimiter:
        text = _with_tabs_between_numbers(text, below_comments)
    if _has_a_sign_within_a_line(text, below_comments):
        remark = _REMARK if separator == BLANKS else _REMARK_AFTER_NUMBERS
        text = remark.sub(r"\1", text)
    outline = _outline(text, separator, options)
    if _splits_its_times(outline):
        text = _QUOTED_OR_DAY_AND_CLOCK.sub(_with_quotes, text)
        outline = _outline(text, separator, options)
    return _table(outline, options)


def _has_a_sign_within_a_line(text: str, start: int) -> bool:
    first_sign = text.find("#", start)
    return first_sign >= 0 and bool(_SIGN_AFTER_A_BLANK.search(text, first_sign))


def _with_tabs_between_numbers(text: str, below_comments: int) -> str:
    """Someone who adds `201 202` to a list with tabs may well type a space."""
    start = max(text.find("\t", below_comments), below_comments)
    if text.find(" ", start) < 0:
        return text
    below = _SPACED_NUMBERS.sub(lambda line: "\n" + "\t".join(line[0].split()), text[start:])
    return text[:start] + below


@dataclass(frozen=True)
class _Outline:
    """Which lines of a text are what."""

    text: str  # The comments among its data are emptied, so that all lines keep their numbers.
    separator: str
    notes: Notes
    header: TextRow | None
    first_data: list[TextRow]
    title_lines: int
    comments_among_data: int

    def all_data(self) -> Iterator[TextRow]:
        """This walks through the text in Python, so it is for errors and for uneven rows."""
        first = self.first_data[0].number
        rows = rows_of(self.text, self.separator, data_lines=range(first, len(self.text) + 2))
        return (row for row in rows if row.number >= first)

    def place(self, position: int) -> str:
        row = next(islice(self.all_data(), position, None), self.first_data[-1])
        return f"line {row.number}"


def _outline(text: str, separator: str, options: ParsingOptions) -> _Outline:
    notes = Notes.above(text)
    top = TextTop(text, separator)
    header = our_own_header(notes, top) if options.header is None else None
    start = 0
    if not header:
        start, header = find_header(top, options)
    marked = marked_rows(text, separator)
    if not header and options.header is not False and not _KONECT.match(notes.text):
        header = commented_header(marked, top.rows[start:], separator)
    unmarked = top.rows[start:]
    if need_more_evidence(marked, unmarked, header, text):
        unmarked = top.more_rows(start)
    data_lines = data_among(marked, unmarked, header, options.hash_sign)
    if data_lines:
        top = TextTop(text, separator, data_lines)
        if not header:
            start, header = find_header(top, options)

    data = [row for row in top.rows[start:] if not header or row.cells != header.cells]
    _check_for_edges(header, data)
    _check_last_line(text, separator, data)
    titles = [row for row in top.rows[:start] if not header or row.number != header.number]
    comments = {row.number for row in marked if row.number > data[0].number} - data_lines
    return _Outline(
        text=without_comments(text, comments),
        separator=separator,
        notes=notes,
        header=header and with_row_names(header, data),
        first_data=data,
        title_lines=len(titles),
        comments_among_data=len(comments),
    )


def _check_for_edges(header: TextRow | None, data: list[TextRow]) -> None:
    if header and not data:
        raise WarpactError("it holds a header, but no edges")
    if not any(row.width > 1 for row in data):
        raise WarpactError(
            "it holds no edges: no line has two names separated by a tab, comma, semicolon, bar or "
            "space; pass any other separator with --separator"
        )


def _check_last_line(text: str, separator: str, data: list[TextRow]) -> None:
    line = text[text.rfind("\n") + 1 :]
    if '"' in line:  # It may close a cell that began above.
        return
    last = next(uncommented_rows(line, separator), None)
    if last is None:
        return
    if not any(row.text != line for row in data):  # It is the only row.
        return
    # In a whole file, the very first row usually ends this walk.
    for row in chain(data, uncommented_rows(text, separator)):
        is_other_data = row.number >= data[0].number and row.text != line
        if is_other_data and row.width <= len(last.cells):
            return
    problem = "is shorter than the others and has no line end; is the file cut off?"
    raise last._replace(number=text.count("\n") + 1).fault(problem)


def _splits_its_times(outline: _Outline) -> bool:
    """Whether spaces part `2021-11-20 14:05`, and no header gives each part a column."""
    if outline.separator != BLANKS:
        return False
    data = outline.first_data
    for row in data:
        if ":" in row.text and any(x["time"] for x in _QUOTED_OR_DAY_AND_CLOCK.finditer(row.text)):
            return not outline.header or outline.header.width < max(x.width for x in data)
    return False


def _with_quotes(found: re.Match[str]) -> str:
    return f'"{found[0]}"' if found["time"] else found[0]


def _table(outline: _Outline, options: ParsingOptions) -> ParsedTable:
    header = outline.header
    cells = _cells(outline, options)
    while cells.shape[1] > (header.width if header else 2) and not is_filled(
        cells[cells.columns[-1]]
    ):
        del cells[cells.columns[-1]]
    if header and cells.shape[1] > header.width and not options.columns:
        too_long = max(outline.all_data(), key=lambda row: row.width > header.width)
        raise too_long.fault(f"has more cells than the header: {QUOTES}")

    headings = [header.cell(column) for column in cells] if header else []
    table = ParsedTable(cells, headings, outline.place, separator=outline.separator)
    table.note_skipped(outline.title_lines, "title line")
    table.note_skipped(outline.comments_among_data, "comment")
    table.drop_empty_rows(renumber=True)  # `place` does not count them either.
    table.drop_repeated_headers()
    if header and not named_ends(header.cells) and options.header is None:
        table.guessed_header_line = header.number
    _follow_the_top_comments(table, outline.notes)
    table.take_notes_from_their_column()
    return table


def _follow_the_top_comments(table: ParsedTable, notes: Notes) -> None:
    table.notes = notes
    declared = _EDGE_COUNT.search(notes.text)
    if declared and int(declared[1]) > len(table.cells):
        raise WarpactError(
            f"it is cut off: a comment at its top declares {int(declared[1]):,} edges, and it has "
            f"{len(table.cells):,}. If you shortened it, delete that comment"
        )
    table.directed = bool(_DIRECTED.search(notes.text)) or table.has_gephis_directed_type()
    konect = _KONECT.match(notes.text)
    if konect:
        table.ends = (0, 1)
        table.is_two_mode = konect["kind"] == "bip"


def _cells(outline: _Outline, options: ParsingOptions) -> pd.DataFrame:
    """Numbers where that loses nothing, and otherwise text."""
    body = outline.text.split("\n", outline.first_data[0].number - 1)[-1].encode()
    try:
        return _split(body, _width(outline, iter(outline.first_data)), outline, options)
    except pd.errors.ParserError:
        width = _width(outline, outline.all_data())  # A row further down is longer.
    try:
        return _split(body, width, outline, options)
    except pd.errors.ParserError:  # pandas runs out of room if it must pad many short rows.
        padded = [row.cells + [""] * (width - len(row.cells)) for row in outline.all_data()]
        return pd.DataFrame(padded, dtype=object)


def _width(outline: _Outline, rows: Iterator[TextRow]) -> int:
    widest = max(len(row.cells) for row in rows)
    return max(widest, len(outline.header.cells)) if outline.header else widest


def _split(body: bytes, width: int, outline: _Outline, options: ParsingOptions) -> pd.DataFrame:
    separator = outline.separator
    if width > 20:  # A narrower table cannot be much larger than its text.
        check_table_size(width * body.count(b"\n"), len(body) // 10)
    kinds = _number_kinds(outline, width, options)
    if kinds and _has_padded_numbers(body, separator):
        kinds = {}
    while True:
        with warnings.catch_warnings(action="ignore"):  # pandas warns of mixed types.
            cells = pd.read_csv(
                BytesIO(body),
                sep=r"\s+" if separator == BLANKS else separator,
                names=range(width),
                index_col=False,
                dtype={column: object for column in range(width) if column not in kinds} or None,
                na_filter=False,
                skipinitialspace=separator != BLANKS,
                float_precision="round_trip" if options.needs_values else None,
            )
        found_kinds = [dtype.kind for dtype in cells.dtypes]
        kept = {column: kind for column, kind in kinds.items() if found_kinds[column] in kind}
        if kept == kinds:
            return cells
        kinds = kept  # Further down is a cell of another kind, so its column is read again as text.


def _number_kinds(outline: _Outline, width: int, options: ParsingOptions) -> dict[int, str]:
    """For the columns that begin with numbers, NumPy's kinds that they may have: "i" or "if"."""
    # 1.10 and 1.1 are two names or codes. So a column may be read as fractions only if it comes
    # after the ends, and nobody will ask how its cells are written.
    is_quoted = any(Condition.parse(text).is_quoted for text in options.conditions)
    if options.columns or options.keeps_spelling or is_quoted:
        last_exact = width
    else:
        first_row = outline.header or outline.first_data[0]
        last_exact = max(headed_ends(first_row.cells) or (0, 1))

    kinds = {}
    for column in range(width):
        cells = {row.cell(column) for row in outline.first_data}
        # Only the whole column tells whether 1.250 has decimals or thousands.
        is_in_doubt = options.needs_values and all(map(may_be_grouped, cells))
        if column > last_exact and not is_in_doubt and all(map(is_number, cells)):
            kinds[column] = "if"
        elif all(map(INTEGER.fullmatch, cells)):
            kinds[column] = "i"
    return kinds


def _has_padded_numbers(body: bytes, separator: str) -> bool:
    """Whether a cell begins like 007 or +7, which pandas would take for 7.

    This compares whole arrays of bytes, since a pattern would take longer than pandas does.
    """
    data = np.frombuffer(body + b"\n", np.uint8)
    block_size = 2**18  # A block of this size fits the cache.
    for start in range(0, len(data), block_size):
        block = data[start : start + block_size + 3]
        before = block[:-3]
        here = block[1:-2]
        after = block[2:-1]
        is_padding = (here == ord("0")) | (here == ord("+"))
        # Line ends, tabs and the space all have lower codes than the quote.
        begins_a_cell = (before <= ord('"')) | (before == ord(separator))
        precedes_a_digit = after - ord("0") < 10
        third_bytes = block[3:][is_padding & begins_a_cell & precedes_a_digit]
        if third_bytes.tobytes().strip(b":/".replace(separator.encode(), b"")):  # Not 07:15.
            return True
    return False


def _separator_before_dictionaries(text: str) -> str | None:
    """The separator, if each of the first lines ends with networkx's dictionary."""
    separator = None
    for line in filter(None, text.split("\n", 20)[:20]):
        found = _DICTIONARY.search(line)
        if not found:
            return None
        separator = separator or line[found.start() - 1]
    return separator


def _read_with_dictionaries(text: str, separator: str, options: ParsingOptions) -> ParsedTable:
    """Each dictionary becomes one quoted cell, and then its keys become columns."""
    text = _DICTIONARY.sub(lambda found: '"' + found[0].replace('"', '""') + '"', text)
    as_triples = replace(options, header=False, columns=(1, 2))
    table = _table(_outline(text, separator, as_triples), as_triples)
    if table.cells.shape[1] != 3:
        raise table.question(
            "it is networkx's edge list, which has no quotes, and a row does not have two names",
            "Names must not hold the separator: write it with delimiter='\\t', or as GraphML",
        )
    table.ends = (0, 1)

    if options.needs_values:
        codes, dictionaries = pd.factorize(table.cells[2])
    else:  # Only the titles are needed, for the notice of what was dropped.
        codes = np.zeros(len(table.cells), int)
        dictionaries = pd.Index(table.cells[2][:1])
    try:
        attributes = by_title(map(_parse_dictionary, dictionaries))
        check_table_size(len(codes) * len(attributes), len(text) // 10)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return table  # The dictionaries stay one column of text.
    del table.cells[2]
    for column, values in enumerate(attributes.values(), start=2):
        table.cells[column] = by_row(values, len(dictionaries)).to_numpy()[codes]
    table.headings = ["", "", *attributes]
    return table


def _parse_dictionary(text: str) -> dict[Any, Any]:
    plain = re.sub(r"np\.\w+\(", "(", text)  # NumPy's numbers print as np.float64(1.0).
    return dict(ast.literal_eval(plain or "{}"))
