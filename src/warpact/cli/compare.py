"""Measure how far apart two networks are, or every pair of several."""

from argparse import ArgumentParser, Namespace
from itertools import combinations
from typing import Any

import warpact
from warpact.cli.common import add_computing, add_json, computing, print_json
from warpact.cli.many import add_output, check_all_done, check_paths, for_each, write_csv
from warpact.cli.reading import FILE, add_reading, read
from warpact.measures.catalogue import DISTANCES, MEASURE_NAMES
from warpact.reports.markup import Table
from warpact.support.threads import using_cores

EXAMPLES = ["before.csv after.graphml", "snapshots/*.csv -o pairs.csv"]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("first", metavar="A", help=FILE)
    command.add_argument("later", nargs="+", metavar="B", help="another, or several")
    add_computing(command)
    add_output(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    files = [arguments.first, *arguments.later]
    check_paths(arguments, files)
    if len(files) == 2:
        values = warpact.compare(*(read(file, arguments) for file in files), **computing(arguments))
        done, rows = 2, [{"first": files[0], "second": files[1], **values}]
    else:
        done, rows = _every_pair(files, arguments)
    if rows and arguments.output:
        write_csv(rows, arguments.output)
    if arguments.json:
        print_json(**(values if len(files) == 2 else {"pairs": rows}))
    elif rows and arguments.output != "-":
        print((_of_two(values) if len(files) == 2 else _of_many(rows)).text())
    check_all_done(done, files)


def _every_pair(files: list[str], arguments: Namespace) -> tuple[int, list[dict[str, Any]]]:
    """The number of files that could be used, and a row for each pair. Each is searched once."""
    from warpact.measures.comparison import between, summaries
    from warpact.measures.cost import check_affordable

    def summarise(network: "warpact.Network") -> dict[str, Any]:
        if not arguments.force:
            check_affordable([network])
        return summaries(network)

    settings = computing(arguments)
    with using_cores(settings["cores"], settings["progress"]):
        summarised = list(for_each(files, arguments, summarise))
    return len(summarised), [
        {"first": first, "second": second, **between(a, b)}
        for (first, a), (second, b) in combinations(summarised, 2)
    ]


def _of_two(values: dict[str, float]) -> Table:
    rows = [[key, MEASURE_NAMES[key], f"{value:.4f}"] for key, value in values.items()]
    return Table("", ["Measure", "", "0 is alike"], rows, text_columns=2)


def _of_many(rows: list[dict[str, Any]]) -> Table:
    cells = [[row["first"], row["second"], *(f"{row[k]:.4f}" for k in DISTANCES)] for row in rows]
    return Table("", ["First", "Second", *DISTANCES], cells, text_columns=2)
