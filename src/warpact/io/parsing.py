"""Hands a source to its format's parser. A file's beginning tells which, so its name need not.

To read another format, write its `read(text, options)` in `formats/`, and declare it in `FORMATS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from warpact.io.content import (
    READABLE,
    ZIP_SIGNATURES,
    content_of,
    decoded,
    extension_of,
    with_unix_line_ends,
)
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
    matrix,
    matrix_market,
    metis,
    node_link,
    pajek,
    workbook,
)
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.support.errors import WarpactError

Parser: TypeAlias = Callable[[Any, ParsingOptions], ParsedTable]
BEGINNING = 2**16  # The sign of a format lies within so many bytes.


@dataclass(frozen=True)
class FileFormat:
    name: str
    sign: str  # A pattern that the file's beginning holds, in lower case.
    keyword: str  # A part of every match, which is far quicker to look for than the pattern is.
    read: Parser | None = None  # A format without one is known only so that we can refuse it.
    extension: str | None = None  # A file with this extension must have the sign.
    is_xml: bool = False  # It declares its own encoding, so its parser takes bytes.

    def begins(self, beginning: str) -> bool:
        if self.sign.startswith(r"\A") and not re.match(self.sign, beginning, re.MULTILINE):
            return False
        return self.keyword in beginning and bool(re.search(self.sign, beginning, re.MULTILINE))


def _read_table(text: str, options: ParsingOptions) -> ParsedTable:
    return matrix.ties_if_matrix(delimited.read(text, options), options)


def _xml_sign(root: str) -> str:
    return rf"\A\s*<(?s:.*)(?<=<)(\w+:)?{root}\b"


# Whatever its cells hold, a file that begins with our own header is a table.
HEADED_TABLE = FileFormat("table", r'\A(#.*\n)*(# )?"?source"?[ \t,;]"?target\b', "", _read_table)
FORMATS = [
    FileFormat("Matrix Market", r"\A\s*%+\s*matrixmarket", "", matrix_market.read, ".mtx"),
    FileFormat("GraphML", _xml_sign("graphml"), "", graphml.read, ".graphml", is_xml=True),
    FileFormat("GEXF", _xml_sign("gexf"), "", gexf.read, ".gexf", is_xml=True),
    HEADED_TABLE,
    FileFormat("Pajek", r"^[ \t]*\*vertices\b", "*", pajek.read),
    FileFormat("GML", r"^(creator .*)?[ \t]*graph\s*\[", "[", gml.read, ".gml"),
    FileFormat("DIMACS", r"\A(\s*c\b.*\n)*+\s*p +[a-z]+ +\d+ +\d+\s*$", "", dimacs.read),
    FileFormat("XML or HTML", r"\A\s*<(\?xml|!doctype|html)", ""),
    FileFormat("JSON", r'\A\s*(\{\s*"|\[\s*[\[{])', "", node_link.read, ".json"),
    FileFormat("DOT", r"^\s*(strict\s+)?(di)?graph\b[^\n{]*\{\s*$", "{"),
    FileFormat("UCINET DL", r"\A\s*dl\s+n\w?\s*=", ""),
    FileFormat("GDF", r"\Anodedef>", ""),
]

# Lists of neighbours have no sign, so the user or the extension names their layout.
_LAYOUT_PARSERS: dict[str, Parser] = {
    "adjacency-list": adjacency_list.read,
    "metis": metis.read,
    "lgl": lgl.read,
}
_LAYOUT_BY_EXTENSION = {".adjlist": "adjacency-list", ".metis": "metis", ".lgl": "lgl"}
# These would pass for lists of edges. Each name ends with what to do.
_LOOKALIKES = [
    FileFormat("LGL; if so, pass --layout lgl", r"\A# \S+\n(\S+( [-\d.]+)?\n)+# \S+\n", ""),
    FileFormat(
        "networkx's multiline adjacency list; if so, save it as an edge list",
        r"^\S+ \d+\n\S+ \{.*\}$",
        "{",
    ),
]


def is_path(source: object) -> bool:
    return isinstance(source, str | PathLike)


def parse(source: Any, options: ParsingOptions) -> ParsedTable:
    """The table of a file, a pandas table or a graph."""
    if isinstance(source, pd.DataFrame):
        return matrix.ties_if_matrix(data_frame.read(source, options), options)
    if not is_path(source):
        return graph_object.read(source, options)
    remarks: list[str] = []
    table = _parse_file(source, options, remarks)
    table.remarks = remarks + table.remarks
    return table


def _parse_file(path: str | Path, options: ParsingOptions, remarks: list[str]) -> ParsedTable:
    data, name, packed_size = content_of(path, remarks)
    if data.startswith(ZIP_SIGNATURES):
        data = workbook.as_csv(data, packed_size, options, remarks).encode()
        options = replace(options, separator=",", encoding="utf-8")
    beginning = _beginning(data)
    found = next((file_format for file_format in FORMATS if file_format.begins(beginning)), None)
    if found and found.read and found.is_xml and not options.encoding:
        return found.read(data, options)

    text = decoded(data, options.encoding, remarks)
    del data  # It may be large.
    if not text or text.isspace():
        raise WarpactError("it is empty")
    if found is None:
        return _parser_without_a_sign(beginning, extension_of(name), options)(text, options)
    if found is HEADED_TABLE and options.layout in _LAYOUT_PARSERS:
        return _LAYOUT_PARSERS[options.layout](text, options)
    if found.read is None:
        raise WarpactError(f"it looks like {found.name}; save it as {READABLE}")
    return found.read(text, options)


def _beginning(data: bytes) -> str:
    """The signs are ASCII. Without its zero bytes, so is their UTF-16."""
    text = data[:BEGINNING].replace(b"\0", b"").decode("ascii", "ignore")
    return with_unix_line_ends(text).lower()


def _parser_without_a_sign(beginning: str, extension: str, options: ParsingOptions) -> Parser:
    for file_format in FORMATS:
        if extension == file_format.extension:
            raise WarpactError(f"it does not begin as a {file_format.name} file does")
    if options.layout or options.columns:
        return _LAYOUT_PARSERS.get(options.layout or "", _read_table)
    if extension in _LAYOUT_BY_EXTENSION:
        return _LAYOUT_PARSERS[_LAYOUT_BY_EXTENSION[extension]]
    for lookalike in _LOOKALIKES:
        if lookalike.begins(beginning):
            advice = "If it has edges, pass --layout edges"
            raise WarpactError(f"it looks like {lookalike.name}. {advice}")
    return _read_table
