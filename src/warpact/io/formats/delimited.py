"""Edge lists, CSV and TSV: a row for each edge."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice

import numpy as np
import pandas as pd

from warpact.io.conditions import Condition
from warpact.io.edges import edges_of
from warpact.io.formats import matrix
from warpact.io.header import commented_header, data_among, find_header, with_row_names
from warpact.io.headings import headed_ends, named_ends
from warpact.io.lines import fields, lines, names_of
from warpact.io.names import (
    INTEGER,
    SPREADSHEET_ERROR,
    as_word,
    percent_encoded,
    tidy,
    whole_number,
)
from warpact.io.notes import ENCODED, HEADING, Notes, of_isolated, of_kinds
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.rows import Row, find_separator, first_rows, rows
from warpact.io.table import QUOTES, Table, by_row, by_title, check_table_size
from warpact.io.values import is_filled, is_number, may_have_thousands
from warpact.network import Network
from warpact.support.errors import WarpactError
from warpact.support.text import counted, spreadsheet_text

_DICTIONARY = re.compile(r"(?m)(?<=[ \t,;])\{(?:'.*)?\}$")  # networkx puts one after each edge
# Where spaces do not separate cells, a remark follows only numbers, since Room # 5 is a name.
_REMARK = re.compile(r'(?m)^([^\s"#%]\S*+(?:[ \t]++(?!# )[^\s"]++)++)[ \t]++# [^"\n]*$')
_REMARK_AFTER_NUMBERS = re.compile(r'(?m)^(\d+[\t,;|] *\d[\d.,\t;|]*+) +# [^"\n]*$')
_CLOCK = r"\d\d?:\d\d\S*( [AaPp][Mm]| UTC| [+-]0\d:?\d\d)?"
_DATE_AND_CLOCK = re.compile(rf'"[^"\n]*"|(?<!\S)\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}} +{_CLOCK}(?!\S)')
_DIRECTED = r"%\s*asym\b|#\s*Directed"
_SIZE = r"(?:Nodes: *\d+\s+Edges: *|sym\b.*\n% *|bip\b.*\n% *)(\d{1,30})\b"  # SNAP's and KONECT's


def read(text: str, options: ParsingOptions) -> Table:
    start = len(Notes.above(text).text)
    found = [_DICTIONARY.search(x) for x in text[start : start + 100_000].split("\n")[:20] if x]
    if found and found[0] and all(found):
        return _with_dictionaries(text, found[0].string[found[0].start() - 1], options)
    separator = options.delimiter or find_separator(text)
    if text.find("#", start) >= 0:
        text = (_REMARK if separator == BLANKS else _REMARK_AFTER_NUMBERS).sub(r"\1", text)
    if separator == BLANKS and _DATE_AND_CLOCK.search(text, start, start + 10_000):
        text = _DATE_AND_CLOCK.sub(_quoted_unless_quoted, text)
    return matrix.read(_table(text, separator, options), options)


def _quoted_unless_quoted(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith('"') else f'"{found[0]}"'


def _table(text: str, separator: str, options: ParsingOptions) -> Table:
    notes, top = Notes.above(text), first_rows(text, separator)
    konect = re.match(r"\s*%\s*(a?sym|bip)\b", notes.text)
    start, header = find_header(top, options)
    has_marks = any(text.find(mark, len(notes.text)) >= 0 for mark in "#%")
    comments = [row for row in rows(text if has_marks else notes.text, separator) if row.is_comment]
    if not header and options.header is not False and not konect:
        header = commented_header(comments, top[start:], separator)
    if data_lines := data_among(comments, top[start:], header, options.hash_sign):
        top = first_rows(text, separator, data_lines)
        start, header = (start, header) if header else find_header(top, options)
    data = [row for row in top[start:] if not header or row.cells != header.cells]
    _check_complete(text, separator, header, data)
    header, first = header and with_row_names(header, data), data[0].number
    below = {row.number for row in comments if row.number > first} - data_lines
    if below:  # emptied, so that lines keep their numbers
        text = "\n".join("" if i in below else x for i, x in enumerate(text.split("\n"), 1))

    def body() -> Iterator[Row]:
        every_line = range(first, len(text) + 2)
        return (row for row in rows(text, separator, every_line) if row.number >= first)

    for sample in (data, body()):  # all rows, if one further down is longer
        with suppress(pd.errors.ParserError):
            cells = _cells(text, separator, header, list(sample), options)
            break
    else:
        raise WarpactError(f"its lines cannot be split into cells: {QUOTES}")
    while cells.shape[1] > (header.width if header else 2) and not is_filled(cells.iloc[:, -1]):
        del cells[cells.shape[1] - 1]
    if header and cells.shape[1] > header.width and not options.columns:
        long = max(body(), key=lambda row: row.width > header.width)
        raise long.fault(f"has more cells than the header: {QUOTES}")
    headings = [header.cell(i) for i in cells] if header else []
    cells, repeats = _without_other_rows(cells, headings)
    if (size := re.search(_SIZE, notes.text)) and int(size[1]) > len(cells):
        raise WarpactError(
            f"it is cut off: a comment at its top declares {int(size[1]):,} edges, and it has "
            f"{len(cells):,}. If you shortened it, delete that comment"
        )
    titles = sum(row.number != (header or data[0]).number for row in top[:start])
    skipped = {"title line": titles, "comment": len(below), "repeated header": repeats}
    remarks = [f"skipped {counted(count, noun)}" for noun, count in skipped.items() if count]
    if header and not named_ends(header.cells) and options.header is None:
        remarks.append(f"took line {header.number} as a header")
    has_arcs = "directed" in map(str.lower, data[0].cells[2:])  # Gephi's column Type
    return Table(
        cells,
        headings,
        lambda row: f"line {next(islice(body(), row, None), data[-1]).number}",
        ends=(0, 1) if konect else None,
        separator=separator,
        notes=notes,
        directed=has_arcs or bool(re.search(_DIRECTED, notes.text)),
        is_two_mode=bool(konect and konect[1] == "bip"),
        remarks=remarks,
    )


def _check_complete(text: str, separator: str, header: Row | None, data: list[Row]) -> None:
    if header and not data:
        raise WarpactError("it holds a header, but no edges")
    if not any(row.width > 1 for row in data):
        raise WarpactError(
            "it holds no edges: no line has two names separated by a tab, comma, semicolon, bar or "
            "space; pass any other separator with --separator"
        )
    last = text[text.rfind("\n") + 1 :]
    row = None if '"' in last else next(rows(last, separator), None)
    widths = [other.width for other in data if other.text != last]
    if row and not row.is_comment and len(row.cells) < min(widths, default=0):
        problem = "is shorter than the others and has no line end; is the file cut off?"
        raise row._replace(number=text.count("\n") + 1).fault(problem)


def _cells(
    text: str, separator: str, header: Row | None, data: list[Row], options: ParsingOptions
) -> pd.DataFrame:
    """Numbers where that loses nothing, and otherwise text."""
    body = text.split("\n", data[0].number - 1)[-1].encode()
    width = max(len(row.cells) for row in [header or data[0], *data])
    if width > 20:
        check_table_size(width * body.count(b"\n"), len(body) // 10)
    # 1.10 and 1.1 are two names, so only a column after the ends may be one of fractions.
    last_end = width if options.columns else max(headed_ends((header or data[0]).cells) or (0, 1))
    if options.keeps_columns or any(Condition.parse(x).is_quoted for x in options.conditions):
        last_end = width
    forms = [is_number if i > last_end else INTEGER.fullmatch for i in range(width)]
    columns = [[row.cell(i) for row in data[:1000]] for i in range(width)]
    numeric = {
        i for i, x in enumerate(columns) if all(map(forms[i], x)) and not may_have_thousands(x)
    }
    numeric = set() if numeric and _has_padded_numbers(body, separator) else numeric
    while True:
        with warnings.catch_warnings(action="ignore"):  # about mixed types
            cells = pd.read_csv(
                BytesIO(body),
                sep=r"\s+" if separator == BLANKS else separator,
                names=range(width),
                index_col=False,
                dtype={i: object for i in range(width) if i not in numeric},
                na_filter=False,
                skipinitialspace=separator != BLANKS,
                float_precision="round_trip" if options.keeps_columns or options.where else None,
            )
        fit = {i for i in numeric if cells[i].dtype.kind in ("if" if i > last_end else "i")}
        if fit == numeric:
            return cells
        numeric = fit  # further down is a cell of another kind


def _has_padded_numbers(body: bytes, separator: str) -> bool:
    """Whether a cell begins like 007 or +7, which pandas would take for 7."""
    data = np.frombuffer(body, np.uint8)
    for start in range(0, len(data), 2**18):  # blocks that fit the cache
        block = data[start : start + 2**18 + 2]
        before, here, after = block[:-2], block[1:-1], block[2:]
        is_padding = (here == ord("0")) | (here == ord("+"))
        is_first = (before <= ord('"')) | (before == ord(separator))
        if (is_padding & is_first & (after - ord("0") < 10)).any():
            return True
    return False


def _without_other_rows(cells: pd.DataFrame, headings: list[str]) -> tuple[pd.DataFrame, int]:
    """Drop the empty rows; and drop and count the repeats of the header, as in joined files."""

    def rows_like(row: list[str]) -> np.ndarray:
        found = cells[0].to_numpy() == row[0]
        found[found] = [[str(x).strip() for x in other] == row for other in cells[found].to_numpy()]
        return found

    if cells[0].dtype.kind != "O":
        return cells, 0
    cells = cells[~rows_like([""] * cells.shape[1])].reset_index(drop=True)
    is_header = rows_like(headings or [""])
    return cells[~is_header], is_header.sum()


def _with_dictionaries(text: str, separator: str, options: ParsingOptions) -> Table:
    """Each becomes one quoted cell, and then its keys become columns."""
    text = _DICTIONARY.sub(lambda found: '"{}"'.format(found[0].replace('"', '""')), text)
    table = _table(text, separator, replace(options, header=False, columns=(1, 2)))
    if table.cells.shape[1] != 3:
        raise table.question(
            "it is networkx's edge list, which has no quotes, and a row does not have two names",
            "Names must not hold the separator: write it with delimiter='\\t', or as GraphML",
        )
    is_needed = options.keeps_columns or options.where  # or else the first gives the titles
    codes, texts = pd.factorize(table.cells[2] if is_needed else table.cells[2][:1])
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        # NumPy's numbers print as np.float64(1.0).
        plain = (re.sub(r"np\.\w+\(", "(", text) or "{}" for text in texts)
        values = by_title(map(dict, map(ast.literal_eval, plain)))
        check_table_size(len(codes) * len(values), len(text) // 10)
        del table.cells[2]
        for i, column in enumerate(values.values(), start=2):
            table.cells[i] = by_row(column, len(texts)).to_numpy()[codes if is_needed else 0]
        table.headings = ["", "", *values]
    table.ends = 0, 1
    return table


def write_list(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    """igraph refuses comments, so there are none unless the network would not read back."""

    def cell(text: str) -> str:  # reading takes an apostrophe off the front of a formula
        return _quoted(spreadsheet_text(text) if text[:1] == "'" else text, BLANKS)

    names = names_of(network)
    notes = [*of_isolated(network, names), *of_kinds(network, names)]
    # A line that begins with % would be a comment.
    words = names and [f'"{word}"' if word[0] == "%" else word for word in map(as_word, names)]
    data = [fields(column, " {}", cell, ' ""') for _, column in columns.items()]
    text: Iterable[str] = lines(network.edges, "%s %s", data, words)
    if names or data:
        text = list(text)
        if notes or list(columns) not in ([], ["weight"]) or not _reads_back(text, network):
            if names and not (words == names and _are_kept(names) and "'" not in "".join(names)):
                notes.append(ENCODED)
            notes.append(" ".join(map(cell, ["source", "target", *map(str, columns)])))
    yield from (f"# {note}\n" for note in notes)
    yield from text


def write_csv(network: Network, columns: pd.DataFrame, separator: str) -> Iterator[str]:
    def cell(text: str) -> str:
        return _quoted(spreadsheet_text(text), separator)

    names = names_of(network)
    notes = [*of_isolated(network, names), *of_kinds(network, names)]
    if names and not _are_kept(names):
        names, notes = list(map(percent_encoded, names)), [*notes, ENCODED]
    if names and not all(map(INTEGER.fullmatch, names)):
        names = list(map(cell, names))
    data = [fields(column, separator + "{}", cell, separator) for _, column in columns.items()]
    titles = ["source", "target", *map(str, columns), *[HEADING] * bool(notes)]
    yield separator.join(map(cell, titles)) + "\n"
    if notes:
        data.append([separator + "|".join(notes[row :: network.m]) for row in range(network.m)])
    yield from lines(network.edges, f"%s{separator}%s", data, names)
    if not network.m:
        yield separator * (len(titles) - 1) + "|".join(notes) + "\n"


def _reads_back(text: list[str], network: Network) -> bool:
    """Without a header, the first edge may pass for one, or the weights for an end."""
    with suppress(WarpactError):
        edges = edges_of(read("".join(text), ParsingOptions()), ParsingOptions())[0]
        ours, theirs = (
            np.array(list(map(str, range(x.n) if x.names is None else x.names)), object)
            for x in (network, edges)
        )
        return np.array_equal(ours[network.edges], theirs[edges.pairs])
    return False


def _are_kept(names: list[str]) -> bool:
    """Reading tidies names, and takes 7.0 for 7."""
    return all(map(INTEGER.fullmatch, names)) or (
        all(name and name.isprintable() and tidy(name) == name for name in names)
        and not any(map(SPREADSHEET_ERROR.fullmatch, names))
        and any(whole_number(name) is None for name in names)
    )


def _quoted(text: str, separator: str) -> str:
    plain = r"[\w.][\w.:/'-]*" if separator == BLANKS else r"([\w.][\w.:/' -]*)?"
    return text if re.fullmatch(plain, text) else '"' + text.replace('"', '""') + '"'
