"""GEXF, as Gephi writes it."""

from warpact.io.graphs import XmlGraph
from warpact.io.options import Options
from warpact.io.table import Table

_OF_AN_EDGE = ("weight", "label", "kind", "start", "end", "timestamp")


def read(xml: bytes | str, options: Options) -> Table:
    (graph := _Gexf()).parse(xml)
    titles = {*graph.values["edge"], *graph.titles["edge"].values()}
    if options.where or "weight" in titles:  # Gephi leaves out every weight of 1
        graph.defaults["edge"] = {"weight": "1"} | graph.defaults["edge"]
    table = graph.table(("name", "label"))
    table.remarks += [
        "an edge with several spells lasts from its first to its last"
    ] * graph.has_gaps
    return table


class _Gexf(XmlGraph):
    has_gaps, spells = False, 0

    def start(self, tag: str, fields: dict[str, str]) -> None:
        if tag == "edge":
            self.kind, self.row, self.spells = "edge", len(self.ends) // 2, 0
            self.ends.extend(self.number[fields[end]] for end in ("source", "target"))
            for key in filter(fields.__contains__, _OF_AN_EDGE):
                self.values["edge"][key][self.row] = fields[key]
        elif tag == "spell" and self.kind == "edge":
            self.spells += 1
            self.has_gaps |= self.spells > 1
            for key in ("start", "end") if self.spells == 1 else ("end",):
                self.values["edge"][key][self.row] = fields.get(key, "")
        elif tag == "attvalue":
            key = fields.get("for", fields.get("id", ""))
            self.values[self.kind][key][self.row] = fields.get("value", "")
        elif tag == "attributes":
            self.declared = fields.get("class", "all"), ""
        elif tag == "attribute":
            self.declared = kind, key = self.declared[0], fields.get("id", "")
            self.titles[kind][key] = fields.get("title", key)
        else:
            super().start(tag, fields)
