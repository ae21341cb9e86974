"""Which character separates the cells of a text."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from warpact.io.headings import named_ends
from warpact.io.options import BLANKS
from warpact.io.rows import COMMENT_SIGNS, overlap, split, uncommented_rows
from warpact.io.values import is_number
from warpact.support.errors import WarpactError

SEPARATORS = ["\t", ";", "|", ",", BLANKS]  # The less likely within a name, the earlier.
SAMPLED_ROWS = 200
LONGEST_PREAMBLE = 30  # So many rows may stand above the data, as titles and a header.
_QUOTED_AFTER_A_SPACE = re.compile(r' "(?:[^"\n]|"")*+"(?!\S)')


def find_separator(text: str) -> str:
    """The separator under which the first rows look most like a table of edges."""
    candidates = _candidates(text)
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=lambda separator: _Splitting(text, separator).signs())


def _candidates(text: str) -> list[str]:
    """Most files have only one of the separators outside their comments, and so need no trial."""
    lines = text[:20_000].split("\n", SAMPLED_ROWS)[:SAMPLED_ROWS]
    sample = "\n".join([line for line in lines if not line.startswith(COMMENT_SIGNS)])
    unquoted = _QUOTED_AFTER_A_SPACE.sub(" ", sample)
    present = [separator for separator in SEPARATORS if separator in unquoted]
    if present == [BLANKS] and unquoted != sample:  # The comma in `a b "x,y"` separates nothing.
        return present
    # Tabs that only align the cells are blanks.
    has_loose_tabs = "\t\t" in sample or "\t\n" in sample or "\n\t" in sample
    is_long = len(lines) == SAMPLED_ROWS
    return present if is_long and len(present) == 1 and not has_loose_tabs else SEPARATORS


class _Splitting:
    """The first rows of a text, as one separator splits them."""

    def __init__(self, text: str, separator: str) -> None:
        self.separator = separator
        self.table = _first_cells(text, separator)
        self.later = self.table[len(self.table) // 2 :]  # These lie below any title.
        self.ends = [cell for row in self.later for cell in row[:2]]
        split_rows = [row for row in self.later if len(row) - row.count("") > 1]
        self.share_split = len(split_rows) / max(len(self.later), 1)
        self.overlap = overlap(self.table, 0, 1)

    def signs(self) -> list[bool]:
        """The signs of a table of edges. Each one outweighs all that follow it."""
        return [
            self.share_split >= 0.5,
            not self.leaves_other_separators(),
            self.has_a_header(),
            self.has_numbers_as_ends(),
            self.share_split > 0.8,
            self.separator == "\t" or self.overlap > 0,  # Tabs are seldom there by chance.
            any(len(row) > 1 for row in self.table),
        ]

    def leaves_other_separators(self) -> bool:
        """Spaces split `New York,Rome` too, but into names that hold a comma and seldom recur."""
        if self.separator != BLANKS or self.overlap > 0.2:
            return False
        return any(re.search("[;|,]", cell) for cell in self.ends)

    def has_a_header(self) -> bool:
        """One row names the ends, and is as wide as all the data."""
        widths = Counter(map(len, self.later))
        if len(widths) != 1:
            return False
        [width] = widths
        if self.separator == BLANKS and width >= 5:  # `Trade from A to B` is a title.
            return False
        top = self.table[:LONGEST_PREAMBLE]
        return len({tuple(row) for row in top if len(row) == width and named_ends(row)}) == 1

    def has_numbers_as_ends(self) -> bool:
        """Spaces split `1 2 0,5` into numbers, and commas do not."""
        are_split = all(len(row) > 1 for row in self.later)
        return are_split and all(is_number(cell) for cell in self.ends if cell)


def _first_cells(text: str, separator: str) -> list[list[str]]:
    table: list[list[str]] = []
    with suppress(WarpactError):  # Under the wrong separator, a quote may stay open.
        for row in islice(uncommented_rows(text, separator), SAMPLED_ROWS):
            table.append(row.cells)
    # Where every line begins with #, they may all be edges between hashtags.
    return table or [split(line, separator) for line in text[:10_000].split("\n") if line]
