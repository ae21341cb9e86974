"""Excel's xlsx. A sheet becomes CSV, so that its titles and header are found as in any table."""

import csv
import warnings
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from warpact.io.content import check_size
from warpact.io.headings import heading, named_ends
from warpact.io.options import ParsingOptions
from warpact.io.separator import LONGEST_PREAMBLE
from warpact.io.values import UNCALCULATED
from warpact.support.errors import WarpactError
from warpact.support.text import listed

MOST_ROWS = 2**20  # Excel has no more.


def as_csv(data: bytes, packed_size: int, options: ParsingOptions, remarks: list[str]) -> str:
    """The sheet that the user names, or whose header names the ends, or the only one in use."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles.
            book = _Workbook(data, packed_size)
            texts = {title: book.text(title) for title in book.candidates(options.sheet)}
    except (WarpactError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parts raise.
        raise WarpactError(f"the workbook is damaged: {error}") from error

    in_use = [title for title, text in texts.items() if text.strip(',"\n')]
    choice = [title for title in in_use if _names_the_ends(texts[title], options)] or in_use
    if len(choice) != 1:
        titles = listed([repr(title) for title in book.titles[:20]], "or")
        problem = "several of its sheets could hold the edges" if choice else "its sheet is empty"
        raise WarpactError(f"{problem}; choose {titles} with --sheet NAME")
    if len(book.titles) > 1:
        remarks.append(f"read the sheet {choice[0]!r}")
    return texts[choice[0]]


def _names_the_ends(text: str, options: ParsingOptions) -> bool:
    lines = text.split("\n", LONGEST_PREAMBLE)[:LONGEST_PREAMBLE]
    rows = [line.split(",") for line in lines]
    if not options.columns:
        return any(map(named_ends, rows))
    wanted = set(map(heading, options.columns))
    return any(wanted <= set(map(heading, cells)) for cells in rows)


class _Workbook:
    def __init__(self, data: bytes, packed_size: int) -> None:
        import openpyxl

        # openpyxl gives either the formulas or their results, and we need both.
        self.formulas = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=False)
        self.results = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        settings = ZipFile(BytesIO(data)).read("xl/workbook.xml")
        self.calculates_on_opening = b'fullCalcOnLoad="1"' in settings
        self.packed_size = packed_size
        self.titles: list[str] = [sheet.title for sheet in self.formulas.worksheets]

    def candidates(self, name: str | int | None) -> list[str]:
        """The titles of the visible sheets, or that of the one with this name or number."""
        visible = [title for title in self.titles if self.formulas[title].sheet_state == "visible"]
        if name is None:
            return visible
        named = [title for title in self.titles if title.casefold() == str(name).casefold()]
        numbered = [title for number, title in enumerate(visible, 1) if str(number) == str(name)]
        if not named and not numbered:
            titles = listed([repr(title) for title in self.titles])
            raise WarpactError(f"it has no sheet {name!r}, only {titles}")
        return named or numbered

    def text(self, title: str) -> str:
        sheet: Any = self.formulas[title]
        results: Any = self.results[title]
        sheet.reset_dimensions()  # The declared ones may be wrong, or huge.
        results.reset_dimensions()
        result_rows = enumerate(results.iter_rows(), start=1)  # It is read only up to a formula.

        text = StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for number, row in enumerate(sheet.iter_rows(), start=1):
            if number > MOST_ROWS:
                raise WarpactError(f"a sheet has more than {MOST_ROWS:,} rows")
            values = [cell.value for cell in row]
            formulas = [column for column, cell in enumerate(row) if cell.data_type == "f"]
            if formulas:
                result_row = next(cells for place, cells in result_rows if place == number)
                for column in formulas:
                    values[column] = self._result(result_row[column])
            writer.writerow(values)
            check_size(text.tell(), self.packed_size)
        return text.getvalue()

    def _result(self, cell: Any) -> Any:
        """A script leaves no result, or else a 0 and the wish to calculate on opening."""
        is_absent = cell.value is None and cell.data_type == "n"
        if is_absent or (self.calculates_on_opening and cell.value == 0):
            return UNCALCULATED
        return cell.value
