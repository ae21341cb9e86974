"""Matrix Market files, through SciPy."""

from io import BytesIO

import numpy as np

from warpact.io.records import Records, check_declared
from warpact.support.errors import WarpactError

SIZE_LINE = "is it cut off, or is its line of rows, columns and entries missing or commented out?"


def parse(text: str) -> Records:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    data = (text.strip() + "\n").encode()
    try:
        rows, columns, entries, _, field, symmetry = mminfo(BytesIO(data))
        check_declared(max(rows, columns), "nodes")
        if check_declared(entries, "entries") > len(data):  # SciPy would set memory aside for all
            raise ValueError(f"it declares {entries:,} entries")
        matrix = coo_array(mmread(BytesIO(data), spmatrix=False))
    except WarpactError:
        raise
    except (ValueError, OverflowError) as error:
        raise WarpactError(f"{str(error).rstrip('.')}: {SIZE_LINE}") from error

    # SciPy mirrors a symmetric matrix's entries.
    keep = (matrix.data != 0) & ((matrix.row >= matrix.col) | (symmetry == "general"))
    pairs = np.column_stack([matrix.row, matrix.col])[keep].astype(np.int64)
    weighted = field != "pattern"
    if rows != columns:
        remark = "rows and columns are separate nodes"
        return Records(rows + columns, pairs + np.array([0, rows]), False, weighted, [remark])
    return Records(rows, pairs, symmetry == "general", weighted)
