"""Tables for Markdown, LaTeX and terminals. Whatever the cells hold stays text."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass

_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # special after a row's \\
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


def latex_text(text: str) -> str:
    return re.sub(r"⟨(\w)⟩", r"$\\langle \1\\rangle$", " ".join(text.split()).translate(_LATEX))


def markdown_text(text: str) -> str:
    special = r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])"  # an underscore within a word is safe
    return re.sub(special, r"\\\g<0>", " ".join(text.split()))


@dataclass(frozen=True)
class Table:
    """A short row's last cell is a remark on the whole row. `bold` holds (row, column) pairs."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: Set[tuple[int, int]] = frozenset()
    text_columns: int = 1  # the columns after these are numbers, and align right

    def text(self) -> str:
        from tabulate import tabulate

        alignment = ["left" if i < self.text_columns else "right" for i in range(len(self.header))]
        rows = [[textwrap.fill(cell, 60) for cell in row] for row in self.rows]
        body = tabulate(rows, self.header, disable_numparse=True, colalign=alignment)
        return f"{textwrap.fill(self.caption, 100)}\n\n{body}" if self.caption else body

    def markdown(self) -> str:
        numbers = len(self.header) - self.text_columns
        lines = [
            list(map(markdown_text, self.header)),
            ["---"] * self.text_columns + ["---:"] * numbers,
            *(
                row + [""] * (len(self.header) - len(row))
                for row in self._cells(markdown_text, "**%s**")
            ),
        ]
        body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
        return f"{markdown_text(self.caption)}\n\n{body}" if self.caption else body

    def latex(self) -> str:
        """A float that needs the booktabs package."""
        rows = list(self._cells(latex_text, r"\textbf{%s}"))
        for row in rows:
            if spare := len(self.header) - len(row):
                row[-1] = rf"\multicolumn{{{spare + 1}}}{{c}}{{\emph{{{row[-1]}}}}}"
        alignment = ("l" * self.text_columns).ljust(len(self.header), "r")
        lines = [
            r"% Needs \usepackage{booktabs}",
            r"\begin{table}",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            rf"\caption{{{latex_text(self.caption)}}}",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            " & ".join(map(latex_text, self.header)) + r" \\",
            r"\midrule",
            *(" & ".join(row) + r" \\" for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def _cells(self, escape: Callable[[str], str], bold: str) -> Iterator[list[str]]:
        for i, row in enumerate(self.rows):
            yield [
                bold % escape(cell) if (i, j) in self.bold else escape(cell)
                for j, cell in enumerate(row)
            ]
