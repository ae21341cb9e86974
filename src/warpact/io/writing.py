"""Writes a network in the format that a file's extension names."""

import gzip
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from warpact.io.content import extension_of
from warpact.io.conversion import as_network
from warpact.io.formats import delimited, gml, graphml, matrix_market, pajek
from warpact.io.notes import HEADING
from warpact.network import Network, NetworkLike
from warpact.support.errors import WarpactError
from warpact.support.files import replacing, stream_at

Writer = Callable[[Network, pd.DataFrame], Iterator[str]]
FORMATS: dict[str, Writer] = {
    **dict.fromkeys([".txt", ".edges", ".edgelist"], delimited.write_list),
    ".csv": partial(delimited.write_csv, separator=","),
    ".tsv": partial(delimited.write_csv, separator="\t"),
    ".net": pajek.write,
    ".gml": gml.write,
    ".graphml": graphml.write,
    ".mtx": matrix_market.write,
}


def write(graph: NetworkLike, path: str | Path, columns: pd.DataFrame | None = None) -> None:
    """Write a network to a file. If that fails, a file already at `path` stays whole.

    Parameters
    ----------
    graph : Network or graph-like
        Its nodes are written by their names, or else by their numbers.
    path : str or Path
        The extension picks the format: .txt, .edges, .csv, .tsv, .net, .gml, .graphml or .mtx.
        Add .gz to compress it. A pipe, a device or a name without an extension gets an edge list.
    columns : pandas.DataFrame, optional
        Attributes of the edges, with a row for each edge in order. Pajek and Matrix Market hold
        only a numeric `weight`.

    Raises
    ------
    WarpactError
        If the extension is unknown, or its format cannot hold the columns.

    Examples
    --------
    >>> import pandas as pd
    >>> g = warpact.Network(3, [(0, 1), (1, 2)], names=["Ada", "Bo", "Cy"])
    >>> warpact.write(g, "ties.csv", pd.DataFrame({"weight": [7, 5]}))
    >>> pd.read_csv("ties.csv")
      source target  weight
    0    Ada     Bo       7
    1     Bo     Cy       5
    """
    writer, network = format_of(path, columns), as_network(graph)
    if columns is None or not columns.shape[1]:
        columns = pd.DataFrame()
    elif len(columns) != network.m:
        raise WarpactError(f"columns has {len(columns):,} rows for {network.m:,} edges")
    parts = (part.encode(errors="backslashreplace") for part in writer(network, columns))
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        if Path(path).suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                packed.writelines(parts)
        else:
            file.writelines(parts)


def format_of(path: str | Path, columns: pd.DataFrame | None = None) -> Writer:
    """The writer for a path. It refuses a format that cannot hold these columns."""
    extension = extension_of(path)
    if extension not in FORMATS and (not extension or stream_at(Path(path)) is not None):
        extension = ".txt"
    if extension not in FORMATS:
        raise WarpactError(f"{path}: the extension picks the format; use {', '.join(FORMATS)}")
    for title, column in ({} if columns is None else columns).items():
        is_weight = (
            str(title).lower() == "weight" and column.dtype.kind in "iuf" and column.notna().all()
        )
        if title in ("source", "target", HEADING):
            raise WarpactError(f"{path}: a column cannot be called {title}, as one of ours is")
        if (
            (extension == ".net" and not is_weight)
            or (extension == ".mtx" and not (is_weight and column.all()))
            or (extension == ".gml" and not re.fullmatch(r"[A-Za-z]\w*", str(title), re.ASCII))
        ):
            raise WarpactError(
                f"{path}: a {extension} file cannot hold the column {title!r}; use .csv or .graphml"
            )
    return FORMATS[extension]


def edge_list(network: Network, columns: pd.DataFrame | None = None) -> Iterator[str]:
    """The text of a .txt file."""
    return delimited.write_list(network, pd.DataFrame() if columns is None else columns)
