"""From the names in an edge list to numbers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.network import Integers

SPREADSHEET_ERROR = r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!)"
# As programs write a whole number: 7, 7.0 or 7.000e+00, but not 007.
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})(\.0*)?|-?\d\.\d+[eE]\+(0\d|1[0-4])")


def tidied(written: NDArray[Any]) -> tuple[Integers, NDArray[Any]]:
    """A number for each cell, and each number's name. What no eye can tell apart is one name."""
    codes, spellings = pd.factorize(written.ravel())
    tidy = [unicodedata.normalize("NFC", re.sub(r"[^\S\n]+", " ", s).strip()) for s in spellings]
    merged, names = pd.factorize(np.array(tidy, object))
    return merged[codes].reshape(written.shape), names


def whole_number(name: str) -> int | None:
    if not _WHOLE.fullmatch(name):
        return None
    if "+" not in name:
        return int(name.partition(".")[0])
    return int(float(name)) if float(name).is_integer() else None


def doubts(names: Sequence[str]) -> Iterator[str]:
    """Names that may be slips. They may be meant too, so they stay, with a word of warning."""
    seen: dict[str, str] = {}
    for name in names:
        likeness = unicodedata.normalize("NFKC", name).casefold().rstrip(".").replace("\u2019", "'")
        if seen.setdefault(likeness, name) != name:
            yield f"kept apart names as alike as {seen[likeness]!r} and {name!r}"
            break
    words = [name for name in names if not name.isdigit()]
    if len(words) == 1 < len(names) - 1:
        yield f"took {words[0]!r} as a name, among numbers"


def renumbered(ids: Integers) -> tuple[Integers, int]:
    """Numbers from 0 without gaps, in the order of the ids; and how many."""
    if ids.min() >= 0 and ids.max() < 8 * ids.size:
        used = np.zeros(ids.max() + 1, bool)
        used[ids] = True
        return (np.cumsum(used, dtype=np.int32) - 1)[ids], int(used.sum())
    numbers, distinct = pd.factorize(ids.ravel(), sort=True)
    return numbers.reshape(ids.shape), len(distinct)
