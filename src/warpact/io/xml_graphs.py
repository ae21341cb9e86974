"""GraphML and GEXF, through expat. Only the nodes and the edges must be well declared."""

from dataclasses import replace
from typing import Any, NoReturn
from xml.parsers import expat

from warpact.io.names import ENCODED, as_names, percent_decoded
from warpact.io.records import Records, from_attributes
from warpact.support.errors import WarpactError

_ENDED_EARLY = {
    expat.errors.XML_ERROR_NO_ELEMENTS,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN,
    expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
}


def parse(text: str) -> Records:
    graph = _Graph()
    parser = expat.ParserCreate("utf-8")  # the text is decoded, whatever encoding it declares
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = graph.start, graph.end
    parser.CharacterDataHandler = graph.text.append
    parser.EntityDeclHandler = _refuse_entities
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        problem = (
            "cut off" if expat.errors.messages[error.code] in _ENDED_EARLY else "not valid XML"
        )
        raise WarpactError(f"it is {problem}: {error}") from error
    except KeyError as error:
        raise WarpactError(f"an element in line {parser.CurrentLineNumber} lacks {error}") from None

    # GraphML's ids are the names, unless a program merely counted the nodes.
    is_counted = all(node in (f"n{i}", str(i)) for i, node in enumerate(graph.nodes))
    keys = ("name", "label") if is_counted or graph.is_gexf else ()
    edges = [graph.defaults | row for row in graph.edges] if graph.defaults else graph.edges
    records = from_attributes(graph.nodes, graph.ends, edges, graph.directed, keys)
    if f"<!-- {ENCODED} -->" in text[:200]:
        names = as_names(list(map(percent_decoded, graph.nodes)))
        return replace(records, edges=records.edges._replace(names=names))
    return records


def _refuse_entities(*_: Any) -> NoReturn:
    raise WarpactError("it declares XML entities, which can expand without limit")


class _Graph:
    """Collects what the parser meets."""

    def __init__(self) -> None:
        self.nodes: dict[str, dict[str, str]] = {}
        self.ends: list[tuple[str, str]] = []
        self.edges: list[dict[str, str]] = []
        self.defaults: dict[str, str] = {}  # of the edges' attributes
        self.titles: dict[tuple[str, str], str] = {}  # by the kind of element, and the key
        self.text: list[str] = []
        self.directed = self.is_gexf = self.has_graph = False
        self.kind = self.key = ""
        self.element: dict[str, str] | None = None  # the attributes of the open node or edge
        self.depth_in_data = 0

    def start(self, tag: str, fields: dict[str, str]) -> None:
        self.text.clear()
        if self.depth_in_data:
            self.depth_in_data += 1
            return
        match tag.rpartition(":")[2]:
            case "node":
                if self.element is not None:
                    raise WarpactError("it has nested nodes, which a network cannot hold")
                self.kind, self.element = "node", self.nodes.setdefault(fields["id"], {})
                if "label" in fields:
                    self.element["label"] = fields["label"]
            case "edge":
                self.ends.append(ends := (fields["source"], fields["target"]))
                for end in ends:
                    self.nodes.setdefault(end, {})
                self.kind = "edge"
                self.element = {
                    k: fields[k] for k in ("weight", "label", "kind", "start", "end") if k in fields
                }
                self.edges.append(self.element)
            case "data":
                self.key, self.depth_in_data = fields.get("key", ""), 1
            case "attvalue":
                self._set(fields.get("for", fields.get("id", "")), fields.get("value", ""))
            case "attributes":
                self.kind = fields.get("class", "all")
            case "key" | "attribute":
                if not self.is_gexf:
                    self.kind = fields.get("for", "all")
                self.key = fields.get("id", "")
                title = fields.get("attr.name", fields.get("title", self.key))
                self.titles[self.kind, self.key] = title
            case "graph":
                if self.has_graph:
                    raise WarpactError(
                        "it holds several graphs, or nested ones; keep one in a file"
                    )
                self.has_graph = True
                self.directed = (
                    fields.get("edgedefault", fields.get("defaultedgetype")) == "directed"
                )
            case "gexf":
                self.is_gexf = True
            case "hyperedge":
                raise WarpactError("it has hyperedges, which a network cannot hold")

    def end(self, tag: str) -> None:
        if self.depth_in_data:
            self.depth_in_data -= 1
            if not self.depth_in_data and (value := "".join(self.text)).strip():
                self._set(self.key, value)
        elif tag.rpartition(":")[2] in ("node", "edge"):
            self.element = None
        elif tag == "default" and self.kind in ("edge", "all") and len(self.defaults) < 100:
            self.defaults[self.titles.get((self.kind, self.key), self.key)] = "".join(self.text)
        self.text.clear()

    def _set(self, key: str, value: str) -> None:
        if self.element is not None:
            title = self.titles.get((self.kind, key)) or self.titles.get(("all", key), key)
            self.element[title] = value
