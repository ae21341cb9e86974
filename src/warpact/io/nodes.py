"""From the names in the two columns of ends to numbered nodes."""

import re
import shlex
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.names import (
    SPREADSHEET_ERROR,
    as_name,
    as_word,
    likely_typos,
    percent_decoded,
    tidy,
    whole_number,
    without_apostrophes,
)
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.table import IF_LIST, ParsedTable
from warpact.io.values import shown
from warpact.network import Integers
from warpact.network.numbering import Numbered, numbered, two_columns


class EndNames(NamedTuple):
    ids: Integers  # Two for each row of the table. All spellings of one name have the same id.
    names: (
        NDArray[Any] | None
    )  # By id, with "" for an empty cell; or None if the ids are the names.


def end_names(table: ParsedTable) -> EndNames:
    columns = [table.cells[end] for end in table.ends or ()]
    if all(column.dtype.kind == "i" and not column.hasnans for column in columns):
        return EndNames(np.column_stack([column.to_numpy(np.int64) for column in columns]), None)

    cells = np.column_stack([column.to_numpy(object) for column in columns])
    codes, distinct = pd.factorize(cells.ravel())
    spellings = distinct.tolist()
    if codes.min() < 0:
        spellings.append("")  # pandas gives a missing cell the code −1, and so the last place.
    names = _names_spelt(spellings, table)
    if table.separator and names == spellings:
        return EndNames(codes.reshape(-1, 2), distinct)

    first_codes: dict[Any, int] = {}
    ids = []
    for code, name in enumerate(names):
        key = str(name) if isinstance(name, int | float) else name  # 7 and "7" are one node.
        ids.append(first_codes.setdefault(key, code))
    return EndNames(np.array(ids)[codes].reshape(-1, 2), np.fromiter(names, object))


def _names_spelt(spellings: list[Any], table: ParsedTable) -> list[Any]:
    """The name that each spelling stands for. This undoes what our own writers do to names."""
    if table.notes.names_are_encoded:
        return [percent_decoded(str(cell)) for cell in spellings]
    if not table.separator:
        names = list(map(as_name, spellings))
    else:
        names = list(map(tidy, map(str, spellings)))
    if _has_our_header(table):
        return without_apostrophes(names)
    if table.separator == BLANKS and not table.headings and "%" in "".join(names):
        decoded = list(map(percent_decoded, names))
        if list(map(as_word, decoded)) == names:  # Another program's 50% would not come back.
            return decoded
    return names


def _has_our_header(table: ParsedTable) -> bool:
    return table.headings[:2] == ["source", "target"]


def number_the_nodes(
    table: ParsedTable, ends: EndNames, rows: Integers, options: ParsingOptions
) -> Numbered:
    """Whole numbers are numbered in their order, and other names as they first appear."""
    ids = ends.ids if len(rows) == len(ends.ids) else ends.ids[rows]
    if ends.names is not None and not table.notes.names_are_encoded:
        _check_names(table, ids, ends.names, rows)
        ids = _without_dotted_twins(table, ids, ends)

    # A condition keeps only the nodes of its rows, and so none that the notes list.
    isolated = [] if options.where else table.notes.names("Isolated nodes")
    declared = 0 if options.where else table.notes.node_count
    if ends.names is not None or isolated:
        edges = _numbered_by_name(table, ids, ends.names, isolated)
    elif declared and ids.min() >= 0 and ids.max() < declared:
        edges = Numbered(declared, ids)
    else:
        edges = numbered(ids)

    edges = table.notes.with_kinds(edges)
    if edges.kinds is not None or not (options.bipartite or table.is_two_mode):
        return edges
    table.remarks.append("the two columns are separate nodes")
    first, second = map(table.heading, table.ends or ())
    return two_columns(edges, (first or "left", second or "right"))


def _numbered_by_name(
    table: ParsedTable, ids: Integers, names: NDArray[Any] | None, isolated: list[str]
) -> Numbered:
    ends, used_ids = pd.factorize(ids.ravel())
    pairs = ends.reshape(-1, 2)
    listed = (used_ids if names is None else names[used_ids]).tolist()
    if isolated:
        linked = set(map(str, listed))
        listed += [name for name in dict.fromkeys(isolated) if name not in linked]

    # A pandas table says itself whether its names are text, and so do our encoded names.
    is_text = table.notes.names_are_encoded or (not table.separator and isinstance(listed[0], str))
    whole_numbers = None if is_text else _whole_numbers(listed)
    if whole_numbers is None:
        table.remarks += likely_typos(list(map(str, listed)))
        return Numbered(len(listed), pairs, np.fromiter(listed, object))
    nodes = numbered(np.array(whole_numbers, np.int64))
    return nodes._replace(pairs=nodes.pairs[pairs])


def _whole_numbers(names: list[Any]) -> list[int] | None:
    """The names as numbers, if all are whole numbers."""
    numbers = []
    for name in names:
        number = whole_number(str(name))
        if number is None:
            return None
        numbers.append(number)
    return numbers


def _check_names(table: ParsedTable, ids: Integers, names: NDArray[Any], rows: Integers) -> None:
    problems = {}
    for id_, name in enumerate(names.tolist()):
        is_ordinary = not isinstance(name, str) or (name[:1].isalnum() and "\n" not in name)
        problem = None if is_ordinary else _problem_of(name, table.separator)
        if problem:
            problems[id_] = problem
    if not problems:
        return
    faulty = np.argwhere(np.isin(ids, list(problems)))
    if not len(faulty):  # Their rows are not among those that are kept.
        return
    edge, end = faulty[0]
    id_ = ids[edge, end]
    problem = problems[id_]
    may_be_a_list = table.separator and len(rows) > 3 and table.cells[0].is_unique
    if names[id_] == "":
        if table.separator and re.search(r"\w[ ,;|]+\w", str(names[ids[edge, 1 - end]])):
            problem += ", or has both in one cell without the file's separator"
        problem += f". Fill it in, or leave such rows out with --where {_is_present(table, end)}"
        if may_be_a_list:
            problem += f". {IF_LIST}"
    raise table.fault(table.cells.index[rows[edge]], problem)


def _is_present(table: ParsedTable, end: int) -> str:
    """The condition that the first or the second end is not missing, as a shell needs it."""
    assert table.ends
    column = table.ends[end]
    title = table.titles[column]
    is_usable = title == table.heading(column) and re.fullmatch(r"[^\W\d][\w .-]*", title)
    return shlex.quote(f"{title if is_usable else column + 1}!=NA")


def _problem_of(name: str, separator: str | None) -> str | None:
    if not name:
        return "lacks one end of its edge"
    if SPREADSHEET_ERROR.fullmatch(name):
        return f"has a spreadsheet's error where a name belongs: {shown(name)}"
    if separator and "\n" in name and separator in name:  # Two stray quotes have swallowed rows.
        return "opens a quote that it does not close"
    return None


def _without_dotted_twins(table: ParsedTable, ids: Integers, ends: EndNames) -> Integers:
    """R writes South.Bay for South Bay above a matrix, and so in one column once that is melted.

    The names are joined only if those of the two columns pair off, and the table has a row for
    every entry of the matrix. Otherwise j-smith and j.smith may well be two people.
    """
    names = ends.names
    is_melted = len(table.headings) > 2 and not _has_our_header(table)
    if names is None or not is_melted or not any("." in str(name) for name in names):
        return ids
    left, right = (np.unique(end).tolist() for end in ends.ids.T)
    for plain_ids, dotted_ids in [(left, right), (right, left)]:
        twins = _dotted_twins(plain_ids, dotted_ids, names)
        renamed = sorted(twin for twin, plain in twins.items() if twin != plain)
        if not renamed:
            continue
        dotted_name = names[renamed[0]]
        plain_name = names[twins[renamed[0]]]
        pairs_off = len(twins) == len(plain_ids) == len(dotted_ids)
        has_every_entry = len(np.unique(ends.ids, axis=0)) == len(twins) ** 2 > 1
        if not (pairs_off and has_every_entry):
            table.remarks.append(f"kept apart names as alike as {dotted_name!r} and {plain_name!r}")
            return ids
        table.remarks.append(f"took {dotted_name!r} for {plain_name!r}, and others so")
        new_ids = np.arange(len(names))
        new_ids[list(twins)] = list(twins.values())
        return new_ids[ids]
    return ids


def _dotted_twins(
    plain_ids: list[int], dotted_ids: list[int], names: NDArray[Any]
) -> dict[int, int]:
    """From the id of each name's twin, which is the same or else dotted, to its own id."""
    id_by_name = {str(names[id_]): id_ for id_ in dotted_ids}
    twins = {}
    for id_ in plain_ids:
        name = str(names[id_])
        twin = id_by_name.get(name, id_by_name.get(re.sub(r"\W", ".", name)))
        if twin is not None:
            twins[twin] = id_
    return twins
