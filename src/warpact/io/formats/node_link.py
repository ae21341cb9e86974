"""Node-link JSON, as networkx, D3 and graphology have it."""

import json
from typing import Any

from warpact.io.graphs import graph_table, positions
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable, by_title
from warpact.support.errors import WarpactError

ID_KEYS = ("id", "key", "name")  # The first of these that the nodes have identifies them.


def read(text: str, options: ParsingOptions) -> ParsedTable:
    graph = _loaded(text)
    try:
        nodes = [_flat(node if isinstance(node, dict) else {"id": node}) for node in graph["nodes"]]
        links = list(map(_flat, graph["links" if "links" in graph else "edges"]))
        id_key = next((key for key in ID_KEYS if nodes and key in nodes[0]), "index")
        ends = [link.pop(end) for link in links for end in ("source", "target")]
        # Once D3 has run, it has put the nodes themselves at the ends.
        end_ids = [_text(end[id_key] if isinstance(end, dict) else end) for end in ends]
    except (KeyError, TypeError, AttributeError):
        raise WarpactError(
            'it is JSON, but not node-link JSON: that has a list of "nodes", and a list of "links" '
            'or "edges" that each have a "source" and a "target"'
        ) from None

    ids = [_text(node.get(id_key, position)) for position, node in enumerate(nodes)]
    node_attributes: dict[str, Any] = by_title(nodes)
    places = list(map(str, range(len(ids))))
    if _ends_count_the_nodes(ends, ids, id_key):
        node_attributes = {"name": ids} | node_attributes
        ids = places
    edge_attributes = by_title(map(_as_texts, links))
    name_keys = ["name"] if ids == places else []
    directed = bool(graph.get("directed"))
    pairs = positions(ids, end_ids)
    return graph_table(ids, node_attributes, pairs, edge_attributes, directed, name_keys)


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        problem = "not valid JSON" if text.rstrip().endswith(("}", "]")) else "cut off"
        raise WarpactError(f"it is {problem}: {error}") from None


def _ends_count_the_nodes(ends: list[Any], ids: list[str], id_key: str) -> bool:
    """D3 gives each end by its place in the list of nodes, and not by its id."""
    if not all(type(end) is int and 0 <= end < len(ids) for end in ends):
        return False
    has_own_numbers = id_key != "name" and any(map(str.isdigit, ids))
    return not has_own_numbers and not set(map(str, ends)) <= set(ids)


def _flat(element: dict[str, Any]) -> dict[str, Any]:
    """graphology keeps an element's attributes in an object of their own."""
    inner = element.pop("attributes", None)
    return inner | element if isinstance(inner, dict) else element


def _as_texts(attributes: dict[str, Any]) -> dict[str, str]:
    return {key: _text(value) for key, value in attributes.items() if value is not None}


def _text(value: Any) -> str:
    return str(tuple(value) if isinstance(value, list) else value)  # JSON has no tuples.
