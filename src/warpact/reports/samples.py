"""Saves draws of a fitted model as sample_1.csv and so on: all of them or none."""

from collections.abc import Iterator
from pathlib import Path

from warpact.io.writing import format_of, write
from warpact.network import Network
from warpact.support.errors import WarpactError, check_whole
from warpact.support.files import check_writable
from warpact.support.folders import filling

# A command that is stopped has two seconds to take its files back, which is too little for more.
MOST_SAMPLES = 10_000


def check_samples(folder: Path, count: int, extension: str) -> None:
    """Fail before the fit, and not after it."""
    check_whole("--count", count, least=1, most=MOST_SAMPLES)
    format_of(_file_name(1, count, extension))
    _check_holds_no_sample(folder)
    check_writable(folder)


def write_samples(draws: Iterator[Network], folder: Path, count: int, extension: str) -> None:
    with filling(folder, check=lambda: _check_holds_no_sample(folder)) as draft:
        for number in range(1, count + 1):
            write(next(draws), draft / _file_name(number, count, extension))


def _file_name(number: int, count: int, extension: str) -> str:
    """The number is padded with zeros, so that the files sort in order."""
    width = len(str(count))
    return f"sample_{number:0{width}}.{extension.strip('./')}"


def _check_holds_no_sample(folder: Path) -> list[str]:
    """Samples have no checksums, so no earlier one is replaced, and the list is always empty."""
    earlier = sorted(folder.glob("sample_*"))
    if earlier:
        raise WarpactError(
            f"{earlier[0]} is in the way: move the samples, or choose another folder"
        )
    return []
