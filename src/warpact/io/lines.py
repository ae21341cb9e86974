"""What all writers share: names as text, and a line for each edge."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from warpact.io.values import Column
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError

LINES_PER_BLOCK = 100_000


def names_unless_numbered(network: Network) -> list[str] | None:
    """The names as text; or None if they are the nodes' own numbers."""
    if network.names is None:
        return None
    names = list(map(str, network.names.tolist()))
    if len(set(names)) < network.n:
        raise WarpactError("two nodes have names that read the same as text")
    are_numbers = all(name == str(node) for node, name in enumerate(names))
    return None if are_numbers else names


def labels_of(network: Network) -> list[str]:
    """The names as text, or else the numbers."""
    return names_unless_numbered(network) or list(map(str, range(network.n)))


def fields(
    column: Column, form: str, quote: Callable[[str], str] = str, missing: str = ""
) -> list[str]:
    """Each cell of a column, put into the {} of `form`. Numbers are never quoted."""
    if column.dtype.kind in "iuf":
        quote = str
    values = column.astype(str) if column.dtype.kind == "M" else column  # A day needs no 00:00.
    return [
        missing if is_missing else form.format(quote(str(value)))
        for value, is_missing in zip(values.tolist(), column.isna().tolist(), strict=True)
    ]


def edge_lines(
    edges: Integers,
    opening: str,
    columns: Sequence[list[str]],
    names: Sequence[str] | None = None,
    closing: str = "\n",
) -> Iterator[str]:
    """Blocks of lines: `opening`, with a %s for each end; the edge's `fields`; and `closing`."""
    line = opening + "%s" * len(columns) + closing
    labels = None if names is None else np.fromiter(names, object)
    for start in range(0, len(edges), LINES_PER_BLOCK):
        block = slice(start, start + LINES_PER_BLOCK)
        cells = edges[block] if labels is None else labels[edges[block]]
        if columns:
            others = [np.fromiter(column[block], object) for column in columns]
            cells = np.column_stack([cells, *others])
        # One format for the whole block is several times as fast as one for each line.
        yield (line * len(cells)) % tuple(cells.ravel().tolist())
