"""Measure how far apart two networks are."""

from argparse import ArgumentParser, Namespace

import warpact
from warpact.cli.common import (
    add_computing,
    add_json,
    computing,
    print_json,
)
from warpact.cli.reading import FILE, add_reading, read
from warpact.measures.catalogue import MEASURE_NAMES
from warpact.reports.markup import Table
from warpact.support.errors import WarpactError

EXAMPLES = ["before.csv after.graphml"]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("first", metavar="A", help=FILE)
    command.add_argument("second", metavar="B", help="another")
    add_computing(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    if arguments.first == arguments.second == "-":
        raise WarpactError("only one of the two networks can come from standard input")
    values = warpact.compare(
        read(arguments.first, arguments), read(arguments.second, arguments), **computing(arguments)
    )
    if arguments.json:
        return print_json(**values)
    rows = [[key, MEASURE_NAMES[key], f"{value:.4f}"] for key, value in values.items()]
    print(Table("", ["Measure", "", "0 is alike"], rows, text_columns=2).text())
