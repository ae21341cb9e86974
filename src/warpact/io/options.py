"""What the user says about a file. `read` explains each option. It is light to import."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from warpact.support.errors import WarpactError, check_choice

LAYOUTS = ("edges", "matrix", "adjacency-list", "metis", "lgl")
HASH_SIGNS = ("name", "comment")
DATES = ("day-first", "month-first")
BLANKS = " "  # as a separator: any run of spaces and tabs
SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": BLANKS, "comma": ",", "semicolon": ";"}


@dataclass(frozen=True, kw_only=True)
class Options:
    multigraph: bool = False
    separator: str | None = None
    header: bool | None = None
    columns: Sequence[str | int] | None = None
    hash_sign: str | None = None
    layout: str | None = None
    where: str | Sequence[str] | None = None
    largest_component: bool = False
    bipartite: bool | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    dates: str | None = None
    keeps_columns: bool = False

    def __post_init__(self) -> None:
        if self.separator is not None and not re.fullmatch(r"[\t !#-/:-~]", self.delimiter):
            choices = "one plain character, or tab or space"
            raise WarpactError(f"the separator must be {choices}, not {self.separator!r}")
        if self.columns is not None and (isinstance(self.columns, str) or len(self.columns) != 2):
            raise WarpactError(f"columns must name two columns, not {self.columns!r}")
        check_choice("hash sign", self.hash_sign or "name", HASH_SIGNS)
        check_choice("layout", self.layout or "edges", LAYOUTS)
        check_choice("order of dates", self.dates or "day-first", DATES)

    @property
    def delimiter(self) -> str:
        return SEPARATOR_NAMES.get(self.separator or "", self.separator or "")
