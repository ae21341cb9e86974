"""GML. igraph refuses ids that are words or long numbers, and networkx refuses parallel edges."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from warpact.io.graphs import graph_table, kinds_attribute, positions
from warpact.io.lines import fields, labels_of, lines
from warpact.io.names import with_references, without_references
from warpact.io.options import ParsingOptions
from warpact.io.table import Table, by_row
from warpact.io.values import Column
from warpact.network import Network
from warpact.support.errors import WarpactError


def read(text: str, options: ParsingOptions) -> Table:
    keys, values, depths, is_list = _pairs(text)
    tops = np.flatnonzero(depths == 0)
    if len(graphs := np.flatnonzero((keys[tops] == "graph") & is_list[tops])) != 1:
        raise WarpactError(f"it holds {len(graphs)} graphs; keep one in a file")
    start, stop = np.append(tops, len(keys))[graphs[0] : graphs[0] + 2]
    members = start + np.flatnonzero(depths[start:stop] == 1)
    cells = start + np.flatnonzero((depths[start:stop] == 2) & ~is_list[start:stop])
    owners = np.searchsorted(members, cells) - 1

    def elements(kind: str) -> tuple[int, dict[str, Column]]:
        is_one = (keys[members] == kind) & is_list[members]
        own, rows = cells[is_one[owners]], np.cumsum(is_one)[owners[is_one[owners]]] - 1
        groups = pd.Series(values[own], rows, object).groupby(keys[own], sort=False)
        return is_one.sum(), {str(key): x[~x.index.duplicated("last")] for key, x in groups}

    (n, nodes), (m, edges) = elements("node"), elements("edge")
    ids = by_row(nodes.get("id", {}), n)
    ends = np.column_stack([by_row(edges.pop(key, {}), m) for key in ("source", "target")])
    if (gaps := pd.isna(ends).any(axis=1)).any():
        raise WarpactError(f"edge number {gaps.argmax() + 1} lacks its source or its target")
    names = [x if isinstance(x, str) else f"node {i}" for i, x in enumerate(ids.tolist(), 1)]
    directed = "1" in values[members[keys[members] == "directed"]]
    pairs = positions(names, ends.ravel().tolist())
    return graph_table(names, nodes, pairs, edges, directed, ("label", "name"))


def _pairs(text: str) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each key, its value, how many lists it lies in, and whether its value is a list."""
    if "#" in text:  # a comment, unless it lies in a string or is a colour
        text = re.sub(r'("[^"]*")|(?<!\S)#(?![0-9a-fA-F]{6}\b).*', r"\1", text)
    parts = text.split('"')
    plain = ' " '.join(parts[::2]).replace("[", " [ ").replace("]", " ] ")
    words = np.array(plain.split(), object)
    # Each word's first letter is enough to tell brackets and strings, and far quicker to compare.
    initials = "".join([word[0] for word in words.tolist()])
    signs = np.frombuffer(initials.encode("ascii", "replace"), "S1")
    opens, closes = signs == b"[", signs == b"]"
    depths = np.cumsum(opens.astype(np.int8) - closes, dtype=np.int32)
    if depths[-1] > 0 or not len(parts) % 2:
        last = text.rstrip().count("\n") + 1
        raise WarpactError(f"it is cut off: a bracket or quote is open at its end, in line {last}")
    words[signs == b'"'] = [without_references(x) if "&" in x else x for x in parts[1::2]]
    # Keys and values take turns, from each bracket on.
    at = np.arange(len(words), dtype=np.int32)
    is_key = (at - np.maximum.accumulate(np.where(opens | closes, at, -1))) % 2 == 1
    if depths.min() < 0 or opens[0] or (opens[1:] & ~is_key[:-1]).any():
        raise WarpactError("it is not valid GML: a bracket is out of place")
    keys = np.flatnonzero(is_key[:-1] & ~closes[1:])
    return words[keys], words[keys + 1], depths[keys], opens[keys + 1]


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    yield "graph [\n  multigraph 1\n" if network.simple().m < network.m else "graph [\n"
    labels, kinds = map(with_references, labels_of(network)), _fields(*kinds_attribute(network))
    yield from map('  node [ id {} label "{}"{} ]\n'.format, range(network.n), labels, kinds)
    data = [_fields(str(title), column) for title, column in columns.items()]
    yield from lines(network.edges, "  edge [ source %s target %s", data, closing=" ]\n")
    yield "]\n"


def _fields(title: str, column: Column) -> list[str]:
    found = fields(column, f" {title} {{}}", lambda text: f'"{with_references(text)}"')
    if column.dtype.kind != "f":
        return found
    # A real needs a decimal point: networkx reads 1e-05 as two keys.
    with_points = re.sub(r"(?m)( -?\d+)(e\S+)$", r"\1.0\2", "\n".join(found))
    return re.sub(r"(?m)(?<=\S) (-?)inf$", lambda x: f" {x[1] or '+'}INF", with_points).split("\n")
