"""Excel's xlsx. A sheet becomes CSV, so that its titles and header are found as in any table."""

import csv
import warnings
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from warpact.io.content import check_size
from warpact.io.headings import heading, named_ends
from warpact.io.options import ParsingOptions
from warpact.io.values import UNCALCULATED
from warpact.support.errors import WarpactError
from warpact.support.text import listed

MOST_ROWS = 2**20  # as in Excel


def as_csv(data: bytes, packed: int, options: ParsingOptions, remarks: list[str]) -> str:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles
            # openpyxl gives either the formulas or their results.
            book, results = (
                openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=data_only)
                for data_only in (False, True)
            )
            is_due = b'fullCalcOnLoad="1"' in ZipFile(BytesIO(data)).read("xl/workbook.xml")
            sheets = _candidates(book.worksheets, options.sheet)
            texts = {
                s.title: text
                for s in sheets
                if (text := _text(s, results[s.title], is_due, packed))
            }
    except (WarpactError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parts raise
        raise WarpactError(f"the workbook is damaged: {error}") from error
    wanted = set(map(heading, options.columns or ()))

    def names_the_ends(line: str) -> bool:
        cells = line.split(",")
        return wanted <= set(map(heading, cells)) if wanted else bool(named_ends(cells))

    headed = [t for t, text in texts.items() if any(map(names_the_ends, text.split("\n", 30)[:30]))]
    if len(choice := headed or list(texts)) != 1:
        titles = listed([repr(sheet.title) for sheet in book.worksheets[:20]], "or")
        problem = "several of its sheets could hold the edges" if choice else "its sheet is empty"
        raise WarpactError(f"{problem}; choose {titles} with --sheet NAME")
    remarks += [f"read the sheet {choice[0]!r}"] if len(book.worksheets) > 1 else []
    return texts[choice[0]]


def _candidates(sheets: list[Any], name: str | int | None) -> list[Any]:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if name is None:
        return visible
    named = [sheet for sheet in sheets if sheet.title.casefold() == str(name).casefold()]
    if found := named or [sheet for i, sheet in enumerate(visible, 1) if str(i) == str(name)]:
        return found
    raise WarpactError(f"it has no sheet {name!r}, only {listed([repr(s.title) for s in sheets])}")


def _text(sheet: Any, results: Any, is_due: bool, packed: int) -> str:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    sheet.reset_dimensions()  # the declared ones may be wrong, or huge
    results.reset_dimensions()
    calculated = enumerate(results.iter_rows(), start=1)  # read only as far as formulas reach
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if number > MOST_ROWS:
            raise WarpactError(f"a sheet has more than {MOST_ROWS:,} rows")
        values = [cell.value for cell in row]
        if formulas := [i for i, cell in enumerate(row) if cell.data_type == "f"]:
            cells = next(cells for i, cells in calculated if i == number)
            for i in formulas:
                # A script leaves no result, or else a 0 and the wish to calculate on opening.
                is_absent = cells[i].value is None and cells[i].data_type == "n"
                values[i] = (
                    UNCALCULATED
                    if is_absent or (is_due and cells[i].value == 0)
                    else cells[i].value
                )
        writer.writerow(values)
        check_size(text.tell(), packed)
    return text.getvalue() if text.getvalue().strip(',"\n') else ""
