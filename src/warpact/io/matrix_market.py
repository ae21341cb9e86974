"""Matrix Market files, through SciPy."""

import re
from io import BytesIO

import numpy as np
import pandas as pd

from warpact.io.names import as_names, percent_decoded
from warpact.io.records import Records, counting_names
from warpact.network.numbering import Numbered, two_mode
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared
from warpact.support.text import counted

NAMES = "% Names: "  # our comment, since the format has no place for them
SIZE_LINE = "is its line of rows, columns and entries missing or commented out?"


def parse(text: str, bipartite: bool) -> Records:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    data = (text.strip() + "\n").encode()
    try:
        rows, columns, entries, _, field, symmetry = mminfo(BytesIO(data))
        check_declared(max(rows, columns), "nodes")
        # SciPy would set memory aside for all. A symmetric array lists under half of its entries.
        if check_declared(entries, "entries") > 2 * len(data):
            raise WarpactError(f"it is cut off: it declares {entries:,} entries")
        matrix = coo_array(mmread(BytesIO(data), spmatrix=False))
    except WarpactError:
        raise
    except (ValueError, OverflowError) as error:
        cause = str(error).rstrip(".")
        if "Truncated" in cause:
            raise WarpactError(f"it is cut off: {cause}") from error
        raise WarpactError(
            cause if cause.startswith("Line 1:") else f"{cause}: {SIZE_LINE}"
        ) from error

    # SciPy mirrors a symmetric matrix's entries.
    listed = (matrix.row >= matrix.col) | (symmetry == "general" or bipartite)
    keep = listed & (matrix.data != 0)
    zeros = int(listed.sum() - keep.sum())
    remarks = [f"skipped {counted(zeros, 'zero')}"] if zeros else []
    pairs = np.column_stack([matrix.row, matrix.col])[keep].astype(np.int64)
    weights = pd.DataFrame({} if field == "pattern" else {"weight": matrix.data[keep]})
    if rows != columns or bipartite:
        remarks.append("rows and columns are separate nodes")
        return Records(_two_mode(rows, columns, pairs), False, weights, remarks)
    found = re.search(rf"\A.*\n{NAMES}(.*)", text)
    labels = list(map(percent_decoded, found[1].split())) if found else []
    is_named = len(set(labels)) == len(labels) == rows
    names = as_names(labels) if is_named else counting_names(rows, len(pairs))
    return Records(Numbered(rows, pairs, names), symmetry == "general", weights, remarks)


def _two_mode(rows: int, columns: int, pairs: np.ndarray) -> Numbered:
    if (names := counting_names(rows + columns, len(pairs))) is not None:
        return two_mode(names[:rows], names[:columns], pairs, ("row", "column"))
    kinds = np.repeat(np.array([0, 1], np.int8), [rows, columns])
    return Numbered(rows + columns, pairs + np.array([0, rows]), None, kinds)
