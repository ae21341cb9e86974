"""Pajek's .net files. networkx loses some of their edges, and igraph refuses some files."""

import re

import numpy as np

from warpact.io.records import Records, check_declared, fault
from warpact.support.errors import WarpactError

EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
# Sections of a project file, which bring a *Vertices line of their own.
OTHER_DATA = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")


def parse(text: str) -> Records:
    n = row = rows_due = first_mode = 0
    section, directed, weighted = "", False, False
    pairs: list[tuple[int, int]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not (cells := line.split()) or cells[0][0] in "%#":
            continue
        try:
            if cells[0][0] == "*":
                keyword = cells[0].lower()
                if keyword == "*vertices" and section in OTHER_DATA:
                    continue
                section, row = keyword, 0
                if section == "*vertices":
                    if n:
                        raise fault(number, line, "begins a second network; keep one in a file")
                    n = check_declared(int(cells[1]), "nodes")
                    first_mode = int(cells[2]) if re.fullmatch(r"\d+", "".join(cells[2:])) else 0
                elif section not in ("*network", *EDGE_SECTIONS, *OTHER_DATA):
                    raise fault(number, line, "begins no section that Pajek has")
                rows_due += (first_mode or n) * (section == "*matrix")
                continue
            if section == "*matrix":
                if len(cells) != n - first_mode:
                    raise fault(number, line, f"has {len(cells)} entries, not {n - first_mode}")
                row, rows_due = row + 1, rows_due - 1
                ends = [row, *(j for j, x in enumerate(cells, first_mode + 1) if float(x))]
                weighted |= any(float(x) not in (0, 1) for x in cells)
            elif section in ("*edgeslist", "*arcslist"):
                ends = [abs(int(cell)) for cell in cells]  # a minus sign is a negative tie
            elif section in EDGE_SECTIONS:
                shift = cells[0].endswith(":")  # the number of a relation
                ends = [int(cells[shift]), int(cells[shift + 1])]
                weighted |= len(cells) > shift + 2
            else:
                continue
        except WarpactError:
            raise
        except (ValueError, IndexError):
            raise fault(number, line, "lacks a number that belongs there; is it cut off?") from None
        if not 1 <= min(ends) <= max(ends) <= n:
            raise fault(number, line, f"names a node outside 1 to {n}")
        pairs += [(ends[0] - 1, end - 1) for end in ends[1:]]
        directed |= not section.startswith("*edges")
    if rows_due:
        raise WarpactError(f"it is cut off: its matrix lacks {rows_due} rows")
    return Records(n, np.array(pairs, np.int64).reshape(-1, 2), directed, weighted)
