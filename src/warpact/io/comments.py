"""The comments in an edge list: what those at its top declare, and which are really rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from warpact.io.cells import is_number
from warpact.io.names import ENCODED, SPREADSHEET_ERROR, percent_decoded
from warpact.io.rows import Row
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared

# What we write if some nodes are isolated: the first without names, the second with them.
ALL_NODES = "# The nodes are 0 to {last}."
ISOLATED = "# Isolated nodes: "


@dataclass(frozen=True)
class Declared:
    top: str

    @classmethod
    def above(cls, text: str) -> "Declared":
        found = re.match(r"(?:[ \t]*(?:[%#].*)?\n)*+", text)
        return cls(found[0] if found else "")

    @property
    def is_konect(self) -> bool:
        return bool(re.match(r"\s*%\s*(a?sym|bip)\b", self.top))

    @property
    def bipartite(self) -> bool:
        """KONECT numbers the two sides of such a network separately."""
        return bool(re.match(r"\s*%\s*bip\b", self.top))

    @property
    def directed(self) -> bool:
        return bool(re.search(r"%\s*asym\b|#\s*Directed", self.top))

    @property
    def is_encoded(self) -> bool:
        return f"# {ENCODED}" in self.top

    @property
    def nodes(self) -> int:
        found = re.search(ALL_NODES.format(last=r"(\d{1,30})"), self.top)
        return check_declared(int(found[1]) + 1, "nodes") if found else 0

    @property
    def isolated(self) -> list[str]:
        found = re.search(rf"(?m)^{ISOLATED}([\w% ]*)[,;\t]*$", self.top)
        return list(map(percent_decoded, found[1].split())) if found else []

    def check_complete(self, edges: int) -> None:
        """SNAP and KONECT state the number of edges."""
        found = re.search(
            r"(?:Nodes: *\d+\s+Edges: *|sym\b.*\n% *|bip\b.*\n% *)(\d{1,30})\b", self.top
        )
        if found and check_declared(int(found[1]), "edges") > edges:
            raise WarpactError(
                f"it is cut off: a comment at its top declares {int(found[1]):,} edges, and it has "
                f"{edges:,}. If you shortened it, delete that comment"
            )


def data_among(
    marked: Iterable[Row], data: Sequence[Row], header: Row | None, hash_sign: str | None
) -> set[int]:
    """The lines that begin with # or %, but are rows such as `#metoo,#news`."""
    marked = [row for row in marked if not header or row.number > header.number]
    errors = {row.number for row in marked if SPREADSHEET_ERROR.fullmatch(row.cells[0])}
    if hash_sign == "comment":
        return errors
    widths = {row.width for row in data} | ({header.width} if header else set())
    alike = [
        row
        for row in marked
        # A row that opens a quote goes on in the next line, so its width is not known yet.
        if row.width > 1 and (row.width in widths or not data or row.text.count('"') % 2)
    ]
    glued = {row.number for row in alike if re.match(r"[#%][^\s#%]", row.cells[0])}
    if hash_sign == "name":
        return errors | glued | {row.number for row in alike if header}
    if data and all(is_number(row.cells[0]) for row in data):
        return errors
    names = {cell for row in data for cell in row.cells}
    targets = names | {row.cells[1] for row in alike if row.number in glued}
    # Where marked names also stand at the other end, the marks are part of the names.
    marks = {name[0] for name in targets if re.match(r"[#%]\S", name)}
    found = set(errors)
    for row in alike:
        first, is_glued = row.cells[0], row.number in glued
        is_disabled_row = first[1:].strip() in names
        if first in names or (is_glued and (first[0] in marks or (header and not is_disabled_row))):
            found.add(row.number)
        elif row.number not in errors and (
            (len(first) > 1 and row.cells[1] in names and not is_disabled_row)
            or (is_glued and (is_disabled_row or not data or row.number > data[0].number))
        ):
            raise row.fault(
                f"may be a comment, or an edge of a node named {first[0]}…: say which with "
                "--hash-sign name or --hash-sign comment"
            )
    return found
