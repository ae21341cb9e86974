"""Matrix Market files, through SciPy."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from warpact.io.lines import edge_lines, fields, labels_of
from warpact.io.names import as_names, percent_encoded
from warpact.io.notes import Notes, notes_on_kinds
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.network import Integers, Network
from warpact.network.numbering import Numbered, from_one, kinds_of_two, two_mode
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared

_BANNER_WORDS = 5  # %%MatrixMarket matrix coordinate real general


class _Declaration(NamedTuple):
    """What the banner and the line of sizes say, as `scipy.io.mminfo` gives it."""

    rows: int
    columns: int
    entries: int
    storage: str  # "coordinate" or "array"
    field: str  # "pattern" has no values.
    symmetry: str


def read(text: str, options: ParsingOptions) -> ParsedTable:
    declared, matrix = _parsed((text.strip() + "\n").encode())
    is_listed = np.ones(matrix.nnz, bool)
    if declared.symmetry != "general" and not options.bipartite:
        is_listed = matrix.row >= matrix.col  # SciPy has mirrored the entries.
    is_tie = is_listed & (matrix.data != 0)
    pairs = np.column_stack([matrix.row, matrix.col])[is_tie].astype(np.int64)
    weights = {} if declared.field == "pattern" else {"weight": matrix.data[is_tie]}

    is_two_mode = declared.rows != declared.columns or options.bipartite
    if is_two_mode:
        table = ParsedTable.of(_rows_and_columns(declared, pairs), weights)
    else:
        notes = Notes.above(text)
        nodes = from_one(declared.rows, pairs + 1)
        names = notes.names("Names")
        if len(names) == len(set(names)) == declared.rows:
            nodes = nodes._replace(names=as_names(names))
        table = ParsedTable.of(nodes, weights, directed=declared.symmetry == "general", notes=notes)
    table.note_skipped(int(is_listed.sum() - is_tie.sum()), "zero")
    if is_two_mode:
        table.remarks.append("rows and columns are separate nodes")
    return table


def _parsed(data: bytes) -> tuple[_Declaration, Any]:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    size_advice = "is its line of rows, columns and entries missing or commented out?"
    try:
        declared = _Declaration(*mminfo(BytesIO(data)))
    except (ValueError, OverflowError) as error:
        has_a_banner = len(data.split(b"\n", 1)[0].split()) == _BANNER_WORDS
        cause = str(error).rstrip(".")
        raise WarpactError(f"{cause}: {size_advice}" if has_a_banner else cause) from error
    check_declared(max(declared.rows, declared.columns), "nodes")
    check_declared(declared.entries, "entries")
    # SciPy would set memory aside for all. A symmetric array lists under half of its entries.
    if declared.entries > 2 * len(data):
        raise WarpactError(f"it is cut off: it declares {declared.entries:,} entries")
    try:
        return declared, coo_array(mmread(BytesIO(data), spmatrix=False))
    except (ValueError, OverflowError) as error:
        cause = str(error).rstrip(".")
        lines = [line for line in data.splitlines() if line.strip() and not line.startswith(b"%")]
        if len(lines) - 1 < declared.entries:
            raise WarpactError(f"it is cut off: {cause}") from error
        raise WarpactError(f"{cause}: {size_advice}") from error


def _rows_and_columns(declared: _Declaration, pairs: Integers) -> Numbered:
    rows = declared.rows
    columns = declared.columns
    nodes = from_one(rows + columns, pairs + np.array([1, rows + 1]))
    if nodes.names is None:  # There are too many nodes to name.
        return nodes._replace(kinds=kinds_of_two(rows, columns))
    return two_mode(nodes.names[:rows], nodes.names[:columns], pairs, ("row", "column"))


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    weights = [fields(column, " {}") for _, column in columns.items()]
    yield f"%%MatrixMarket matrix coordinate {'real' if weights else 'pattern'} symmetric\n"
    if network.names is not None or network.kinds is not None:
        names = labels_of(network)
        yield f"% Names: {' '.join(map(percent_encoded, names))}\n"
        for note in notes_on_kinds(network, names):
            yield f"% {note}\n"
    yield f"{network.n} {network.n} {network.m}\n"
    below_the_diagonal = np.sort(network.edges)[:, ::-1]
    yield from edge_lines(below_the_diagonal + 1, "%s %s", weights)
