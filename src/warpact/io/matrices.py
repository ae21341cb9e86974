"""Adjacency and incidence matrices in delimited text, with labels or without."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import pandas as pd

from warpact.io.cells import MISSING, as_numbers, is_number
from warpact.io.names import as_names, tidy, whole_number
from warpact.io.records import Records
from warpact.io.rows import Row
from warpact.network.headings import headed_ends, heading, is_attribute
from warpact.network.numbering import Numbered, two_mode
from warpact.support.errors import WarpactError
from warpact.support.text import counted

_NO_TIE = {*MISSING, "0", "0.0", "-"}


def labels_position(rows: Sequence[Row]) -> int | None:
    """Which row holds the labels of the columns, if the labels show that this is a matrix."""
    start = next((i for i, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), len(rows))
    body = rows[start + 1 : start + 200]
    labels = {row.cells[0] for row in body}
    cells = {cell for row in body for cell in row.cells[1:]}
    if len(labels) < max(len(body), 2):
        return None
    top = rows[start].cells
    has_corner = not top[0] or len(top) < len(body[0].cells)
    titles = top if len(top) < len(body[0].cells) else top[1:]
    are_words = not any(map(is_number, labels))
    if are_words and not top[0] and labels <= set(titles):
        return start  # even with a faulty cell, so that the error can name it
    if not all(map(is_number, cells - _NO_TIE)):
        return None
    if labels <= set(titles):
        is_headed = has_corner or not is_number(top[0])
        return start if are_words or (is_headed and min(len(body), len(titles)) > 2) else None
    if headed_ends(titles) or any(map(is_attribute, titles)) or not cells & _NO_TIE:
        return None
    is_binary = len(titles) > 2 and {whole_number(cell) for cell in cells - _NO_TIE} == {1}
    is_headed = has_corner or not any(map(is_number, titles))
    return start if (has_corner and are_words) or (is_binary and is_headed) else None


def parse(rows: Iterable[Row], bipartite: bool, has_header: bool | None) -> Records:
    """A row at a time, so that only the entries which are ties take memory."""
    remaining = iter(rows)
    first = next(remaining)
    if has_header is None:
        has_header = not first.cells[0] or not any(is_number(cell) for cell in first.cells[1:])
    body = remaining if has_header else chain([first], remaining)
    labels, pairs, weights = [], [], []
    width = has_labels = full_rows = 0
    for i, row in enumerate(body):
        if i == 0:
            is_word = row.cells[0] not in MISSING and not is_number(row.cells[0])
            has_corner = has_header and (not first.cells[0] or len(first.cells) < len(row.cells))
            is_repeated = has_header and row.cells[0] in first.cells[1:]
            has_labels = int(is_word or has_corner or is_repeated)
            width = len(row.cells) if has_header and len(first.cells) < row.width else first.width
        # A triangular matrix, or one with blanks for zeros, may leave out the end of a row.
        must_be_full = not has_header or full_rows == i > 1
        if row.width > width or (len(row.cells) < width and must_be_full):
            raise row.fault(f"has {counted(row.width, 'cell')}, and the matrix has {width} columns")
        full_rows += len(row.cells) >= width and all(row.cells[:width])
        labels.append(tidy(row.cells[0]) if has_labels else str(i + 1))
        for j, cell in enumerate(row.cells[has_labels:]):
            if cell not in _NO_TIE:
                if not is_number(cell):
                    raise row.fault(f"has {cell[:20]!r} where the matrix needs a number")
                pairs.append((i, j))
                weights.append(cell)
    count = width - has_labels
    if has_header:
        titles = [tidy(cell) for cell in first.cells[: first.width][-count:]]
    else:
        titles = labels if count == len(labels) else [str(j + 1) for j in range(count)]
    if has_header and not has_labels and count == len(labels):
        labels = titles
    values = as_numbers(pd.Series(weights, dtype=object))
    is_tie = (values != 0).to_numpy()
    entries = np.array(pairs, np.int64).reshape(-1, 2)[is_tie]
    has_own_labels = bool(has_labels and has_header)
    return _records(labels, titles, entries, values[is_tie].to_numpy(), bipartite, has_own_labels)


def _records(
    rows: list[str],
    columns: list[str],
    pairs: np.ndarray,
    weights: np.ndarray,
    bipartite: bool,
    has_own_labels: bool,
) -> Records:
    """`has_own_labels` says that the labels are the file's, and not our numbers."""
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise WarpactError("two rows or two columns of the matrix have the same label")
    table = pd.DataFrame({} if (weights == 1).all() else {"weight": weights})
    # R puts an X or a V before a label that is a number, and dots in the place of other characters.
    if [heading(re.sub(r"^[XV](?=\d)", "", c)) for c in columns] == list(map(heading, rows)):
        columns = rows
    if bipartite or set(rows) != set(columns):
        shared = set(rows) & set(columns)
        if shared and has_own_labels and not bipartite:
            sign = " Is it cut off?" if rows == columns[: len(rows)] else ""
            raise WarpactError(
                f"the matrix has {min(shared)!r} on both a row and a column, but "
                f"{min(set(rows) ^ set(columns))!r} on only one.{sign} "
                "If rows and columns are separate nodes, pass --bipartite"
            )
        edges = two_mode(as_names(rows), as_names(columns), pairs, ("row", "column"))
        return Records(
            edges, False, table, ["read a matrix whose rows and columns are separate nodes"]
        )
    number = {label: i for i, label in enumerate(rows)}
    pairs[:, 1] = np.array([number[label] for label in columns])[pairs[:, 1]]
    order, mirrored = np.lexsort(pairs.T), np.lexsort(pairs.T[::-1])
    is_symmetric = np.array_equal(pairs[order], pairs[mirrored, ::-1]) and np.array_equal(
        weights[order], weights[mirrored]
    )
    keep = (pairs[:, 0] <= pairs[:, 1]) | (not is_symmetric)
    edges = Numbered(len(rows), pairs[keep], as_names(rows))
    return Records(
        edges, not is_symmetric, table[keep] if len(table) else table, ["read an adjacency matrix"]
    )
