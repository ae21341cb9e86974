"""Node names as they stand in files, and the ways to write those that a format cannot hold."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from html.entities import html5
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.support.text import is_formula

_ERRORS = "REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON|ERROR"
SPREADSHEET_ERROR = re.compile(rf"#(N/A|NAME\?|GETTING_DATA|({_ERRORS}|UNCALCULATED)!)")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")  # Eighteen digits always fit 64 bits.
# Programs write a whole number as 7, 7.0 or 7.000e+00, but not as 007.
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})(\.0*)?|-?\d(\.\d+)?[eE]\+(0\d|1[0-4])", re.ASCII)
_REFERENCE = re.compile(
    r"&(?:#(?P<decimal>[0-9]{1,7});|#x(?P<hexadecimal>[0-9a-fA-F]{1,6});|(?P<name>\w+;))"
)


def tidy(name: str) -> str:
    """Spellings that look the same become the same."""
    if name.isascii() and name.isprintable() and "  " not in name:  # Most need no pattern.
        return name.strip()
    return unicodedata.normalize("NFC", re.sub(r"[^\S\n]+", " ", name).strip())


def as_name(cell: Any) -> Any:
    """A pandas table's cell may hold anything, and it makes 7.0 of 7 beside a missing value."""
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, int):
        return cell
    if pd.isna(cell) is True:  # A cell that is a list gives an array.
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell


def whole_number(name: str) -> int | None:
    if not _WHOLE.fullmatch(name):
        return None
    if "+" not in name:  # A float would lose the last digits of a long id.
        return int(name.partition(".")[0])
    number = float(name)
    return int(number) if number.is_integer() else None


def as_names(texts: Sequence[str]) -> NDArray[Any]:
    """Integers if all are written as such, and otherwise text."""
    if all(map(INTEGER.fullmatch, texts)):
        return np.array(list(map(int, texts)), np.int64)
    return np.fromiter(texts, object)


def likely_typos(names: Sequence[str]) -> list[str]:
    """Remarks on names that may be typing errors. They may be meant too, so they stay."""
    remarks = []
    first_spellings: dict[str, str] = {}
    for name, folded in zip(names, _folded(names), strict=False):
        first = first_spellings.setdefault(folded, name)
        if first != name:
            remarks.append(f"kept apart names as alike as {first!r} and {name!r}")
            break
    words = [name for name in names if not name.isdigit()]
    if len(words) == 1 and len(names) > 2:
        remarks.append(f"took {words[0]!r} as a name, among numbers")
    return remarks


def _folded(names: Sequence[str]) -> list[str]:
    """Without letter case, curly apostrophes or a last point. As one text, all fold far faster."""
    joined = unicodedata.normalize("NFKC", "\0".join(names) + "\0").casefold()
    return joined.replace("\u2019", "'").replace(".\0", "\0").split("\0")


def without_apostrophes(cells: list[Any]) -> list[Any]:
    """Undo `spreadsheet_text`, unless a bare formula shows that it was never applied."""
    if not any(isinstance(cell, str) and cell[:1] == "'" for cell in cells):
        return cells
    formulas = {cell for cell in cells if isinstance(cell, str) and is_formula(cell)}
    if not all(formula.startswith("'") for formula in formulas):
        return cells
    return [cell[1:] if isinstance(cell, str) and cell in formulas else cell for cell in cells]


def percent_encoded(name: str, signs: str = r"\W") -> str:
    """By default only letters, digits and % remain. A lone % is the empty name."""

    def encode(found: re.Match[str]) -> str:
        return "%" + found[0].encode(errors="surrogatepass").hex("%").upper()

    return re.sub(signs, encode, name) or "%"


def as_word(name: str) -> str:
    """For a list with spaces between its cells, where networkx and igraph know no quotes."""
    if not name.isprintable():
        return percent_encoded(name)
    return percent_encoded(name, signs=r'[ #%",;|{}\[<>*=]')


def percent_decoded(text: str) -> str:
    if text == "%":
        return ""
    try:
        return unquote(text, errors="surrogatepass")
    except UnicodeDecodeError:  # The file was edited by hand.
        return text


def with_references(text: str, is_ascii: bool = True) -> str:
    """For a quoted string in GML or Pajek, with such as &#34; for what cannot stand there."""
    unfit = r'["\\]|&(?=#|\w+;)'
    if is_ascii or not text.isprintable():
        unfit += "|[^ -~]"
    return re.sub(unfit, lambda found: f"&#{ord(found[0])};", text)


def without_references(text: str) -> str:
    """`html.unescape` would also change AT&copy, and drop control characters."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference["name"]:
        return html5.get(reference["name"], reference[0])
    code = int(reference["decimal"] or "0") or int(reference["hexadecimal"] or "0", 16)
    return chr(code) if code <= sys.maxunicode else reference[0]
