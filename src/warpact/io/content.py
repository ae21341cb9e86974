"""A file's bytes, unpacked and within the limits, and their text."""

import gzip
import re
import sys
import zipfile
import zlib
from io import BytesIO
from math import inf
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from warpact.support.errors import WarpactError
from warpact.support.text import listed

MAX_BYTES = 2**31
MAX_RATIO = 200  # endless repetition packs about 1,000 : 1, and distinct edges far less
CHUNK = 2**24
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
USUAL = ["utf_8", "utf_16", "cp1252"]  # the first that fits; almost anything fits the last
READABLE = "an edge list, CSV, xlsx, Pajek, GML, GraphML, GEXF, node-link JSON or Matrix Market"
_NO_DATA = re.compile(r"(^|/)(\.[^./]|__MACOSX|readme|licen[cs]e)|(/|\.md|\.html?|\.pdf)$", re.I)
_NETWORK = re.compile(r"\.(gml|graphml|gexf|net|paj|mtx|edges|edgelist)$|(^|/)edges\.\w+$", re.I)


def content(path: str | Path, remarks: list[str]) -> tuple[bytes, str, int]:
    """The bytes, their file's name, and the size before any unpacking. `-` is standard input."""
    if str(path) == "-":
        data = _drained(sys.stdin.buffer)
    else:
        check_size(size := Path(path).stat().st_size)
        with Path(path).open("rb") as file:
            data = file.read(size) + _drained(file)  # a pipe has no size
    name, packed = str(path), len(data)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = _drained(gzip.GzipFile(fileobj=(source := BytesIO(data))), source)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise WarpactError("the gzip file is cut off or damaged") from error
    for _ in range(2):  # a workbook may lie in a zip file
        if data.startswith(ZIP):
            data, name = _unzipped(data, packed, remarks)
    return data, name, packed


def _drained(stream: IO[bytes] | gzip.GzipFile, packed: BytesIO | None = None) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(CHUNK):
        chunks.append(chunk)
        check_size(size := size + len(chunk), packed.tell() if packed else inf)
    return b"".join(chunks)


def check_size(size: int, packed: float = inf) -> None:
    if size > MAX_BYTES:
        raise WarpactError(f"it holds more than the limit of {MAX_BYTES // 2**30} GiB")
    if size > CHUNK and size > MAX_RATIO * packed:
        raise WarpactError(
            f"it unpacks to over {MAX_RATIO} times its size, which is the limit; "
            "if it is a network all the same, unpack it first"
        )


def _unzipped(data: bytes, packed: int, remarks: list[str]) -> tuple[bytes, str]:
    """The one network in a zip file, and its name. A workbook stays as it is."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members, names = archive.infolist(), archive.namelist()
            # zipfile stops at the declared sizes, but only these two methods unpack piecemeal.
            if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise WarpactError("the zip file uses an unusual compression; unpack it first")
            check_size(sum(member.file_size for member in members), packed)
            if "xl/workbook.xml" in names:
                return data, ""
            if "mimetype" in names or "[Content_Types].xml" in names:
                raise WarpactError("it is a document of another kind; save it as xlsx or CSV")
            files = [name for name in names if not _NO_DATA.search(name)]
            if len(files := list(filter(_NETWORK.search, files)) or files) != 1:
                held = listed([repr(name) for name in files[:5]] or ["none"])
                raise WarpactError(f"a zip file must hold one network, and this holds {held}")
            remarks += [f"read {files[0]!r}"] if len(names) > 1 else []
            with archive.open(files[0]) as member:
                return _drained(member), files[0]
    except WarpactError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise WarpactError("the zip file is cut off or damaged") from error
    except RuntimeError as error:
        raise WarpactError("the zip file is encrypted; unpack it first") from error


def decoded(data: bytes, encoding: str | None, remarks: list[str]) -> str:
    try:
        if encoding:
            text = data.decode(encoding).removeprefix("\ufeff")
        else:
            fits = from_bytes(data, threshold=inf, cp_isolation=USUAL, preemptive_behaviour=False)
            first = min(fits, key=lambda match: USUAL.index(match.encoding), default=None)
            if first and first.encoding == "cp1252":
                remarks.append("read it as Windows-1252; see --encoding")
            text = str(first) if first else data.decode()  # which fails, and says where
    except (LookupError, ValueError) as error:
        raise WarpactError(f"it is binary, or needs another --encoding: {error}") from None
    if "\0" in text or re.search(r"[\x01-\x08\x0e-\x19]", text[:4096]):
        raise WarpactError(f"it has binary bytes; pass its --encoding, or save it as {READABLE}")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def extension_of(path: str | Path) -> str:
    """In lower case, and before any .gz."""
    return Path(str(path).lower().removesuffix(".gz")).suffix
