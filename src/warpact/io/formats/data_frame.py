"""A pandas table, which is a list of edges or a matrix just as a file is."""

import re
from collections.abc import Iterator
from itertools import islice

import pandas as pd

from warpact.io.formats import matrix
from warpact.io.names import as_name
from warpact.io.options import Options
from warpact.io.rows import Row
from warpact.io.table import Table
from warpact.support.errors import WarpactError


def read(frame: pd.DataFrame, options: Options) -> Table:
    if not len(frame) or frame.shape[1] < 2:
        raise WarpactError("it holds no edges")
    if options.layout not in (None, "edges", "matrix"):
        raise WarpactError(f"only a file can have the layout {options.layout}")
    has_titles = list(frame) != list(range(frame.shape[1]))
    headings = [re.sub(r"^Unnamed: \d+$", "", str(x).strip()) for x in frame] if has_titles else []
    has_labels = frame.index.dtype.kind not in "iu" or (
        has_titles and {*frame.index[:9]} <= {*frame}
    )

    def rows() -> Iterator[Row]:
        if has_titles:
            yield Row(1, "", [""] * has_labels + headings)
        for number, row in enumerate(frame.itertuples(has_labels, None), 1 + has_titles):
            cells = [str(as_name(cell)) for cell in row]
            yield Row(number, ",".join(cells[:20]), cells)

    if matrix.is_one(list(islice(rows(), 200)), options):
        return matrix.read(rows, options)
    cells = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True)
    return Table(cells, headings, lambda row: f"row {frame.index[row]}")
