"""What GraphML and GEXF share. expat reports each element, and an `XmlGraph` collects them."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NoReturn
from xml.parsers import expat

from warpact.io.graphs import graph_table
from warpact.io.table import Attributes, ParsedTable, check_table_size
from warpact.support.errors import WarpactError


class XmlGraph:
    """A format overrides `start` for its edges and their values, and passes on the other tags.

    Only the nodes and the edges must be well declared.
    """

    def __init__(self) -> None:
        # A node gets the next number when it is first named, even by an edge.
        self.number_by_id: dict[str, int] = defaultdict(count().__next__)
        self.ends = array("q")
        self.directed: bool | None = None

        # These go by the kind of element ("node", "edge" or "all"), and then by an attribute's key.
        self.values: dict[str, dict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
        self.titles: dict[str, dict[str, str]] = defaultdict(dict)
        self.defaults: dict[str, dict[str, str]] = defaultdict(dict)

        self.kind = ""  # That of the node or edge that is open.
        self.row = 0  # Its number among its kind.
        self.declared_kind = ""  # That of the attribute that was declared last.
        self.declared_key = ""
        self.text: list[str] = []  # The characters since the last tag began.

    def parse(self, xml: bytes | str) -> None:
        parser = expat.ParserCreate(intern=None)  # Looking every tag up costs a tenth of the time.
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = _refuse_entities
        problem = "not valid XML, or needs an --encoding"
        try:
            parser.Parse(xml.lstrip(), False)
            problem = "cut off"  # All was well until expat learnt that no more will come.
            parser.Parse(b"", True)
        except KeyError as key:
            line = parser.CurrentLineNumber
            raise WarpactError(f"an element in line {line} lacks {key}") from None
        except WarpactError:  # It is a ValueError too.
            raise
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise WarpactError(f"it is {problem}: {error}") from error

    def start(self, tag: str, fields: dict[str, str]) -> None:
        self.text.clear()
        if ":" in tag:
            self.start(tag.rpartition(":")[2], fields)
        elif tag == "node":
            self._start_node(fields)
        elif tag == "graph":
            if self.directed is not None:
                raise WarpactError("it holds several graphs, or nested ones; keep one in a file")
            self.directed = fields.get("edgedefault", fields.get("defaultedgetype")) == "directed"
        elif tag == "hyperedge":
            raise WarpactError("it has hyperedges, which a network cannot hold")

    def _start_node(self, fields: dict[str, str]) -> None:
        if self.kind:
            raise WarpactError("it has nested nodes, which a network cannot hold")
        self.kind = "node"
        self.row = self.number_by_id[fields["id"]]
        if "label" in fields:
            self.values["node"]["label"][self.row] = fields["label"]

    def start_edge(self, fields: dict[str, str]) -> None:
        self.kind = "edge"
        self.row = len(self.ends) // 2
        self.ends.append(self.number_by_id[fields["source"]])
        self.ends.append(self.number_by_id[fields["target"]])

    def end(self, tag: str) -> None:
        if tag.endswith(("edge", "node")):
            self.kind = ""
        elif tag.endswith("default"):
            self.defaults[self.declared_kind][self.declared_key] = "".join(self.text)

    def table(self, name_keys: Sequence[str]) -> ParsedTable:
        ids = list(self.number_by_id)
        nodes = self._attributes("node", len(ids))
        edges = self._attributes("edge", len(self.ends) // 2)
        return graph_table(ids, nodes, self.ends, edges, bool(self.directed), name_keys)

    def _attributes(self, kind: str, row_count: int) -> Attributes:
        """By title, with the defaults filled in."""
        values = self.values[kind]
        titles = self.titles["all"] | self.titles[kind]
        defaults = self.defaults["all"] | self.defaults[kind]
        check_table_size(row_count * len(defaults), row_count + sum(map(len, values.values())))
        attributes: dict[str, dict[int, str]] = defaultdict(dict)
        for key, default in defaults.items():
            attributes[titles.get(key, key)] = dict.fromkeys(range(row_count), default)
        for key, cells in values.items():
            attributes[titles.get(key, key)] |= cells
        return attributes


def _refuse_entities(*_: Any) -> NoReturn:
    raise WarpactError("it declares XML entities, which can expand without limit")
