"""From raw files to the paper's networks. docs/data.md gives the recipes in words."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from warpact.network import Integers, Network, without_self_edges
from warpact.support.errors import WarpactError


def build(record: dict[str, Any], recipe: dict[str, Any]) -> pd.DataFrame:
    """The edges that a recipe makes of the first raw file that gives the `counts` asked for."""
    settings = dict(recipe)
    make_network, counts = RECIPES[settings.pop("name")], settings.pop("counts", None)
    if record["missing"]:
        raise WarpactError(record["missing"])
    outcomes = []
    for path in record["files"]:
        try:
            network = make_network(Path(path), **settings).without_isolated()
        except ValueError as error:
            outcomes.append(f"cannot use {path}: {str(error).removeprefix(f'{path}: ').strip()}")
            continue
        if counts in (None, {"n": network.n, "m": network.m}):
            return pd.DataFrame(network.edges, columns=["source", "target"])
        outcomes.append(
            f"{path} gives n = {network.n} and m = {network.m}, "
            f"not n = {counts['n']} and m = {counts['m']}"
        )
    raise WarpactError("; ".join(outcomes))


def alliances(path: Path, period: str) -> Network:
    """Conflicts between alliances, an alliance being a component of the friendly ties."""
    import igraph
    import rdata

    with warnings.catch_warnings(action="ignore"):  # rdata knows no class "igraph"
        periods = rdata.read_rda(path)["cowList"]
    if period not in periods:
        raise WarpactError(f"it has no period {period!r}")
    graph = periods[period]  # R's igraph object, as a plain list
    ties = np.column_stack([graph[2], graph[3]]).astype(np.int64)
    friendly = np.asarray(graph[8][3]["sign"]) > 0
    states = igraph.Graph(len(graph[8][2]["name"]), ties[friendly].tolist())
    alliance = np.array(states.connected_components().membership)
    return _numbered(alliance[ties[~friendly]]).simple()


def heavy_rows(path: Path, min_weight: float) -> Network:
    """An edge for each row of layer, source, target and weight that is heavy enough."""
    rows = _columns(path, [1, 2, 3], float)
    return _numbered(rows[rows[:, 2] >= min_weight, :2].astype(np.int64))


def one_product(path: Path, rank: int) -> Network:
    """The trade in one product: the layer with the most rows has `rank` 1."""
    rows = _columns(path, [0, 1, 2], np.int64)
    layers, sizes = np.unique(rows[:, 0], return_counts=True)
    layer = layers[np.argsort(-sizes, kind="stable")[rank - 1]]
    return _numbered(rows[rows[:, 0] == layer, 1:]).simple()


def every_row(path: Path) -> Network:
    """An edge for each row of source and target, even if that lists a pair twice."""
    return _numbered(_columns(path, [0, 1], np.int64))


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


def _columns(path: Path, columns: list[int], kind: type) -> Any:
    separator = "," if path.suffix == ".csv" else r"\s+"
    rows = pd.read_csv(path, sep=separator, header=None, comment="#", usecols=columns, dtype=kind)
    return rows.to_numpy()


def _numbered(pairs: Integers) -> Network:
    ids, numbers = np.unique(pairs, return_inverse=True)
    return without_self_edges(max(len(ids), 1), numbers)
