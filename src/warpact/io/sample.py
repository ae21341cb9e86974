"""The part of a table by which we judge its layout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from warpact.io.cells import MISSING, is_number
from warpact.io.names import whole_number
from warpact.io.rows import Row
from warpact.support.errors import WarpactError

MOST_COLUMNS = 30  # that are compared with each other


@dataclass(frozen=True)
class Sample:
    """A table's header and first rows, and the cells of these and of rows from all over it."""

    header: Row | None
    rows: Sequence[Row]
    cells: Sequence[Sequence[str]]
    is_whole: bool
    count_rows: Callable[[], int]  # of data, in the whole table

    @cached_property
    def width(self) -> int:
        return max(row.width for row in [self.header or self.rows[0], *self.rows])

    @cached_property
    def values(self) -> list[set[str]]:
        return [
            {row[i] for row in self.cells if len(row) > i} - {""}
            for i in range(min(self.width, MOST_COLUMNS))
        ]

    def overlap(self, first: int, second: int) -> float:
        a, b = self.values[first], self.values[second]
        return len(a & b) / max(len(a | b), 1)

    def is_numeric(self, column: int) -> bool:
        return all(map(is_number, self.values[column].difference(MISSING)))

    def has_fractions(self, column: int) -> bool:
        written = (cell for cell in self.values[column] if "." in cell or "," in cell)
        return any(whole_number(cell) is None for cell in written) and self.is_numeric(column)

    def within(self, column: int, names: set[str]) -> float:
        """The share of a column's values that are among these names."""
        return len(self.values[column] & names) / max(len(self.values[column]), 1)

    def differ(self, first: int, second: int) -> bool:
        return 2 * sum(row.cell(first) != row.cell(second) for row in self.rows) > len(self.rows)

    @property
    def has_row_names(self) -> bool:
        return len({row.cells[0] for row in self.rows}) == len(self.rows)

    def counts_rows(self, column: int) -> bool:
        start = whole_number(self.rows[0].cell(column)) or 0
        return all(row.cell(column) == str(i) for i, row in enumerate(self.rows, start))

    @property
    def may_list_neighbours(self) -> bool:
        """Each row begins with another node, and the later cells name those same nodes."""
        later = set().union(*self.values[1:])
        shared = len(later & self.values[0])
        return self.width > 2 and self.has_row_names and shared > 0.8 * len(later | self.values[0])

    def question(self, doubt: str, advice: str) -> WarpactError:
        """An error that shows the first rows, under the numbers of their columns."""
        from tabulate import tabulate

        shown = [
            [f"line {row.number}", *(repr(cell[:20])[1:-1] for cell in row.cells[:10])]
            for row in [*filter(None, [self.header]), *self.rows[:5]]
        ]
        numbers = ["column", *map(str, range(1, max(map(len, shown))))]
        table = tabulate([numbers, *shown], tablefmt="plain", disable_numparse=True)
        return WarpactError(f"{doubt}.\n\n{table}\n\n{advice}")
