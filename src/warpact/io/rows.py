"""The rows of a delimited text. The csv module finds them, so a quoted cell may hold anything."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from warpact.io.headings import named_ends
from warpact.io.options import BLANKS
from warpact.io.values import is_number
from warpact.support.errors import WarpactError

SEPARATORS = ["\t", ";", "|", ",", BLANKS]  # the less likely within a name, the earlier
SMALL = 200_000  # characters


class Row(NamedTuple):
    number: int  # of its first line
    text: str  # that line
    cells: list[str]
    is_comment: bool = False

    @property
    def width(self) -> int:
        """Without the empty cells at its end."""
        return next((len(self.cells) - i for i, cell in enumerate(self.cells[::-1]) if cell), 0)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def fault(self, problem: str) -> WarpactError:
        return WarpactError(f"line {self.number} ({self.text.strip()[:60]!r}) {problem}")


def words(text: str, first: int = 1) -> Iterator[Row]:
    """The lines that are not blank, for the formats without quotes."""
    for number, line in enumerate(text.split("\n"), first):
        if cells := line.split():
            yield Row(number, line, cells)


def split(line: str, separator: str) -> list[str]:
    return next(_reader([_plain(line, separator)[: csv.field_size_limit()]], separator), [])


def rows(text: str, separator: str, data_lines: Container[int] = ()) -> Iterator[Row]:
    """Every row that is not empty. One that begins with # or % is a comment, and opens no quote,
    unless its number is among `data_lines`."""
    lines = enumerate((line[0] for line in re.finditer(r"(?m)^.*", text)), start=1)

    def from_here(first: str) -> Iterator[str]:
        yield _plain(first, separator) + "\n"
        yield from (_plain(line, separator) + "\n" for _, line in lines)  # only within quotes
        raise csv.Error

    for number, line in lines:
        is_comment = line.lstrip(" \t")[:1] in ("#", "%") and number not in data_lines
        if is_comment:
            cells = split(line, separator)
        elif '"' not in line:
            cells = line.split(None if separator == BLANKS else separator)
        else:
            try:
                cells = next(_reader(from_here(line), separator))
            except csv.Error:
                raise Row(number, line, []).fault("opens a quote that it does not close") from None
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(number, line, cells, is_comment)


def first_rows(text: str, separator: str, data_lines: Container[int] = ()) -> list[Row]:
    """Without comments: all the rows of a small text, or the first of a large one."""
    unmarked = (row for row in rows(text, separator, data_lines) if not row.is_comment)
    most = None if len(text) <= SMALL else min(text.count("\n", 0, SMALL) + 4, 1000)
    return list(islice(unmarked, most))


def overlap(table: Sequence[Sequence[str]], first: int, second: int) -> float:
    """The share of two columns' names that are in both."""
    a, b = ({row[i] for row in table if len(row) > i} - {""} for i in (first, second))
    return len(a & b) / max(len(a | b), 1)


def find_separator(text: str) -> str:
    """The separator under which the first rows look most like a table of edges."""

    def signs_of_a_table(separator: str) -> tuple[bool, ...]:
        table: list[list[str]] = []
        with suppress(WarpactError):  # under the wrong separator, a quote may stay open
            unmarked = (row for row in rows(text, separator) if not row.is_comment)
            table.extend(row.cells for row in islice(unmarked, 200))
        table = table or [split(line, separator) for line in text[:10_000].split("\n") if line]
        later = table[len(table) // 2 :]  # past any title
        width, alike = Counter(map(len, later)).most_common(1)[0] if later else (0, 0)
        headers = {tuple(row) for row in table[:30] if len(row) == width and named_ends(row)}
        ends = [cell for row in later for cell in row[:2]]
        split_share = sum(sum(map(bool, row)) > 1 for row in later) / max(len(later), 1)
        leaves_separators = separator == BLANKS and any(re.search(r"[;|,]", cell) for cell in ends)
        return (  # the signs, from the strongest to the weakest
            split_share >= 0.5,
            not leaves_separators or overlap(table, 0, 1) > 0.2,
            len(headers) == 1 and alike == len(later) and (separator != BLANKS or width < 5),
            all(is_number(cell or "0") for cell in ends) and all(row[1:] for row in later),
            split_share > 0.8,
            separator == "\t" or overlap(table, 0, 1) > 0,
            any(row[1:] for row in table),
        )

    return max(SEPARATORS, key=signs_of_a_table)


def _plain(line: str, separator: str) -> str:
    return line.replace("\t", " ").strip(" ") if separator == BLANKS else line


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
