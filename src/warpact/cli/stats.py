"""Print a network's statistics."""

from argparse import ArgumentParser, Namespace

import warpact
from warpact.cli.common import (
    add_computing,
    add_json,
    add_seed,
    computing,
    print_json,
    whole_number,
)
from warpact.cli.reading import FILE, add_reading, read
from warpact.measures.catalogue import STATISTICS
from warpact.reports.markup import Table

EXAMPLES = ["friends.csv", "trade.txt.gz --multigraph --json"]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help=FILE)
    add_seed(command)
    runs = "runs that the modularity is the mean of (default: 100, and fewer past 20,000 edges)"
    command.add_argument("--leiden-runs", type=whole_number, metavar="R", help=runs)
    add_computing(command, "find exact distances, however long that takes")
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    network = read(arguments.file, arguments)
    values = warpact.statistics(
        network, seed=arguments.seed, leiden_runs=arguments.leiden_runs, **computing(arguments)
    )
    if arguments.json:
        return print_json(**values)
    remarks = {}
    if sources := values.get("estimated_from_sources"):
        error = f"standard error {values['mean_distance_error']:.2g}"
        remarks["mean_distance"] = f" (an estimate from {sources:,} sources, {error})"
        remarks["diameter"] = " (an estimate: at least)"
    rows = [
        [statistic.label + remarks.get(key, ""), statistic.show(values[key])]
        for key, statistic in STATISTICS.items()
    ]
    print(Table("", ["Statistic", "Value"], rows).text())
