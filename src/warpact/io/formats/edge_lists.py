"""Writes edge lists, CSV and TSV. `delimited` reads them."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from warpact.io.headings import is_known, named_ends
from warpact.io.lines import edge_lines, fields, names_unless_numbered
from warpact.io.names import (
    INTEGER,
    SPREADSHEET_ERROR,
    as_word,
    percent_encoded,
    tidy,
    whole_number,
)
from warpact.io.notes import (
    BETWEEN_NOTES,
    ENCODED,
    NOTES_HEADING,
    notes_on_isolated_nodes,
    notes_on_kinds,
)
from warpact.io.options import BLANKS
from warpact.io.times import CLOCK
from warpact.io.values import Column, is_word
from warpact.network import Integers, Network
from warpact.support.text import spreadsheet_text


def write_list(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    """igraph refuses comments, so a list has none where its lines can mean only one thing."""
    names = names_unless_numbered(network)
    notes = notes_on_isolated_nodes(network, names) + notes_on_kinds(network, names)
    words = None if names is None else list(map(_word, names))
    data = [fields(column, " {}", _list_cell, missing=' ""') for _, column in columns.items()]
    if (names or data) and (notes or _needs_a_header(network, names, columns, data)):
        # Below a header, names are read as they are written, unless a note says otherwise.
        if names and (words != names or not _are_kept(names) or "'" in "".join(names)):
            notes.append(ENCODED)
        titles = ["source", "target", *map(str, columns)]
        notes.append(" ".join(map(_list_cell, titles)))
    for note in notes:
        yield f"# {note}\n"
    yield from edge_lines(_unlike_the_header(network.edges, names), "%s %s", data, words)


def _unlike_the_header(edges: Integers, names: list[str] | None) -> Integers:
    """Reading skips a repeated header, so an edge from `source` to `target` is turned around."""
    if names is None or "source" not in names or "target" not in names:
        return edges
    is_like_it = (edges == [names.index("source"), names.index("target")]).all(axis=1)
    return np.where(is_like_it[:, None], edges[:, ::-1], edges)


def _word(name: str) -> str:
    word = as_word(name)
    return f'"{word}"' if word.startswith("%") else word  # It would begin a comment.


def _list_cell(text: str) -> str:
    if text.startswith("'"):  # Reading takes an apostrophe off the front of a formula.
        text = spreadsheet_text(text)
    return _quoted(text, BLANKS)


def _needs_a_header(
    network: Network, names: list[str] | None, columns: pd.DataFrame, data: list[list[str]]
) -> bool:
    """Whether a reader, ours or a person, could take the bare lines for something else."""
    if not network.m or list(columns) not in ([], ["weight"]):
        return True
    if names and _could_be_misread(names):
        return True
    if data and _could_be_mistaken(columns["weight"], data[0], names):
        return True
    return _could_be_no_edge(network, names)


def _could_be_misread(names: list[str]) -> bool:
    """`7.0` would become 7, and `12:30` part of a date before it."""
    return not _are_kept(names) or any(re.fullmatch(CLOCK, name) for name in names)


def _could_be_mistaken(weights: Column, cells: list[str], names: list[str] | None) -> bool:
    """Whole weights beside numbered nodes could be nodes too: `1 2 3`."""
    if weights.dtype.kind not in "iuf" or weights.isna().any():
        return True
    if names is not None and all(map(is_word, names)):
        return False
    has_fractions = any(re.search(r"\.\d*[1-9]", cell) for cell in cells[:100])
    return not (_are_integers(names) and has_fractions)


def _are_integers(names: list[str] | None) -> bool:
    return names is None or all(map(INTEGER.fullmatch, names))


def _could_be_no_edge(network: Network, names: list[str] | None) -> bool:
    """Whether the first line could be a header, or a line of counts."""
    first_edge = network.edges[0]
    first_names = [str(node) if names is None else names[node] for node in first_edge]
    if _are_integers(names):
        first, second = map(int, first_names)
        return _could_count_the_rest(first, second, network)
    # A header is a line of words that are usual there, or that stand nowhere else.
    has_headings = named_ends(first_names) or any(map(is_known, first_names))
    recurs = np.isin(network.edges[1:], first_edge).any()
    return bool(has_headings) or (network.m > 1 and not recurs)


def _could_count_the_rest(first: int, second: int, network: Network) -> bool:
    """Some formats begin with n and m. The lines below are the edges, the arcs or the nodes."""
    lines_below = network.m - 1
    if lines_below < 4:  # So small a network may look like anything.
        return False
    return first >= network.n - 2 and lines_below in (first, second, 2 * second)


def write_tsv(network: Network, columns: pd.DataFrame) -> Iterator[str]:
    return write_csv(network, columns, separator="\t")


def write_csv(network: Network, columns: pd.DataFrame, separator: str = ",") -> Iterator[str]:
    def cell(text: str) -> str:
        return _quoted(spreadsheet_text(text), separator)

    names = names_unless_numbered(network)
    notes = notes_on_isolated_nodes(network, names) + notes_on_kinds(network, names)
    if names and not _are_kept(names):
        names = list(map(percent_encoded, names))
        notes.append(ENCODED)
    if names and not all(map(INTEGER.fullmatch, names)):
        names = list(map(cell, names))

    titles = ["source", "target", *map(str, columns)]
    data = [fields(column, separator + "{}", cell, separator) for _, column in columns.items()]
    if notes:
        titles.append(NOTES_HEADING)
        # Each row has one note, unless there are more notes than rows.
        cells = [BETWEEN_NOTES.join(notes[row :: network.m]) for row in range(network.m)]
        data.append([separator + text for text in cells])
    yield separator.join(map(cell, titles)) + "\n"
    edges = _unlike_the_header(network.edges, names)
    yield from edge_lines(edges, f"%s{separator}%s", data, names)
    if not network.m:
        yield separator * (len(titles) - 1) + BETWEEN_NOTES.join(notes) + "\n"


def _are_kept(names: list[str]) -> bool:
    """Whether these names are read as they are written. Reading tidies, and takes 7.0 for 7."""
    if all(map(INTEGER.fullmatch, names)):
        return True
    are_tidy = all(name and name.isprintable() and tidy(name) == name for name in names)
    if not are_tidy or any(map(SPREADSHEET_ERROR.fullmatch, names)):
        return False
    return any(whole_number(name) is None for name in names)


def _quoted(text: str, separator: str) -> str:
    plain = r"[\w.][\w.:/'-]*" if separator == BLANKS else r"([\w.][\w.:/' -]*)?"
    if re.fullmatch(plain, text):
        return text
    return '"' + text.replace('"', '""') + '"'
