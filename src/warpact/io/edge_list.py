"""Edge lists, CSV and TSV, through pandas."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.errors import WarpactError
from warpact.io import cells
from warpact.io.cells import BLANKS, is_number
from warpact.io.comments import Comments, strip_comments
from warpact.io.layout import UNEVEN, Hints, Layout, Line, find_layout
from warpact.io.records import Records, counted, fault
from warpact.network import Integers

SAMPLE_LINES = 1000
# As programs write a whole number: 7, 7.0 or 7.000e+00, but not 007.
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})(\.0*)?|-?\d\.\d+e\+(0\d|1[0-4])")


def parse(text: str, hints: Hints) -> Records:
    had_weights = "{'weight'" in text[:4096]
    text, comments = strip_comments(text, hints.hash_sign)
    numbered = [pair for pair, _ in zip(_numbered(text), range(SAMPLE_LINES), strict=False)]
    layout = find_layout(numbered, hints)
    _refuse_doubtful(comments, layout)
    _refuse_cut_off(text, layout)
    ids = _ids(text, layout, hints)
    comments.check_complete(len(ids))

    remarks = list(_remarks(layout))
    if comments.bipartite:
        (left, n), (right, more) = _renumbered(ids[:, 0]), _renumbered(ids[:, 1])
        pairs, n = np.column_stack([left, right + n]), n + more
        remarks.append("the two columns are separate nodes")
    elif comments.nodes > ids.max() >= ids.min() >= 0:
        pairs, n = ids, comments.nodes
    else:
        pairs, n = _renumbered(ids)
    directed = comments.directed or "directed" in map(str.lower, layout.edges[0].cells[2:])
    return Records(n, pairs, directed, had_weights or _weight_column(layout) is not None, remarks)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.finditer(r"(?m)^.*", text), start=1):
        if line[0].strip():
            yield number, line[0]


def _ids(text: str, layout: Layout, hints: Hints) -> Integers:
    """A number for each end of each edge: its name, if all names are whole numbers."""
    body = text.encode().split(b"\n", layout.edges[0].number - 1)[-1]
    sample = [
        cell for line in layout.edges for i, cell in enumerate(line.cells) if i in layout.ends
    ]
    try:
        if all(map(_WHOLE.fullmatch, sample)) and not _has_leading_zeros(body):
            with suppress(ValueError, OverflowError):  # a name or a gap further down
                if (ids := _ends(body, layout, hints, np.int64)).dtype == np.int64:
                    return ids
        codes, written = pd.factorize(_ends(body, layout, hints, object).ravel())
    except pd.errors.ParserError as error:
        raise _first_fault(text, layout, hints) from error
    tidy = [unicodedata.normalize("NFC", name.strip()) for name in written]
    merged, names = pd.factorize(np.array(tidy, object))
    ids = merged[codes].reshape(-1, 2)

    gaps = (names == "")[ids]
    if (gaps[:, 0] != gaps[:, 1]).any() or any("\n" in name for name in names):
        raise _first_fault(text, layout, hints)
    skipped = gaps[:, 0]
    if header := layout.header:  # it recurs where files were joined
        first, second = (names == header.cells[end : end + 1] for end in layout.ends)
        skipped = skipped | (first[ids[:, 0]] & second[ids[:, 1]] & _names_ends(header))
    ids = ids[~skipped]
    uses = np.bincount(ids.ravel(), minlength=len(names))
    if all(
        _WHOLE.fullmatch(name) and ("e" not in name or float(name) % 1 == 0)
        for name in names[uses > 0]
    ):
        return np.array(
            [_whole(name) if used else 0 for name, used in zip(names, uses, strict=True)]
        )[ids]
    if hints.header is None and not layout.header and len(ids) > 1 and uses[ids[0]].max() == 1:
        _refuse_possible_header(layout)
    return ids


def _names_ends(header: Line) -> bool:
    return cells.named_ends(header.cells) is not None


def _whole(name: str) -> int:
    return int(float(name)) if "e" in name else int(name.partition(".")[0])


def _ends(body: bytes, layout: Layout, hints: Hints, kind: type) -> NDArray[Any]:
    with warnings.catch_warnings(action="ignore"):  # about the types of the other columns
        table = pd.read_csv(
            BytesIO(body),
            sep=r"\s+" if layout.separator == BLANKS else layout.separator,
            header=None,
            names=range(layout.width),
            usecols=sorted({*layout.ends}) if hints.columns else None,  # lets lines be uneven
            index_col=False,
            dtype=dict.fromkeys(layout.ends, kind),
            na_filter=False,
            skipinitialspace=layout.separator != BLANKS,
        )
    return np.column_stack([table[end].to_numpy() for end in layout.ends])


def _has_leading_zeros(body: bytes) -> bool:
    """If so, 007 may be another node than 7."""
    characters = np.frombuffer(b"\n" + body + b"\n", np.uint8)
    is_digit = characters - np.uint8(ord("0")) < 10
    found = np.flatnonzero((characters[1:-1] == ord("0")) & is_digit[2:] & ~is_digit[:-2])
    return not np.isin(characters[found], list(b".-+/")).all()  # as in 0.05, or in a date


def _renumbered(ids: Integers) -> tuple[Integers, int]:
    """Numbers from 0 without gaps, in the order of the ids; and how many."""
    if ids.min() >= 0 and ids.max() < 8 * ids.size:
        used = np.zeros(ids.max() + 1, bool)
        used[ids] = True
        return (np.cumsum(used, dtype=np.int32) - 1)[ids], int(used.sum())
    numbers, distinct = pd.factorize(ids.ravel(), sort=True)
    return numbers.reshape(ids.shape), len(distinct)


def _first_fault(text: str, layout: Layout, hints: Hints) -> WarpactError:
    for number, line in _numbered(text):
        row = cells.split(line, layout.separator)
        if number < layout.edges[0].number or not any(row):
            continue
        if line.count('"') % 2:
            return fault(number, line, "opens a quote that it does not close")
        if len(row) <= max(layout.ends) or not all(row[end] for end in layout.ends):
            return fault(number, line, "lacks one end of its edge; is the file cut off?")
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
    if layout.header and not _names_ends(layout.header):
        yield f"took line {layout.header.number} as a header"
    filled = {i for line in layout.edges for i, cell in enumerate(line.cells) if cell}
    if others := filled - {*layout.ends, _weight_column(layout)}:
        first, second = (end + 1 for end in layout.ends)
        yield f"read columns {first} and {second}, and ignored {len(others)} more"
