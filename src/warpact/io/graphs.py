"""What the formats share that list their nodes by id, with attributes, and then their edges."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NoReturn
from xml.parsers import expat

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from warpact.io.names import as_names
from warpact.io.table import Attributes, Table, by_row, check_table_size
from warpact.network import Network
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError

KIND = "nodekind"  # our attribute, where the kinds are not 0 and 1


def graph_table(
    ids: list[str],
    nodes: Attributes,
    ends: ArrayLike,
    edges: Attributes,
    directed: bool,
    name_keys: Sequence[str],
) -> Table:
    """`ends` are positions in `ids`. The first of `name_keys` that is distinct names the nodes."""
    pairs = np.asarray(ends, np.int64).reshape(-1, 2)
    names, remarks, kinds = ids, [], None
    for key in (key for key in name_keys if key in nodes):
        labels = (
            by_row(nodes[key], len(ids)).astype(object).fillna(pd.Series(ids)).map(str).tolist()
        )
        if labels != ids and len(set(labels)) == len(ids):
            names = labels
            break
        remarks = [f"named the nodes by their ids, since their {key}s repeat"] * (labels != ids)
    for key in (key for key in ("type", "bipartite", KIND) if key in nodes):
        values = by_row(nodes[key], len(ids)).astype(object).map(str)
        if key == KIND:
            kinds = as_names(values.tolist())
        elif set(values := values.str.lower()) in ({"0", "1"}, {"false", "true"}):
            sides = values.isin(["1", "true"]).to_numpy(np.int8)
            # igraph calls the sides `type`, but so do others any attribute.
            if key == "bipartite" or np.not_equal(*sides[pairs].T).all():
                kinds = sides
    numbered = Numbered(len(ids), pairs if directed else np.sort(pairs), as_names(names), kinds)
    return Table.of(numbered, edges, directed=directed, remarks=remarks)


def positions(ids: list[str], ends: Iterable[str]) -> list[int]:
    if len(number := dict(zip(ids, count()))) < len(ids):
        twice = next(node for i, node in enumerate(ids) if number[node] != i)
        raise WarpactError(f"two nodes have the id {twice!r}")
    try:
        return list(map(number.__getitem__, ends))
    except KeyError as error:
        raise WarpactError(f"an edge names the node {error}, which is not declared") from None


def kinds_attribute(network: Network) -> tuple[str, "pd.Series[Any]"]:
    """Its title, and its values. networkx calls the two sides `bipartite`."""
    kinds = pd.Series([None] * network.n if network.kinds is None else network.kinds.tolist())
    return "bipartite" if set(map(str, kinds.unique())) == {"0", "1"} else KIND, kinds


class XmlGraph:
    """Collects what expat meets. Only the nodes and the edges must be well declared."""

    def __init__(self) -> None:
        self.number: dict[str, int] = defaultdict(count().__next__)
        self.ends = array("q")
        # By the kind of element, and then by the attribute's key.
        self.values: dict[str, dict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
        self.titles: dict[str, dict[str, str]] = defaultdict(dict)
        self.defaults: dict[str, dict[str, str]] = defaultdict(dict)
        self.text: list[str] = []
        self.directed: bool | None = None
        self.kind, self.row = "", 0  # of the open node or edge
        self.declared_kind = ""
        self.declared_key = ""

    def start_edge(self, fields: dict[str, str]) -> None:
        self.kind = "edge"
        self.row = len(self.ends) // 2
        self.ends.append(self.number[fields["source"]])
        self.ends.append(self.number[fields["target"]])

    def start(self, tag: str, fields: dict[str, str]) -> None:
        """For what GraphML and GEXF share. Each deals with its edges and their values first."""
        self.text.clear()
        if ":" in tag:
            self.start(tag.rpartition(":")[2], fields)
        elif tag == "node":
            if self.kind:
                raise WarpactError("it has nested nodes, which a network cannot hold")
            self.kind, self.row = "node", self.number[fields["id"]]
            if "label" in fields:
                self.values["node"]["label"][self.row] = fields["label"]
        elif tag == "graph":
            if self.directed is not None:
                raise WarpactError("it holds several graphs, or nested ones; keep one in a file")
            self.directed = fields.get("edgedefault", fields.get("defaultedgetype")) == "directed"
        elif tag == "hyperedge":
            raise WarpactError("it has hyperedges, which a network cannot hold")

    def end(self, tag: str) -> None:
        if tag.endswith(("edge", "node")):
            self.kind = ""
        elif tag.endswith("default"):
            self.defaults[self.declared_kind][self.declared_key] = "".join(self.text)

    def parse(self, xml: bytes | str) -> None:
        parser = expat.ParserCreate(intern=None)  # looking every tag up costs a tenth of the time
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text.append, _refuse_entities
        problem = "not valid XML, or needs an --encoding"
        try:
            parser.Parse(xml.lstrip(), False)
            problem = "cut off"
            parser.Parse(b"", True)
        except KeyError as key:
            raise WarpactError(
                f"an element in line {parser.CurrentLineNumber} lacks {key}"
            ) from None
        except WarpactError:
            raise
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise WarpactError(f"it is {problem}: {error}") from error

    def attributes(self, kind: str) -> Attributes:
        rows = len(self.number) if kind == "node" else len(self.ends) // 2
        values, titles = self.values[kind], self.titles["all"] | self.titles[kind]
        defaults = self.defaults["all"] | self.defaults[kind]
        check_table_size(rows * len(defaults), rows + sum(map(len, values.values())))
        found: dict[str, dict[int, str]] = defaultdict(dict)
        for key, default in defaults.items():
            found[titles.get(key, key)] = dict.fromkeys(range(rows), default)
        for key, cells in values.items():
            found[titles.get(key, key)] |= cells
        return found

    def table(self, name_keys: Sequence[str]) -> Table:
        ids, nodes, edges = list(self.number), self.attributes("node"), self.attributes("edge")
        return graph_table(ids, nodes, self.ends, edges, bool(self.directed), name_keys)


def _refuse_entities(*_: Any) -> NoReturn:
    raise WarpactError("it declares XML entities, which can expand without limit")
