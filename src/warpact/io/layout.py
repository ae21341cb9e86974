"""Finds how a delimited text is laid out, and passes it to the reader for that."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import islice

from warpact.io import edge_list, matrices, neighbour_lists
from warpact.io.comments import Declared, data_among
from warpact.io.evidence import find_ends
from warpact.io.frames import Table, without_comments
from warpact.io.header import commented_header, find_header, with_row_names
from warpact.io.lookalikes import refuse_lgl
from warpact.io.options import Options
from warpact.io.records import Records
from warpact.io.rows import Row, find_separator, first_rows, rows, spread_rows
from warpact.io.sample import Sample
from warpact.support.errors import WarpactError
from warpact.support.text import counted

_DICTIONARY = re.compile(r"(?m)(?<=[ \t,;])\{(?:'.*)?\}$")  # networkx puts one after each edge


def parse(text: str, options: Options) -> Records:
    declared = Declared.above(text)
    first_lines = text[len(declared.top) : len(declared.top) + 100_000].strip().split("\n")[:20]
    has_dictionaries = all(map(_DICTIONARY.search, filter(None, first_lines))) and any(first_lines)
    if has_dictionaries:  # each becomes one quoted cell
        text = _DICTIONARY.sub(lambda found: '"{}"'.format(found[0].replace('"', '""')), text)
    separator = options.delimiter or find_separator(text)
    top, is_whole = first_rows(text, separator)
    unmarked = [row for row in top if not row.is_comment]
    may_be_matrix = not (options.columns or options.layout or options.header is False)
    if options.layout in ("matrix", "adjacency-list") or (
        may_be_matrix and matrices.labels_position(unmarked) is not None
    ):
        return _parse_other_layout(text, separator, unmarked, options)

    start, header = find_header(unmarked, options)
    has_marks = any(text.find(mark, len(declared.top)) >= 0 for mark in "#%")
    comments = [row for row in (rows(text, separator) if has_marks else top) if row.is_comment]
    refuse_lgl(comments, unmarked, options)
    if not header and options.header is not False and not declared.is_konect:
        header = commented_header(comments, unmarked[start:], separator)
    if data_lines := data_among(comments, unmarked[start:], header, options.hash_sign):
        top, is_whole = first_rows(text, separator, data_lines)
        unmarked = [row for row in top if not row.is_comment]
        if not header:
            start, header = find_header(unmarked, options)
    data = [row for row in unmarked[start:] if not header or row.cells != header.cells]
    _check_rows(header, data, text, separator)
    sample = _sample(text, separator, header and with_row_names(header, data), data, is_whole)
    ends = find_ends(sample, options, declared.is_konect or has_dictionaries)

    remarks = list(_skipped(sample, unmarked[:start], comments, data_lines))
    if has_marks:
        text = without_comments(text, separator, data_lines)
    table = Table(text, separator, sample, ends, declared, has_dictionaries)
    records = edge_list.parse(table, options)
    return replace(records, remarks=[*remarks, *records.remarks])


def _sample(
    text: str, separator: str, header: Row | None, data: list[Row], is_whole: bool
) -> Sample:
    cells = [row.cells for row in data]
    if not is_whole and (header or any(row.width > 2 for row in data)):
        cells += spread_rows(text, separator, text.index(data[-1].text))

    def count_rows() -> int:
        end = len(text) - len(tail := text[-1000:]) + len(tail.rstrip())  # without a large copy
        return len(data) if is_whole else text.count("\n", 0, end) + 2 - data[0].number

    return Sample(header, data, cells, is_whole, count_rows)


def _skipped(
    sample: Sample, above: list[Row], comments: list[Row], data_lines: Container[int]
) -> Iterator[str]:
    """Titles are counted, and so is each comment that could be a row which was meant to stay."""
    begin = sample.header or sample.rows[0]
    if titles := sum(row.number != begin.number for row in above):
        yield f"skipped {counted(titles, 'line')} of title"
    could_be_rows = [
        row.number > begin.number
        or (not sample.header and row.width == begin.width and len(row.cells[0]) > 1)
        for row in comments
        if row.number not in data_lines
    ]
    if any(could_be_rows):
        yield f"skipped {counted(sum(could_be_rows), 'comment')}"


def _parse_other_layout(text: str, separator: str, top: list[Row], options: Options) -> Records:
    if not top:
        raise WarpactError("it holds no edges")
    is_list = options.layout == "adjacency-list"
    labels = None if is_list else matrices.labels_position(top)
    start = int(bool(options.header)) if is_list else labels or 0
    # A matrix has no comments below its row of labels, so a label may begin with #.
    has_names = options.hash_sign == "name" or (labels is not None and not options.hash_sign)
    data_lines = range(top[0].number, len(text) + 2) if has_names else ()
    skipped = start

    def uncommented() -> Iterator[Row]:
        nonlocal skipped
        for row in rows(text, separator, data_lines):
            if not row.is_comment:
                yield row
            elif row.number > top[0].number:
                skipped += 1

    body = islice(uncommented(), start, None)
    if is_list:
        records = neighbour_lists.from_lists((row.cells for row in body), options.bipartite)
    else:
        has_header = True if labels is not None and options.header is None else options.header
        records = matrices.parse(body, options.bipartite, has_header)
    remarks = [f"skipped {counted(skipped, 'line')}"] if skipped else []
    return replace(records, remarks=[*remarks, *records.remarks])


def _check_rows(header: Row | None, data: list[Row], text: str, separator: str) -> None:
    if header and not data:
        raise WarpactError("it holds a header, but no edges")
    if not any(row.width > 1 for row in data):
        raise WarpactError(
            "it holds no edges: no line has two names separated by a tab, comma, semicolon, bar or "
            "space; pass any other separator with --separator"
        )
    last = text[text.rfind("\n") + 1 :]
    row = None if '"' in last else next(rows(last, separator), None)
    widths = [other.width for other in data if other.text != last]
    if row and not row.is_comment and len(row.cells) < min(widths, default=0):
        problem = "is shorter than the others and has no line end; is the file cut off?"
        raise row._replace(number=text.count("\n") + 1).fault(problem)
