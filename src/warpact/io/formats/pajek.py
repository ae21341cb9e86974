"""Pajek's .net files. networkx loses some of their edges, and igraph refuses some files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from typing import NamedTuple
from warnings import catch_warnings

import numpy as np
import pandas as pd

from warpact.io.lines import edge_lines, fields, labels_of
from warpact.io.names import as_names, with_references, without_references
from warpact.io.notes import Notes, notes_on_kinds
from warpact.io.options import ParsingOptions
from warpact.io.rows import COMMENT_SIGNS, TextRow, rows_of_words
from warpact.io.table import ParsedTable
from warpact.io.times import PAJEK_INTERVALS
from warpact.io.values import is_number
from warpact.network import Integers, Network
from warpact.network.numbering import Numbered, from_one
from warpact.support.errors import WarpactError

PAIR_SECTIONS = ("*edges", "*arcs", "*links", "*bipartite")  # The last two are Infomap's.
LIST_SECTIONS = ("*edgeslist", "*arcslist")
TEXT_SECTIONS = ("*network", "*description")
# A project file has such sections too, and each brings a *Vertices line of its own.
OTHER_DATA = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
_VERTEX = re.compile(r'\n[ \t]*(\d+)(?!\S)[ \t]*(".*?"(?!\S)|\S*)')


class _Section(NamedTuple):
    """A line such as `*Vertices 34`, and the lines below it."""

    keyword: str
    arguments: list[str]
    body: str
    line: int

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.arguments[:2] if word.isdecimal()]


class _Tie(NamedTuple):
    source: np.int64 | int
    target: np.int64 | int
    weight: str | int | None = None
    relation: str | None = None
    time: str | None = None


@dataclass
class _Vertices:
    n: int = 0
    first_mode: int = 0  # In a two-mode network, the first so many nodes are of the first kind.
    labels: dict[int, str] = field(default_factory=dict)

    @property
    def first_number(self) -> int:
        """Infomap may count from 0."""
        return 0 if 0 in self.labels else 1


def read(text: str, options: ParsingOptions) -> ParsedTable:
    top, sections = _sections(text)
    vertices = _Vertices()
    has_vertices = False
    blocks = []
    remarks: set[str] = set()
    directed = False
    for section in sections:
        if section.keyword == "*vertices":
            if has_vertices:
                line = section.line
                raise WarpactError(f"line {line} begins a second network; keep one in a file")
            vertices = _vertices(section)
            has_vertices = True
            continue
        block = _ties(section, vertices, remarks)
        if len(block):
            blocks.append(block)
            directed |= section.keyword.startswith(("*arcs", "*matrix"))
        if section.keyword == "*bipartite" and section.numbers:  # It names the second kind's first.
            vertices.first_mode = section.numbers[0] - vertices.first_number
    if not blocks:
        raise WarpactError("it holds no edges")

    ties = pd.concat(blocks, ignore_index=True).dropna(axis=1, how="all")
    nodes = _nodes(ties[["source", "target"]].to_numpy(np.int64), vertices, remarks)
    titles = ["weight", "relation", "time"] if options.keeps_times else ["weight", "relation"]
    columns = {title: ties[title] for title in titles if title in ties}
    if "weight" in columns:  # Pajek's default is 1.
        columns["weight"] = columns["weight"].fillna(1)
    elif options.where:
        columns["weight"] = pd.Series(1, ties.index)
    return ParsedTable.of(
        nodes, columns, directed=directed, notes=Notes(top), remarks=sorted(remarks)
    )


def _sections(text: str) -> tuple[str, list[_Section]]:
    """The text above the first section, and the sections that belong to the network."""
    top, *parts = re.split(r"\n[ \t]*(\*.*)", "\n" + text)
    sections = []
    line = top.count("\n") + 1
    is_other_data = False
    for title, body in zip(parts[::2], parts[1::2], strict=True):
        keyword, *arguments = title.lower().split()
        if keyword != "*vertices":
            is_other_data = keyword in OTHER_DATA
        if not is_other_data and keyword not in TEXT_SECTIONS:
            sections.append(_Section(keyword, arguments, body, line))
        line += 1 + body.count("\n")
    return top, sections


def _vertices(section: _Section) -> _Vertices:
    vertices = _Vertices(labels={int(node): label for node, label in _VERTEX.findall(section.body)})
    numbers = section.numbers
    if numbers:
        vertices.n = numbers[0]
    else:
        vertices.n = max(vertices.labels, default=0) + 1 - vertices.first_number
    if len(numbers) > 1:
        vertices.first_mode = numbers[1]
    return vertices


def _nodes(pairs: Integers, vertices: _Vertices, remarks: set[str]) -> Numbered:
    first = vertices.first_number
    labels = vertices.labels
    nodes = from_one(vertices.n or int(pairs.max()), pairs + 1 - first)
    # A file that declares millions of nodes, and labels few of them, gets no names.
    if labels and (nodes.names is not None or len(labels) == nodes.n):
        names = [_unquoted(labels.get(node) or str(node)) for node in range(first, first + nodes.n)]
        if len(set(names)) == nodes.n:
            nodes = nodes._replace(names=as_names(list(map(without_references, names))))
        else:
            remarks.add("named the nodes by their numbers, since their labels repeat")
    if 0 < vertices.first_mode < nodes.n:
        kinds = (np.arange(nodes.n) >= vertices.first_mode).astype(np.int8)
        return nodes._replace(kinds=kinds)
    return nodes


def _unquoted(label: str) -> str:
    return label[1:-1] if label[0] == label[-1] == '"' else label


def _ties(section: _Section, vertices: _Vertices, remarks: set[str]) -> pd.DataFrame:
    """A row for each tie, with some or all of the fields of `_Tie` as columns."""
    ties = _regular_ties(section.body) if section.keyword in PAIR_SECTIONS else None
    if ties is None:
        ties = pd.DataFrame(_ties_line_by_line(section, vertices, remarks), columns=_Tie._fields)
    # `*Arcs :2 "likes"` gives the relation of the lines that name none.
    if section.arguments and section.arguments[0].startswith(":"):
        ties = ties.reindex(columns=_Tie._fields).astype({"relation": object})
        ties = ties.fillna({"relation": section.arguments[0][1:]})
    return ties


def _regular_ties(body: str) -> pd.DataFrame | None:
    """The quick way, where every line holds two ends, or two ends and a weight."""
    ends = [("source", "i8"), ("target", "i8")]
    for columns in (ends, [*ends, ("weight", "i8")], [*ends, ("weight", "f8")]):
        with suppress(ValueError, Warning), catch_warnings(action="error"):
            return pd.DataFrame(np.loadtxt(StringIO(body), columns, comments="%", ndmin=1))
    return None


def _ties_line_by_line(section: _Section, vertices: _Vertices, remarks: set[str]) -> list[_Tie]:
    all_rows = rows_of_words(section.body, section.line)
    rows = [row for row in all_rows if not row.cells[0].startswith(COMMENT_SIGNS)]
    rows_due = vertices.first_mode or vertices.n
    if section.keyword == "*matrix" and len(rows) != rows_due:
        raise WarpactError(f"its matrix has {len(rows)} rows, not {rows_due}; is it cut off?")
    ties = []
    for number, row in enumerate(rows, start=1):
        try:
            if section.keyword in PAIR_SECTIONS:
                ties.append(_tie_of_pair(row))
            elif section.keyword in LIST_SECTIONS:
                ties += _ties_of_list(row)
            elif section.keyword == "*matrix":
                ties += _ties_of_matrix_row(row, number, vertices, remarks)
            else:
                raise row.fault(f"lies in the section {section.keyword}, which Pajek does not have")
        except WarpactError:  # It is a ValueError too.
            raise
        except (ValueError, IndexError, OverflowError):
            raise row.fault("lacks a number that belongs there; is the file cut off?") from None
    return ties


def _tie_of_pair(row: TextRow) -> _Tie:
    """`1 2`, or in full `relation: 1 2 weight [times]`."""
    cells = row.cells
    relation = None
    if cells[0].endswith(":"):
        relation = cells[0][:-1]
        cells = cells[1:]
    weight = cells[2] if len(cells) > 2 and is_number(cells[2]) else None
    times = re.search(PAJEK_INTERVALS, row.text) if "[" in row.text else None
    time = times[0] if times else None
    return _Tie(np.int64(cells[0]), np.int64(cells[1]), weight, relation, time)


def _ties_of_list(row: TextRow) -> list[_Tie]:
    """A node and then its neighbours. A minus sign makes a tie negative."""
    source, *targets = np.array(row.cells, np.int64)
    return [_Tie(abs(source), abs(target), -1 if target < 0 else None) for target in targets]


def _ties_of_matrix_row(
    row: TextRow, source: int, vertices: _Vertices, remarks: set[str]
) -> list[_Tie]:
    width = vertices.n - vertices.first_mode
    if vertices.first_mode and len(row.cells) == width + 1:
        remarks.add("ignored an extra column of the matrix")
    elif len(row.cells) != width:
        raise row.fault(f"has {len(row.cells)} entries, not {width}")
    ties = []
    for target, entry in enumerate(row.cells[:width], start=vertices.first_mode + 1):
        if float(entry):
            ties.append(_Tie(source, target, None if float(entry) == 1 else entry))
    return ties


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    names = labels_of(network)
    # networkx refuses Pajek's own ways to give kinds: a second count, and a partition.
    for note in notes_on_kinds(network, names):
        yield f"% {note}\n"
    yield f"*Vertices {network.n}\n"
    for number, name in enumerate(names, start=1):
        yield f'{number} "{with_references(name, is_ascii=False)}"\n'
    yield "*Edges\n"
    weights = [fields(column, " {}") for _, column in columns.items()]
    yield from edge_lines(network.edges + 1, "%s %s", weights)
