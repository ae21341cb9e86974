"""A result's folder: its tables, its figures and its page, written whole or not at all.

The page ends with the checksum of every file, its own text included. So wherever the folder is
copied, an earlier result can be told from a user's own files, and from the ones they have edited.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from warpact.support.errors import WarpactError
from warpact.support.files import check_writable, draft_folder, sha256, write_table
from warpact.support.text import listed, spreadsheet_text

if TYPE_CHECKING:
    import pandas as pd

    from warpact.plots.style import Figure

PAGE = "report.html"
FORMATS = ["pdf", "png"]
# The fits of versions 0.1.0 and 0.2.0 have no checksums, and are known by their page.
FIRST_FITS = re.compile(
    rb"(?s)<title>Which model explains .*warpact&nbsp;0\.([12])\.0, .*</html>\Z"
)
LATER_FILES = {b"1": ("parameters.", "sizes.", "summaries."), b"2": ("summaries.",)}


def file_names(tables: Iterable[str], figures: Iterable[str]) -> list[str]:
    pictures = [f"{name}.{extension}" for name in figures for extension in FORMATS]
    return [*(f"{name}.csv" for name in tables), *pictures, PAGE]


def check_folder(folder: Path, kind: str, names: list[str]) -> list[str]:
    """Refuse to replace anything but an earlier result of this `kind`. Returns that one's files."""
    earlier = _earlier_files(folder, kind, names)
    if others := [name for name in names if os.path.lexists(folder / name) and name not in earlier]:
        raise WarpactError(
            f"{folder} holds {listed(others)}, which no earlier `warpact {kind}` left as they are "
            "now. Move them, or choose another folder"
        )
    check_writable(folder)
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
    earlier = check_folder(folder, kind, names)
    with draft_folder(folder, folder) as draft:
        for name, table in tables.items():
            write_table(as_spreadsheet(table), draft / f"{name}.csv")
        for name, figure in figures.items():
            for extension in FORMATS:
                figure.save(draft / f"{name}.{extension}")
        text = page({name: (draft / f"{name}.png").read_bytes() for name in figures})
        (draft / PAGE).write_text(text, "utf-8", "replace")
        checksums = json.dumps({name: sha256(draft / name) for name in names})
        with (draft / PAGE).open("ab") as file:
            file.write(_mark(kind) + f"{checksums} -->\n".encode())

        moves = [(folder / name, draft / f"earlier-{name}") for name in earlier]
        with ExitStack() as undo:
            for source, target in [*moves, *((draft / name, folder / name) for name in names)]:
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
    return folder / PAGE


def as_spreadsheet(table: "pd.DataFrame") -> "pd.DataFrame":
    """A spreadsheet must not take a name for a formula."""
    columns = table.select_dtypes(exclude=["number", "bool", "datetime"])
    texts = columns.map(lambda cell: spreadsheet_text(cell) if isinstance(cell, str) else cell)
    return table.assign(**texts)


def _mark(kind: str) -> bytes:
    return f"\n<!-- warpact {kind}, SHA-256: ".encode()


def _earlier_files(folder: Path, kind: str, names: list[str]) -> list[str]:
    """The files that are as an earlier result left them. A link is never one."""
    plain = {path.name for path in folder.glob("*") if path.is_file() and not path.is_symlink()}
    content = (folder / PAGE).read_bytes() if PAGE in plain else b""
    if kind == "fit" and (old := FIRST_FITS.search(content)):
        return [name for name in plain & {*names} if not name.startswith(LATER_FILES[old[1]])]
    text, _, listing = content.rpartition(_mark(kind))
    try:
        checksums = dict(json.loads(listing.removesuffix(b" -->\n")) if text else {})
    except ValueError:  # the page was edited after the mark
        return []
    found = {name: sha256(folder / name) for name in plain & checksums.keys()}
    found[PAGE] = hashlib.sha256(text).hexdigest()
    return [name for name in found if found[name] == checksums.get(name)]
