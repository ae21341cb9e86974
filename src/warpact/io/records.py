"""What a file holds, before it becomes a network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.cells import typed
from warpact.io.names import as_names
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError


@dataclass(frozen=True)
class Records:
    """The edges as written. `columns`, unless it is empty, has a row for each."""

    edges: Numbered
    directed: bool = False
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    remarks: Sequence[str] = ()
    is_filtered: bool = False  # whether the conditions of `where` have been applied


def from_attributes(
    nodes: Mapping[str, Mapping[str, Any]],
    ends: Sequence[tuple[str, str]],
    attributes: Sequence[Mapping[str, Any]],
    directed: bool,
    name_keys: Sequence[str] = ("label", "name"),
) -> Records:
    """For the formats that list nodes by their ids, and then edges."""
    number = {node: i for i, node in enumerate(nodes)}
    try:
        pairs = np.array([(number[u], number[v]) for u, v in ends], np.int64).reshape(-1, 2)
    except KeyError as error:
        raise WarpactError(f"an edge names the node {error}, which is not declared") from None
    names, remarks = list(nodes), []
    for key in name_keys:
        labels = [str(node.get(key, node_id)) for node_id, node in nodes.items()]
        if labels != names and len(set(labels)) == len(labels):
            names = labels
            break
        if labels != names:
            remarks = [f"named the nodes by their ids, since their {key}s repeat"]
    kinds = None
    for key in ("bipartite", "type"):
        values = [str(node.get(key)).lower() for node in nodes.values()]
        if kinds is None and set(values) in ({"0", "1"}, {"false", "true"}):
            kinds = np.isin(values, ["1", "true"]).astype(np.int8)
    edges = Numbered(len(nodes), pairs if directed else np.sort(pairs), as_names(names), kinds)
    return Records(edges, directed, attribute_table(attributes), remarks)


def attribute_table(attributes: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    keys = list(dict.fromkeys(key for row in attributes for key in row))
    check_table_size(len(attributes) * len(keys), sum(map(len, attributes)))
    columns = {key: pd.Series([row.get(key) for row in attributes], dtype=object) for key in keys}
    return pd.DataFrame({str(key): typed(column) for key, column in columns.items()})


def check_table_size(cells: int, filled: int) -> None:
    """A small file with very uneven rows must not become a table that fills the memory."""
    if cells > max(10**7, 50 * filled):
        raise WarpactError(
            f"its rows are so uneven that they would make a table of {cells:,} cells"
        )


def counting_names(n: int, m: int) -> Any:
    """1 to n, for the formats that count from 1; None if that would outweigh the edges by far."""
    return np.arange(1, n + 1) if n <= 2 * m + 10**6 else None


def fault(number: int, line: str, problem: str) -> WarpactError:
    return WarpactError(f"line {number} ({line.strip()[:60]!r}) {problem}")


def extension_of(path: str | Path) -> str:
    """In lower case, and before any .gz."""
    return Path(str(path).lower().removesuffix(".gz")).suffix
