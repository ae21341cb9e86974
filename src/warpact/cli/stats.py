"""Print the statistics of a network, or a table of several."""

from argparse import ArgumentParser, Namespace
from typing import Any

import warpact
from warpact.cli.common import (
    add_computing,
    add_json,
    add_seed,
    computing,
    print_json,
    whole_number,
)
from warpact.cli.many import add_output, check_all_done, check_paths, for_each, write_csv
from warpact.cli.reading import FILE, add_reading, read
from warpact.measures.catalogue import STATISTICS
from warpact.reports.markup import Table

EXAMPLES = [
    "network.csv",
    "edges.txt.gz --where 'weight>=5' --multigraph --json",
    "snapshots/*.csv --largest-component -o table.csv",
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="+", metavar="FILE", help=FILE)
    add_seed(command)
    command.add_argument(
        "--leiden-runs",
        type=whole_number,
        metavar="R",
        help="the number of runs of the Leiden algorithm over which the modularity is averaged "
        "(default: 100, and fewer past 20,000 edges)",
    )
    add_computing(command, force="compute exact distances, even where that takes over five minutes")
    add_output(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    check_paths(arguments, arguments.files)
    if len(arguments.files) == 1:
        _measure_one(arguments.files[0], arguments)
    else:
        _measure_many(arguments.files, arguments)


def _statistics(network: "warpact.Network", arguments: Namespace) -> dict[str, float]:
    return warpact.statistics(
        network, seed=arguments.seed, leiden_runs=arguments.leiden_runs, **computing(arguments)
    )


def _measure_one(file: str, arguments: Namespace) -> None:
    values = _statistics(read(file, arguments), arguments)
    if arguments.output:
        write_csv([{"file": file, **values}], arguments.output)
    if arguments.json:
        print_json(**values)
    elif arguments.output != "-":
        print(_text_of_one(values))


def _measure_many(files: list[str], arguments: Namespace) -> None:
    results = for_each(files, arguments, lambda network: _statistics(network, arguments))
    rows = [{"file": file, **values} for file, values in results]
    if rows and arguments.output:
        write_csv(rows, arguments.output)
    if arguments.json:
        print_json(networks=rows)
    elif rows and arguments.output != "-":
        print(_text_of_many(rows))
    check_all_done(len(rows), files)


def _text_of_one(values: dict[str, Any]) -> str:
    remarks = {}
    if "estimated_from_sources" in values:
        remarks["mean_distance"] = f" ({_about_the_estimate(values)})"
        remarks["diameter"] = " (a lower bound)"
    rows = [
        [statistic.label + remarks.get(key, ""), statistic.show(values[key])]
        for key, statistic in STATISTICS.items()
    ]
    return Table("", ["Statistic", "Value"], rows).text()


def _text_of_many(rows: list[dict[str, Any]]) -> str:
    header = ["File", *(statistic.symbol for statistic in STATISTICS.values())]
    cells = []
    notes = []
    for row in rows:
        values = [statistic.show(row[key]) for key, statistic in STATISTICS.items()]
        cells.append([row["file"], *values])
        if "estimated_from_sources" in row:
            notes.append(
                f"{row['file']}: the mean distance is {_about_the_estimate(row)}, "
                "and the diameter a lower bound."
            )
    return "\n".join([Table("", header, cells).text(), *notes])


def _about_the_estimate(values: dict[str, Any]) -> str:
    sources = values["estimated_from_sources"]
    error = values["mean_distance_error"]
    return f"an estimate from {sources:,} sources, with standard error {error:.2g}"
