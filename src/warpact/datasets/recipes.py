"""From raw files to the paper's networks. docs/networks.md gives the recipes in words."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.network import Network, without_self_edges
from warpact.support.errors import WarpactError

ENDS = ["source", "target"]
# rdata gives R's igraph object as a plain list. These are the places of what we need in it.
R_SOURCES = 2
R_TARGETS = 3
R_ATTRIBUTES = 8
# The attributes are a list again, with these places.
R_OF_NODES = 2
R_OF_EDGES = 3


def build(raw: dict[str, Any], recipe: dict[str, Any]) -> pd.DataFrame:
    """The edges that a recipe makes of the first raw file that gives the `counts` asked for.

    `raw` has the source's raw files. The recipe's other keys are its function's arguments.
    """
    if raw["missing"]:
        raise WarpactError(raw["missing"])
    settings = dict(recipe)
    make_network = RECIPES[settings.pop("name")]
    counts = settings.pop("counts", None)

    failures = []
    for path in raw["files"]:
        try:
            network = make_network(Path(path), **settings).without_isolated()
        except ValueError as error:
            # Our reader names the file itself, and pandas does not.
            cause = str(error).removeprefix(f"{path}: ").strip()
            failures.append(f"cannot use {path}: {cause}")
            continue
        if counts is None or counts == {"n": network.n, "m": network.m}:
            return pd.DataFrame(network.edges, columns=ENDS)
        failures.append(
            f"{path} gives n = {network.n} and m = {network.m}, "
            f"not n = {counts['n']} and m = {counts['m']}"
        )
    raise WarpactError("; ".join(failures))


def alliances(path: Path, period: str) -> Network:
    """Conflicts between alliances, an alliance being a component of the friendly ties."""
    import igraph
    import rdata

    # rdata warns that it knows no class "igraph".
    with warnings.catch_warnings(action="ignore"):
        periods = rdata.read_rda(path)["cowList"]
    if period not in periods:
        raise WarpactError(f"it has no period {period!r}")
    graph = periods[period]
    states = graph[R_ATTRIBUTES][R_OF_NODES]["name"]
    signs = np.asarray(graph[R_ATTRIBUTES][R_OF_EDGES]["sign"])
    ties = np.column_stack([graph[R_SOURCES], graph[R_TARGETS]]).astype(np.int64)

    is_friendly = signs > 0
    friendships = igraph.Graph(len(states), ties[is_friendly].tolist())
    alliance_of = np.array(friendships.connected_components().membership)
    conflicts = alliance_of[ties[~is_friendly]]
    return _from_ids(conflicts).simple()


def heavy_rows(path: Path, min_weight: float) -> Network:
    """An edge for each row of layer, source, target and weight that is heavy enough."""
    rows = _read(path, {"layer": str, "source": np.int64, "target": np.int64, "weight": float})
    return _from_ids(rows.loc[rows["weight"] >= min_weight, ENDS])


def one_product(path: Path, rank: int) -> Network:
    """The trade in one product: the layer with the most rows has `rank` 1."""
    rows = _read(path, {"layer": np.int64, "source": np.int64, "target": np.int64})
    sizes = rows.groupby("layer").size()
    largest_first = sizes.sort_values(ascending=False, kind="stable").index
    layer = largest_first[rank - 1]
    return _from_ids(rows.loc[rows["layer"] == layer, ENDS]).simple()


def every_row(path: Path) -> Network:
    """An edge for each row of source and target, even if that lists a pair twice."""
    return _from_ids(_read(path, {"source": np.int64, "target": np.int64}))


def distinct_pairs(path: Path) -> Network:
    """An edge for each pair of nodes that some row joins, in either direction."""
    return every_row(path).simple()


def any_file(path: Path, **options: Any) -> Network:
    """A user's own file, as `warpact fit` reads it."""
    from warpact.io.reading import read  # it loads numba, which the other recipes do without

    return read(path, **options)


RECIPES: dict[str, Callable[..., Network]] = {
    recipe.__name__: recipe
    for recipe in (alliances, heavy_rows, one_product, every_row, distinct_pairs, any_file)
}


def _read(path: Path, types: dict[str, type]) -> pd.DataFrame:
    """The first columns of a file without a header, under these names and with these types."""
    separator = "," if path.suffix == ".csv" else r"\s+"
    type_at = dict(enumerate(types.values()))
    rows = pd.read_csv(
        path, sep=separator, header=None, comment="#", usecols=list(type_at), dtype=type_at
    )
    return rows.set_axis(list(types), axis="columns")


def _from_ids(pairs: pd.DataFrame | np.ndarray) -> Network:
    """The network of these pairs of ids. Its nodes are numbered in the order of their ids."""
    ids, numbers = np.unique(np.asarray(pairs), return_inverse=True)
    # A network has at least one node, even if no row is left.
    return without_self_edges(max(len(ids), 1), numbers)
