"""The rows of a text. The csv module finds their cells, so a quoted cell may hold anything."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from warpact.io.options import BLANKS
from warpact.support.errors import WarpactError

COMMENT_SIGNS = ("#", "%")
_LINE = re.compile(r"^.*", re.MULTILINE)


class TextRow(NamedTuple):
    number: int  # That of its first line, from 1.
    text: str  # Its first line.
    cells: list[str]
    is_comment: bool = False

    @property
    def width(self) -> int:
        """The number of cells, without the empty ones at its end."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width

    @property
    def filled(self) -> int:
        """The number of cells that are not empty."""
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def fault(self, problem: str) -> WarpactError:
        return WarpactError(f"line {self.number} ({self.text.strip()[:60]!r}) {problem}")


def rows_of_words(text: str, first_number: int = 1) -> Iterator[TextRow]:
    """The lines that are not blank, for the formats without quotes."""
    for number, line in enumerate(text.split("\n"), first_number):
        cells = line.split()
        if cells:
            yield TextRow(number, line, cells)


def rows_of(text: str, separator: str, data_lines: Container[int] = ()) -> Iterator[TextRow]:
    """Every row that is not empty, one at a time, so that the first of a large text cost little.

    A line that begins with # or % is a comment, and opens no quote, unless its number is among
    `data_lines`.
    """
    lines = enumerate(_LINE.finditer(text), start=1)

    def lines_of_row(first: str) -> Iterator[str]:
        """The csv module asks for another line only while a quote is open."""
        yield _for_csv(first, separator) + "\n"
        for _, later in lines:
            yield _for_csv(later[0], separator) + "\n"
        raise csv.Error

    for number, found in lines:
        line = found[0]
        is_comment = line.lstrip(" \t").startswith(COMMENT_SIGNS) and number not in data_lines
        if is_comment:
            cells = split(line, separator)
        elif '"' in line:
            try:
                cells = _next_cells(lines_of_row(line), separator)
            except csv.Error:
                row = TextRow(number, line, [])
                raise row.fault("opens a quote that it does not close") from None
        elif separator == BLANKS:
            cells = line.split()
        else:
            cells = list(map(str.strip, line.split(separator)))
        if any(cells):
            yield TextRow(number, line, cells, is_comment)


def uncommented_rows(
    text: str, separator: str, data_lines: Container[int] = ()
) -> Iterator[TextRow]:
    return (row for row in rows_of(text, separator, data_lines) if not row.is_comment)


def split(line: str, separator: str) -> list[str]:
    """The cells of one line, in which a quote may stay open."""
    return _next_cells([_for_csv(line, separator)[: csv.field_size_limit()]], separator)


def overlap(table: Sequence[Sequence[str]], first: int, second: int) -> float:
    """The share of two columns' names that are in both. The two ends of edges have many."""
    first_names = {row[first] for row in table if len(row) > first} - {""}
    second_names = {row[second] for row in table if len(row) > second} - {""}
    return len(first_names & second_names) / max(len(first_names | second_names), 1)


def _for_csv(line: str, separator: str) -> str:
    """The csv module takes only one separator, and would see a cell after a last space."""
    return line.replace("\t", " ").strip(" ") if separator == BLANKS else line


def _next_cells(lines: Iterable[str], separator: str) -> list[str]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(reader, [])]
