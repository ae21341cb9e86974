"""A file's bytes, unpacked and within the limits, and their text."""

import gzip
import re
import sys
import zipfile
import zlib
from io import BytesIO
from math import inf
from pathlib import Path
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from warpact.io.catalogue import READABLE
from warpact.support.errors import WarpactError
from warpact.support.text import listed

MAX_BYTES = 2**31
MAX_RATIO = 200  # Endless repetition packs about 1,000 to 1, and distinct edges far less.
CHUNK = 2**24  # So many bytes are read at a time, and may unpack at any ratio.
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # The first that fits wins; the last nearly always.

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
# The members of a zip file that are surely no network, and those that surely are one.
_NO_DATA = re.compile(r"(^|/)(\.[^./]|__MACOSX|readme|licen[cs]e)|(/|\.md|\.html?|\.pdf)$", re.I)
_NETWORK = re.compile(r"\.(gml|graphml|gexf|net|paj|mtx|edges|edgelist)$|(^|/)edges\.\w+$", re.I)
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")


class Content(NamedTuple):
    data: bytes
    name: str  # That of the file, or of the member of a zip file; "" for a workbook.
    packed_size: int


def content_of(path: str | Path, remarks: list[str]) -> Content:
    """The unpacked bytes of a file, or of standard input for `-`. A workbook stays zipped."""
    data = _bytes_at(path)
    content = Content(data, str(path), len(data))
    if data.startswith(GZIP_SIGNATURE):
        content = content._replace(data=_gunzipped(data))
    for _ in range(2):  # A workbook is a zip file, and may itself lie in one.
        if content.data.startswith(ZIP_SIGNATURES):
            content = _unzipped(content, remarks)
    return content


def _bytes_at(path: str | Path) -> bytes:
    if str(path) == "-":
        return _drained(sys.stdin.buffer)
    if Path(path).is_dir():  # Windows would say only that permission is denied.
        raise WarpactError("it is a folder, not a file")
    size = Path(path).stat().st_size
    check_size(size)
    with Path(path).open("rb") as file:
        return file.read(size) + _drained(file)  # A pipe has the size 0.


def _drained(stream: IO[bytes] | gzip.GzipFile, packed: BytesIO | None = None) -> bytes:
    """The rest of a stream. `packed` is what it unpacks from, so that a bomb is stopped early."""
    chunks = []
    size = 0
    for chunk in iter(lambda: stream.read(CHUNK), b""):
        chunks.append(chunk)
        size += len(chunk)
        check_size(size, packed.tell() if packed else inf)
    return b"".join(chunks)


def check_size(size: int, packed_size: float = inf) -> None:
    if size > MAX_BYTES:
        raise WarpactError(f"it holds more than the limit of {MAX_BYTES // 2**30} GiB")
    if size > CHUNK and size > MAX_RATIO * packed_size:
        raise WarpactError(
            f"it unpacks to over {MAX_RATIO} times its size, which is the limit; "
            "if it is a network all the same, unpack it first"
        )


def _gunzipped(data: bytes) -> bytes:
    packed = BytesIO(data)
    try:
        return _drained(gzip.GzipFile(fileobj=packed), packed)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise WarpactError("the gzip file is cut off or damaged") from error


def _unzipped(content: Content, remarks: list[str]) -> Content:
    """The one network in a zip file. A workbook stays as it is."""
    try:
        with zipfile.ZipFile(BytesIO(content.data)) as archive:
            _check_members(archive.infolist(), content.packed_size)
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                return content._replace(name="")
            name = _the_network_among(names)
            if len(names) > 1:
                remarks.append(f"read {name!r}")
            with archive.open(name) as member:
                return Content(_drained(member), name, content.packed_size)
    except WarpactError:  # It is a ValueError too.
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise WarpactError("the zip file is cut off or damaged") from error
    except RuntimeError as error:
        raise WarpactError("the zip file is encrypted; unpack it first") from error


def _check_members(members: list[zipfile.ZipInfo], packed_size: int) -> None:
    """zipfile stops at the declared sizes, but only two of its methods unpack piece by piece."""
    for member in members:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise WarpactError("the zip file uses an unusual compression; unpack it first")
    check_size(sum(member.file_size for member in members), packed_size)


def _the_network_among(names: list[str]) -> str:
    if "mimetype" in names or "[Content_Types].xml" in names:
        raise WarpactError("it is a document of another kind; save it as xlsx or CSV")
    possible = [name for name in names if not _NO_DATA.search(name)]
    candidates = [name for name in possible if _NETWORK.search(name)] or possible
    if len(candidates) != 1:
        held = listed([repr(name) for name in candidates[:5]] or ["none"])
        raise WarpactError(f"a zip file must hold one network, and this holds {held}")
    return candidates[0]


def decoded(data: bytes, encoding: str | None, remarks: list[str]) -> str:
    """The text, with \\n at the end of each line."""
    try:
        text = data.decode(encoding or _usual_encoding(data, remarks)).removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        raise WarpactError(f"it is binary, or needs another --encoding: {error}") from None
    if "\0" in text or _CONTROL_CHARACTER.search(text, 0, 4096):
        raise WarpactError(f"it has binary bytes; pass its --encoding, or save it as {READABLE}")
    return with_unix_line_ends(text)


def _usual_encoding(data: bytes, remarks: list[str]) -> str:
    """If none fits, it is UTF-8, whose error then says where."""
    if data.isascii() and b"\0" not in data:  # The library takes longer than pandas does to parse.
        return "utf_8"
    fits = from_bytes(data, threshold=inf, cp_isolation=USUAL_ENCODINGS, preemptive_behaviour=False)
    encoding = min((fit.encoding for fit in fits), key=USUAL_ENCODINGS.index, default="utf_8")
    if encoding == "cp1252":
        remarks.append("read it as Windows-1252; see --encoding")
    return encoding


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def extension_of(path: str | Path) -> str:
    """In lower case, and before any .gz."""
    return Path(str(path).lower().removesuffix(".gz")).suffix
