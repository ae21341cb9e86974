"""Writes a network in the format that a file's extension names."""

import gzip
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from warpact.io.catalogue import WRITABLE, WRITERS, function_named
from warpact.io.content import extension_of
from warpact.io.conversion import as_network
from warpact.io.formats import edge_lists
from warpact.io.notes import NOTES_HEADING
from warpact.io.values import Column
from warpact.network import Network, NetworkLike
from warpact.support.errors import WarpactError
from warpact.support.files import replacing, stream_at

Writer = Callable[[Network, pd.DataFrame], Iterator[str]]
FORMATS: dict[str, Writer] = {end: function_named(name) for end, name in WRITERS.items()}


def write(graph: NetworkLike, path: str | Path, columns: pd.DataFrame | None = None) -> None:
    """Write a network to a file. If that fails, a file already at `path` stays whole.

    Parameters
    ----------
    graph : Network or graph-like
        Its nodes are written by their names, or else by their numbers.
    path : str or Path
        The extension picks the format: {extensions}.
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
    writer = format_of(path, columns)
    network = as_network(graph)
    if columns is None or not columns.shape[1]:
        columns = pd.DataFrame()
    elif len(columns) != network.m:
        raise WarpactError(f"columns has {len(columns):,} rows for {network.m:,} edges")
    parts = (part.encode(errors="backslashreplace") for part in writer(network, columns))
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        if Path(path).suffix.lower() == ".gz":
            # Without a name or a time in it, the same network always gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                packed.writelines(parts)
        else:
            file.writelines(parts)


write.__doc__ = (write.__doc__ or "").replace("{extensions}", WRITABLE)


def format_of(path: str | Path, columns: pd.DataFrame | None = None) -> Writer:
    """The writer for a path. It refuses a format that cannot hold these columns."""
    extension = extension_of(path)
    if extension not in FORMATS:
        if extension and stream_at(Path(path)) is None:
            raise WarpactError(f"{path}: the extension picks the format; use {WRITABLE}")
        extension = ".txt"
    if columns is None:
        return FORMATS[extension]
    for title, column in columns.items():
        if title in ("source", "target", NOTES_HEADING):
            raise WarpactError(f"{path}: a column cannot be called {title}, as one of ours is")
        if not _can_hold(extension, str(title), column):
            raise WarpactError(
                f"{path}: a {extension} file cannot hold the column {title!r}; use .csv or .graphml"
            )
    return FORMATS[extension]


def _can_hold(extension: str, title: str, column: Column) -> bool:
    is_weight = title.lower() == "weight" and column.dtype.kind in "iuf" and not column.hasnans
    match extension:
        case ".net":
            return is_weight
        case ".mtx":  # A weight of 0 would be no edge.
            return is_weight and bool(column.all())
        case ".gml":
            return bool(re.fullmatch(r"[A-Za-z]\w*", title, re.ASCII))
    return True


def edge_list(network: Network, columns: pd.DataFrame | None = None) -> Iterator[str]:
    """The text of a .txt file."""
    return edge_lists.write_list(network, pd.DataFrame() if columns is None else columns)
