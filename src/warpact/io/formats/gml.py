"""GML. igraph refuses ids that are words or long numbers, and networkx refuses parallel edges.

A file is a list of keys and values, where a value may be such a list in brackets. Reading works on
arrays of all its words at once, since a parser in Python would take several times as long.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.graphs import graph_table, kinds_attribute, positions
from warpact.io.lines import edge_lines, fields, labels_of
from warpact.io.names import with_references, without_references
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable, by_row
from warpact.io.values import Column
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError

# A # begins a comment, unless it lies in a string or begins a colour such as #ff0000.
_STRING_OR_COMMENT = re.compile(r'("[^"]*")|(?<!\S)#(?![0-9a-fA-F]{6}\b).*')


class _Entries(NamedTuple):
    """All keys of a file, in its order."""

    keys: NDArray[Any]
    values: NDArray[Any]
    depths: Integers  # The number of lists that the key lies in.
    is_list: NDArray[np.bool_]  # Whether its value is a list.


class _Graph(NamedTuple):
    """The entries of the one list `graph`, and the places of two kinds of them."""

    entries: _Entries
    members: Integers  # The graph's own: its nodes, its edges and its settings.
    attributes: Integers  # Those of its members.
    owners: Integers  # For each attribute, which of the members it belongs to.


class _Elements(NamedTuple):
    """The nodes, or the edges."""

    size: int
    attributes: dict[str, Column]  # Each is indexed by the elements that have it.


def read(text: str, options: ParsingOptions) -> ParsedTable:
    graph = _the_graph(_entries(text))
    nodes = _elements(graph, "node")
    edges = _elements(graph, "edge")

    sources = by_row(edges.attributes.pop("source", {}), edges.size)
    targets = by_row(edges.attributes.pop("target", {}), edges.size)
    ends = np.column_stack([sources, targets])
    lacks_an_end = pd.isna(ends).any(axis=1)
    if lacks_an_end.any():
        number = lacks_an_end.argmax() + 1
        raise WarpactError(f"edge number {number} lacks its source or its target")

    written_ids = by_row(nodes.attributes.get("id", {}), nodes.size).tolist()
    ids = [
        node if isinstance(node, str) else f"node {number}"
        for number, node in enumerate(written_ids, start=1)
    ]
    pairs = positions(ids, ends.ravel().tolist())
    says_if_directed = graph.entries.keys[graph.members] == "directed"
    directed = "1" in graph.entries.values[graph.members[says_if_directed]]
    return graph_table(ids, nodes.attributes, pairs, edges.attributes, directed, ("label", "name"))


def _entries(text: str) -> _Entries:
    if "#" in text:
        text = _STRING_OR_COMMENT.sub(r"\1", text)
    # The strings are taken out, and a lone quote holds the place of each.
    parts = text.split('"')
    strings = parts[1::2]
    without_strings = ' " '.join(parts[::2])
    words = np.array(without_strings.replace("[", " [ ").replace("]", " ] ").split(), object)

    # Each word's first letter is enough to tell brackets and strings, and far quicker to compare.
    initials = "".join([word[0] for word in words.tolist()])
    signs = np.frombuffer(initials.encode("ascii", "replace"), "S1")
    opens = signs == b"["
    closes = signs == b"]"
    depths = np.cumsum(opens.astype(np.int8) - closes, dtype=np.int32)
    has_an_open_quote = len(parts) % 2 == 0
    if depths[-1] > 0 or has_an_open_quote:
        last = text.rstrip().count("\n") + 1
        raise WarpactError(f"it is cut off: a bracket or quote is open at its end, in line {last}")
    words[signs == b'"'] = list(map(without_references, strings))

    # Keys and values take turns, from each bracket on.
    places = np.arange(len(words), dtype=np.int32)
    last_bracket = np.maximum.accumulate(np.where(opens | closes, places, -1))
    is_key = (places - last_bracket) % 2 == 1
    opens_without_a_key = opens[0] or (opens[1:] & ~is_key[:-1]).any()
    if depths.min() < 0 or opens_without_a_key:
        raise WarpactError("it is not valid GML: a bracket is out of place")
    keys = np.flatnonzero(is_key[:-1] & ~closes[1:])
    return _Entries(words[keys], words[keys + 1], depths[keys], opens[keys + 1])


def _the_graph(entries: _Entries) -> _Graph:
    tops = np.flatnonzero(entries.depths == 0)
    graphs = np.flatnonzero((entries.keys[tops] == "graph") & entries.is_list[tops])
    if len(graphs) != 1:
        raise WarpactError(f"it holds {len(graphs)} graphs; keep one in a file")
    bounds = np.append(tops, len(entries.keys))
    inside = slice(bounds[graphs[0]], bounds[graphs[0] + 1])
    own = _Entries._make(array[inside] for array in entries)

    members = np.flatnonzero(own.depths == 1)
    attributes = np.flatnonzero((own.depths == 2) & ~own.is_list)
    # An attribute belongs to the last member before it.
    owners = np.searchsorted(members, attributes) - 1
    return _Graph(own, members, attributes, owners)


def _elements(graph: _Graph, kind: str) -> _Elements:
    entries = graph.entries
    is_of_kind = (entries.keys[graph.members] == kind) & entries.is_list[graph.members]
    is_wanted = is_of_kind[graph.owners]
    rows = np.cumsum(is_of_kind)[graph.owners[is_wanted]] - 1
    wanted = graph.attributes[is_wanted]

    values = pd.Series(entries.values[wanted], rows, object)
    by_key = {}
    for key, column in values.groupby(entries.keys[wanted], sort=False):
        by_key[str(key)] = column[~column.index.duplicated("last")]
    return _Elements(int(is_of_kind.sum()), by_key)


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield "graph [\n"
    if network.simple().m < network.m:
        yield "  multigraph 1\n"
    kinds = _fields(kinds_attribute(network))
    for node, label in enumerate(labels_of(network)):
        yield f'  node [ id {node} label "{with_references(label)}"{kinds[node]} ]\n'
    data = [_fields(column) for _, column in columns.items()]
    yield from edge_lines(network.edges, "  edge [ source %s target %s", data, closing=" ]\n")
    yield "]\n"


def _fields(column: Column) -> list[str]:
    found = fields(column, f" {column.name} {{}}", lambda text: f'"{with_references(text)}"')
    if column.dtype.kind != "f":
        return found
    # A real needs a decimal point, since networkx reads 1e-05 as two keys; and infinity is +INF.
    text = re.sub(r"(?m)( -?\d+)(e\S+)$", r"\1.0\2", "\n".join(found)) + "\n"
    text = text.replace(" inf\n", " +INF\n").replace(" -inf\n", " -INF\n")
    return text.removesuffix("\n").split("\n")
