"""The options of every command that reads a network."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import warpact
from warpact.cli.common import chosen, comma_separated
from warpact.io.options import DATES, HASH_SIGNS, LAYOUTS

FILE = (
    "an edge list, a matrix, or a CSV, xlsx, Pajek, GML, GraphML, GEXF, JSON or Matrix Market "
    "file; or - for standard input"
)
READING_OPTIONS = [
    "multigraph",
    "where",
    "largest_component",
    "bipartite",
    "separator",
    "header",
    "columns",
    "hash_sign",
    "layout",
    "sheet",
    "encoding",
    "dates",
]


def add_reading(command: ArgumentParser) -> None:
    add: Any = command.add_argument_group("choosing the network").add_argument
    add("--multigraph", action="store_true", help="keep parallel edges: each row is an edge")
    add(
        "--where",
        action="append",
        metavar="TEST",
        help="keep only rows with 'weight>=5' or 'date<2020-06', say; repeatable",
    )
    add("--largest-component", action="store_true", help="keep only the largest component")
    add(
        "--bipartite",
        action=BooleanOptionalAction,
        help="whether the two ends are different kinds of node",
    )

    add = command.add_argument_group("if a file could mean two things").add_argument
    add("--separator", metavar="C", help="one character, or tab or space")
    add("--header", action=BooleanOptionalAction, help="whether the first line names the columns")
    add(
        "--columns",
        type=comma_separated,
        metavar="A,B",
        help="an edge's ends, by name or number from 1",
    )
    add("--hash-sign", choices=HASH_SIGNS, help="what a line such as #a,b begins with")
    add("--layout", choices=LAYOUTS, metavar="KIND", help="what the lines are: %(choices)s")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, by name or number from 1")
    add("--encoding", metavar="NAME", help="of the text, such as cp1250 or shift_jis")
    add("--dates", choices=DATES, help="how to read a date such as 01/02/2020")


def read(path: str, arguments: Namespace) -> "warpact.Network":
    return warpact.read(path, **chosen(arguments, READING_OPTIONS))


def reading_words(arguments: Namespace) -> list[str]:
    """The reading options, as they would be typed again."""
    words = []
    for key, value in chosen(arguments, READING_OPTIONS).items():
        option = "--" + key.replace("_", "-")
        if value is True:
            words.append(option)
        elif value is not False:
            values = value if key == "where" else [",".join(value) if key == "columns" else value]
            for text in values:
                # argparse would take a separate word that begins with a dash for an option.
                words += [f"{option}={text}"] if text.startswith("-") else [option, text]
        elif key in ("header", "bipartite"):
            words.append(f"--no-{key}")
    return words
