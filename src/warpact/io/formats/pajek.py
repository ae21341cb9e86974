"""Pajek's .net files. networkx loses some of their edges, and igraph refuses some files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from typing import Any
from warnings import catch_warnings

import numpy as np
import pandas as pd

from warpact.io.lines import fields, labels_of, lines
from warpact.io.names import as_names, with_references, without_references
from warpact.io.notes import Notes, of_kinds
from warpact.io.options import ParsingOptions
from warpact.io.rows import words
from warpact.io.table import Table
from warpact.io.values import is_number
from warpact.network import Integers, Network
from warpact.network.numbering import Numbered, from_one
from warpact.support.errors import WarpactError

PAIRS = ("*edges", "*arcs", "*links", "*bipartite")  # the last two are Infomap's
LISTS = ("*edgeslist", "*arcslist")
# Sections of a project file, which bring a *Vertices line of their own.
OTHER_DATA = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
_VERTEX = re.compile(r'\n[ \t]*(\d+)(?!\S)[ \t]*(".*?"(?!\S)|\S*)')


def read(text: str, options: ParsingOptions) -> Table:
    top, *parts = re.split(r"\n[ \t]*(\*.*)", "\n" + text)
    section, line, n, first_mode, directed = "", top.count("\n") + 1, 0, 0, False
    labels: dict[int, str] | None = None
    blocks, remarks = [], set[str]()
    for title, body in zip(parts[::2], parts[1::2], strict=True):
        keyword, *cells = title.lower().split()
        numbers = [int(cell) for cell in cells[:2] if cell.isdecimal()]
        section = section if keyword == "*vertices" and section in OTHER_DATA else keyword
        if section == "*vertices":
            if labels is not None:
                raise WarpactError(f"line {line} begins a second network; keep one in a file")
            labels = {int(i): label for i, label in _VERTEX.findall(body)}
            n, first_mode = [*(numbers or [max(labels, default=0) + (0 in labels)]), 0][:2]
        elif section not in (*OTHER_DATA, "*network", "*description"):
            block = _regular(body) if section in PAIRS else None
            if block is None:
                block = pd.DataFrame(_ties(section, body, line, n, first_mode, remarks))
            if cells and cells[0][0] == ":":  # the relation of the lines that name none
                block = block.reindex(columns=range(5)).astype({3: object})
                block = block.fillna({3: cells[0][1:]})
            blocks += [block] if len(block) else []
            directed |= len(block) > 0 and section.startswith(("*arcs", "*matrix"))
            if section == "*bipartite" and numbers:
                first_mode = numbers[0] - (0 not in (labels or ()))
        line += 1 + body.count("\n")
    if not blocks:
        raise WarpactError("it holds no edges")
    ties = pd.concat(blocks, ignore_index=True).dropna(axis=1, how="all")
    nodes = _nodes(ties[[0, 1]].to_numpy(np.int64), n, first_mode, labels or {}, remarks)
    columns = {title: ties[i] for i, title in [(2, "weight"), (3, "relation")] if i in ties}
    if options.where or "weight" in columns:  # Pajek's default
        columns["weight"] = ties.get(2, pd.Series(1, ties.index)).fillna(1)
    if options.keeps_times and 4 in ties:
        columns["time"] = ties[4]
    return Table.of(nodes, columns, directed=directed, notes=Notes(top), remarks=sorted(remarks))


def _nodes(
    pairs: Integers, n: int, first_mode: int, labels: dict[int, str], remarks: set[str]
) -> Numbered:
    first = int(0 not in labels)  # Infomap may count from 0
    nodes = from_one(n or int(pairs.max()), pairs + 1 - first)
    if labels and (nodes.names is not None or len(labels) == nodes.n):
        written = (labels.get(i) or str(i) for i in range(first, nodes.n + first))
        names = [x[1:-1] if x[0] == x[-1] == '"' else x for x in written]
        if len(set(names)) == nodes.n:
            names = [without_references(name) if "&" in name else name for name in names]
            nodes = nodes._replace(names=as_names(names))
        else:
            remarks.add("named the nodes by their numbers, since their labels repeat")
    if 0 < first_mode < nodes.n:
        return nodes._replace(kinds=(np.arange(nodes.n) >= first_mode).astype(np.int8))
    return nodes


def _regular(body: str) -> pd.DataFrame | None:
    """The quick way, where every line holds two ends, or two ends and a weight."""
    for kinds in ("i8,i8", "i8,i8,i8", "i8,i8,f8"):
        with suppress(ValueError, Warning), catch_warnings(action="error"):
            table = np.loadtxt(StringIO(body), kinds, comments="%", ndmin=1)
            return pd.DataFrame(table).set_axis(range(kinds.count(",") + 1), axis=1)
    return None


def _ties(
    section: str, body: str, line: int, n: int, first_mode: int, remarks: set[str]
) -> Iterator[tuple[Any, ...]]:
    """Source, target, weight and relation."""
    rows, width = [row for row in words(body, line) if row.cells[0][0] not in "%#"], n - first_mode
    if section == "*matrix" and len(rows) != (due := first_mode or n):
        raise WarpactError(f"its matrix has {len(rows)} rows, not {due}; is it cut off?")
    for i, row in enumerate(rows, start=1):
        cells = row.cells
        try:
            if section in PAIRS:
                relation = cells.pop(0)[:-1] if cells[0].endswith(":") else None
                weight = cells[2] if cells[2:] and is_number(cells[2]) else None
                times = re.search(r"\[[\d*][\d\s,*-]*\]", row.text)
                yield np.int64(cells[0]), np.int64(cells[1]), weight, relation, times and times[0]
            elif section in LISTS:  # a minus sign is a negative tie
                source, *targets = np.array(cells, np.int64)
                yield from ((abs(source), abs(x), -1 if x < 0 else None) for x in targets)
            elif section != "*matrix":
                raise row.fault(f"lies in the section {section}, which Pajek does not have")
            elif len(cells) - width not in (0, first_mode > 0):
                raise row.fault(f"has {len(cells)} entries, not {width}")
            else:
                remarks.update(["ignored an extra column of the matrix"] * (len(cells) - width))
                ties = [(j, x) for j, x in enumerate(cells[:width], first_mode + 1) if float(x)]
                yield from ((i, j, None if float(x) == 1 else x) for j, x in ties)
        except WarpactError:
            raise
        except (ValueError, IndexError, OverflowError):
            raise row.fault("lacks a number that belongs there; is the file cut off?") from None


def write(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    names = labels_of(network)
    # networkx refuses Pajek's own ways to give kinds: a second count, and a partition.
    yield from (f"% {note}\n" for note in of_kinds(network, names))
    yield f"*Vertices {network.n}\n"
    yield from (f'{i} "{with_references(x, is_ascii=False)}"\n' for i, x in enumerate(names, 1))
    yield "*Edges\n"
    yield from lines(network.edges + 1, "%s %s", [fields(c, " {}") for _, c in columns.items()])
