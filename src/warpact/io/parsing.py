"""Hands a file to its format's parser. Its beginning tells which, so its name need not."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from warpact.io.content import ZIP, content, decoded, extension_of
from warpact.io.formats import (
    adjacency_list,
    data_frame,
    delimited,
    dimacs,
    gexf,
    gml,
    graphml,
    lgl,
    matrix_market,
    metis,
    node_link,
    pajek,
    workbook,
)
from warpact.io.options import Options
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
BOMS = b"\xef\xbb\xbf\xff\xfe"
_READABLE = "an edge list, CSV, xlsx, Pajek, GML, GraphML, GEXF, node-link JSON or Matrix Market"


def parse(source: str | Path | pd.DataFrame, options: Options) -> Table:
    if isinstance(source, pd.DataFrame):
        return data_frame.read(source, options)
    table = _parse_file(source, options, remarks := list[str]())
    table.remarks[:0] = remarks
    return table


def _parse_file(path: str | Path, options: Options, remarks: list[str]) -> Table:
    data, name, packed = content(path, remarks)
    if data.startswith(ZIP):
        text = workbook.as_csv(data, packed, options, remarks)
        return _OF_TEXT.get(options.layout or "", delimited.read)(
            text, replace(options, separator=",")
        )
    # The signs are ASCII, whatever the encoding.
    start = (
        data[:65536].translate(bytes.maketrans(b"\r", b"\n"), b"\0").lstrip(BOMS).decode("latin1")
    )
    kind = next((k for k, sign in _SIGNS.items() if re.search(sign, start, re.I | re.M)), None)
    if kind in _OF_BYTES:
        return _OF_BYTES[kind](
            decoded(data, options.encoding, []) if options.encoding else data, options
        )
    is_wide = options.encoding or data.startswith((b"\xff\xfe", b"\xfe\xff"))
    if not is_wide and (b"\0" in data or re.search(rb"[\x01-\x08\x0e-\x19]", data[:4096])):
        raise WarpactError(f"it has binary bytes; pass its --encoding, or save it as {_READABLE}")
    text = decoded(data, options.encoding, remarks)
    del data  # it may be large
    if not text or text.isspace():
        raise WarpactError("it is empty")
    if kind is None and (promised := _PROMISED.get(extension_of(name))):
        raise WarpactError(f"it does not begin as a {promised} file does")
    if kind in (None, "table"):
        implied = None if kind or options.columns else _LAYOUTS.get(extension_of(name))
        kind = layout if (layout := options.layout or implied) in _OF_TEXT else "table"
    if kind not in _OF_TEXT:
        raise WarpactError(f"it looks like {kind}; save it as {_READABLE}")
    return _OF_TEXT[kind](text, options)
