"""Edge lists, CSV and TSV, through pandas."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, takewhile
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io import cells
from warpact.io.cells import BLANKS, is_number
from warpact.io.comments import Comments, strip_comments
from warpact.io.layout import UNEVEN, Hints, Layout, find_layout
from warpact.io.names import SPREADSHEET_ERROR, doubts, renumbered, tidied, whole_number
from warpact.io.plain_numbers import read_plain
from warpact.io.records import Records, fault
from warpact.network import Integers
from warpact.support.errors import WarpactError
from warpact.support.text import counted

SAMPLE_LINES = 1000
_NO_NAME = re.compile(rf"\n|^{SPREADSHEET_ERROR}$")


def parse(text: str, hints: Hints) -> Records:
    had_weights = "{'weight'" in text[:4096]
    text, comments = strip_comments(text, hints.hash_sign)
    layout = find_layout(list(islice(_numbered(text), SAMPLE_LINES)), hints)
    _refuse_doubtful(comments, layout)
    _refuse_cut_off(text, layout)
    ids, remarks = _ids(text, layout, hints)
    comments.check_complete(len(ids))

    remarks += _remarks(layout)
    if comments.bipartite:
        (left, n), (right, more) = renumbered(ids[:, 0]), renumbered(ids[:, 1])
        pairs, n = np.column_stack([left, right + n]), n + more
        remarks.append("the two columns are separate nodes")
    elif comments.nodes > ids.max() >= ids.min() >= 0:
        pairs, n = ids, comments.nodes
    else:
        pairs, n = renumbered(ids)
    directed = comments.directed or "directed" in map(str.lower, layout.edges[0].cells[2:])
    return Records(n, pairs, directed, had_weights or _weight_column(layout) is not None, remarks)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.finditer(r"(?m)^.*", text), start=1):
        if line[0].strip():
            yield number, line[0]


def _ids(text: str, layout: Layout, hints: Hints) -> tuple[Integers, list[str]]:
    """A number for each end of each edge (its name, if all are whole numbers), and any doubts."""
    body = text.split("\n", layout.edges[0].number - 1)[-1].encode()
    if (ids := read_plain(body, layout.separator, layout.ends, layout.width)) is not None:
        return ids, []
    try:
        ids, names = tidied(_ends(body, layout, hints))
    except pd.errors.ParserError as error:
        raise _first_fault(text, layout, hints) from error

    skipped, other_gaps = (names == "")[ids].T  # a row of empty cells is no edge
    if (skipped != other_gaps).any() or any(map(_NO_NAME.search, names)):
        raise _first_fault(text, layout, hints)
    if (header := layout.header) and cells.named_ends(header.cells):  # it recurs in joined files
        first, second = (names == header.cells[end : end + 1] for end in layout.ends)
        skipped = skipped | (first[ids[:, 0]] & second[ids[:, 1]])
    ids, _ = renumbered(kept := ids[~skipped])
    names = names[np.bincount(kept.ravel(), minlength=len(names)) > 0]

    numbers = list(takewhile(lambda number: number is not None, map(whole_number, names)))
    if len(numbers) == len(names):
        return np.array(numbers)[ids], []
    is_apart = len(ids) > 1 and np.isin(ids, ids[0]).sum() == 2
    if is_apart and hints.header is None and not header:
        _refuse_possible_header(layout)
    return ids, list(doubts(list(names)))


def _ends(body: bytes, layout: Layout, hints: Hints) -> NDArray[Any]:
    with warnings.catch_warnings(action="ignore"):  # about the types of the other columns
        table = pd.read_csv(
            BytesIO(body),
            sep=r"\s+" if layout.separator == BLANKS else layout.separator,
            header=None,
            names=range(layout.width),
            usecols=sorted({*layout.ends}) if hints.columns else None,  # lets lines be uneven
            index_col=False,
            dtype=dict.fromkeys(layout.ends, object),
            na_filter=False,
            skipinitialspace=layout.separator != BLANKS,
        )
    return table[list(layout.ends)].to_numpy()


def _first_fault(text: str, layout: Layout, hints: Hints) -> WarpactError:
    for number, line in _numbered(text):
        row = cells.split(line, layout.separator)
        if number < layout.edges[0].number or not any(row):
            continue
        if line.count('"') % 2:
            return fault(number, line, "opens a quote that it does not close")
        if len(row) <= max(layout.ends) or not all(row[end] for end in layout.ends):
            return fault(number, line, "lacks one end of its edge; is the file cut off?")
        if any(_NO_NAME.search(row[end]) for end in layout.ends):
            return fault(number, line, "has a spreadsheet's error where a name belongs")
        if len(row) > layout.width and not hints.columns:
            return fault(number, line, f"has {len(row)} cells, more than those above: {UNEVEN}")
    return WarpactError(f"its lines cannot be split into cells: {UNEVEN}")


def _refuse_cut_off(text: str, layout: Layout) -> None:
    if last := text[text.rfind("\n") + 1 :].strip():
        widths = [len(line.cells) for line in layout.edges if line.text.strip() != last]
        row = cells.split(last, layout.separator)
        if any(row) and len(row) < min(widths, default=0):
            problem = "is shorter than the others and has no line end; is the file cut off?"
            raise fault(text.count("\n") + 1, last, problem)


def _refuse_doubtful(comments: Comments, layout: Layout) -> None:
    if all(is_number(line.cells[0]) for line in layout.edges):
        return
    for number, line in comments.doubtful:
        row = cells.split(line, layout.separator)
        is_above_header = layout.header and number < layout.header.number
        if len(row) == layout.width and not cells.named_ends(row) and not is_above_header:
            choice = "say which with --hash-sign name or --hash-sign comment"
            raise fault(number, line, f"may be a comment, or an edge of a node named #…: {choice}")


def _refuse_possible_header(layout: Layout) -> None:
    """The first line's names recur nowhere. That is no surprise if they are like n1 and n2."""
    first, *others = (
        {re.sub(r"\d+", "0", cell) for i, cell in enumerate(line.cells) if i in layout.ends}
        for line in layout.edges
    )
    if not first & set().union(*others):
        choice = "say which with --header or --no-header"
        raise layout.edges[0].fault(f"may be a header, or an edge apart from all others: {choice}")


def _weight_column(layout: Layout) -> int | None:
    if layout.header:
        headings = list(map(cells.heading, layout.header.cells))
        return headings.index("weight") if "weight" in headings else None
    third = "".join(layout.edges[0].cells[2:3])
    return 2 if is_number(third) and 2 not in layout.ends else None


def _remarks(layout: Layout) -> Iterator[str]:
    if layout.titles:
        yield f"skipped {counted(len(layout.titles), 'line')} of title"
    if layout.header and not cells.named_ends(layout.header.cells):
        yield f"took line {layout.header.number} as a header"
    filled = {i for line in layout.edges for i, cell in enumerate(line.cells) if cell}
    if others := filled - {*layout.ends, _weight_column(layout)}:
        first, second = (end + 1 for end in layout.ends)
        yield f"read columns {first} and {second}, and ignored {len(others)} more"
