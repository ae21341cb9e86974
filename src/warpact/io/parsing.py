"""Hands a file to its format's parser. Its beginning tells which, so its name need not."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from warpact.io.content import READABLE, ZIP, content, decoded, extension_of
from warpact.io.formats import (
    adjacency_list,
    data_frame,
    delimited,
    dimacs,
    gexf,
    gml,
    graph_object,
    graphml,
    lgl,
    matrix_market,
    metis,
    node_link,
    pajek,
    workbook,
)
from warpact.io.options import ParsingOptions
from warpact.io.table import Table
from warpact.support.errors import WarpactError

_SIGNS = {
    "Matrix Market": r"\A\s*%+\s*MatrixMarket",
    "GraphML": r"\A\s*<(?s:.*)(?<=<)(\w+:)?graphml\b",
    "GEXF": r"\A\s*<(?s:.*)(?<=<)(\w+:)?gexf\b",
    "table": r'\A(#.*\n)*(# )?"?source"?[ \t,;]"?target\b',  # whatever its cells hold
    "Pajek": r"^[ \t]*\*vertices\b",
    "GML": r"^(Creator .*)?[ \t]*graph\s*\[",
    "DIMACS": r"\A(\s*c\b.*\n)*+\s*p +[a-z]+ +\d+ +\d+\s*$",
    "XML or HTML": r"\A\s*<(\?xml|!doctype|html)",
    "JSON": r'\A\s*(\{\s*"|\[\s*[\[{])',
    "DOT": r"^\s*(strict\s+)?(di)?graph\b[^\n{]*\{\s*$",
    "UCINET DL": r"\A\s*dl\s+n\w?\s*=",
    "GDF": r"\Anodedef>",
}
# Lists of neighbours that would pass for edges, unless the user names the layout.
_LOOKALIKES = {
    r"\A# \S+\n(\S+( [-\d.]+)?\n)+# \S+\n": "LGL; if so, pass --layout lgl",
    r"^\S+ \d+\n\S+ \{.*\}$": "networkx's multiline adjacency list; if so, save it as an edge list",
}
_PROMISED = {".mtx": "Matrix Market", ".graphml": "GraphML", ".gml": "GML", ".gexf": "GEXF"}
_LAYOUTS = {".lgl": "lgl", ".adjlist": "adjacency-list", ".metis": "metis"}
_OF_BYTES = {"GraphML": graphml.read, "GEXF": gexf.read}  # XML declares its own encoding
_OF_TEXT = {
    "table": delimited.read,
    "Matrix Market": matrix_market.read,
    "Pajek": pajek.read,
    "GML": gml.read,
    "DIMACS": dimacs.read,
    "JSON": node_link.read,
    "adjacency-list": adjacency_list.read,
    "metis": metis.read,
    "lgl": lgl.read,
}


def is_path(source: object) -> bool:
    return isinstance(source, str | PathLike)


def parse(source: Any, options: ParsingOptions) -> Table:
    if isinstance(source, pd.DataFrame):
        return data_frame.read(source, options)
    if not is_path(source):
        return graph_object.read(source, options)
    table = _parse_file(source, options, remarks := list[str]())
    table.remarks[:0] = remarks
    return table


def _parse_file(path: str | Path, options: ParsingOptions, remarks: list[str]) -> Table:
    data, name, packed = content(path, remarks)
    if data.startswith(ZIP):
        data = workbook.as_csv(data, packed, options, remarks).encode()
        options, name = replace(options, separator=",", encoding="utf-8"), ""
    # The signs are ASCII, whatever the encoding.
    start = re.sub(r"\r\n?", "\n", data[:65536].replace(b"\0", b"").decode("ascii", "ignore"))
    kind = next((k for k, sign in _SIGNS.items() if re.search(sign, start, re.I | re.M)), None)
    if kind in _OF_BYTES and not options.encoding:
        return _OF_BYTES[kind](data, options)
    text = decoded(data, options.encoding, remarks)
    del data  # it may be large
    if not text or text.isspace():
        raise WarpactError("it is empty")
    if kind is None and (promised := _PROMISED.get(extension_of(name))):
        raise WarpactError(f"it does not begin as a {promised} file does")
    if kind is None and not (options.layout or options.columns):
        kind = _LAYOUTS.get(extension_of(name))
        for sign, advice in _LOOKALIKES.items():
            if not kind and re.search(sign, start, re.M):
                raise WarpactError(f"it looks like {advice}. If it has edges, pass --layout edges")
    elif kind in (None, "table") and options.layout in _OF_TEXT:
        kind = options.layout
    if not (read := (_OF_TEXT | _OF_BYTES).get(kind or "table")):
        raise WarpactError(f"it looks like {kind}; save it as {READABLE}")
    return read(text, options)
