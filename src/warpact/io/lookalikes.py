"""Tables that could pass for edge lists, and are something else. We ask about each."""

import re

import numpy as np

from warpact.io.cells import MISSING, is_number
from warpact.io.names import whole_number
from warpact.io.options import BLANKS, Options
from warpact.io.rows import Row
from warpact.io.sample import MOST_COLUMNS, Sample
from warpact.network import Integers
from warpact.network.headings import twins
from warpact.support.errors import WarpactError

QUOTES = "a name that holds the separator needs quotes"
IF_ADJACENCY_LIST = (
    "If it is an adjacency list, with a node and then its neighbours, pass --layout adjacency-list"
)


def refuse_uneven(sample: Sample) -> None:
    """Rows may differ only by a weight, or by words after ends that are numbers."""
    usual = sample.header.width if sample.header else min(len(row.cells) for row in sample.rows)
    longer = [row for row in sample.rows if row.width > max(usual, 2)]
    if not longer:
        return
    if sample.header:
        raise longer[0].fault(f"has {longer[0].width} cells, and the header has {usual}: {QUOTES}")
    extras = [cell for row in longer for cell in row.cells[usual : row.width]]
    has_weights = sample.width == usual + 1 <= MOST_COLUMNS and all(map(is_number, extras))
    if has_weights and (not sample.has_row_names or sample.has_fractions(usual)):
        return
    if sample.is_numeric(0) and sample.is_numeric(1) and not any(map(is_number, extras)):
        return
    raise sample.question(
        f"line {longer[0].number} has {longer[0].width} cells, and others have {usual}",
        f"{IF_ADJACENCY_LIST}. If the ends are columns 1 and 2, pass --columns 1,2; {QUOTES}",
    )


def refuse_matrix(sample: Sample) -> None:
    skipped = int(sample.has_row_names and not sample.is_numeric(0))
    block = [row.cells[skipped : sample.width] for row in sample.rows[:200]]
    if min(len(block), len(block[0])) < 3 or any(len(row) != len(block[0]) for row in block):
        return
    if not all(cell in MISSING or is_number(cell) for row in block for cell in row):
        return
    values = np.array(
        [[0 if c in MISSING else float(c.replace(",", ".")) for c in row] for row in block]
    )
    is_square = len(sample.rows) == len(block[0])
    is_adjacency = is_square and (not values.diagonal().any() or np.array_equal(values, values.T))
    has_many_zeros = np.mean(values[:, :2] == 0) > 0.25 and np.mean(values == 0) > 0.4
    if is_adjacency or has_many_zeros or np.isin(values, [0, 1]).all() or sample.width > 50:
        kind = "an adjacency" if is_square or not sample.is_whole else "an incidence"
        raise sample.question(
            f"it looks like {kind} matrix",
            "If so, pass --layout matrix. If it is an edge list, pass --columns 1,2",
        )


def refuse_counts(sample: Sample) -> None:
    """A first line of n and m, or of n, n and m, would become an edge."""
    first, *others = sample.rows
    counts = [whole_number(cell) or 0 for cell in first.cells[: first.width]]
    if not (2 <= len(counts) <= 4 and min(counts[:2]) > 0 and others):
        return
    n, m = counts[0], counts[2 if counts[2:] and counts[0] == counts[1] else 1]
    if n < len({cell for row in sample.cells[1:] for cell in row[:2]}):
        return
    # METIS has a row for each node, and lists each edge in the rows of both its ends.
    lists = {str(node): row.cells for node, row in enumerate(others[:50], start=1)}
    mutual = [u in lists[v] for u, row in lists.items() for v in row[:1] if v in lists and v != u]
    if len(mutual) > 3 and all(mutual) and n == sample.count_rows() - 1:
        raise sample.question(
            "it looks like METIS: an adjacency list below a line with n and m",
            "If so, pass --layout metis. If it is an edge list, pass --no-header --columns 1,2",
        )
    # In a tiny network, the first edge may happen to look the same.
    if (m > 4 or first.width != others[0].width) and sample.count_rows() - 1 in (m, 2 * m):
        raise sample.question(
            f"line {first.number} may hold the numbers of nodes and edges",
            "If so, pass --header to skip it. If it is an edge, pass --no-header",
        )


def refuse_header(
    sample: Sample, ends: tuple[int, int], ids: Integers | None, separator: str
) -> None:
    """A header in words that we do not know would become an edge. `ids` are all the rows' ends."""
    first, *others = sample.rows
    if not others:
        return

    def recurs(columns: list[int]) -> bool:
        if ids is None:  # some rows were left out
            return any(first.cell(ends[i]) in row.cells for row in others for i in columns)
        return bool(np.isin(ids[1:], ids[0, columns]).any())

    if first.cells[:2] == ["0", "1"]:  # as pandas heads columns without names
        below = {cell for row in others for cell in row.cells}
        has_title = any(cell.isidentifier() and cell not in below for cell in first.cells)
        counts_on = first.cells[2:3] == ["2"]
        may_be_ours = separator == BLANKS and sample.is_numeric(0)
        is_doubtful = has_title or not (may_be_ours or recurs([0] if counts_on else [0, 1]))
    else:  # names that recur nowhere are no surprise if they are like n7 and n8
        own, *shapes = ({re.sub(r"\d+", "0", row.cell(end)) for end in ends} for row in sample.rows)
        are_numbers = all(is_number(first.cell(end)) for end in ends)
        is_odd = not are_numbers and (twins(first.cells) or not own & set().union(*shapes))
        is_doubtful = bool(is_odd) and not recurs([0, 1])
    if is_doubtful:
        raise sample.question(
            f"line {first.number} may be a header, or an edge unlike all others",
            "Say which with --header or --no-header",
        )


def refuse_multiline_list(sample: Sample) -> None:
    """networkx can write a line `node degree`, and below it `neighbour {}` for each neighbour."""
    seconds = [row.cell(1) for row in sample.rows]
    if 3 * seconds.count("{}") > len(seconds) and all(s == "{}" or s.isdigit() for s in seconds):
        raise sample.question(
            "it looks like networkx's multiline adjacency list",
            "If so, save it with write_edgelist. If it is an edge list, pass --columns 1,2",
        )


def refuse_lgl(comments: list[Row], data: list[Row], options: Options) -> None:
    """In LGL, `# node` heads each list, and a neighbour has at most a weight beside it."""
    heads = {row.text[2:].strip() for row in comments if re.fullmatch(r"# \S+\s*", row.text)}
    if options.layout or not data or len(heads) < max(len(comments), 2):
        return
    is_interleaved = comments[0].number < data[0].number < comments[-1].number
    if (
        is_interleaved
        and all(row.width <= 2 for row in data)
        and any(row.width == 1 or row.cells[0] in heads for row in data)
    ):
        raise WarpactError(
            "it looks like LGL, an adjacency list: if so, pass --layout lgl, or else --layout edges"
        )
