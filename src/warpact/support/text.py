"""Words and numbers as messages, tables and pages show them."""

import math
import re
from collections.abc import Callable, Sequence

# A spreadsheet runs such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?(e[-+]\d+)?", re.ASCII)


def listed(words: Sequence[str], last: str = "and") -> str:
    """The words as an English list: "a, b and c"."""
    *others, final = words
    if not others:
        return final
    return f"{', '.join(others)} {last} {final}"


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 edge", "1,200 edges"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would run this cell, once any apostrophes before it are taken off."""
    return bool(_FORMULA.match(text)) and not _NEGATIVE_NUMBER.fullmatch(text)


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if is_formula(text) else text


def original_text(cell: str) -> str:
    """Undo `spreadsheet_text`."""
    return cell.removeprefix("'") if is_formula(cell) else cell


def duration(seconds: float) -> str:
    """A time in seconds, in minutes or, from 90 minutes on, in hours."""
    if seconds >= 90 * 60:
        return f"{seconds / 3600:,.1f} hours"
    if seconds >= 60:
        return counted(round(seconds / 60), "minute")
    return f"{seconds:.0f} seconds"


def formatted(value: float, spec: str) -> str:
    """Python's `format`, but with a true minus sign, "∞" and "undefined"."""
    if math.isnan(value):
        return "undefined"
    return format(value, spec).replace("-", "−").replace("inf", "∞")


def signed(value: float, decimals: int = 2) -> str:
    """A number with fixed decimals: "−0.25". One that rounds to zero has no sign."""
    return formatted(value, f"z.{decimals}f")


def significant(value: float, digits: int = 2) -> str:
    """A number rounded to significant digits: "0.035", "1.5", "12,000"."""
    rounded = float(f"{value:.{digits}g}")
    if abs(rounded) >= 10**digits:
        # Python would write 1.2e+04.
        return formatted(rounded, ",.0f")
    return formatted(rounded, f"z,.{digits}g")


def percent(share: float, decimals: int = 0) -> str:
    """A share as a percentage: "35%"."""
    return formatted(share, f"z.{decimals}%")


def p_value_text(p: float) -> str:
    """A p-value to two digits, or "< 0.001"."""
    return "< 0.001" if p < 0.001 else significant(p)


def with_interval(
    estimate: float, low: float, high: float, show: Callable[[float], str] = signed
) -> str:
    """An estimate and its interval: "0.10 (−0.05 to 0.25)". `show` writes each number."""
    return f"{show(estimate)} ({show(low)} to {show(high)})"
