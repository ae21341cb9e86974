"""What the cells of a column are like, for telling the ends of edges from other columns."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.names import as_name, whole_number
from warpact.io.values import Column, is_word

FIRST_ROWS = 1000  # A sample has all of these, to show whether a column counts the rows.
SPREAD_ROWS = 20_000  # It has so many from all over, since a sorted table's first are not typical.


def comparable(cell: Any) -> int | str:
    """7, 7.0 and "7" are all 7. Any other cell is text, and a missing one is ""."""
    text = str(as_name(cell))
    whole = whole_number(text) if text[:1] in "-0123456789" else None
    return text if whole is None else whole


def are_numbers(cells: Iterable[int | str]) -> bool:
    """Whether comparable cells are all numbers or missing."""
    return not any(isinstance(cell, str) and is_word(cell) for cell in cells)


class ColumnSample:
    """Each property is worked out on arrays, or once for each distinct cell, and only if asked."""

    def __init__(self, column: Column, is_whole: bool = False) -> None:
        step = len(column) // SPREAD_ROWS + 1
        if step > 1 and not is_whole:
            rows = np.union1d(np.arange(FIRST_ROWS), np.arange(0, len(column), step))
            column = column.iloc[rows]
        is_plain = column.dtype in (np.int64, np.float64)
        self._written = column.to_numpy() if is_plain else column.to_numpy(object)

    def __len__(self) -> int:
        return len(self._written)

    @cached_property
    def cells(self) -> NDArray[Any]:
        """The comparable form of each cell."""
        if self._written.dtype == np.int64:
            return self._written
        codes, distinct = pd.factorize(self._written, use_na_sentinel=False)
        return np.fromiter(map(comparable, distinct.tolist()), object)[codes]

    @cached_property
    def distinct(self) -> set[int | str]:
        """The comparable cells, with "" if any is missing."""
        return set(pd.unique(self.cells).tolist())

    @cached_property
    def values(self) -> set[int | str]:
        """The comparable cells that are not missing."""
        return self.distinct - {""} if "" in self.distinct else self.distinct

    @property
    def is_empty(self) -> bool:
        return comparable(self._written[0]) == "" and not self.values

    @cached_property
    def is_numeric(self) -> bool:
        return self._written.dtype != object or are_numbers(self.values)

    @cached_property
    def has_fractions(self) -> bool:
        if self._written.dtype != object:
            finite = self._written[np.isfinite(self._written)]
            return bool((finite != finite.round()).any())
        if not self.is_numeric:
            return False
        texts = [value for value in self.values if isinstance(value, str)]
        return any("." in text or "," in text for text in texts)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether the cells go up by one from row to row."""
        first = comparable(self._written[0])
        if not isinstance(first, int):
            return False
        cells = self._written[:FIRST_ROWS]
        return all(comparable(cell) == count for count, cell in enumerate(cells, first))

    def overlap(self, other: "ColumnSample") -> float:
        """The share of both columns' values that are in each."""
        shared = len(self.values & other.values)
        return shared / max(len(self.values) + len(other.values) - shared, 1)

    def mostly_differs_from(self, other: "ColumnSample") -> bool:
        """The two ends differ in nearly every row, and a column and its copy do not."""
        return 2 * int(np.count_nonzero(self.cells != other.cells)) > len(self)
