"""Pajek's .net files. networkx loses some of their edges, and igraph refuses some files."""

import re
from typing import Any

import numpy as np

from warpact.io.cells import is_number
from warpact.io.names import as_names, without_references
from warpact.io.records import Records, attribute_table, counting_names, fault
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared

PAIR_SECTIONS = ("*edges", "*arcs", "*links", "*bipartite")  # the last two are Infomap's
LIST_SECTIONS = ("*edgeslist", "*arcslist")
# Sections of a project file, which bring a *Vertices line of their own.
OTHER_DATA = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
TEXT_SECTIONS = ("", "*network", "*description")
_LABEL = re.compile(r'\s*\S+\s+(?:"(.*?)"(?!\S)|(\S+))')


def parse(text: str) -> Records:
    pajek = _Pajek()
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if not (cells := line.split()) or cells[0][0] in "%#":
            continue
        try:
            if cells[0][0] == "*":
                pajek.begin_section(cells)
            else:
                pajek.add(line, cells)
        except WarpactError as error:
            raise fault(number, line, str(error)) from None
        except (ValueError, IndexError):
            question = "; is the file cut off?" if number == len(lines) else ""
            raise fault(number, line, f"lacks a number that belongs there{question}") from None
    return pajek.records()


class _Pajek:
    def __init__(self) -> None:
        self.n = self.first_mode = self.row = self.rows_due = 0
        self.section, self.relation = "", ""
        self.has_vertices = self.has_count = self.directed = False
        self.labels: dict[int, str] = {}
        self.pairs: list[tuple[int, int]] = []
        self.attributes: list[dict[str, str]] = []
        self.remarks: set[str] = set()

    def begin_section(self, cells: list[str]) -> None:
        keyword, numbers = cells[0].lower(), [int(cell) for cell in cells[1:3] if cell.isdecimal()]
        if keyword == "*vertices" and self.section in OTHER_DATA:
            return
        self.section, self.row = keyword, 0
        self.relation = cells[1][1:] if cells[1:] and cells[1][0] == ":" else ""
        if keyword == "*vertices":
            if self.has_vertices:
                raise WarpactError("begins a second network; keep one in a file")
            self.has_vertices, self.has_count = True, bool(numbers)
            self.n, self.first_mode = [*numbers, 0, 0][:2]
            check_declared(self.n, "nodes")
        elif keyword == "*bipartite" and numbers:
            self.first_mode = numbers[0] - 1
        elif keyword == "*matrix":
            self.rows_due += self.first_mode or self.n

    def add(self, line: str, cells: list[str]) -> None:
        if self.section == "*vertices":
            if cells[0].isdecimal():
                if not self.has_count:
                    self.n = check_declared(max(self.n, int(cells[0])), "nodes")
                if label := _LABEL.match(line):
                    self.labels[int(cells[0])] = without_references(label[2] or label[1])
        elif self.section in PAIR_SECTIONS:
            relation = cells.pop(0)[:-1] if cells[0].endswith(":") else ""
            weight = cells[2] if cells[2:] and is_number(cells[2]) else ""
            self._link(int(cells[0]), int(cells[1]), weight, relation)
        elif self.section in LIST_SECTIONS:
            for cell in cells[1:]:  # a minus sign is a negative tie
                self._link(abs(int(cells[0])), abs(int(cell)), "-1" if cell[0] == "-" else "")
        elif self.section == "*matrix":
            self._add_matrix_row(cells)
        elif self.section not in (*OTHER_DATA, *TEXT_SECTIONS):
            raise WarpactError(f"lies in the section {self.section}, which Pajek does not have")

    def _add_matrix_row(self, cells: list[str]) -> None:
        width = self.n - self.first_mode
        if self.first_mode and len(cells) == width + 1:
            self.remarks.add("ignored an extra column of the matrix")
        elif len(cells) != width:
            raise WarpactError(f"has {len(cells)} entries, not {width}")
        self.row, self.rows_due = self.row + 1, self.rows_due - 1
        for column, cell in enumerate(cells[:width], self.first_mode + 1):
            if float(cell):
                self._link(self.row, column, "" if float(cell) == 1 else cell)

    def _link(self, source: int, target: int, weight: str, relation: str = "") -> None:
        if not self.has_count and not self.labels:
            self.n = check_declared(max(self.n, source, target), "nodes")
        if not (1 <= source <= self.n and 1 <= target <= self.n):
            raise WarpactError(f"names a node outside 1 to {self.n}")
        self.pairs.append((source - 1, target - 1))
        values = {"weight": weight, "relation": relation or self.relation}
        self.attributes.append({key: value for key, value in values.items() if value})
        self.directed |= self.section.startswith(("*arcs", "*matrix"))

    def records(self) -> Records:
        if self.rows_due > 0:
            raise WarpactError(f"it is cut off: its matrix lacks {self.rows_due} rows")
        if self.rows_due < 0:
            raise WarpactError(f"its matrix has {-self.rows_due} rows too many")
        columns = attribute_table(self.attributes)
        if "weight" in columns:
            columns["weight"] = columns["weight"].fillna(1)  # Pajek's default
        pairs = np.array(self.pairs, np.int64).reshape(-1, 2)
        kinds = None
        if 0 < self.first_mode < self.n:
            kinds = np.repeat(
                np.array([0, 1], np.int8), [self.first_mode, self.n - self.first_mode]
            )
        edges = Numbered(self.n, pairs, self._names(), kinds)
        return Records(edges, self.directed, columns, sorted(self.remarks))

    def _names(self) -> Any:
        numbers = counting_names(self.n, len(self.pairs) + len(self.labels))
        if numbers is None or not self.labels:
            return numbers
        labels = [self.labels.get(number, str(number)) for number in numbers.tolist()]
        if len(set(labels)) == self.n:
            return as_names(labels)
        self.remarks.add("named the nodes by their numbers, since their labels repeat")
        return numbers
