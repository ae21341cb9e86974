"""The options of every command that reads a network."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from typing import Any

import warpact
from warpact.cli.common import chosen, comma_separated
from warpact.io.options import DATES, HASH_SIGNS, LAYOUTS, Options

FILE = (
    "an edge list, a matrix, or a CSV, xlsx, Pajek, GML, GraphML, GEXF, JSON or Matrix Market "
    "file; or - for standard input"
)
READING_OPTIONS = [field.name for field in fields(Options) if field.name != "keeps_columns"]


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
