"""Adjacency and incidence matrices, which a text, a sheet or a pandas table may hold."""

import re
from dataclasses import replace
from itertools import takewhile
from operator import not_

import numpy as np
import pandas as pd

from warpact.io.headings import headed_ends, heading, is_attribute
from warpact.io.names import as_name, as_names, tidy
from warpact.io.options import ParsingOptions
from warpact.io.table import NAME_THE_ENDS, Table
from warpact.io.values import Column, is_number, shown, strength
from warpact.network import Floats, Integers
from warpact.network.numbering import Numbered, two_mode
from warpact.support.errors import WarpactError


def read(table: Table, options: ParsingOptions) -> Table:
    """The table of a matrix's ties; or the table as it is, if it is a list of edges."""
    is_list = (
        options.layout
        or options.columns
        or options.not_ends
        or table.ends
        or headed_ends(table.headings)
    )
    if options.layout != "matrix" and (is_list or table.cells.shape[1] < 3):
        return table
    titles, labels, body = _parts(table, options)
    if not options.layout and not _is_one(table, titles, labels, body):
        return table
    if not (values := _strengths(body)).size:
        raise WarpactError("it holds no matrix")
    for row, column in np.argwhere(np.isnan(values))[:1]:
        cell = shown(str(body.iloc[row, column]))
        raise table.fault(body.index[row], f"has {cell} where the matrix needs a number")
    # Blanks may stand for zeros, but not in one row alone, nor where they would hide the shape.
    short, is_square = np.flatnonzero((body == "").any(axis=1)), len(body) == body.shape[1]
    is_cut = len(short) == 1 and short[0] > 1 and body.iloc[short[0], -1] == ""
    if is_cut or (len(short) and not (titles or is_square)):
        raise table.fault(body.index[short[0]], f"is short: the matrix has {body.shape[1]} columns")
    rows = [] if labels is None else _texts(labels)
    if not (rows and titles):  # one side lends the other its labels, or both get numbers
        numbers = [[str(i + 1) for i in range(count)] for count in body.shape]
        rows = rows or (titles if is_square else []) or numbers[0]
        titles = titles or (rows if is_square else numbers[1])
        options = replace(options, bipartite=options.bipartite or not is_square)
    nodes = _nodes(rows, titles, np.argwhere(values), options)
    return _ties(nodes, values, body, table.remarks, options)


def _ties(
    nodes: Numbered, values: Floats, body: pd.DataFrame, remarks: list[str], options: ParsingOptions
) -> Table:
    """A symmetric matrix gives each tie once."""
    pairs, weights = nodes.pairs, values[values != 0]
    order, mirrored = np.lexsort(pairs.T), np.lexsort(pairs.T[::-1])
    is_symmetric = np.array_equal(pairs[order], pairs[mirrored, ::-1])
    is_symmetric &= np.array_equal(weights[order], weights[mirrored])
    keep = np.less_equal(*pairs.T) | (not is_symmetric)
    has_weights = options.where or (weights != 1).any()
    if has_weights and len(pairs):
        written = body.to_numpy(object)[values != 0]  # 1.250 gets its meaning from all the others
        weights = written if is_number(str(written[0])) else weights
    kind = "an adjacency matrix" if nodes.kinds is None else "rows and columns as separate nodes"
    return Table.of(
        nodes._replace(pairs=pairs[keep]),
        {"weight": weights[keep]} if has_weights else {},
        directed=not is_symmetric and nodes.kinds is None,
        remarks=[*(remark for remark in remarks if "skipped" in remark), f"read {kind}"],
    )


def _texts(cells: Column) -> list[str]:
    return [str(as_name(cell)) for cell in cells.tolist()]


def _count_up(cells: list[str]) -> bool:
    return any(cells == [str(i + start) for i in range(len(cells))] for start in (0, 1))


def _strengths(body: pd.DataFrame) -> Floats:
    codes, cells = pd.factorize(body.to_numpy().ravel(), use_na_sentinel=False)
    return np.array(list(map(strength, _texts(cells))), float)[codes].reshape(body.shape)


def _parts(
    table: Table, options: ParsingOptions
) -> tuple[list[str], "Column | None", pd.DataFrame]:
    """The labels of the columns and of the rows, where there are any, and the entries."""
    top, body = list(map(tidy, table.headings)), table.cells
    first = _texts(body.iloc[0])
    if not top and options.header is None and len(set(first) - {""}) == len(first) > 2:
        is_spare = len(body) == len(first) + 1 and all(map(str.isdigit, first))
        if is_spare or np.isnan(list(map(strength, first[1:]))).all():
            top, body = first, body[1:]
        elif options.layout and _count_up(first):
            doubt = f"{table.place(0)} may number the columns of the matrix, or be its first row"
            raise table.question(doubt, "Say which with --header or --no-header")
    names, is_square = _texts(body.iloc[:200, 0]), len(body) == body.shape[1]
    are_labels = len(set(names)) == len(names) > 0 and (
        set(names) <= set(top)
        or np.isnan(strength(names[0]))
        or (_count_up(names) and options.layout and not is_square)
    )
    skipped = len(list(takewhile(not_, top))) or int(bool(are_labels))
    labels = body[0 if are_labels else skipped - 1] if skipped else None
    return top[skipped:], labels, body.iloc[:, skipped:]


def _is_one(table: Table, titles: list[str], labels: "Column | None", body: pd.DataFrame) -> bool:
    """Labels show that it is a matrix. If only its entries suggest that, we ask."""
    names, values = set() if labels is None else set(_texts(labels[:200])), _strengths(body[:200])
    are_words, has_corner = not any(map(is_number, names)), table.headings[:1] == [""]
    is_labelled = bool(titles) and len(names) == len(values) > 1
    if np.isnan(values).any():  # with a corner, the error can name the faulty cell
        return is_labelled and are_words and has_corner and names <= set(titles)
    is_binary = values.shape[1] > 2 and set(values.flat) == {0, 1}
    if is_labelled and names <= set(titles):
        is_plain = are_words or (table.headings and min(values.shape) > 2)
    else:  # the rows and the columns may be different nodes
        is_plain = is_labelled and not values.all() and not any(map(is_attribute, titles))
        is_plain = is_plain and ((has_corner and are_words) or is_binary)
    if is_plain:
        return True
    if min(values.shape) < 3:
        return False
    is_square, corner = len(body) == body.shape[1], values[:, : len(values)]
    is_adjacency = is_square and (not corner.diagonal().any() or np.array_equal(corner, corner.T))
    has_many_zeros = np.mean(values[:, :2] == 0) > 0.25 and np.mean(values == 0) > 0.4
    if is_adjacency or has_many_zeros or is_binary or body.shape[1] > 50:
        doubt = f"it looks like an {'adjacency' if is_square else 'incidence'} matrix"
        raise table.question(doubt, f"If so, pass --layout matrix. If not, {NAME_THE_ENDS}")
    return False


def _nodes(
    rows: list[str], columns: list[str], pairs: Integers, options: ParsingOptions
) -> Numbered:
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise WarpactError("two rows or two columns of the matrix have the same label")
    # R puts an X or a V before a label that is a number, and dots in the place of other characters.
    if [heading(re.sub(r"^[XV](?=\d)", "", c)) for c in columns] == list(map(heading, rows)):
        columns = rows
    shared, unshared = set(rows) & set(columns), set(rows) ^ set(columns)
    if options.bipartite or not shared:
        return two_mode(as_names(rows), as_names(columns), pairs, ("row", "column"))
    if unshared and options.bipartite is None:
        sign = " Is it cut off?" if rows == columns[: len(rows)] else ""
        raise WarpactError(
            f"the matrix has {min(shared)!r} on both a row and a column, but {min(unshared)!r} on "
            f"only one.{sign} If a label is the same node on either, pass --no-bipartite. "
            "If rows and columns are separate nodes, pass --bipartite"
        )
    number = {label: i for i, label in enumerate(dict.fromkeys(rows + columns))}
    pairs[:, 1] = np.array([number[label] for label in columns])[pairs[:, 1]]
    return Numbered(len(number), pairs, as_names(list(number)))
