"""Node names as they stand in files, and the ways to write those that a format cannot hold."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html.entities import html5
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.support.text import FORMULA

_ERRORS = "REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON|ERROR"
SPREADSHEET_ERROR = re.compile(rf"#(N/A|NAME\?|GETTING_DATA|({_ERRORS}|UNCALCULATED)!)")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# As programs write a whole number: 7, 7.0 or 7.000e+00, but not 007.
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})(\.0*)?|-?\d(\.\d+)?[eE]\+(0\d|1[0-4])", re.ASCII)


def tidy(name: str) -> str:
    """Spellings that look the same become the same."""
    if name.isascii() and name.isalnum():
        return name
    return unicodedata.normalize("NFC", re.sub(r"[^\S\n]+", " ", name).strip())


def as_name(cell: Any) -> Any:
    """A pandas table's cell may hold anything, and it makes 7.0 of 7 beside a missing value."""
    if isinstance(cell, str):
        return tidy(cell)
    if pd.isna(cell) is True:
        return ""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def whole_number(name: str) -> int | None:
    if not _WHOLE.fullmatch(name):
        return None
    if "+" not in name:
        return int(name.partition(".")[0])
    return int(float(name)) if float(name).is_integer() else None


def as_names(texts: Sequence[str]) -> NDArray[Any]:
    """Integers if all are written as such, and otherwise text."""
    if all(map(INTEGER.fullmatch, texts)):
        return np.array(list(map(int, texts)), np.int64)
    return np.fromiter(texts, object)


def likely_typos(names: Sequence[str]) -> Iterator[str]:
    """Names that may be typing errors. They may be meant too, so they stay, with a warning."""
    seen: dict[str, str] = {}
    joined = unicodedata.normalize("NFKC", "\0".join(names)).casefold().replace("\u2019", "'")
    for name, folded in zip(names, re.sub(r"\.(\0|$)", r"\1", joined).split("\0"), strict=False):
        if seen.setdefault(folded, name) != name:
            yield f"kept apart names as alike as {seen[folded]!r} and {name!r}"
            break
    words = [name for name in names if not name.isdigit()]
    if len(words) == 1 < len(names) - 1:
        yield f"took {words[0]!r} as a name, among numbers"


def without_apostrophes(cells: list[Any]) -> list[Any]:
    """Undo `spreadsheet_text`, unless a bare formula shows that it was never applied."""
    formulas = {cell for cell in cells if isinstance(cell, str) and FORMULA.match(cell)}
    if not formulas or not all(cell[0] == "'" for cell in formulas):
        return cells
    return [cell[1:] if isinstance(cell, str) and cell in formulas else cell for cell in cells]


def percent_encoded(name: str, signs: str = r"\W") -> str:
    """By default only letters, digits and % remain. A lone % is the empty name."""

    def encode(found: re.Match[str]) -> str:
        return "%" + found[0].encode(errors="surrogatepass").hex("%").upper()

    return re.sub(signs, encode, name) or "%"


def as_word(name: str) -> str:
    """For a list with spaces between its cells, where networkx and igraph know no quotes."""
    return percent_encoded(name, r'[ #%",;|{}\[<>*=]' if name.isprintable() else r"\W")


def percent_decoded(text: str) -> str:
    try:
        return "" if text == "%" else unquote(text, errors="surrogatepass")
    except UnicodeDecodeError:  # edited by hand
        return text


def with_references(text: str, is_ascii: bool = True) -> str:
    """For a quoted string in GML or Pajek, with &#34; for what cannot stand there."""
    unfit = r'["\\]|&(?=#|\w+;)' + ("|[^ -~]" if is_ascii or not text.isprintable() else "")
    return re.sub(unfit, lambda found: f"&#{ord(found[0])};", text)


def without_references(text: str) -> str:
    """`html.unescape` would also change AT&copy, and drop control characters."""

    def character(found: re.Match[str]) -> str:
        if found[3]:
            return html5.get(found[3], found[0])
        code = int(found[1]) if found[1] else int(found[2], 16)
        return chr(code) if code < 0x110000 else found[0]

    return re.sub(r"&(?:#([0-9]{1,7});|#x([0-9a-fA-F]{1,6});|(\w+;))", character, text)
