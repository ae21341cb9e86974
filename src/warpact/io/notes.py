"""What we note in a file whose format has no place for it: isolated nodes, kinds and names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from warpact.io.names import as_names, percent_decoded, percent_encoded
from warpact.network import Network
from warpact.network.numbering import Numbered
from warpact.support.size_limit import check_declared

HEADING = "network notes"  # of a last column in CSV, since pandas takes a comment for the header
ALL_NODES = "The nodes are 0 to {last}."
ENCODED = "Names are percent-encoded."
NAMES_A_LINE = 200  # a spreadsheet cuts a long cell


class Notes(NamedTuple):
    """The comments at the top of a file, or the cells under `HEADING`."""

    text: str = ""

    @classmethod
    def above(cls, text: str) -> "Notes":
        return cls(re.findall(r"\A(?:[ \t]*(?:[%#].*)?\n)*+", text)[0])

    @property
    def nodes(self) -> int:
        found = re.search(ALL_NODES.format(last=r"(\d{1,30})"), self.text)
        return check_declared(int(found[1]) + 1, "nodes") if found else 0

    def names(self, title: str) -> list[str]:
        lists = re.findall(rf"(?m)^[#%] {title}: ([\w% ]*)[,;\t]*$", self.text)
        return list(map(percent_decoded, " ".join(lists).split()))

    def with_kinds(self, edges: Numbered) -> Numbered:
        lists = re.findall(r"(?m)^[#%] Nodes of kind ([\w%]+): ([\w% ]*)", self.text)
        kinds = {percent_decoded(name): kind for kind, names in lists for name in names.split()}
        if len(kinds) < edges.n:
            return edges
        names = range(edges.n) if edges.names is None else edges.names.tolist()
        if not all(str(name) in kinds for name in names):  # edited by hand
            return edges
        return edges._replace(kinds=as_names([percent_decoded(kinds[str(x)]) for x in names]))


def of_isolated(network: Network, names: Sequence[str] | None) -> Iterator[str]:
    if network.n > 2 * network.m or not network.degrees.all():
        if names is None:
            yield ALL_NODES.format(last=network.n - 1)
        else:
            yield from _lists("Isolated nodes", np.flatnonzero(network.degrees == 0), names)


def of_kinds(network: Network, names: Sequence[str] | None) -> Iterator[str]:
    members: dict[str, list[int]] = {}
    for node, kind in enumerate([] if network.kinds is None else network.kinds.tolist()):
        members.setdefault(percent_encoded(str(kind)), []).append(node)
    for kind, nodes in members.items():
        yield from _lists(f"Nodes of kind {kind}", nodes, names)


def _lists(title: str, nodes: Iterable[int], names: Sequence[str] | None) -> Iterator[str]:
    words = [percent_encoded(names[node]) if names else str(node) for node in nodes]
    for start in range(0, len(words), NAMES_A_LINE):
        yield f"{title}: {' '.join(words[start : start + NAMES_A_LINE])}"
