"""Node-link JSON, as networkx, D3 and graphology have it."""

import json
from typing import Any

from warpact.io.graphs import graph_table, positions
from warpact.io.options import ParsingOptions
from warpact.io.table import Table, by_title
from warpact.support.errors import WarpactError


def read(text: str, options: ParsingOptions) -> Table:
    try:
        graph = json.loads(text)
    except (ValueError, RecursionError) as error:
        problem = "not valid JSON" if text.rstrip().endswith(("}", "]")) else "cut off"
        raise WarpactError(f"it is {problem}: {error}") from None
    try:
        nodes = [_flat(node if isinstance(node, dict) else {"id": node}) for node in graph["nodes"]]
        links = list(map(_flat, graph["links" if "links" in graph else "edges"]))
        key = next((key for key in ("id", "key", "name") if nodes and key in nodes[0]), "index")
        ends = [link.pop(end) for link in links for end in ("source", "target")]
        # D3 counts the nodes, and once it has run, puts the nodes themselves at the ends.
        may_count = all(type(end) is int and 0 <= end < len(nodes) for end in ends)
        named = [_text(end[key] if isinstance(end, dict) else end) for end in ends]
    except (KeyError, TypeError, AttributeError):
        raise WarpactError(
            'it is JSON, but not node-link JSON: that has a list of "nodes", and a list of "links" '
            'or "edges" that each have a "source" and a "target"'
        ) from None
    ids = [_text(node.get(key, i)) for i, node in enumerate(nodes)]
    attributes: dict[str, Any] = by_title(nodes)
    has_own_numbers = key != "name" and any(map(str.isdigit, ids))
    if may_count and not has_own_numbers and not set(named) <= set(ids):
        attributes, ids = {"name": ids} | attributes, list(map(str, range(len(ids))))
    values = by_title({k: _text(v) for k, v in link.items() if v is not None} for link in links)
    name_keys = ["name"] if ids == list(map(str, range(len(ids)))) else []
    directed = bool(graph.get("directed"))
    return graph_table(ids, attributes, positions(ids, named), values, directed, name_keys)


def _flat(element: dict[str, Any]) -> dict[str, Any]:
    inner = element.pop("attributes", None)  # graphology's
    return inner | element if isinstance(inner, dict) else element


def _text(value: Any) -> str:
    return str(tuple(value) if isinstance(value, list) else value)  # JSON has no tuples
