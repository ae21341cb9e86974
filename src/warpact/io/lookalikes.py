"""Texts that could pass for edge lists, and are something else. We ask about each."""

import re

from warpact.io.ends import IF_LIST, NAME_THE_ENDS
from warpact.io.names import whole_number
from warpact.io.options import BLANKS, Options
from warpact.io.rows import Row, rows
from warpact.io.table import question
from warpact.io.values import is_number
from warpact.network.headings import headed_ends, is_attribute
from warpact.support.errors import WarpactError

QUOTES = "a name that holds the separator needs quotes"


def refuse_incomplete(text: str, separator: str, header: Row | None, data: list[Row]) -> None:
    if header and not data:
        raise WarpactError("it holds a header, but no edges")
    if not any(row.width > 1 for row in data):
        raise WarpactError(
            "it holds no edges: no line has two names separated by a tab, comma, semicolon, bar or "
            "space; pass any other separator with --separator"
        )
    last = text[text.rfind("\n") + 1 :]
    row = None if '"' in last else next(rows(last, separator), None)
    widths = [other.width for other in data if other.text != last]
    if row and not row.is_comment and len(row.cells) < min(widths, default=0):
        problem = "is shorter than the others and has no line end; is the file cut off?"
        raise row._replace(number=text.count("\n") + 1).fault(problem)


def refuse_others(
    text: str, separator: str, header: Row | None, data: list[Row], options: Options
) -> None:
    if header:
        if long := next((row for row in data if row.width > max(header.width, 2)), None):
            raise long.fault(f"has {long.width} cells, and the header has {header.width}: {QUOTES}")
        # Between spaces an empty cell cannot be seen, and would shift the ends.
        is_late = max(headed_ends(header.cells) or (0, 1)) > 1 or any(
            map(is_attribute, header.cells[:2])
        )
        if (
            separator == BLANKS
            and is_late
            and (short := min(data, key=lambda r: r.width)).width < header.width
        ):
            raise short.fault(f"lacks a cell. If only last cells are missing, {NAME_THE_ENDS}")
        return
    may_count = options.header is None and not options.layout
    if doubt := (may_count and _counts(text, data)) or _multiline_list(data) or _uneven(data):
        raise question(*doubt, [(f"line {row.number}", row.cells) for row in data[:5]])


def _counts(text: str, data: list[Row]) -> tuple[str, str] | None:
    """A first line of n and m, or of n, n and m, would become an edge."""
    first, *others = data
    counts = [whole_number(cell) or 0 for cell in first.cells[: first.width]]
    if not (2 <= len(counts) <= 4 and min(counts[:2]) > 0 and others):
        return None
    n, m = counts[0], counts[2 if counts[2:] and counts[0] == counts[1] else 1]
    if n < len({cell for row in others for cell in row.cells[:2]}):
        return None
    below = text.rstrip().count("\n") + 1 - data[-1].number + len(others)
    # METIS has a row for each node, and lists each edge in the rows of both its ends.
    lists = {str(node): row.cells for node, row in enumerate(others[:50], start=1)}
    mutual = [u in lists[v] for u, row in lists.items() for v in row[:1] if v in lists and v != u]
    if len(mutual) > 3 and all(mutual) and n in (below, len(others)):
        doubt = "it looks like METIS: an adjacency list below a line with n and m"
        return doubt, "If so, pass --layout metis. If it is an edge list, pass --layout edges"
    # In a tiny network, the first edge may happen to look the same.
    if (m > 4 or first.width != others[0].width) and {below, len(others)} & {m, 2 * m}:
        doubt = f"line {first.number} may hold the numbers of nodes and edges"
        return doubt, "If so, pass --header to skip it. If it is an edge, pass --no-header"
    return None


def _multiline_list(data: list[Row]) -> tuple[str, str] | None:
    """networkx can write a line `node degree`, and below it `neighbour {}` for each neighbour."""
    seconds = [row.cell(1) for row in data]
    if 3 * seconds.count("{}") > len(seconds) and all(s == "{}" or s.isdigit() for s in seconds):
        doubt = "it looks like networkx's multiline adjacency list"
        return doubt, f"If so, save it with write_edgelist. If not, {NAME_THE_ENDS}"
    return None


def _uneven(data: list[Row]) -> tuple[str, str] | None:
    """Rows may differ only by a weight, or by words after ends that are numbers."""
    usual = min(len(row.cells) for row in data)
    longer = [row for row in data if row.width > max(usual, 2)]
    extras = [cell for row in longer for cell in row.cells[usual : row.width]]
    has_weights = len(extras) == len(longer) and all(map(is_number, extras))
    has_row_names = len({row.cells[0] for row in data}) == len(data)
    if not longer or (has_weights and (not has_row_names or None in map(whole_number, extras))):
        return None
    if all(is_number(x) for row in data for x in row.cells[:2]) and not any(map(is_number, extras)):
        return None
    doubt = f"line {longer[0].number} has {longer[0].width} cells, and others have {usual}"
    return doubt, f"{IF_LIST}. If not, {QUOTES}; or {NAME_THE_ENDS}"


def refuse_lgl(comments: list[Row], data: list[Row], options: Options) -> None:
    """In LGL, `# node` heads each list, and a neighbour has at most a weight beside it."""
    heads = {row.text[2:].strip() for row in comments if re.fullmatch(r"# \S+\s*", row.text)}
    if options.layout or not data or len(heads) < max(len(comments), 2):
        return
    is_interleaved = comments[0].number < data[0].number < comments[-1].number
    has_sign = any(row.width == 1 or row.cells[0] in heads for row in data)
    if is_interleaved and has_sign and all(row.width <= 2 for row in data):
        raise WarpactError(
            "it looks like LGL, an adjacency list: if so, pass --layout lgl, or else --layout edges"
        )
