"""The cells of an edge list's lines: what parts them, and what they look like."""

import csv
import re
from collections.abc import Sequence

BLANKS = " "  # as a separator: any run of spaces and tabs
SEPARATORS = ["\t", ";", "|", ",", BLANKS]  # the less likely within a name, the earlier

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\d+\.|\.\d+)([eE][-+]?\d+)?")
_SOURCE = re.compile(r"(source|src|from|sender|origin|ego)(node)?(id|name)?|(node|vertex|id)[1a]")
_TARGET = re.compile(
    r"(target|tgt|dst|dest|destination|to|recipient|receiver|alter)(node)?(id|name)?"
    r"|(node|vertex|id)[2b]"
)
_ATTRIBUTE = re.compile(r"(edge|row)?(id|index|weight|type|label|layer)|time(stamp)?|date|year")


def split(line: str, separator: str) -> list[str]:
    if separator == BLANKS:
        line = line.replace("\t", " ").strip()
    line = line[: csv.field_size_limit()]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def names_an_attribute(cell: str) -> bool:
    return bool(_ATTRIBUTE.fullmatch(heading(cell)))


def named_ends(cells: Sequence[str]) -> tuple[int, int] | None:
    """The columns that a header calls source and target, or the like."""
    words = list(map(heading, cells))
    sources, targets = (
        sorted((word != plain, i) for i, word in enumerate(words) if pattern.fullmatch(word))
        for plain, pattern in [("source", _SOURCE), ("target", _TARGET)]
    )
    return (sources[0][1], targets[0][1]) if sources and targets else None


def share_names(rows: Sequence[Sequence[str]], first: int = 0, second: int = 1) -> bool:
    rows = [row for row in rows if len(row) > max(first, second)]
    return bool({row[first] for row in rows} & {row[second] for row in rows} - {""})


def find_separator(lines: Sequence[str]) -> str:
    """The separator under which the lines look most like edges."""

    def likeness(separator: str) -> tuple[bool, bool, int, bool]:
        rows = [cells for line in lines if any(cells := split(line, separator))]
        later = rows[len(rows) // 2 :]  # past any title
        return (
            2 * sum(len(row) > 1 and bool(row[1]) for row in later) >= max(len(later), 1),
            any(map(named_ends, rows[:30])),
            sum(len(row) > 1 and all(is_number(cell or "0") for cell in row[:2]) for row in rows),
            separator == "\t" or share_names(rows),
        )

    return max(SEPARATORS, key=likeness)
