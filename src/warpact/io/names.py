"""Node names as they stand in files."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html.entities import html5
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

SPREADSHEET_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!)")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
ENCODED = "Names are percent-encoded."  # our comment, where a format cannot hold them as they are
# As programs write a whole number: 7, 7.0 or 7.000e+00, but not 007.
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})(\.0*)?|-?\d\.\d+[eE]\+(0\d|1[0-4])", re.ASCII)


def tidy(name: str) -> str:
    """Spellings that look the same become the same."""
    if name.isascii() and name.isalnum():
        return name
    return unicodedata.normalize("NFC", re.sub(r"[^\S\n]+", " ", name).strip())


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


def percent_encoded(name: str) -> str:
    """Only letters, digits and % remain. A lone % is the empty name."""

    def encode(found: re.Match[str]) -> str:
        return "%" + found[0].encode(errors="surrogatepass").hex("%").upper()

    return re.sub(r"\W", encode, name) or "%"


def percent_decoded(text: str) -> str:
    try:
        return "" if text == "%" else unquote(text, errors="surrogatepass")
    except UnicodeDecodeError:  # edited by hand
        return text


def with_references(text: str) -> str:
    """For a quoted string in GML or Pajek: printable ASCII, with &#233; for anything else."""
    return re.sub(r'[^ -~]|["&\\]', lambda found: f"&#{ord(found[0])};", text)


def without_references(text: str) -> str:
    """`html.unescape` would also change AT&copy, and drop control characters."""

    def character(found: re.Match[str]) -> str:
        if found[3]:
            return html5.get(found[3], found[0])
        code = int(found[1]) if found[1] else int(found[2], 16)
        return chr(code) if code < 0x110000 else found[0]

    return re.sub(r"&(?:#([0-9]{1,7});|#x([0-9a-fA-F]{1,6});|(\w+;))", character, text)
