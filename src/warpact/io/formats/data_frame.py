"""A pandas table, which is a list of edges or a matrix just as a file is."""

import re

import pandas as pd

from warpact.io.formats import matrix
from warpact.io.options import ParsingOptions
from warpact.io.table import Table
from warpact.support.errors import WarpactError


def read(frame: pd.DataFrame, options: ParsingOptions) -> Table:
    if not len(frame) or frame.shape[1] < 2:
        raise WarpactError("it holds no edges")
    if options.layout not in (None, "edges", "matrix"):
        raise WarpactError(f"only a file can have the layout {options.layout}")
    is_titled = list(frame) != list(range(frame.shape[1]))
    headings = [re.sub(r"^Unnamed: \d+$", "", str(title).strip()) for title in frame if is_titled]

    cells = frame.reset_index(drop=True)
    # The index of a matrix labels its rows. That of a list of edges means nothing.
    is_matrix = options.layout == "matrix" or len({*frame.index[:200]} & {*frame}) > 1
    if is_matrix and is_titled and not isinstance(frame.index, pd.RangeIndex | pd.MultiIndex):
        cells, headings = frame.reset_index(allow_duplicates=True), ["", *headings]
    cells = cells.set_axis(range(cells.shape[1]), axis=1)
    return matrix.read(Table(cells, headings, lambda row: f"row {frame.index[row]}"), options)
