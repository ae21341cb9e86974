"""What a file holds, before it becomes a network."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from warpact.models.limits import MAX_SIZE
from warpact.network import Integers
from warpact.support.errors import WarpactError


@dataclass(frozen=True)
class Records:
    """The edges as written, between the nodes 0 … n − 1."""

    n: int
    pairs: Integers
    directed: bool = False
    weighted: bool = False
    remarks: Sequence[str] = ()


def check_declared(count: int, what: str) -> int:
    if count > MAX_SIZE:
        raise WarpactError(f"it declares {count:,} {what}, and the limit is {MAX_SIZE:,}")
    return count


def fault(number: int, line: str, problem: str) -> WarpactError:
    return WarpactError(f"line {number} ({line.strip()[:60]!r}) {problem}")


def extension_of(path: str | Path) -> str:
    """In lower case, and before any .gz."""
    return Path(str(path).lower().removesuffix(".gz")).suffix
