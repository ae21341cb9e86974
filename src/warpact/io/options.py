"""The options of reading, declared once. The command line, the config and `read` follow from here.

The command line imports this module before it has parsed anything, so it must stay light.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from enum import Enum
from typing import Any, Self

from warpact.io.catalogue import LIST_LAYOUTS, TABLE_LAYOUTS
from warpact.support.errors import WarpactError, check_choice
from warpact.support.text import listed

BLANKS = " "  # As a separator, this stands for any run of spaces and tabs.
SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": BLANKS, "comma": ",", "semicolon": ";"}


class ValueKind(Enum):
    """What an option takes, as a docstring says it."""

    FLAG = "bool, default False"
    YES_OR_NO = "bool, optional"
    TEXT = "str, optional"
    TEXTS = "str or list of str, optional"
    NAME_OR_NUMBER = "str or int, optional"
    PAIR = "pair of str or int, optional"


@dataclass(frozen=True)
class OptionDeclaration:
    kind: ValueKind
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    settles_a_doubt: bool = True  # The other options choose a network from what was read.
    suits_a_graph: bool = False  # The other options bear only on files and tables.


def _option(kind: ValueKind, help: str, **details: Any) -> Any:
    default = False if kind is ValueKind.FLAG else None
    declaration = OptionDeclaration(kind, help, **details)
    return field(default=default, metadata={"declaration": declaration})


def _network_option(kind: ValueKind, help: str, **details: Any) -> Any:
    return _option(kind, help, settles_a_doubt=False, suits_a_graph=True, **details)


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """What the user says about a file. An option that is None is inferred from the file."""

    multigraph: bool = _network_option(
        ValueKind.FLAG, "keep parallel edges, so that each row is an edge"
    )
    where: str | Sequence[str] | None = _network_option(
        ValueKind.TEXTS,
        "keep only the rows that meet a condition, such as 'weight>=5' or 'date<2020-06'",
        metavar="TEST",
    )
    largest_component: bool = _network_option(
        ValueKind.FLAG, "keep only the largest connected component"
    )
    bipartite: bool | None = _network_option(
        ValueKind.YES_OR_NO,
        "whether the two columns hold different kinds of node, even where their ids are equal",
    )
    separator: str | None = _option(
        ValueKind.TEXT, "the character between the cells, or tab or space", metavar="C"
    )
    header: bool | None = _option(ValueKind.YES_OR_NO, "whether the first line names the columns")
    columns: Sequence[str | int] | None = _option(
        ValueKind.PAIR,
        "the two columns that hold the nodes of each edge, by heading or by number from 1",
        metavar="A,B",
    )
    hash_sign: str | None = _option(
        ValueKind.TEXT,
        "whether the sign in a line such as #a,b is part of a name, or starts a comment",
        choices=("name", "comment"),
    )
    layout: str | None = _option(
        ValueKind.TEXT,
        "how a text file lists the network",
        metavar="KIND",
        choices=(*TABLE_LAYOUTS, *LIST_LAYOUTS),
    )
    sheet: str | int | None = _option(
        ValueKind.NAME_OR_NUMBER,
        "the sheet of a workbook, by name or by number from 1",
        metavar="NAME",
    )
    encoding: str | None = _option(
        ValueKind.TEXT, "the encoding of the text, such as cp1250 or shift_jis", metavar="NAME"
    )
    dates: str | None = _option(
        ValueKind.TEXT,
        "how to read a date such as 01/02/2020",
        choices=("day-first", "month-first"),
        suits_a_graph=True,
    )

    @classmethod
    def of(cls, **keywords: Any) -> Self:
        """The options from a user's keywords, one of which may be misspelt."""
        for name in keywords:
            if name in READING_OPTIONS:
                continue
            similar = get_close_matches(name, READING_OPTIONS, n=1)
            if similar:
                raise WarpactError(f"unknown option {name!r}: did you mean {similar[0]!r}?")
            known = listed(list(READING_OPTIONS))
            raise WarpactError(f"unknown option {name!r}: the options of reading are {known}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        if self.separator is not None and not re.fullmatch(r"[\t !#-/:-~]", self.delimiter):
            choices = "one plain character, or tab or space"
            raise WarpactError(f"the separator must be {choices}, not {self.separator!r}")
        if self.columns is not None and (isinstance(self.columns, str) or len(self.columns) != 2):
            raise WarpactError(f"columns must name two columns, not {self.columns!r}")
        for name, option in READING_OPTIONS.items():
            value = getattr(self, name)
            if value and option.choices:
                check_choice(name.replace("_", " "), value, option.choices)

    @property
    def delimiter(self) -> str:
        """The separator as a character, or "" if the user has not named one."""
        separator = self.separator or ""
        return SEPARATOR_NAMES.get(separator, separator)

    @property
    def conditions(self) -> list[str]:
        if isinstance(self.where, str):
            return [self.where]
        return list(self.where or [])

    def check_for_a_graph(self) -> None:
        """Refuse an option that could only be ignored on another library's graph."""
        defaults = ReadingOptions()
        for name, option in READING_OPTIONS.items():
            is_given = getattr(self, name) not in (getattr(defaults, name), "")
            if is_given and not option.suits_a_graph:
                raise WarpactError(f"the option {name} is for a file or a table, not for a graph")


READING_OPTIONS: dict[str, OptionDeclaration] = {
    option.name: option.metadata["declaration"] for option in fields(ReadingOptions)
}


@dataclass(frozen=True, kw_only=True)
class ParsingOptions(ReadingOptions):
    """The user's options, and what the caller needs from the file besides its network."""

    keeps_columns: bool = False  # The other columns are needed.
    keeps_spelling: bool = False  # Their fractions must stay as they are written, such as 1.10.
    keeps_times: bool = False  # Every row is needed, and any time in a graph format's own syntax.
    not_ends: Sequence[str | int] = ()  # The user has named these columns for another purpose.

    @property
    def needs_values(self) -> bool:
        """Whether anything but the ends will be looked at closely."""
        return self.keeps_columns or bool(self.where)

    @classmethod
    def extending(cls, options: ReadingOptions, **needs: Any) -> Self:
        chosen = {name: getattr(options, name) for name in READING_OPTIONS}
        return cls(**chosen | needs)
