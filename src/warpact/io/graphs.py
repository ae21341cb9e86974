"""What the formats share that list their nodes by id, with attributes, and then their edges."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from warpact.io.names import as_names
from warpact.io.table import Attributes, ParsedTable, by_row
from warpact.io.values import Column
from warpact.network import Integers, Network
from warpact.network.numbering import Numbered, two_sides
from warpact.support.errors import WarpactError

KIND = "nodekind"  # This is our own attribute, for kinds other than 0 and 1.


def graph_table(
    ids: list[str],
    node_attributes: Attributes,
    ends: ArrayLike,
    edge_attributes: Attributes,
    directed: bool,
    name_keys: Sequence[str],
) -> ParsedTable:
    """`ends` are positions in `ids`. `name_keys` are the attributes that may name the nodes."""
    pairs = np.asarray(ends, np.int64).reshape(-1, 2)
    names, remarks = _names(ids, node_attributes, name_keys)
    kinds = _kinds(node_attributes, len(ids), pairs)
    nodes = Numbered(len(ids), pairs if directed else np.sort(pairs), as_names(names), kinds)
    return ParsedTable.of(nodes, edge_attributes, directed=directed, remarks=remarks)


def _names(
    ids: list[str], attributes: Attributes, keys: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The first of these attributes whose values are distinct, or else the ids; and any remark."""
    remarks: list[str] = []
    for key in keys:
        if key not in attributes:
            continue
        values = by_row(attributes[key], len(ids)).astype(object)
        labels = values.fillna(pd.Series(ids)).map(str).tolist()
        if labels == ids:
            remarks = []
        elif len(set(labels)) == len(ids):
            return labels, remarks
        else:
            remarks = [f"named the nodes by their ids, since their {key}s repeat"]
    return ids, remarks


def _kinds(attributes: Attributes, n: int, pairs: Integers) -> NDArray[Any] | None:
    def values(key: str) -> list[str]:
        if key not in attributes:
            return []
        return [str(value) for value in by_row(attributes[key], n).astype(object)]

    if KIND in attributes:
        return as_names(values(KIND))
    sides = two_sides(values("bipartite"))
    if sides is not None:
        return sides
    # igraph calls the two sides `type`, but others call any attribute so.
    sides = two_sides(values("type"))
    if sides is not None and (sides[pairs[:, 0]] != sides[pairs[:, 1]]).all():
        return sides
    return None


def positions(ids: list[str], ends: Iterable[str]) -> list[int]:
    """Where each end stands among the ids."""
    position_by_id = {node: position for position, node in enumerate(ids)}
    if len(position_by_id) < len(ids):
        twice = next(node for position, node in enumerate(ids) if position_by_id[node] != position)
        raise WarpactError(f"two nodes have the id {twice!r}")
    try:
        return [position_by_id[end] for end in ends]
    except KeyError as error:
        raise WarpactError(f"an edge names the node {error}, which is not declared") from None


def kinds_attribute(network: Network) -> Column:
    """The kinds under the attribute's name. networkx calls the two sides `bipartite`."""
    kinds = pd.Series([None] * network.n if network.kinds is None else network.kinds.tolist())
    are_sides = set(map(str, kinds.unique())) == {"0", "1"}
    return kinds.rename("bipartite" if are_sides else KIND)
