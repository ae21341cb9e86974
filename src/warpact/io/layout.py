"""Where an edge list's edges begin and which columns hold them, judged from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warpact.io import cells
from warpact.io.cells import BLANKS, is_number
from warpact.io.records import fault
from warpact.support.errors import WarpactError, check_choice

LONGEST_PREAMBLE = 30
SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": BLANKS, "comma": ",", "semicolon": ";"}
PICK_COLUMNS = "name the two that hold an edge's ends with --columns, such as --columns 1,2"
UNEVEN = (
    "a name that holds the separator needs quotes, a title needs --header, and an adjacency list "
    "cannot be read; or choose with --separator or --columns"
)


@dataclass(frozen=True)
class Hints:
    """What the user says of a file; `read` explains each."""

    separator: str | None = None
    header: bool | None = None
    columns: Sequence[str | int] | None = None
    hash_sign: str | None = None

    def __post_init__(self) -> None:
        if self.separator is not None and not re.fullmatch(r"[\t !#-/:-~]", self.character):
            choices = "one plain character, or tab or space"
            raise WarpactError(f"the separator must be {choices}, not {self.separator!r}")
        if self.columns is not None and (isinstance(self.columns, str) or len(self.columns) != 2):
            raise WarpactError(f"columns must name two columns, not {self.columns!r}")
        check_choice("hash sign", self.hash_sign or "name", ("name", "comment"))

    @property
    def character(self) -> str:
        return SEPARATOR_NAMES.get(self.separator or "", self.separator or "")


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    def fault(self, problem: str) -> WarpactError:
        return fault(self.number, self.text, problem)


@dataclass(frozen=True)
class Layout:
    separator: str
    titles: list[Line]
    header: Line | None
    edges: list[Line]  # the first few
    ends: tuple[int, int]

    @property
    def width(self) -> int:
        return max(len(line.cells) for line in [self.header or self.edges[0], *self.edges])


def find_layout(numbered: list[tuple[int, str]], hints: Hints) -> Layout:
    separator = hints.character or cells.find_separator([text for _, text in numbered])
    lines = [Line(number, text, cells.split(text, separator)) for number, text in numbered]
    lines = [line for line in lines if any(line.cells)]
    start, has_header = _first_edge(lines, hints)
    if start == len(lines) and not has_header:
        raise WarpactError(
            "it holds no edges: no line has two names that a tab, comma, semicolon, bar or space "
            "parts; give any other separator with --separator"
        )
    header = lines[start - 1] if has_header else None
    edges = [line for line in lines[start:] if not header or line.cells != header.cells]
    if not edges:
        raise WarpactError("it holds a header, but no edges")
    if hints.columns:
        first, second = (_column(name, header, edges) for name in hints.columns)
        if first == second:
            raise WarpactError("the two ends of an edge cannot be the same column")
    else:
        _refuse_matrix(edges)
        _refuse_uneven(header, edges)
        first, second = _ends(header, edges)
    return Layout(separator, lines[: start - has_header], header, edges, (first, second))


def _first_edge(lines: list[Line], hints: Hints) -> tuple[int, bool]:
    """The position of the first edge, and whether the line above it names the columns."""
    start = next((i for i, line in enumerate(lines) if sum(map(bool, line.cells)) > 1), len(lines))
    if hints.header is False or start == len(lines):
        return start, False
    distinct = {tuple(line.cells) for line in lines}
    uses = Counter(cell for row in distinct for cell in set(row) if cell)
    wanted = {cells.heading(str(name)) for name in hints.columns or () if not str(name).isdigit()}
    for i, line in enumerate(lines[start:LONGEST_PREAMBLE], start):
        if wanted and wanted <= set(map(cells.heading, line.cells)):
            return i + 1, True
        ends = cells.named_ends(line.cells)
        # Nodes may be called "from" and "to" as well, but then they recur, or edges lie above.
        is_edge = any(uses[line.cells[end]] > 1 for end in ends or ())
        is_edge |= cells.share_names([above.cells for above in lines[:i]])
        if ends and not is_edge and _heads(line, lines[i + 1 :]):
            return i + 1, True

    later = [line.cells for line in lines[max(len(lines) // 2, start + 1) :]]
    numeric = [all(map(is_number, column)) for column in zip(*later, strict=False)]

    def is_heading(row: list[str]) -> bool:
        odd = any(a and cell and not is_number(cell) for a, cell in zip(numeric, row, strict=False))
        named = any(cells.names_an_attribute(cell) and uses[cell] == 1 for cell in row)
        is_edge = any(uses[cell] > 1 for cell in row[:2])
        return sum(map(bool, row)) < 2 or (named and odd) or ((named or odd) and not is_edge)

    first = start
    while first < min(len(lines) - 1, LONGEST_PREAMBLE) and is_heading(lines[first].cells):
        first += 1
    # pandas and R leave the heading of their row numbers empty.
    numbers_rows = len({line.cells[0] for line in lines[start:]}) == len(lines) - start
    if first == start and (hints.header or (numbers_rows and not lines[start].cells[0])):
        first += 1
    return first, first > start and _heads(lines[first - 1], lines[first:])


def _heads(line: Line, below: list[Line]) -> bool:
    """Whether a line has a header's shape. A title in words has spaces, and its own length."""
    if below and " " in line.text.strip() and line.cells == line.text.split():
        return len(line.cells) == len(below[0].cells) or cells.named_ends(line.cells) == (0, 1)
    return sum(map(bool, line.cells)) > 1


def _column(name: str | int, header: Line | None, edges: list[Line]) -> int:
    headings = list(map(cells.heading, header.cells)) if header else []
    if str(name).isdigit() and 1 <= int(name) <= len(edges[0].cells):
        return int(name) - 1
    if cells.heading(str(name)) in headings:
        return headings.index(cells.heading(str(name)))
    raise (header or edges[0]).fault(f"has no column {name!r}")


def _ends(header: Line | None, edges: list[Line]) -> tuple[int, int]:
    if not header:
        return 0, 1
    if ends := cells.named_ends(header.cells):
        return ends
    left = [i for i, cell in enumerate(header.cells) if cell and not cells.names_an_attribute(cell)]
    if len(left) == 2 or (left[2:] and cells.share_names([e.cells for e in edges], *left[:2])):
        return left[0], left[1]
    raise header.fault(f"has no columns called source and target: {PICK_COLUMNS}")


def _refuse_matrix(edges: list[Line]) -> None:
    size, width = len(edges), len(edges[0].cells)
    block = [line.cells[-size:] for line in edges]
    if size < 3 or not all(is_number(cell) for row in block for cell in row[1:]):
        return
    symmetric = block == [list(column) for column in zip(*block, strict=False)]
    binary = all(re.fullmatch(r"[01](\.0*)?(e\+0+)?", cell) for row in block for cell in row)
    if width > 50 or (width - size in (0, 1) and (symmetric or binary)):
        raise WarpactError(
            "it looks like an adjacency matrix: save it with an edge on each line, or as Matrix "
            f"Market. If it is an edge list, {PICK_COLUMNS}"
        )


def _refuse_uneven(header: Line | None, edges: list[Line]) -> None:
    """Without a header, a line may have one number more than others, such as a weight."""
    usual = len(header.cells) if header else max(min(len(line.cells) for line in edges), 2)
    for line in edges:
        extra = list(filter(None, line.cells[usual:]))
        if extra and (header or extra[1:] or not is_number(extra[0])):
            raise line.fault(f"has {len(line.cells)} cells, where {usual} are expected: {UNEVEN}")
