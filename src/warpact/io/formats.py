"""Tells a file's format from how it begins, so standard input and a wrong extension do no harm."""

import re
from dataclasses import replace
from pathlib import Path

import webencodings

from warpact.io import (
    archives,
    gml,
    layout,
    matrix_market,
    neighbour_lists,
    node_link,
    pajek,
    xml_graphs,
)
from warpact.io.content import content
from warpact.io.options import Options
from warpact.io.records import Records, extension_of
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
_PARSERS = {
    "GraphML": xml_graphs.parse,
    "GEXF": xml_graphs.parse,
    "Pajek": pajek.parse,
    "GML": gml.parse,
    "DIMACS": neighbour_lists.parse_dimacs,
    "JSON": node_link.parse,
    "metis": neighbour_lists.parse_metis,
    "lgl": neighbour_lists.parse_lgl,
}
_READABLE = "an edge list, CSV, xlsx, Pajek, GML, GraphML, GEXF, node-link JSON or Matrix Market"


def parse(path: str | Path, options: Options) -> Records:
    (data, packed), name, remarks = content(path), str(path), list[str]()
    if data.startswith(archives.SIGNATURES):
        data, name, remarks = archives.unzipped(data, packed)
        if data.startswith(archives.SIGNATURES) and extension_of(name) == ".xlsx":
            data, name, remarks = archives.unzipped(data, packed)
        if name == "sheet.xlsx":
            options = replace(options, separator=",")
    text = _text(data)
    del data  # it may be large
    records = _parse_text(text, extension_of(name), options)
    return replace(records, remarks=[*remarks, *records.remarks])


def _text(data: bytes) -> str:
    # A byte that is not UTF-8 becomes an escape such as \xe9, so names stay distinct.
    text, _ = webencodings.decode(data, "utf-8", "backslashreplace")
    if "\0" in text or re.search(r"[\x01-\x08\x0e-\x19]", text[:4096]):
        raise WarpactError(f"it has binary bytes of a format that we do not read; use {_READABLE}")
    if not text or text.isspace():
        raise WarpactError("it is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _parse_text(text: str, extension: str, options: Options) -> Records:
    start = text[:65536]
    kind = next((k for k, sign in _SIGNS.items() if re.search(sign, start, re.I | re.M)), None)
    if kind is None and extension in _PROMISED:
        raise WarpactError(f"it does not begin as a {_PROMISED[extension]} file does")
    if kind is None and not options.layout and not options.columns:
        options = replace(options, layout=_LAYOUTS.get(extension))
    if kind in (None, "table"):
        kind = options.layout if options.layout in _PARSERS else "table"
    if kind == "table":
        return layout.parse(text, options)
    if kind == "Matrix Market":
        return matrix_market.parse(text, options.bipartite)
    if kind not in _PARSERS:
        raise WarpactError(f"it looks like {kind}; save it as {_READABLE}")
    return _PARSERS[kind](text)
