"""Measure how much two networks differ in structure, or do so for each pair of several."""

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
    command.add_argument("later", nargs="+", metavar="B", help="one or more other network files")
    add_computing(command)
    add_output(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    files = [arguments.first, *arguments.later]
    check_paths(arguments, files)
    if len(files) == 2:
        _compare_two(files[0], files[1], arguments)
    else:
        _compare_every_pair(files, arguments)


def _compare_two(first: str, second: str, arguments: Namespace) -> None:
    networks = [read(first, arguments), read(second, arguments)]
    distances = warpact.compare(*networks, **computing(arguments))
    if arguments.output:
        write_csv([{"first": first, "second": second, **distances}], arguments.output)
    if arguments.json:
        print_json(**distances)
    elif arguments.output != "-":
        print(_table_of_two(distances).text())


def _compare_every_pair(files: list[str], arguments: Namespace) -> None:
    from warpact.measures.comparison import between

    summarised = _summarise_each(files, arguments)
    rows = []
    for (first, first_summaries), (second, second_summaries) in combinations(summarised, 2):
        distances = between(first_summaries, second_summaries)
        rows.append({"first": first, "second": second, **distances})
    if rows and arguments.output:
        write_csv(rows, arguments.output)
    if arguments.json:
        print_json(pairs=rows)
    elif rows and arguments.output != "-":
        print(_table_of_pairs(rows).text())
    check_all_done(len(summarised), files)


def _summarise_each(files: list[str], arguments: Namespace) -> list[tuple[str, dict[str, Any]]]:
    """Each file that can be used, with what its comparisons need. So it is searched only once."""
    from warpact.measures.comparison import summaries
    from warpact.measures.cost import check_affordable

    def summarise(network: "warpact.Network") -> dict[str, Any]:
        if not arguments.force:
            check_affordable([network])
        return summaries(network)

    settings = computing(arguments)
    with using_cores(settings["cores"], settings["progress"]):
        return for_each(files, arguments, summarise)


def _table_of_two(distances: dict[str, float]) -> Table:
    rows = [[key, MEASURE_NAMES[key], f"{value:.4f}"] for key, value in distances.items()]
    return Table("", ["Measure", "", "Distance (0 = alike)"], rows, text_columns=2)


def _table_of_pairs(rows: list[dict[str, Any]]) -> Table:
    cells = []
    for row in rows:
        distances = [f"{row[key]:.4f}" for key in DISTANCES]
        cells.append([row["first"], row["second"], *distances])
    return Table("", ["First", "Second", *DISTANCES], cells, text_columns=2)
