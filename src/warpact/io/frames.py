"""The rows of an edge list whose layout is known, as a pandas table."""

import ast
import re
import warnings
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.cells import from_spreadsheet_text, is_number
from warpact.io.comments import Declared
from warpact.io.lookalikes import QUOTES
from warpact.io.names import INTEGER
from warpact.io.options import BLANKS, Options
from warpact.io.records import attribute_table, check_table_size
from warpact.io.rows import Row, rows, without_remark
from warpact.io.sample import Sample
from warpact.support.errors import WarpactError
from warpact.support.text import counted


@dataclass(frozen=True)
class Table:
    text: str
    separator: str
    sample: Sample
    ends: tuple[int, int]
    declared: Declared
    has_dictionaries: bool

    def body(self) -> Iterator[Row]:
        first = self.sample.rows[0].number
        every_line = range(first, len(self.text) + 2)  # the comments below are gone
        return (row for row in rows(self.text, self.separator, every_line) if row.number >= first)

    def titles(self, width: int) -> list[str]:
        """A distinct name for each column. Without a header, numbers after the ends are weights."""
        header, titles = self.sample.header, list[str]()
        for i in range(width):
            title = header.cell(i) if header else ""
            if not header and i == max(self.ends) + 1 and is_number(self.sample.rows[0].cell(i)):
                title = "weight"
            titles.append(title if title and title not in titles else f"column {i + 1}")
        return from_spreadsheet_text(titles)


def without_comments(text: str, separator: str, data_lines: Container[int]) -> str:
    """The text with its comments emptied, so that lines keep their numbers."""
    lines = text.split("\n")
    for row in rows(text, separator, data_lines):
        lines[row.number - 1] = "" if row.is_comment else without_remark(row.text, separator)
    return "\n".join(lines)


def read_frame(table: Table, options: Options) -> pd.DataFrame:
    sample = table.sample
    body = table.text.split("\n", sample.rows[0].number - 1)[-1].encode()
    width = max(sample.width, *(len(row.cells) for row in sample.rows))
    try:
        frame = _read_csv(body, table, width, options)
    except pd.errors.ParserError:  # a row further down is longer
        width = max(len(row.cells) for row in table.body())
        try:
            frame = _read_csv(body, table, width, options)
        except pd.errors.ParserError as error:
            raise WarpactError(f"its lines cannot be split into cells: {QUOTES}") from error
    extras = [i for i in range(sample.width, width) if is_filled(frame[i])]
    if extras and not options.columns and not table.declared.is_konect:
        cells = frame[extras[0]].astype(str)
        if sample.header or extras[1:] or not all(map(is_number, cells[cells != ""])):
            row = next(row for row in table.body() if row.width > sample.width)
            raise row.fault(f"has {row.width} cells, more than those above: {QUOTES}")
    # Between spaces an empty cell cannot be seen, and would shift the ends.
    may_shift = table.separator == BLANKS and max(table.ends) > 1 and not options.columns
    if may_shift and (frame[sample.width - 1] == "").any():
        row = next(row for row in table.body() if row.width < sample.width)
        ends = ",".join(str(end + 1) for end in table.ends)
        raise row.fault(f"lacks a cell. If only last cells are missing, pass --columns {ends}")
    return frame.set_axis(table.titles(width), axis=1)


def _read_csv(body: bytes, table: Table, width: int, options: Options) -> pd.DataFrame:
    if width > 20:
        check_table_size(width * body.count(b"\n"), len(body) // 10)
    first_ends = [row.cell(end) for row in table.sample.rows[:1000] for end in table.ends]
    are_integers = all(map(INTEGER.fullmatch, first_ends))
    # Among two columns of numbers, a stray space or tab is harmless.
    is_blank = table.separator == BLANKS or (
        table.separator == "\t" and are_integers and table.sample.width == 2
    )
    others = dict.fromkeys(range(width), object) if options.keeps_columns or options.where else {}

    def read(kind: type) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore"):  # about the types of the other columns
            return pd.read_csv(
                BytesIO(body),
                sep=r"\s+" if is_blank else table.separator,
                header=None,
                names=range(width),
                index_col=False,
                dtype=others | dict.fromkeys(table.ends, kind),
                na_filter=False,
                skipinitialspace=not is_blank,
            )

    if are_integers and not _has_padded_numbers(body, table.separator):
        with suppress(ValueError, OverflowError):  # a name further down is no number
            frame = read(np.int64)
            if all(frame[end].dtype == np.int64 for end in table.ends):
                return frame
    return read(object)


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


def is_filled(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind != "O" or any(str(cell).strip() for cell in column.to_numpy())


def without_other_rows(frame: pd.DataFrame, table: Table) -> tuple[pd.DataFrame, list[str]]:
    """Drop the rows without ends, and the header where it recurs, as in files that were joined."""
    first, second = (frame.iloc[:, end].to_numpy() for end in table.ends)
    if first.dtype.kind != "O":
        return frame, []
    is_empty = first == ""
    is_empty[is_empty] = [not cell.strip() for cell in second[is_empty]]
    is_header = np.zeros(len(frame), bool)
    if header := table.sample.header:
        is_header = (first == header.cell(table.ends[0])) & ~is_empty
        is_header[is_header] = [
            [str(cell).strip() for cell in row][: header.width] == header.cells[: header.width]
            for row in frame[is_header].to_numpy()
        ]
    without_ends = sum(any(str(cell).strip() for cell in row) for row in frame[is_empty].to_numpy())
    counts = {"nameless row": without_ends, "repeated header": int(is_header.sum())}
    remarks = [f"skipped {counted(n, noun)}" for noun, n in counts.items() if n]
    return frame[~(is_empty | is_header)], remarks


def with_dictionaries(frame: pd.DataFrame, options: Options) -> pd.DataFrame:
    """networkx's dictionaries become columns. If no values are needed, the first will do."""
    is_needed = options.keeps_columns or options.where
    codes, texts = pd.factorize(frame.iloc[:, 2] if is_needed else frame.iloc[:1, 2])
    try:
        # NumPy's numbers print as np.float64(1.0).
        values = [dict(ast.literal_eval(re.sub(r"np\.\w+\(", "(", text) or "{}")) for text in texts]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return frame
    columns = attribute_table(values).reindex(codes if is_needed else np.zeros(len(frame), int))
    return pd.concat([frame.iloc[:, :2], columns.set_axis(frame.index)], axis=1)
