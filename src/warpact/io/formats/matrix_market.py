"""Matrix Market files, through SciPy."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
import pandas as pd

from warpact.io.lines import fields, labels_of, lines
from warpact.io.names import as_names, percent_encoded
from warpact.io.notes import Notes, of_kinds
from warpact.io.options import ParsingOptions
from warpact.io.table import Table
from warpact.network import Network
from warpact.network.numbering import from_one, two_mode
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared
from warpact.support.text import counted

SIZE_LINE = "is its line of rows, columns and entries missing or commented out?"


def read(text: str, options: ParsingOptions) -> Table:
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
    listed = (matrix.row >= matrix.col) | (symmetry == "general" or bool(options.bipartite))
    keep = listed & (matrix.data != 0)
    zeros = int(listed.sum() - keep.sum())
    remarks = [f"skipped {counted(zeros, 'zero')}"] if zeros else []
    pairs = np.column_stack([matrix.row, matrix.col])[keep].astype(np.int64)
    weights = {} if field == "pattern" else {"weight": matrix.data[keep]}
    notes = Notes.above(text)
    if rows != columns or options.bipartite:
        remarks.append("rows and columns are separate nodes")
        nodes = from_one(rows + columns, pairs + np.array([1, rows + 1]))
        if nodes.names is not None:
            nodes = two_mode(nodes.names[:rows], nodes.names[:columns], pairs, ("row", "column"))
        kinds = np.repeat(np.array([0, 1], np.int8), [rows, columns])
        return Table.of(nodes._replace(kinds=kinds), weights, remarks=remarks)
    nodes = from_one(rows, pairs + 1)
    if len(labels := notes.names("Names")) == len(set(labels)) == rows:
        nodes = nodes._replace(names=as_names(labels))
    return Table.of(nodes, weights, directed=symmetry == "general", notes=notes, remarks=remarks)


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    weights = [fields(column, " {}") for _, column in columns.items()]
    yield f"%%MatrixMarket matrix coordinate {'real' if weights else 'pattern'} symmetric\n"
    if network.names is not None or network.kinds is not None:
        names = labels_of(network)
        yield f"% Names: {' '.join(map(percent_encoded, names))}\n"
        yield from (f"% {note}\n" for note in of_kinds(network, names))
    yield f"{network.n} {network.n} {network.m}\n"
    yield from lines(np.sort(network.edges)[:, ::-1] + 1, "%s %s", weights)  # below the diagonal
