"""Node-link JSON, as networkx and D3 have it."""

import json
from typing import Any

from warpact.io.records import Records, from_attributes
from warpact.support.errors import WarpactError


def parse(text: str) -> Records:
    try:
        graph = json.loads(text)
    except (ValueError, RecursionError) as error:
        is_cut_off = not text.rstrip().endswith(("}", "]"))
        raise WarpactError(
            f"it is {'cut off' if is_cut_off else 'not valid JSON'}: {error}"
        ) from None
    try:
        listed = [node if isinstance(node, dict) else {"id": node} for node in graph["nodes"]]
        links = graph["links" if "links" in graph else "edges"]
        ends = [(link["source"], link["target"]) for link in links]
    except (KeyError, TypeError):
        raise WarpactError(
            'it is JSON, but not node-link JSON: that has a list of "nodes", and a list of "links" '
            'or "edges" that each have a "source" and a "target"'
        ) from None
    ids = [_text(node.get("id", node.get("name", i))) for i, node in enumerate(listed)]
    positions = [end for pair in ends for end in pair if type(end) is int and 0 <= end < len(ids)]
    # D3 counts the nodes, where others use their ids.
    if len(positions) == 2 * len(ends) and not set(map(str, positions)) <= set(ids):
        listed = [{"name": name} | node for name, node in zip(ids, listed, strict=True)]
        ids = list(map(str, range(len(ids))))
    elif len(set(ids)) < len(ids):
        raise WarpactError("two of its nodes have the same id")
    attributes = [
        {
            key: _text(value)
            for key, value in link.items()
            if key not in ("source", "target") and value is not None
        }
        for link in links
    ]
    return from_attributes(
        dict(zip(ids, listed, strict=True)),
        [(_text(u), _text(v)) for u, v in ends],
        attributes,
        bool(graph.get("directed")),
        ["name"] if ids == list(map(str, range(len(ids)))) else [],
    )


def _text(value: Any) -> str:
    return str(tuple(value) if isinstance(value, list) else value)  # JSON has no tuples
