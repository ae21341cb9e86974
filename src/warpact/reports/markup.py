"""Tables for Markdown, LaTeX and terminals. Whatever the cells hold stays text.

table.html shows the same tables on a page.
"""

import re
import textwrap
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass

_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        # At the start of a row, these would be read as options of the line break before it.
        **{character: f"{{{character}}}" for character in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "–": "--",
    }
)
# The signs that Markdown reads as markup. An underscore within a word is safe.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")

# In a terminal, text is wrapped at so many characters.
CELL_WIDTH = 60
CAPTION_WIDTH = 100


def latex_text(text: str) -> str:
    """The text on one line, as LaTeX prints it. A mean such as ⟨k⟩ becomes a formula."""
    escaped = _on_one_line(text).translate(_LATEX)
    return re.sub(r"⟨(\w)⟩", r"$\\langle \1\\rangle$", escaped)


def markdown_text(text: str) -> str:
    """The text on one line, with a backslash before each sign of markup."""
    return _MARKDOWN.sub(r"\\\g<0>", _on_one_line(text))


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


@dataclass(frozen=True)
class Table:
    """A table whose cells are text already. A short row's last cell is a remark on the whole."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: Set[tuple[int, int]] = frozenset()  # the row and the column of each bold cell, from 0
    text_columns: int = 1  # the columns after these are numbers, and align right

    def text(self) -> str:
        from tabulate import tabulate  # imported here, since most commands print no table

        rows = [[textwrap.fill(cell, CELL_WIDTH) for cell in row] for row in self.rows]
        alignment = self._alignment(left="left", right="right")
        body = tabulate(rows, self.header, disable_numparse=True, colalign=alignment)
        if not self.caption:
            return body
        return f"{textwrap.fill(self.caption, CAPTION_WIDTH)}\n\n{body}"

    def markdown(self) -> str:
        lines = [
            [markdown_text(heading) for heading in self.header],
            self._alignment(left="---", right="---:"),
        ]
        for cells in self._escaped_rows(markdown_text, bold_format="**%s**"):
            missing = len(self.header) - len(cells)
            lines.append(cells + [""] * missing)
        body = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
        if not self.caption:
            return body
        return f"{markdown_text(self.caption)}\n\n{body}"

    def latex(self) -> str:
        """A float that needs the booktabs package."""
        alignment = "".join(self._alignment(left="l", right="r"))
        header = [latex_text(heading) for heading in self.header]
        rows = self._escaped_rows(latex_text, bold_format=r"\textbf{%s}")
        lines = [
            r"% Needs \usepackage{booktabs}",
            r"\begin{table}",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            rf"\caption{{{latex_text(self.caption)}}}",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            self._latex_row(header),
            r"\midrule",
            *(self._latex_row(cells) for cells in rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def _latex_row(self, cells: list[str]) -> str:
        if len(cells) < len(self.header):
            *cells, remark = cells
            span = len(self.header) - len(cells)
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{\emph{{{remark}}}}}")
        return " & ".join(cells) + r" \\"

    def _alignment(self, left: str, right: str) -> list[str]:
        """For each column, a format's own word for how it is aligned."""
        columns = range(len(self.header))
        return [left if column < self.text_columns else right for column in columns]

    def _escaped_rows(self, escape: Callable[[str], str], bold_format: str) -> list[list[str]]:
        rows = [[escape(cell) for cell in row] for row in self.rows]
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if (row, column) in self.bold:
                    cells[column] = bold_format % cell
        return rows
