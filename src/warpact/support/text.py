"""Small helpers for the words in messages and tables."""

import re
from collections.abc import Sequence

# A spreadsheet runs such a cell as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*\s*[=+\-@]")


def listed(words: Sequence[str], last: str = "and") -> str:
    """The words as an English list: "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spreadsheet_text(text: str) -> str:
    """Quote a cell that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def duration(seconds: float) -> str:
    if seconds >= 5400:
        return f"{seconds / 3600:,.1f} hours"
    return counted(round(seconds / 60), "minute") if seconds >= 60 else f"{seconds:.0f} seconds"
