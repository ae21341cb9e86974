"""Text and tables for LaTeX. A table keeps its type size by wrapping cells and stacking columns."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from math import ceil

# pdflatex stops at these signs in text, but has them in formulas.
_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
        tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
        """.split(),  # noqa: SIM905
        strict=True,
    )
)
_SIGNS = {"⟨": "langle", "⟩": "rangle", "≤": "leq", "≥": "geq", "≈": "approx", "∞": "infty"}
_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        # At the start of a row, these would be read as options of the line break before it.
        **{character: f"{{{character}}}" for character in "[]*"},
        **{character: rf"\ensuremath{{\{name}}}" for character, name in (_GREEK | _SIGNS).items()},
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
_ESCAPED_MEAN = re.compile(r"\\ensuremath\{\\langle\}([A-Za-z])\\ensuremath\{\\rangle\}")

# Lengths are in points. The first two are those of \documentclass[twocolumn]{article}.
PAGE_WIDTH = 469
COLUMN_WIDTH = 229
PADDING = 4  # on each side of a cell
# Longer cells are wrapped. The columns of text share the first width.
WIDEST_TEXT = 170
WIDEST_NUMBER = 60
# A block may have to be scaled down this far, to type of 7 points, before we split it.
LEAST_SCALE = 7 / 8
# These are typical widths in Computer Modern at 8 points.
CAPITAL_WIDTH = 6.3
CHARACTER_WIDTH = 4.1


def latex_text(text: str) -> str:
    """The text on one line, as LaTeX prints it. A mean such as ⟨k⟩ becomes a formula."""
    escaped = re.sub(r"\s+", " ", text).translate(_ESCAPES)
    return _ESCAPED_MEAN.sub(r"$\\langle \1\\rangle$", escaped)


def table_float(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    bold: Set[tuple[int, int]],
    text_columns: int,
    caption: str,
    note: str,
    label: str,
) -> str:
    """A float across both columns if it needs them. `caption` and `note` are LaTeX already."""
    cells = _Cells(header, rows, bold, text_columns)
    blocks = cells.blocks()
    is_narrow = cells.width(range(len(header))) <= COLUMN_WIDTH
    environment = "table" if is_narrow else "table*"
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}",
        rf"\begin{{{environment}}}",
        rf"\centering\footnotesize\setlength{{\tabcolsep}}{{{PADDING}pt}}",
        rf"\caption{{{caption}}}",
    ]
    if label:
        lines.append(rf"\label{{{label}}}")
    for columns in blocks:
        # Our widths are estimates, and a journal's page may be narrower than the article's.
        lines.append(r"\smallskip\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%")
        lines += cells.tabular(columns)
        lines.append(r"}\par\smallskip")
    if note:
        lines.append(rf"\parbox{{\linewidth}}{{{note}}}")
    lines.append(rf"\end{{{environment}}}")
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class _Cells:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: Set[tuple[int, int]]
    text_columns: int

    def blocks(self) -> list[list[int]]:
        """The columns of each block, in as few as fit the page. Each repeats the text columns."""
        columns = list(range(len(self.header)))
        labels = columns[: self.text_columns]
        numbers = columns[self.text_columns :]
        blocks = [columns]
        for count in range(1, len(numbers) + 1):
            size = ceil(len(numbers) / count)
            starts = range(0, len(numbers), size)
            blocks = [labels + numbers[start : start + size] for start in starts]
            if all(LEAST_SCALE * self.width(block) <= PAGE_WIDTH for block in blocks):
                break
        return blocks

    def width(self, columns: Sequence[int]) -> float:
        total = 0.0
        for column in columns:
            cells = [row[column] for row in self.rows if not self._is_remark(row, column)]
            widest = max(_width_of(cell) for cell in [self.header[column], *cells])
            total += min(widest, self._limit(column)) + 2 * PADDING
        return total

    def tabular(self, columns: list[int]) -> list[str]:
        alignment = "".join("l" if column < self.text_columns else "r" for column in columns)
        headings = [self._cell(self.header[column], column, anchor="b") for column in columns]
        return [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            " & ".join(headings) + r" \\",
            r"\midrule",
            *(self._row(number, columns) for number in range(len(self.rows))),
            r"\bottomrule",
            r"\end{tabular}%",
        ]

    def _row(self, number: int, columns: list[int]) -> str:
        row = self.rows[number]
        cells = [
            self._cell(row[column], column, is_bold=(number, column) in self.bold)
            for column in columns
            if not self._is_remark(row, column)
        ]
        if span := len(columns) - len(cells):
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{\emph{{{latex_text(row[-1])}}}}}")
        return " & ".join(cells) + r" \\"

    def _cell(self, text: str, column: int, is_bold: bool = False, anchor: str = "t") -> str:
        """A wrapped cell has its top or bottom line, as `anchor` says, level with the row."""
        cell = latex_text(text)
        if is_bold:
            cell = rf"\textbf{{{cell}}}"
        limit = self._limit(column)
        # A single word cannot be wrapped, and would run into the next cell.
        width = max([limit, *map(_width_of, text.split())])
        if _width_of(text) <= width:
            return cell
        ragged = r"\raggedright" if column < self.text_columns else r"\raggedleft"
        return rf"\parbox[{anchor}]{{{width:.0f}pt}}{{{ragged}\strut {cell}\strut}}"

    def _limit(self, column: int) -> float:
        return WIDEST_TEXT / self.text_columns if column < self.text_columns else WIDEST_NUMBER

    def _is_remark(self, row: Sequence[str], column: int) -> bool:
        """A short row's last cell spans all the columns that are left."""
        return len(row) < len(self.header) and column >= len(row) - 1


def _width_of(text: str) -> float:
    return sum(CAPITAL_WIDTH if sign.isupper() else CHARACTER_WIDTH for sign in text)
