"""The usual form of a large edge list, read without making a string of any cell."""

import numpy as np

from warpact.network import Integers
from warpact.support.compiled import kernel

TAB, NEWLINE, SPACE, QUOTE, ZERO, NINE = b'\t\n "09'


def read_plain(body: bytes, separator: str, ends: tuple[int, int], width: int) -> Integers | None:
    """The ends of each edge, if all are plain digits such as 7. For 007, 7.0 or "7", None."""
    data = np.frombuffer(body if body.endswith(b"\n") else body + b"\n", np.uint8)
    ids = np.empty((len(data) // 4 + 1, 2), np.int64)  # the system lends only what is written
    rows = _scan(data, ord(separator), *ends, width, ids)
    return ids[:rows] if rows > 0 else None


@kernel
def _scan(
    data: Integers, separator: int, first: int, second: int, width: int, ids: Integers
) -> int:
    row = column = value = length = 0
    plain, blanks = True, separator == SPACE
    for byte in data:
        if ZERO <= byte <= NINE:
            plain &= value > 0 or length == 0
            value = 10 * value + (byte - ZERO)
            length += 1
        elif byte in (separator, NEWLINE) or (blanks and byte == TAB):
            if length or not (blanks or (byte == NEWLINE and column == 0)):
                if column in (first, second):
                    if not (plain and 0 < length <= 18):
                        return 0
                    ids[row, int(column == second)] = value
                column += 1
            if byte == NEWLINE and column:
                if not max(first, second) < column <= width:
                    return 0
                row, column = row + 1, 0
            value, length, plain = 0, 0, True
        elif byte == QUOTE:
            return 0
        else:
            length, plain = length + 1, False
    return row
