"""What we note in a file whose format has no place for it: isolated nodes, kinds and names."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from warpact.io.names import as_names, percent_decoded, percent_encoded
from warpact.network import Network
from warpact.network.numbering import Numbered
from warpact.support.size_limit import check_declared

# CSV has its notes in a last column with this heading, since pandas takes a comment for the header.
NOTES_HEADING = "network notes"
BETWEEN_NOTES = "|"  # This parts the notes in one cell.
ALL_NODES = "The nodes are 0 to {last}."
ENCODED = "Names are percent-encoded."
NAMES_A_LINE = 200  # A spreadsheet cuts a long cell.

_TOP_COMMENTS = re.compile(r"(?:[ \t]*(?:[%#].*)?\n)*+")


class Notes(NamedTuple):
    """The comments at the top of a file, or the cells under `NOTES_HEADING` as such comments."""

    text: str = ""

    @classmethod
    def above(cls, text: str) -> "Notes":
        found = _TOP_COMMENTS.match(text)
        return cls(found[0] if found else "")

    @classmethod
    def from_cells(cls, cells: Iterable[str]) -> "Notes":
        notes = [note for cell in cells if cell for note in cell.split(BETWEEN_NOTES)]
        return cls("".join(f"# {note}\n" for note in notes))

    @property
    def names_are_encoded(self) -> bool:
        return ENCODED in self.text

    @property
    def node_count(self) -> int:
        """The number of nodes that the notes declare, or 0."""
        found = re.search(ALL_NODES.format(last=r"(\d{1,30})"), self.text)
        return check_declared(int(found[1]) + 1, "nodes") if found else 0

    def names(self, title: str) -> list[str]:
        """The names in all lists of this title. A spreadsheet may end a list with separators."""
        lists = re.findall(rf"(?m)^[#%] {title}: ([\w% ]*)[,;\t]*$", self.text)
        return list(map(percent_decoded, " ".join(lists).split()))

    def with_kinds(self, edges: Numbered) -> Numbered:
        """The edges with their nodes' kinds, if the notes give one for every node."""
        kind_by_name = {}
        for kind, words in re.findall(r"(?m)^[#%] Nodes of kind ([\w%]+): ([\w% ]*)", self.text):
            for word in words.split():
                kind_by_name[percent_decoded(word)] = percent_decoded(kind)
        if not kind_by_name or len(kind_by_name) < edges.n:
            return edges
        names = list(map(str, range(edges.n) if edges.names is None else edges.names.tolist()))
        if not all(name in kind_by_name for name in names):  # The file was edited by hand.
            return edges
        return edges._replace(kinds=as_names([kind_by_name[name] for name in names]))


def notes_on_isolated_nodes(network: Network, names: Sequence[str] | None) -> list[str]:
    """`names` is None if the nodes go by their numbers."""
    # With so many nodes some are isolated, and their degrees need not fill the memory.
    has_isolated = network.n > 2 * network.m or not network.degrees.all()
    if not has_isolated:
        return []
    if names is None:
        return [ALL_NODES.format(last=network.n - 1)]
    return _lists("Isolated nodes", np.flatnonzero(network.degrees == 0), names)


def notes_on_kinds(network: Network, names: Sequence[str] | None) -> list[str]:
    if network.kinds is None:
        return []
    nodes_by_kind: dict[str, list[int]] = {}
    for node, kind in enumerate(network.kinds.tolist()):
        nodes_by_kind.setdefault(percent_encoded(str(kind)), []).append(node)
    notes = []
    for kind, nodes in nodes_by_kind.items():
        notes += _lists(f"Nodes of kind {kind}", nodes, names)
    return notes


def _lists(title: str, nodes: Iterable[int], names: Sequence[str] | None) -> list[str]:
    words = [percent_encoded(names[node]) if names else str(node) for node in nodes]
    starts = range(0, len(words), NAMES_A_LINE)
    return [f"{title}: {' '.join(words[start : start + NAMES_A_LINE])}" for start in starts]
