"""Adjacency and incidence matrices, with labels or without."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from math import isnan

import numpy as np

from warpact.io.names import as_names, tidy, whole_number
from warpact.io.options import Options
from warpact.io.rows import Row
from warpact.io.table import Table, question
from warpact.io.values import MISSING, is_number, shown, strength
from warpact.network import Integers
from warpact.network.headings import headed_ends, heading, is_attribute
from warpact.network.numbering import Numbered, two_mode
from warpact.support.errors import WarpactError
from warpact.support.text import counted


def is_one(rows: Sequence[Row], options: Options) -> bool:
    """Whether the user says so, or else the labels on the first rows and columns show it."""
    if options.layout or options.columns or options.header is False or not options.has_edges:
        return options.layout == "matrix"
    return _is_labelled(rows[_start(rows) :][:200])


def _start(rows: Sequence[Row]) -> int:
    """Past any titles."""
    return next((i for i, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)


def _corner(top: Row, below: Row) -> int:
    """How many columns of labels have no heading."""
    return len(list(takewhile(lambda x: not x, top.cells))) or int(len(top.cells) < below.width)


def _is_labelled(rows: Sequence[Row]) -> bool:
    labels = {row.cells[0] for row in rows[1:]}
    if len(labels) < max(len(rows) - 1, 2):
        return False
    top, corner = rows[0].cells, _corner(*rows[:2])
    titles = top if top[0] and corner else top[corner or 1 :]
    are_words = not any(map(is_number, labels))
    if are_words and not top[0] and labels <= set(titles):
        return True  # even with a faulty cell, so that the error can name it
    values = set(map(strength, {cell for row in rows[1:] for cell in row.cells[corner or 1 :]}))
    if any(map(isnan, values)):
        return False
    if labels <= set(titles):
        is_headed = corner or not is_number(top[0])
        return are_words or bool(is_headed and min(len(labels), len(titles)) > 2)
    if headed_ends(titles) or any(map(is_attribute, titles)) or 0 not in values:
        return False
    is_binary = len(titles) > 2 and values == {0, 1}
    return bool(
        (corner and are_words) or (is_binary and (corner or not any(map(is_number, titles))))
    )


def read(all_rows: Callable[[], Iterator[Row]], options: Options) -> Table:
    """A row at a time, so that only the entries which are ties take memory."""
    top = list(islice(all_rows(), 200))
    start = _start(top) if _is_labelled(top[_start(top) :]) else 0
    if len(top := top[start:]) < 2:
        raise WarpactError("it holds no matrix")
    has_header = options.header
    if has_header is None:
        has_header = _is_labelled(top) or _has_header(top, all_rows)
    first, body = top[0], top[has_header:]
    skipped = _corner(*top[:2]) if has_header else 0  # the columns of labels
    names = [row.cells[0] for row in body]
    is_repeated = has_header and len(set(names)) == len(names) > 1 and set(names) <= {*first.cells}
    skipped = skipped or int(is_repeated or isnan(strength(names[0])))
    width = len(body[0].cells) if has_header and len(first.cells) < body[0].width else first.width
    labels, pairs, weights, full_rows, value_of = [], [], [], 0, cache(strength)
    for i, row in enumerate(islice(all_rows(), start + has_header, None)):
        # A triangular matrix, or one with blanks for zeros, may leave out the end of a row.
        must_be_full = not has_header or full_rows == i > 1
        if row.width > width or (len(row.cells) < width and must_be_full):
            raise row.fault(f"has {counted(row.width, 'cell')}, and the matrix has {width} columns")
        full_rows += len(row.cells) >= width and all(row.cells[:width])
        labels.append(tidy(row.cells[0]) if skipped else str(i + 1))
        for j, cell in enumerate(row.cells[skipped:]):
            if value := value_of(cell):
                if isnan(value):
                    raise row.fault(f"has {shown(cell)} where the matrix needs a number")
                pairs.append((i, j))
                weights.append(cell if is_number(cell) else "1")
    count = width - skipped
    if has_header:
        titles = [tidy(cell) for cell in first.cells[: first.width][-count:]]
    else:
        titles = labels if count == len(labels) else [str(j + 1) for j in range(count)]
    labels = titles if not skipped and count == len(labels) else labels
    entries = np.array(pairs, np.int64).reshape(-1, 2)
    nodes = _nodes(labels, titles, entries, bool(skipped and has_header), options)
    values, cells = np.array(list(map(value_of, weights))), np.array(weights, object)
    order, mirrored = np.lexsort(nodes.pairs.T), np.lexsort(nodes.pairs.T[::-1])
    is_symmetric = np.array_equal(nodes.pairs[order], nodes.pairs[mirrored, ::-1])
    is_symmetric &= np.array_equal(values[order], values[mirrored])
    keep = np.less_equal(*nodes.pairs.T) | (not is_symmetric)
    is_two_mode = nodes.kinds is not None
    kind = (
        "a matrix whose rows and columns are separate nodes"
        if is_two_mode
        else "an adjacency matrix"
    )
    return Table.of(
        nodes._replace(pairs=nodes.pairs[keep]),
        {"weight": cells[keep]} if options.where or (values != 1).any() else {},
        directed=not (is_symmetric or is_two_mode),
        remarks=[f"skipped {counted(start, 'line')}"] * (start > 0) + [f"read {kind}"],
    )


def _has_header(top: Sequence[Row], all_rows: Callable[[], Iterator[Row]]) -> bool:
    cells = top[0].cells[: top[0].width]
    numbers = list(map(whole_number, cells))
    if len(numbers) < 3 or None in numbers or len(set(numbers)) < len(numbers):
        return not cells[0] or all(isnan(strength(x)) or x in MISSING for x in cells[1:])
    if sum(1 for _ in all_rows()) == len(cells) + 1:
        return True
    raise question(
        f"line {top[0].number} may number the columns of the matrix, or be its first row",
        "Say which with --header or --no-header",
        [(f"line {row.number}", row.cells) for row in top[:5]],
    )


def _nodes(
    rows: list[str], columns: list[str], pairs: Integers, has_own_labels: bool, options: Options
) -> Numbered:
    """`has_own_labels` says that the labels are the file's, and not our numbers."""
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise WarpactError("two rows or two columns of the matrix have the same label")
    # R puts an X or a V before a label that is a number, and dots in the place of other characters.
    if [heading(re.sub(r"^[XV](?=\d)", "", c)) for c in columns] == list(map(heading, rows)):
        columns = rows
    shared, unshared = set(rows) & set(columns), set(rows) ^ set(columns)
    if options.bipartite or (unshared and not (shared and has_own_labels)):
        return two_mode(as_names(rows), as_names(columns), pairs, ("row", "column"))
    if unshared and not options.layout:
        sign = " Is it cut off?" if rows == columns[: len(rows)] else ""
        raise WarpactError(
            f"the matrix has {min(shared)!r} on both a row and a column, but {min(unshared)!r} on "
            f"only one.{sign} If a label is the same node on either, pass --layout matrix. "
            "If rows and columns are separate nodes, pass --bipartite"
        )
    number = {label: i for i, label in enumerate(dict.fromkeys(rows + columns))}
    pairs[:, 1] = np.array([number[label] for label in columns])[pairs[:, 1]]
    return Numbered(len(number), pairs, as_names(list(number)))
