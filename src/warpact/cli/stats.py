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
    "friends.csv",
    "trade.txt.gz --where 'weight>=5' --multigraph --json",
    "snapshots/*.csv --largest-component -o table.csv",
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="+", metavar="FILE", help=FILE)
    add_seed(command)
    runs = "runs that the modularity is the mean of (default: 100, and fewer past 20,000 edges)"
    command.add_argument("--leiden-runs", type=whole_number, metavar="R", help=runs)
    add_computing(command, "find exact distances, however long that takes")
    add_output(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    files = arguments.files
    check_paths(arguments, files)

    def measure(network: "warpact.Network") -> dict[str, float]:
        return warpact.statistics(
            network, seed=arguments.seed, leiden_runs=arguments.leiden_runs, **computing(arguments)
        )

    if len(files) == 1:
        results = [(files[0], measure(read(files[0], arguments)))]
    else:
        results = list(for_each(files, arguments, measure))
    rows = [{"file": file, **values} for file, values in results]
    if rows and arguments.output:
        write_csv(rows, arguments.output)
    if arguments.json:
        print_json(**(results[0][1] if len(files) == 1 else {"networks": rows}))
    elif rows and arguments.output != "-":
        print(_of_one(rows[0]) if len(files) == 1 else _of_many(rows))
    check_all_done(len(rows), files)


def _of_one(values: dict[str, Any]) -> str:
    remarks = {}
    if "estimated_from_sources" in values:
        remarks["mean_distance"] = f" ({_estimate(values)})"
        remarks["diameter"] = " (an estimate: at least)"
    rows = [
        [statistic.label + remarks.get(key, ""), statistic.show(values[key])]
        for key, statistic in STATISTICS.items()
    ]
    return Table("", ["Statistic", "Value"], rows).text()


def _of_many(rows: list[dict[str, Any]]) -> str:
    header = ["File", *(statistic.symbol for statistic in STATISTICS.values())]
    cells = [[row["file"], *(s.show(row[key]) for key, s in STATISTICS.items())] for row in rows]
    notes = [
        f"{row['file']}: the mean distance is {_estimate(row)}, and the diameter a lower bound."
        for row in rows
        if "estimated_from_sources" in row
    ]
    return "\n".join([Table("", header, cells).text(), *notes])


def _estimate(values: dict[str, Any]) -> str:
    sources, error = values["estimated_from_sources"], values["mean_distance_error"]
    return f"an estimate from {sources:,} sources, with standard error {error:.2g}"
