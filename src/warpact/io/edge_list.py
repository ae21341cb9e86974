"""From the table of an edge list to its nodes and edges."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io import names as node_names
from warpact.io.cells import from_spreadsheet_text, typed
from warpact.io.conditions import chosen_rows, column_number
from warpact.io.frames import Table, is_filled, read_frame, with_dictionaries, without_other_rows
from warpact.io.lookalikes import refuse_header
from warpact.io.names import INTEGER, SPREADSHEET_ERROR, percent_decoded, tidy, whole_number
from warpact.io.options import Options
from warpact.io.records import Records
from warpact.io.rows import overlap
from warpact.io.zeros import check_zeros
from warpact.network import Integers
from warpact.network.headings import are_two_kinds, heading, named_ends
from warpact.network.numbering import Numbered, numbered, two_mode
from warpact.support.errors import WarpactError
from warpact.support.text import counted


def parse(table: Table, options: Options) -> Records:
    frame, remarks = without_other_rows(read_frame(table, options), table)
    table.declared.check_complete(len(frame))
    if table.has_dictionaries:
        frame = with_dictionaries(frame, options)
    conditions = options.conditions()
    tested = {column_number(condition.column, list(frame.columns)) for condition in conditions}
    if conditions:
        keep = chosen_rows(frame, conditions)
        remarks.append(f"kept {keep.sum():,} of {counted(len(keep), 'row')}")
        frame = frame[keep]

    edges = _edges(frame.iloc[:, list(table.ends)], table, options, remarks)
    others = [
        i for i in range(frame.shape[1]) if i not in table.ends and is_filled(frame.iloc[:, i])
    ]
    for i in others:
        if i not in tested:
            remarks += check_zeros(frame.iloc[:, i], edges, table.sample)
    columns = frame.iloc[:, others].reset_index(drop=True)
    remarks += _assumptions(table, columns, options)
    if options.keeps_columns:
        columns = pd.DataFrame({title: _as_values(columns[title]) for title in columns})
    directed = table.declared.directed or "directed" in map(
        str.lower, table.sample.rows[0].cells[2:]
    )
    return Records(edges, directed, columns, remarks, is_filtered=True)


def _edges(ends: pd.DataFrame, table: Table, options: Options, remarks: list[str]) -> Numbered:
    isolated = [] if options.where else table.declared.isolated
    if ends.dtypes.iloc[0] == np.int64 and all(map(INTEGER.fullmatch, isolated)):
        ids, names = np.column_stack([ends.iloc[:, 0], ends.iloc[:, 1]]), None
        extra = np.array(list(map(int, isolated)), np.int64)
    else:
        ids, extra, names = _named(
            ends.astype(str) if ends.dtypes.iloc[0] == np.int64 else ends, isolated, table
        )
    if options.header is None and not (table.sample.header or table.has_dictionaries):
        refuse_header(table.sample, table.ends, None if options.where else ids, table.separator)
    if names is not None:
        remarks += node_names.likely_typos(names.tolist())

    def named(nodes: Numbered) -> NDArray[Any]:
        assert nodes.names is not None
        return nodes.names if names is None else names[nodes.names]

    if options.bipartite or table.declared.bipartite:
        remarks.append("the two columns are separate nodes")
        left, right = numbered(np.concatenate([ids[:, 0], extra])), numbered(ids[:, 1])
        pairs = np.column_stack([left.pairs[: len(ids)], right.pairs])
        titles = tuple(ends.columns) if table.sample.header else ("left", "right")
        return two_mode(named(left), named(right), pairs, titles)
    if names is not None:
        return Numbered(len(names), ids, names)
    if (
        not options.where
        and table.declared.nodes
        and table.declared.nodes > ids.max() >= ids.min() >= 0
    ):
        return Numbered(table.declared.nodes, ids)
    nodes = numbered(np.vstack([ids, extra.repeat(2).reshape(-1, 2)]) if len(extra) else ids)
    return nodes._replace(pairs=nodes.pairs[: len(ids)]) if len(extra) else nodes


def _named(
    ends: pd.DataFrame, isolated: list[str], table: Table
) -> tuple[Integers, Integers, NDArray[Any] | None]:
    """Ids for the ends and the isolated nodes, and their names; or whole numbers, and None."""
    codes, spellings = pd.factorize(ends.to_numpy(object).ravel())
    texts = list(map(tidy, spellings))
    if any(_is_no_name(text, table) for text in texts):
        raise _first_fault(table)
    if table.declared.is_encoded:
        texts = list(map(percent_decoded, spellings))
    elif table.sample.header and table.sample.header.cells[:2] == ["source", "target"]:
        texts = from_spreadsheet_text(texts)
    number = {text: i for i, text in enumerate(dict.fromkeys(texts + isolated))}
    ids = np.array([number[text] for text in texts], np.int64)[codes].reshape(-1, 2)
    extra = np.array([number[text] for text in isolated], np.int64)
    whole = list(takewhile(lambda value: value is not None, map(whole_number, number)))
    if len(whole) == len(number) and not table.declared.is_encoded:
        return np.array(whole, np.int64)[ids], np.array(whole, np.int64)[extra], None
    return ids, extra, np.fromiter(number, object)


def _is_no_name(text: str, table: Table) -> bool:
    if not text or text[0] == "#":
        return not text or bool(SPREADSHEET_ERROR.fullmatch(text))
    return "\n" in text and table.separator in text  # two stray quotes have swallowed rows


def _first_fault(table: Table) -> WarpactError:
    for row in table.body():
        ends = [row.cell(end) for end in table.ends]
        if any(ends) and not all(ends):
            is_list = table.sample.has_row_names and len(table.sample.rows) > 3
            advice = (
                "; if this is an adjacency list, pass --layout adjacency-list" if is_list else ""
            )
            return row.fault(f"lacks one end of its edge{advice}")
        if any(map(SPREADSHEET_ERROR.fullmatch, ends)):
            return row.fault("has a spreadsheet's error where a name belongs")
        if any("\n" in end and _is_no_name(end, table) for end in ends):
            return row.fault("opens a quote that it does not close")
    return WarpactError("a row has only spaces where the ends of its edge belong")


def _assumptions(table: Table, columns: pd.DataFrame, options: Options) -> Iterator[str]:
    header = table.sample.header
    if header and not named_ends(header.cells) and options.header is None:
        yield f"took line {header.number} as a header"
    others = [title for title in columns if heading(title) != "weight"]
    first, second = (end + 1 for end in table.ends)
    titles = [header.cell(end) for end in table.ends] if header else ["", ""]
    has_shared_ids = overlap(table.sample.cells, *table.ends)
    if are_two_kinds(*titles) and has_shared_ids and not (options.bipartite or options.columns):
        yield f"took equal ids under {titles[0]!r} and {titles[1]!r} as one node; see --bipartite"
    if others and not options.keeps_columns:
        yield f"read columns {first} and {second}, and ignored {len(others)} more"


def _as_values(column: "pd.Series[Any]") -> "pd.Series[Any]":
    column = typed(column)
    if column.dtype.kind != "O" or not all(isinstance(cell, str) for cell in column):
        return column
    return pd.Series(from_spreadsheet_text(column.tolist()))
