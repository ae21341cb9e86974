"""Every file format, declared once. The lists of formats in messages and help follow from here.

The command line imports this module for its help, so it must stay light. A function is therefore
named as "module:function", within `warpact.io.formats`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from warpact.support.text import listed


def function_named(name: str) -> Callable[..., Any]:
    return resolve_name(f"warpact.io.formats.{name}")


@dataclass(frozen=True)
class FileFormat:
    name: str
    signature: str  # A pattern that the file's beginning holds, in lower case.
    keyword: str = ""  # A part of every match, which is far quicker to look for than the pattern.
    parser: str | None = None  # A format without one is known only so that we can refuse it.
    extension: str | None = None  # A file with this extension must have the signature.
    is_xml: bool = False  # It declares its own encoding, so its parser takes bytes.

    def begins(self, beginning: str) -> bool:
        is_anchored = self.signature.startswith(r"\A")
        find = re.match if is_anchored else re.search
        return self.keyword in beginning and bool(find(self.signature, beginning, re.MULTILINE))


def _xml_format(name: str) -> FileFormat:
    root = name.lower()
    signature = rf"\A\s*<(?s:.*)(?<=<)(\w+:)?{root}\b"
    return FileFormat(name, signature, parser=f"{root}:read", extension=f".{root}", is_xml=True)


# Whatever its cells hold, a file that begins with our own header is a table.
HEADED_TABLE = FileFormat(
    "CSV", r'\A(#.*\n)*(# )?"?source"?[ \t,;]"?target\b', parser="matrix:read_table"
)
# The first whose signature matches is the file's format.
FORMATS = [
    FileFormat(
        "Matrix Market", r"\A\s*%+\s*matrixmarket", parser="matrix_market:read", extension=".mtx"
    ),
    _xml_format("GraphML"),
    _xml_format("GEXF"),
    HEADED_TABLE,
    FileFormat("Pajek", r"^[ \t]*\*vertices\b", keyword="*", parser="pajek:read"),
    FileFormat(
        "GML", r"^(creator .*)?[ \t]*graph\s*\[", keyword="[", parser="gml:read", extension=".gml"
    ),
    FileFormat("DIMACS", r"\A(\s*c\b.*\n)*+\s*p +[a-z]+ +\d+ +\d+\s*$", parser="dimacs:read"),
    FileFormat("XML or HTML", r"\A\s*<(\?xml|!doctype|html)"),
    FileFormat("JSON", r'\A\s*(\{\s*"|\[\s*[\[{])', parser="node_link:read", extension=".json"),
    FileFormat("DOT", r"^\s*(strict\s+)?(di)?graph\b[^\n{]*\{\s*$", keyword="{"),
    FileFormat("UCINET DL", r"\A\s*dl\s+n\w?\s*="),
    FileFormat("GDF", r"\Anodedef>"),
]

# A text with no signature has one of these layouts. The user or the extension names it.
TABLE_LAYOUTS = ["edges", "matrix"]
LIST_LAYOUTS = {"adjacency-list": "adjacency_list:read", "metis": "metis:read", "lgl": "lgl:read"}
LAYOUT_BY_EXTENSION = {".adjlist": "adjacency-list", ".metis": "metis", ".lgl": "lgl"}

WRITERS = {
    ".txt": "edge_lists:write_list",
    ".edges": "edge_lists:write_list",
    ".edgelist": "edge_lists:write_list",
    ".csv": "edge_lists:write_csv",
    ".tsv": "edge_lists:write_tsv",
    ".net": "pajek:write",
    ".gml": "gml:write",
    ".graphml": "graphml:write",
    ".mtx": "matrix_market:write",
}

_WITH_A_PARSER = sorted(each.name for each in FORMATS if each.parser)
READABLE = listed(["an edge list", "a matrix", "xlsx", *_WITH_A_PARSER], last="or")
WRITABLE = listed(list(WRITERS), last="or")
