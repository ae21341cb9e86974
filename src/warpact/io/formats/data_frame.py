"""A pandas table, which is a list of edges or a matrix just as a file is."""

import re

import pandas as pd

from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.support.errors import WarpactError


def read(frame: pd.DataFrame, options: ParsingOptions) -> ParsedTable:
    if not len(frame) or frame.shape[1] < 2:
        raise WarpactError("it holds no edges")
    if options.layout not in (None, "edges", "matrix"):
        raise WarpactError(f"only a file can have the layout {options.layout}")
    has_header = list(frame) != list(range(frame.shape[1]))
    headings = list(map(_heading, frame)) if has_header else []
    if has_header and _index_labels_a_matrix(frame, options):
        cells = frame.reset_index(allow_duplicates=True)
        headings = ["", *headings]
    else:  # The index of a list of edges means nothing.
        cells = frame.reset_index(drop=True)
    cells = cells.set_axis(range(cells.shape[1]), axis=1)

    table = ParsedTable(cells, headings, place=lambda row: f"row {frame.index[row]}")
    table.drop_empty_rows(renumber=False)
    table.drop_repeated_headers()
    if not len(table.cells):
        raise WarpactError("it holds no edges")
    table.directed = table.has_gephis_directed_type()
    table.take_notes_from_their_column()
    return table


def _heading(title: object) -> str:
    """pandas.read_csv calls a column without a heading `Unnamed: 0`."""
    return re.sub(r"^Unnamed: \d+$", "", str(title).strip())


def _index_labels_a_matrix(frame: pd.DataFrame, options: ParsingOptions) -> bool:
    if isinstance(frame.index, pd.RangeIndex | pd.MultiIndex):
        return False
    shared_labels = set(frame.index[:200]) & set(frame)
    return options.layout == "matrix" or len(shared_labels) > 1
