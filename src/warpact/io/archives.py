"""Zip files: a workbook, or a folder that holds one network."""

import csv
import re
import warnings
import zipfile
import zlib
from io import BytesIO, StringIO
from pathlib import PurePosixPath
from typing import Any

from warpact.io.content import check_unpacked
from warpact.io.records import extension_of
from warpact.network.headings import named_ends
from warpact.support.errors import WarpactError
from warpact.support.text import listed

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
MOST_SHEET_ROWS = 2**20  # as in Excel
_NO_DATA = re.compile(r"(^|/)(\.|__MACOSX|readme|licen[cs]e)|(/|\.md|\.html?|\.pdf)$", re.I)
_NETWORK_EXTENSIONS = (".gml", ".graphml", ".gexf", ".net", ".paj", ".mtx", ".edges", ".edgelist")


def unzipped(data: bytes, packed: int) -> tuple[bytes, str, list[str]]:
    """The network's bytes (CSV, for a workbook), its file's name, and remarks.

    `packed` is the size of the outermost file, so that packing twice does not raise the limit.
    """
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            # zipfile stops at the declared sizes, but only these two methods unpack piecemeal.
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise WarpactError("the zip file uses an unusual compression; unpack it first")
            check_unpacked(sum(member.file_size for member in members), packed)
            if "xl/workbook.xml" in archive.namelist():
                return _workbook(data, packed)
            if "mimetype" in archive.namelist() or "[Content_Types].xml" in archive.namelist():
                raise WarpactError("it is a document of another kind; save it as xlsx or CSV")
            name = _only_network(archive.namelist())
            with archive.open(name) as member:
                content = member.read(archive.getinfo(name).file_size + 1)
            return content, name, [f"read {name!r}"] if len(members) > 1 else []
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise WarpactError("the zip file is cut off or damaged") from error
    except RuntimeError as error:
        raise WarpactError("the zip file is encrypted; unpack it first") from error


def _only_network(names: list[str]) -> str:
    files = [name for name in names if not _NO_DATA.search(name)]
    plain = [
        name
        for name in files
        if extension_of(name) in _NETWORK_EXTENSIONS or PurePosixPath(name).stem == "edges"
    ]
    if len(choice := plain or files) != 1:
        held = listed([repr(name) for name in choice[:5]]) if choice else "none"
        raise WarpactError(f"a zip file must hold one network, and this holds {held}; unpack it")
    return choice[0]


def _workbook(data: bytes, packed: int) -> tuple[bytes, str, list[str]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            sheets = {s.title: text for s in book.worksheets if (text := _as_csv(s, packed))}
    except (WarpactError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parts raise
        raise WarpactError(f"the workbook is damaged: {error}") from error
    headed = [
        title
        for title, text in sheets.items()
        if any(named_ends(line.split(",")) for line in text.split("\n", 30)[:30])
    ]
    if len(choice := headed or list(sheets)) != 1:
        held = listed([repr(title) for title in choice[:5]]) if choice else "none"
        raise WarpactError(f"a workbook must have one sheet of edges, and this has {held}")
    remarks = [f"read the sheet {choice[0]!r}"] if len(sheets) > 1 else []
    return sheets[choice[0]].encode(), "sheet.xlsx", remarks


def _as_csv(sheet: Any, packed: int) -> str:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    sheet.reset_dimensions()  # the declared ones may be wrong, or huge
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > MOST_SHEET_ROWS:
            raise WarpactError(f"a sheet has more than {MOST_SHEET_ROWS:,} rows")
        writer.writerow(row)
        check_unpacked(text.tell(), packed)
    return text.getvalue() if text.getvalue().strip(',"\n') else ""
