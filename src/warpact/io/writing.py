"""Writes a network in the format that a file's extension names."""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd

from warpact.io.comments import ALL_NODES, ISOLATED
from warpact.io.conversion import as_network
from warpact.io.matrix_market import NAMES
from warpact.io.names import (
    ENCODED,
    INTEGER,
    SPREADSHEET_ERROR,
    percent_encoded,
    tidy,
    whole_number,
    with_references,
)
from warpact.io.records import extension_of
from warpact.network import Network, NetworkLike
from warpact.support.errors import WarpactError
from warpact.support.files import replacing
from warpact.support.text import spreadsheet_text

BLOCK = 100_000  # lines formatted at a time
NO_COLUMNS = pd.DataFrame()
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Writer = Callable[[Network, pd.DataFrame], Iterator[str]]


def write(graph: NetworkLike, path: str | Path, columns: pd.DataFrame | None = None) -> None:
    """Write a network to a file. If that fails, a file already at `path` stays whole.

    Parameters
    ----------
    graph : Network or graph-like
        Its nodes are written by their names, or else by their numbers.
    path : str or Path
        The extension picks the format: .txt, .edges, .csv, .tsv, .net, .gml, .graphml or .mtx.
        Add .gz to compress it.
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
        columns = NO_COLUMNS
    elif len(columns) != network.m:
        raise WarpactError(f"columns has {len(columns):,} rows for {network.m:,} edges")
    parts = (part.encode(errors="backslashreplace") for part in writer(network, columns))
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        if draft.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                packed.writelines(parts)
        else:
            file.writelines(parts)


def format_of(path: str | Path, columns: pd.DataFrame | None = None) -> Writer:
    """The writer for a path. It refuses a format that cannot hold these columns."""
    extension = extension_of(path)
    if extension not in FORMATS:
        raise WarpactError(f"{path}: the extension picks the format; use {', '.join(FORMATS)}")
    for title, column in (NO_COLUMNS if columns is None else columns).items():
        is_weight = (
            str(title).lower() == "weight" and column.dtype.kind in "iuf" and column.notna().all()
        )
        if title in ("source", "target"):
            raise WarpactError(f"{path}: a column cannot be called {title}, as the ends are")
        if (
            (extension == ".net" and not is_weight)
            or (extension == ".mtx" and not (is_weight and column.all()))
            or (extension == ".gml" and not re.fullmatch(r"[A-Za-z]\w*", str(title), re.ASCII))
        ):
            raise WarpactError(
                f"{path}: a {extension} file cannot hold the column {title!r}; use .csv or .graphml"
            )
    return FORMATS[extension]


def edge_list(
    network: Network, columns: pd.DataFrame = NO_COLUMNS, separator: str = " ", header: bool = False
) -> Iterator[str]:
    names = _names(network)
    are_numbers = names is None or all(map(INTEGER.fullmatch, names))
    if network.n > 2 * network.m or not network.degrees.all():
        if names is None:
            yield ALL_NODES.format(last=network.n - 1) + "\n"
        else:
            isolated = (names[node] for node in np.flatnonzero(network.degrees == 0))
            yield ISOLATED + " ".join(map(percent_encoded, isolated)) + "\n"

    def cell(text: str) -> str:
        return _quoted(spreadsheet_text(text) if header else text, separator)

    if names is not None and not are_numbers:
        if _read_back_the_same(names, header):
            names = list(map(cell, names))
        else:
            yield f"# {ENCODED}\n"
            names = [_quoted(percent_encoded(name), separator) for name in names]
    titles = separator.join(["source", "target", *(cell(str(title)) for title in columns)])
    if header or names is not None or columns.shape[1]:
        yield f"{titles}\n" if header else f"# {titles}\n"
    fields = [
        _fields(column, separator + "{}", cell, separator + cell(""))
        for _, column in columns.items()
    ]
    yield from _edges(network, f"%s{separator}%s", "\n", names, fields)


def _names(network: Network) -> list[str] | None:
    """As text; or None if they are the nodes' numbers."""
    if network.names is None:
        return None
    names = list(map(str, network.names.tolist()))
    if len(set(names)) < network.n:
        raise WarpactError("two nodes have names that read the same as text")
    return None if all(name == str(node) for node, name in enumerate(names)) else names


def _read_back_the_same(names: list[str], is_protected: bool) -> bool:
    """Reading tidies names, and takes 7.0 for 7."""
    return (
        all(name and name.isprintable() and tidy(name) == name for name in names)
        and not any(map(SPREADSHEET_ERROR.fullmatch, names))
        and any(whole_number(name) is None for name in names)
        and (is_protected or not any(name[0] == "'" for name in names))
    )


def _quoted(text: str, separator: str) -> str:
    is_plain = re.fullmatch(
        r"[\w.]([\w.:/'-]*)" if separator == " " else r"([\w.]([\w.:/' -]*))?", text
    )
    return text if is_plain else '"' + text.replace('"', '""') + '"'


def _pajek(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield f"*Vertices {network.n}\n"
    yield from (f'{node} "{label}"\n' for node, label in enumerate(_labels(network), start=1))
    yield "*Edges\n"
    fields = [_fields(column, " {}") for _, column in columns.items()]
    yield from _edges(network, "%d %d", "\n", None, fields, first=1)


def _gml(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield "graph [\n  multigraph 1\n" if network.simple().m < network.m else "graph [\n"
    yield from (f'  node [ id {i} label "{label}" ]\n' for i, label in enumerate(_labels(network)))
    fields = [
        _fields(column, f" {title} {{}}", lambda text: f'"{with_references(text)}"')
        for title, column in columns.items()
    ]
    yield from _edges(network, "  edge [ source %d target %d", " ]\n", None, fields)
    yield "]\n"


def _labels(network: Network) -> Iterator[str]:
    names = _names(network)
    return map(str, range(network.n)) if names is None else map(with_references, names)


def _graphml(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    names = _names(network)
    if names and any(map(_NOT_XML.search, names)):
        yield f"<!-- {ENCODED} -->\n"
        names = list(map(percent_encoded, names))
    ids = list(map(quoteattr, names)) if names else [f'"{node}"' for node in range(network.n)]
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    fields = []
    for i, (title, column) in enumerate(columns.items()):
        kind = {"i": "long", "u": "long", "f": "double"}.get(column.dtype.kind, "string")
        yield f'<key id="d{i}" for="edge" attr.name={quoteattr(str(title))} attr.type="{kind}"/>\n'
        fields.append(_fields(column, f'<data key="d{i}">{{}}</data>', _xml_text))
    yield '<graph edgedefault="undirected">\n'
    yield from (f"<node id={node}/>\n" for node in ids)
    opening, closing = (">", "</edge>\n") if fields else ("", "/>\n")
    yield from _edges(network, f"<edge source=%s target=%s{opening}", closing, ids, fields)
    yield "</graph>\n</graphml>\n"


def _xml_text(text: str) -> str:
    if _NOT_XML.search(text):
        raise WarpactError(f"GraphML cannot hold the control character in {text!r:.60}; use .gml")
    return escape(text, {"\r": "&#13;"})


def _matrix_market(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    fields = [_fields(column, " {}") for _, column in columns.items()]
    yield f"%%MatrixMarket matrix coordinate {'real' if fields else 'pattern'} symmetric\n"
    if network.names is not None:
        names = _names(network) or map(str, range(network.n))
        yield NAMES + " ".join(map(percent_encoded, names)) + "\n"
    yield f"{network.n} {network.n} {network.m}\n"
    below_diagonal = network.edges.copy()
    below_diagonal[:, ::-1].sort()
    yield from _edges(Network(network.n, below_diagonal), "%d %d", "\n", None, fields, first=1)


def _fields(
    column: "pd.Series[Any]", form: str, quote: Callable[[str], str] = str, missing: str = ""
) -> list[str]:
    """What follows the ends of each edge, for one column."""
    is_numeric = column.dtype.kind in "iuf"
    return [
        missing if is_missing else form.format(value if is_numeric else quote(str(value)))
        for value, is_missing in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]


def _edges(
    network: Network,
    opening: str,
    closing: str,
    names: Sequence[str] | None,
    fields: list[list[str]],
    first: int = 0,
) -> Iterator[str]:
    line = opening + "%s" * len(fields) + closing
    labels = None if names is None else np.fromiter(names, object)
    for start in range(0, network.m, BLOCK):
        block = network.edges[start : start + BLOCK]
        cells = block + first if labels is None else labels[block]
        if fields:
            others = (np.fromiter(field[start : start + BLOCK], object) for field in fields)
            cells = np.column_stack([cells, *others])
        yield line * len(block) % tuple(cells.ravel().tolist())


FORMATS: dict[str, Writer] = {
    ".txt": edge_list,
    ".edges": edge_list,
    ".edgelist": edge_list,
    ".csv": partial(edge_list, separator=",", header=True),
    ".tsv": partial(edge_list, separator="\t", header=True),
    ".net": _pajek,
    ".gml": _gml,
    ".graphml": _graphml,
    ".mtx": _matrix_market,
}
