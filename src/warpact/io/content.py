"""A file's bytes: unpacked, and within the limits."""

import gzip
import sys
import zlib
from io import BufferedReader
from pathlib import Path
from typing import cast

from warpact.support.errors import WarpactError

MAX_BYTES = 2**31
# Endless repetition packs about 1,000 : 1. Distinct edges come nowhere near that.
MAX_RATIO = 200
CHUNK = 2**24


def content(path: str | Path) -> tuple[bytes, int]:
    """The bytes, and the file's size before unpacking. `-` is standard input."""
    if str(path) == "-":
        return _unpacked(cast(BufferedReader, sys.stdin.buffer))
    with Path(path).open("rb") as stream:
        _check_size(size := Path(path).stat().st_size)
        if Path(path).is_file() and not _is_gzip(stream):
            return stream.read(size), size
        return _unpacked(stream)


class _Counting:
    def __init__(self, stream: BufferedReader) -> None:
        self.stream, self.taken = stream, 0

    def read(self, size: int = -1) -> bytes:
        self.taken += len(chunk := self.stream.read(size))
        _check_size(self.taken)
        return chunk

    def seek(self, offset: int) -> int:
        return self.stream.seek(offset)


def _is_gzip(stream: BufferedReader) -> bool:
    return stream.peek(1)[:1] == b"\x1f"


def _unpacked(stream: BufferedReader) -> tuple[bytes, int]:
    packed = _Counting(stream)
    source = gzip.GzipFile(fileobj=packed) if _is_gzip(stream) else packed
    chunks, size = [], 0
    try:
        while chunk := source.read(CHUNK):
            chunks.append(chunk)
            check_unpacked(size := size + len(chunk), packed.taken)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise WarpactError("the gzip file is cut off or damaged") from error
    return b"".join(chunks), packed.taken


def check_unpacked(size: int, packed: int) -> None:
    _check_size(size)
    if size > CHUNK and size > MAX_RATIO * packed:
        raise WarpactError(
            f"it unpacks to over {MAX_RATIO} times its size, which is the limit; "
            "if it is a network all the same, unpack it first"
        )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise WarpactError(f"it holds more than the limit of {MAX_BYTES // 2**30} GiB")
