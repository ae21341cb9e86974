"""What all writers share: names as text, and a line for each edge."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from warpact.io.values import Column
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError

BLOCK = 100_000  # lines formatted at a time


def names_of(network: Network) -> list[str] | None:
    """As text; or None if they are the nodes' numbers."""
    if network.names is None:
        return None
    names = list(map(str, network.names.tolist()))
    if len(set(names)) < network.n:
        raise WarpactError("two nodes have names that read the same as text")
    return None if all(name == str(node) for node, name in enumerate(names)) else names


def labels_of(network: Network) -> list[str]:
    return names_of(network) or list(map(str, range(network.n)))


def fields(
    column: Column, form: str, quote: Callable[[str], str] = str, missing: str = ""
) -> list[str]:
    """What follows the ends of each edge, for one column."""
    quote = str if column.dtype.kind in "iuf" else quote
    values = column.astype(str) if column.dtype.kind == "M" else column  # a day needs no 00:00
    return [
        missing if is_missing else form.format(quote(str(value)))
        for value, is_missing in zip(values.tolist(), column.isna().tolist(), strict=True)
    ]


def lines(
    edges: Integers,
    opening: str,
    columns: Sequence[list[str]],
    names: Sequence[str] | None = None,
    closing: str = "\n",
) -> Iterator[str]:
    """`opening` has a %s for each end."""
    line = opening + "%s" * len(columns) + closing
    labels = None if names is None else np.fromiter(names, object)
    for start in range(0, len(edges), BLOCK):
        block = edges[start : start + BLOCK]
        cells = block if labels is None else labels[block]
        if columns:
            others = (np.fromiter(column[start : start + BLOCK], object) for column in columns)
            cells = np.column_stack([cells, *others])
        yield line * len(block) % tuple(cells.ravel().tolist())
