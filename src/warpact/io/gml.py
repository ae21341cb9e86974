"""GML. igraph refuses ids that are words or long numbers, and networkx refuses parallel edges."""

import re
from typing import Any

from warpact.io.names import without_references
from warpact.io.records import Records, from_attributes
from warpact.support.errors import WarpactError

_TOKEN = re.compile(r'"[^"]*"?|[\[\]]|#.*|[^\s\[\]"]+')
Pairs = list[tuple[str, Any]]  # a value is text, or pairs again


def parse(text: str) -> Records:
    graphs = [value for key, value in _tree(text) if key == "graph" and isinstance(value, list)]
    if len(graphs) != 1:
        raise WarpactError(f"it holds {len(graphs)} graphs; keep one in a file")
    nodes: dict[str, dict[str, str]] = {}
    ends: list[tuple[str, str]] = []
    attributes = []
    for kind, pairs in graphs[0]:
        if kind not in ("node", "edge") or not isinstance(pairs, list):
            continue
        fields = {key: value for key, value in pairs if isinstance(value, str)}
        if kind == "edge":
            if not {"source", "target"} <= fields.keys():
                raise WarpactError(f"edge number {len(ends) + 1} lacks its source or its target")
            ends.append((fields.pop("source"), fields.pop("target")))
            attributes.append(fields)
        elif nodes.setdefault(fields.get("id", f"node {len(nodes) + 1}"), fields) is not fields:
            raise WarpactError(f"two nodes have the id {fields['id']}")
    return from_attributes(nodes, ends, attributes, ("directed", "1") in graphs[0])


def _tree(text: str) -> Pairs:
    def at(token: re.Match[str]) -> str:
        return f"line {text.count(chr(10), 0, token.start()) + 1}"

    top: Pairs = []
    open_lists, key = [top], None
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word[0] == "#" and key is None:
            continue
        if word == "]" and len(open_lists) > 1:
            open_lists.pop()
            key = None
        elif word == "]" or (word == "[" and key is None):
            raise WarpactError(f"it is not valid GML: the bracket in {at(token)} is out of place")
        elif key is None:
            key = word
        elif word == "[":
            open_lists[-1].append((key, inner := list[Any]()))
            open_lists.append(inner)
            key = None
        else:
            value = word.strip('"')
            open_lists[-1].append((key, without_references(value) if "&" in value else value))
            key = None
    if len(open_lists) > 1:
        raise WarpactError(f"it is cut off: a bracket is still open at its end, in {at(token)}")
    return top
