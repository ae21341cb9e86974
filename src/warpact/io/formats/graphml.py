"""GraphML."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

import pandas as pd

from warpact.io.formats.xml_graph import XmlGraph
from warpact.io.graphs import kinds_attribute
from warpact.io.lines import edge_lines, fields, labels_of
from warpact.io.names import as_names, percent_decoded, percent_encoded
from warpact.io.notes import ENCODED
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.io.values import Column
from warpact.network import Network
from warpact.support.errors import WarpactError

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENCODED_COMMENT = f"<!-- {ENCODED} -->"
_TYPE_BY_NUMPY_KIND = {"i": "long", "u": "long", "f": "double"}


def read(xml: bytes | str, options: ParsingOptions) -> ParsedTable:
    graph = _GraphML()
    graph.parse(xml)
    ids = list(graph.number_by_id)
    # The ids are the names, unless a program merely counted the nodes.
    is_counted = all(node in (f"n{number}", str(number)) for number, node in enumerate(ids))
    table = graph.table(("name", "label") if is_counted else ())
    if table.nodes and _ENCODED_COMMENT in str(xml[:200]):
        table.nodes = table.nodes._replace(names=as_names(list(map(percent_decoded, ids))))
    return table


class _GraphML(XmlGraph):
    """expat calls these for every edge and value, so the commonest tags come first."""

    def __init__(self) -> None:
        super().__init__()
        self.key = ""  # That of the <data> that is open.
        self.depth_in_data = 0  # yEd puts whole drawings there.

    def start(self, tag: str, fields: dict[str, str]) -> None:
        if self.depth_in_data:
            self.depth_in_data += 1
        elif tag == "data":
            self.key = fields.get("key", "")
            self.depth_in_data = 1
            self.text.clear()
        elif tag == "edge":
            self.start_edge(fields)
            if "weight" in fields:  # Early Gephi wrote it there.
                self.values["edge"]["weight"][self.row] = fields["weight"]
        elif tag == "key":
            self.declared_kind = fields.get("for", "all")
            self.declared_key = fields.get("id", "")
            title = fields.get("attr.name", self.declared_key)
            self.titles[self.declared_kind][self.declared_key] = title
        else:
            super().start(tag, fields)

    def end(self, tag: str) -> None:
        if self.depth_in_data == 1:
            self.depth_in_data = 0
            value = "".join(self.text)
            if value.strip():
                self.values[self.kind][self.key][self.row] = value
        elif self.depth_in_data:
            self.depth_in_data -= 1
            self.text.clear()
        elif tag == "edge":
            self.kind = ""
        else:
            super().end(tag)


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    names = labels_of(network)
    if any(map(_NOT_XML.search, names)):
        yield _ENCODED_COMMENT + "\n"
        names = list(map(percent_encoded, names))
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'

    kinds = kinds_attribute(network)
    if network.kinds is not None:
        yield _declaration("kind", "node", kinds)
    column_by_key = {f"d{number}": column for number, (_, column) in enumerate(columns.items())}
    for key, column in column_by_key.items():
        yield _declaration(key, "edge", column)

    yield '<graph edgedefault="undirected">\n'
    ids = list(map(quoteattr, names))
    closings = fields(kinds, '><data key="kind">{}</data></node>', _text, missing="/>")
    for node, closing in zip(ids, closings, strict=True):
        yield f"<node id={node}{closing}\n"
    data = [
        fields(column, f'<data key="{key}">{{}}</data>', _text)
        for key, column in column_by_key.items()
    ]
    if data:
        yield from edge_lines(network.edges, "<edge source=%s target=%s>", data, ids, "</edge>\n")
    else:
        yield from edge_lines(network.edges, "<edge source=%s target=%s/>", [], ids)
    yield "</graph>\n</graphml>\n"


def _declaration(key: str, element: str, column: Column) -> str:
    title = quoteattr(str(column.name))
    kind = _TYPE_BY_NUMPY_KIND.get(column.dtype.kind, "string")
    return f'<key id="{key}" for="{element}" attr.name={title} attr.type="{kind}"/>\n'


def _text(text: str) -> str:
    if _NOT_XML.search(text):
        raise WarpactError(f"GraphML cannot hold the control character in {text!r:.60}; use .gml")
    return escape(text, {"\r": "&#13;"})
