"""The options of every command that reads a network."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import warpact
from warpact.cli.common import chosen, comma_separated

FILE = "an edge list, CSV, Pajek, GML, GraphML or Matrix Market file, or - for standard input"
READING_OPTIONS = ["multigraph", "separator", "header", "columns", "hash_sign"]


def add_reading(command: ArgumentParser) -> None:
    add: Any = command.add_argument_group("reading files").add_argument
    add("--multigraph", action="store_true", help="keep parallel edges: each line is an edge")
    add("--separator", metavar="C", help="one character, or tab or space")
    add("--header", action=BooleanOptionalAction, help="whether the first line names the columns")
    add(
        "--columns",
        type=comma_separated,
        metavar="A,B",
        help="an edge's ends, by name or number from 1",
    )
    add("--hash-sign", choices=["name", "comment"], help="what a line such as #a,b begins with")


def read(path: str, arguments: Namespace) -> "warpact.Network":
    return warpact.read(path, **chosen(arguments, READING_OPTIONS))


def reading_words(arguments: Namespace) -> list[str]:
    """The reading options, as they would be typed again."""
    words = []
    for key, value in chosen(arguments, READING_OPTIONS).items():
        option = key.replace("_", "-")
        if value is True:
            words.append(f"--{option}")
        elif value is not False:
            words += [f"--{option}", ",".join(value) if isinstance(value, list) else str(value)]
        elif key == "header":
            words.append("--no-header")
    return words
