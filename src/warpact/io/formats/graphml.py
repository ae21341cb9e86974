"""GraphML."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

import pandas as pd

from warpact.io.graphs import XmlGraph, kinds_attribute
from warpact.io.lines import fields, labels_of, lines
from warpact.io.names import as_names, percent_decoded, percent_encoded
from warpact.io.notes import ENCODED
from warpact.io.options import ParsingOptions
from warpact.io.table import Table
from warpact.io.values import Column
from warpact.network import Network
from warpact.support.errors import WarpactError

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(xml: bytes | str, options: ParsingOptions) -> Table:
    (graph := _GraphML()).parse(xml)
    # The ids are the names, unless a program merely counted the nodes.
    is_counted = all(node in (f"n{i}", str(i)) for i, node in enumerate(graph.number))
    table = graph.table(("name", "label") if is_counted else ())
    if table.nodes and f"<!-- {ENCODED} -->" in str(xml[:200]):
        table.nodes = table.nodes._replace(names=as_names(list(map(percent_decoded, graph.number))))
    return table


class _GraphML(XmlGraph):
    """expat calls these for every edge and value, so they do as little as they can."""

    def __init__(self) -> None:
        super().__init__()
        self.key, self.depth_in_data = "", 0  # yEd puts whole drawings there

    def start(self, tag: str, fields: dict[str, str]) -> None:
        if self.depth_in_data:
            self.depth_in_data += 1
        elif tag == "data":
            self.key, self.depth_in_data = fields.get("key", ""), 1
            self.text.clear()
        elif tag == "edge":
            self.kind, self.row = "edge", len(self.ends) // 2
            self.ends.append(self.number[fields["source"]])
            self.ends.append(self.number[fields["target"]])
            if "weight" in fields:  # as early Gephi wrote it
                self.values["edge"]["weight"][self.row] = fields["weight"]
        elif tag == "key":
            self.declared_kind = fields.get("for", "all")
            self.declared_key = fields.get("id", "")
            self.titles[self.declared_kind][self.declared_key] = fields.get(
                "attr.name", self.declared_key
            )
        else:
            super().start(tag, fields)

    def end(self, tag: str) -> None:
        if self.depth_in_data == 1:
            self.depth_in_data = 0
            if (value := "".join(self.text)).strip():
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
        yield f"<!-- {ENCODED} -->\n"
        names = list(map(percent_encoded, names))
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    title, kinds = kinds_attribute(network)
    if network.kinds is not None:
        yield _key("kind", "node", title, kinds)
    yield from (_key(f"d{i}", "edge", str(t), c) for i, (t, c) in enumerate(columns.items()))
    yield '<graph edgedefault="undirected">\n'
    ids, closings = (
        list(map(quoteattr, names)),
        fields(kinds, '><data key="kind">{}</data></node>', _text, "/>"),
    )
    yield from map("<node id={}{}\n".format, ids, closings)
    data = [
        fields(c, f'<data key="d{i}">{{}}</data>', _text)
        for i, (_, c) in enumerate(columns.items())
    ]
    opening, closing = (">", "</edge>\n") if data else ("", "/>\n")
    yield from lines(network.edges, f"<edge source=%s target=%s{opening}", data, ids, closing)
    yield "</graph>\n</graphml>\n"


def _key(key: str, element: str, title: str, column: Column) -> str:
    kind = {"i": "long", "u": "long", "f": "double"}.get(column.dtype.kind, "string")
    return f'<key id="{key}" for="{element}" attr.name={quoteattr(title)} attr.type="{kind}"/>\n'


def _text(text: str) -> str:
    if _NOT_XML.search(text):
        raise WarpactError(f"GraphML cannot hold the control character in {text!r:.60}; use .gml")
    return escape(text, {"\r": "&#13;"})
