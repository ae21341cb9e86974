"""Hands a source to its format's parser. A file's beginning tells which, so its name need not.

To read another format, write its `read(text, options)` in `formats/`; `catalogue` declares it.
"""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from warpact.io.catalogue import (
    FORMATS,
    HEADED_TABLE,
    LAYOUT_BY_EXTENSION,
    LIST_LAYOUTS,
    READABLE,
    FileFormat,
    function_named,
)
from warpact.io.content import (
    ZIP_SIGNATURES,
    content_of,
    decoded,
    extension_of,
    with_unix_line_ends,
)
from warpact.io.formats import data_frame, graph_object, matrix, workbook
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.support.errors import WarpactError

Parser: TypeAlias = Callable[[Any, ParsingOptions], ParsedTable]
BEGINNING = 2**16  # The signature of a format lies within so many bytes.

# These would pass for lists of edges. Each name ends with what to do.
_LOOKALIKES = [
    FileFormat("LGL; if so, pass --layout lgl", r"\A# \S+\n(\S+( [-\d.]+)?\n)+# \S+\n"),
    FileFormat(
        "networkx's multiline adjacency list; if so, save it as an edge list",
        r"^\S+ \d+\n\S+ \{.*\}$",
        keyword="{",
    ),
]


def is_path(source: object) -> bool:
    return isinstance(source, str | PathLike)


def parse(source: Any, options: ParsingOptions) -> ParsedTable:
    """The table of a file, a pandas table or a graph."""
    if isinstance(source, pd.DataFrame):
        return matrix.ties_if_matrix(data_frame.read(source, options), options)
    if not is_path(source):
        return graph_object.read(source, options)
    remarks: list[str] = []
    table = _parse_file(source, options, remarks)
    table.remarks = remarks + table.remarks
    return table


def _parse_file(path: str | Path, options: ParsingOptions, remarks: list[str]) -> ParsedTable:
    data, name, packed_size = content_of(path, remarks)
    if data.startswith(ZIP_SIGNATURES):
        data = workbook.as_csv(data, packed_size, options, remarks).encode()
        options = replace(options, separator=",", encoding="utf-8")
    beginning = _beginning(data)
    found = next((file_format for file_format in FORMATS if file_format.begins(beginning)), None)
    if found and found.parser and found.is_xml and not options.encoding:
        return function_named(found.parser)(data, options)

    text = decoded(data, options.encoding, remarks)
    del data  # It may be large.
    if not text or text.isspace():
        raise WarpactError("it is empty")
    if found is None:
        return _parser_without_a_signature(beginning, extension_of(name), options)(text, options)
    if found is HEADED_TABLE and options.layout in LIST_LAYOUTS:
        return function_named(LIST_LAYOUTS[options.layout])(text, options)
    if found.parser is None:
        raise WarpactError(f"it looks like {found.name}; save it as {READABLE}")
    return function_named(found.parser)(text, options)


def _beginning(data: bytes) -> str:
    """The signatures are ASCII. Without its zero bytes, so is their UTF-16."""
    text = data[:BEGINNING].replace(b"\0", b"").decode("ascii", "ignore")
    return with_unix_line_ends(text).lower()


def _parser_without_a_signature(beginning: str, extension: str, options: ParsingOptions) -> Parser:
    for file_format in FORMATS:
        if extension == file_format.extension:
            raise WarpactError(f"it does not begin as a {file_format.name} file does")
    if options.layout in LIST_LAYOUTS:
        return function_named(LIST_LAYOUTS[options.layout])
    if options.layout or options.columns:
        return matrix.read_table
    if extension in LAYOUT_BY_EXTENSION:
        return function_named(LIST_LAYOUTS[LAYOUT_BY_EXTENSION[extension]])
    for lookalike in _LOOKALIKES:
        if lookalike.begins(beginning):
            advice = "If it has edges, pass --layout edges"
            raise WarpactError(f"it looks like {lookalike.name}. {advice}")
    return matrix.read_table
