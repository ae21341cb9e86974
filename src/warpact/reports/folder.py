"""A result's folder: its tables, its figures and its page, written whole or not at all.

The page ends with the checksum of every file, its own text included. So wherever the folder is
copied, an earlier result can be told from a user's own files, and from the ones they have edited.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from warpact.support.errors import WarpactError
from warpact.support.files import sha256, write_table
from warpact.support.folders import filling
from warpact.support.text import listed

if TYPE_CHECKING:
    import pandas as pd

    from warpact.plots.style import Figure

PAGE = "report.html"
FORMATS = ["pdf", "png"]
END_OF_MARK = b" -->\n"


def file_names(tables: Iterable[str], figures: Iterable[str]) -> list[str]:
    names = [f"{table}.csv" for table in tables]
    names += [f"{figure}.{extension}" for figure in figures for extension in FORMATS]
    return [*names, PAGE]


def check_folder(folder: Path, kind: str, names: list[str]) -> list[str]:
    """Refuse to replace anything but an earlier result of this `kind`. Returns that one's files."""
    earlier = _earlier_files(folder, kind)
    in_the_way = [name for name in names if os.path.lexists(folder / name) and name not in earlier]
    if in_the_way:
        raise WarpactError(
            f"{folder} holds {listed(in_the_way)}, which may be your own work: no checksum shows "
            f"that `warpact {kind}` left them as they are. Move them, or choose another folder"
        )
    return earlier


def write_folder(
    folder: Path,
    kind: str,
    tables: Mapping[str, "pd.DataFrame"],
    figures: Mapping[str, "Figure"],
    page: Callable[[dict[str, bytes]], str],
) -> Path:
    """Write the files, and return the page's path. `page` is given each figure as a PNG."""
    names = file_names(tables, figures)
    with filling(folder, check=lambda: check_folder(folder, kind, names)) as draft:
        for name, table in tables.items():
            write_table(table, draft / f"{name}.csv")
        for name, figure in figures.items():
            for extension in FORMATS:
                figure.save(draft / f"{name}.{extension}")
        pictures = {name: (draft / f"{name}.png").read_bytes() for name in figures}
        (draft / PAGE).write_text(page(pictures), "utf-8", "replace", newline="\n")
        _append_checksums(draft, kind, names)
    return folder / PAGE


def _start_of_mark(kind: str) -> bytes:
    return f"\n<!-- warpact {kind}, SHA-256: ".encode()


def _append_checksums(folder: Path, kind: str, names: list[str]) -> None:
    checksums = {name: sha256(folder / name) for name in names}
    with (folder / PAGE).open("ab") as page:
        page.write(_start_of_mark(kind) + json.dumps(checksums).encode() + END_OF_MARK)


def _earlier_files(folder: Path, kind: str) -> list[str]:
    """The files that are as an earlier result left them. A link is never one."""
    plain_files = [path for path in folder.glob("*") if path.is_file() and not path.is_symlink()]
    if folder / PAGE not in plain_files:
        return []
    text, mark, listing = (folder / PAGE).read_bytes().rpartition(_start_of_mark(kind))
    if not mark:
        return []
    try:
        recorded = dict(json.loads(listing.removesuffix(END_OF_MARK)))
    except ValueError:  # The page was edited after the mark.
        return []
    found = {path.name: sha256(path) for path in plain_files if path.name in recorded}
    found[PAGE] = hashlib.sha256(text).hexdigest()
    return [name for name, checksum in found.items() if checksum == recorded.get(name)]
