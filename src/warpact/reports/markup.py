"""Tables for Markdown, LaTeX and terminals. Whatever the cells hold stays text.

table.html shows the same tables on a page.
"""

import re
import textwrap
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from warpact.reports.latex import latex_text, table_float

# The signs that Markdown reads as markup. An underscore within a word is safe.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")

# In a terminal, text is wrapped at so many characters.
CELL_WIDTH = 60
CAPTION_WIDTH = 100


def markdown_text(text: str) -> str:
    """The text on one line, with a backslash before each sign of markup."""
    return _MARKDOWN.sub(r"\\\g<0>", _on_one_line(text))


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


class Reference(NamedTuple):
    """Another table. LaTeX numbers it by its `label`, and the other formats by its `number`."""

    label: str
    number: int


# A text, or its parts in order if it refers to another table.
Prose: TypeAlias = str | list[str | Reference]


def _plain(prose: Prose) -> str:
    parts = [prose] if isinstance(prose, str) else prose
    return "".join(part if isinstance(part, str) else f"Table {part.number}" for part in parts)


def _as_latex(prose: Prose) -> str:
    parts = [prose] if isinstance(prose, str) else prose
    return "".join(
        latex_text(part) if isinstance(part, str) else rf"Table~\ref{{{part.label}}}"
        for part in parts
    ).strip()


@dataclass(frozen=True)
class Table:
    """A table whose cells are text already. A short row's last cell is a remark on the whole."""

    caption: Prose
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bold: Set[tuple[int, int]] = frozenset()  # the row and the column of each bold cell, from 0
    text_columns: int = 1  # the columns after these are numbers, and align right
    note: Prose = ""  # stands under the table

    @property
    def plain_caption(self) -> str:
        return _plain(self.caption)

    @property
    def plain_note(self) -> str:
        return _plain(self.note)

    def text(self) -> str:
        from tabulate import tabulate  # imported here, since most commands print no table

        rows = [[textwrap.fill(cell, CELL_WIDTH) for cell in row] for row in self.rows]
        alignment = self._alignment(left="left", right="right")
        body = tabulate(rows, self.header, disable_numparse=True, colalign=alignment)
        caption = textwrap.fill(self.plain_caption, CAPTION_WIDTH)
        note = textwrap.fill(self.plain_note, CAPTION_WIDTH)
        return "\n\n".join(part for part in (caption, body, note) if part)

    def markdown(self) -> str:
        lines = [
            [markdown_text(heading) for heading in self.header],
            self._alignment(left="---", right="---:"),
        ]
        for row, cells in enumerate(self.rows):
            shown = [markdown_text(cell) for cell in cells]
            for column, cell in enumerate(shown):
                if cell and (row, column) in self.bold:
                    shown[column] = f"**{cell}**"
            missing = len(self.header) - len(cells)
            lines.append(shown + [""] * missing)
        body = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        parts = [markdown_text(self.plain_caption), body, markdown_text(self.plain_note)]
        return "\n\n".join(part for part in parts if part) + "\n"

    def latex(self, label: str = "") -> str:
        """A float that fits an article of one column or two. `label` is what `\\ref` takes."""
        return table_float(
            header=self.header,
            rows=self.rows,
            bold=self.bold,
            text_columns=self.text_columns,
            caption=_as_latex(self.caption),
            note=_as_latex(self.note),
            label=label,
        )

    def _alignment(self, left: str, right: str) -> list[str]:
        """For each column, a format's own word for how it is aligned."""
        columns = range(len(self.header))
        return [left if column < self.text_columns else right for column in columns]
