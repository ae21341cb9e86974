"""GEXF, as Gephi writes it."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from warpact.io.formats.xml_graph import XmlGraph
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable

_EDGE_FIELDS = ("weight", "label", "kind", "start", "end", "timestamp")
_INTERVAL_FIELDS = ("timestamps", "intervals")  # These hold Gephi's <[2000, 2005]>.


def read(xml: bytes | str, options: ParsingOptions) -> ParsedTable:
    graph = _Gexf(options.keeps_times)
    graph.parse(xml)
    edge_values = graph.values["edge"]
    titles = {*edge_values, *graph.titles["edge"].values()}
    if options.where or "weight" in titles:  # Gephi leaves out every weight of 1.
        graph.defaults["edge"] = {"weight": "1"} | graph.defaults["edge"]
    lists_spells = options.keeps_times and ("start" in edge_values or "end" in edge_values)
    if lists_spells:
        edge_values.setdefault("start", {})
        edge_values.setdefault("end", {})
    table = graph.table(("name", "label"))
    table.lists_spells = lists_spells
    if graph.has_value_times:
        table.unread_times = "the values of its attributes"
    elif graph.has_node_times:
        table.unread_times = "its nodes"
    has_gaps = any(len(spells) > 1 for spells in graph.spells.values())
    if options.keeps_times and graph.has_node_times:
        table.remarks.append("ignored the times of the nodes, and read those of the edges")
    if has_gaps and options.keeps_times:
        return _with_a_row_for_each_spell(table, graph.spells)
    if has_gaps:
        table.remarks.append("an edge with several spells lasts from its first to its last")
    return table


def _with_a_row_for_each_spell(
    table: ParsedTable, spells: dict[int, list[dict[str, str]]]
) -> ParsedTable:
    assert table.nodes is not None
    counts = [len(spells[edge]) if edge in spells else 1 for edge in range(len(table.cells))]
    edge_of_row = np.repeat(np.arange(len(counts)), counts)
    cells = table.cells.iloc[edge_of_row].reset_index(drop=True)
    has_spells = np.isin(edge_of_row, list(spells))
    for key in ("start", "end"):
        times = [spell[key] for edge_spells in spells.values() for spell in edge_spells]
        cells.loc[has_spells, table.headings.index(key)] = times
    nodes = table.nodes._replace(pairs=table.nodes.pairs[edge_of_row])
    return replace(
        table, cells=cells, nodes=nodes, place=lambda row: f"edge {edge_of_row[row] + 1}"
    )


def _spell(fields: dict[str, str]) -> dict[str, str]:
    """GEXF 1.2 calls a bound that the spell does not include `startopen` or `endopen`."""
    return {key: fields.get(key, fields.get(f"{key}open", "")) for key in ("start", "end")}


class _Gexf(XmlGraph):
    def __init__(self, keeps_times: bool) -> None:
        super().__init__()
        self.keeps_times = keeps_times
        self.spells: dict[int, list[dict[str, str]]] = defaultdict(list)  # By the edge's row.
        self.has_node_times = False
        self.has_value_times = False

    def start(self, tag: str, fields: dict[str, str]) -> None:
        if tag == "edge":
            self._start_edge(fields)
        elif tag == "spell" and self.kind == "edge":
            self._add_spell(_spell(fields))
        elif tag == "attvalue":
            key = fields.get("for", fields.get("id", ""))
            self.values[self.kind][key][self.row] = fields.get("value", "")
            if self.keeps_times and (any(_spell(fields).values()) or "timestamp" in fields):
                self.has_value_times = True
        elif tag == "attributes":
            self.declared_kind = fields.get("class", "all")
            self.declared_key = ""
        elif tag == "attribute":
            self.declared_key = fields.get("id", "")
            title = fields.get("title", self.declared_key)
            self.titles[self.declared_kind][self.declared_key] = title
        else:
            if self.keeps_times and tag in ("node", "spell") and any(_spell(fields).values()):
                self.has_node_times = True
            super().start(tag, fields)

    def _start_edge(self, fields: dict[str, str]) -> None:
        self.start_edge(fields)
        values = self.values["edge"]
        for key in _EDGE_FIELDS:
            if key in fields:
                values[key][self.row] = fields[key]
        if not self.keeps_times:
            return
        intervals = {key: fields.get(key, "") for key in _INTERVAL_FIELDS}
        for key, time in (_spell(fields) | intervals).items():
            if time:
                values[key][self.row] = time

    def _add_spell(self, spell: dict[str, str]) -> None:
        spells = self.spells[self.row]
        spells.append(spell)
        self.values["edge"]["start"][self.row] = spells[0]["start"]
        self.values["edge"]["end"][self.row] = spell["end"]
