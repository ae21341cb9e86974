"""Measure how a network grew, shrank and merged, from its record."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import add_json, add_seed, chosen, print_json
from warpact.cli.reading import READING_OPTIONS, add_reading
from warpact.cli.saving import add_folder, check_folder_early, save_and_show
from warpact.reports.dynamics_files import FILES, TABLES

EXAMPLES = [
    "log.csv -o changes",
    "log.txt --time 3 --window 6mo",
    "panel.csv --snapshots",
    "ties.csv --time start --end end",
    "1998.txt 1999.txt 2000.txt --json",
    "borders.csv --merges merges.csv",
]
SETTINGS = ["time", "end", "removals", "snapshots", "window", "merges", "seed"]
JSON_KEYS = ["kind", "totals", "verdict", "unfitted", "notes", "seed", "start", *TABLES]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a table of time-stamped edges; snapshots, or their folder; or the start of --merges",
    )
    add = command.add_argument_group("what the record is").add_argument
    add("--time", metavar="COLUMN", help="of the edges' times, by heading or by number from 1")
    add("--window", metavar="LENGTH", help="let an edge lapse after 90d, 6mo or 5 steps, say")
    add(
        "--snapshots",
        action=BooleanOptionalAction,
        help="whether each time lists the whole network",
    )
    add("--end", metavar="COLUMN", help="of the last time at which each edge is there")
    add("--no-end", dest="end", action="store_const", const=False, help="no column is that")
    add("--removals", metavar="TEST", help="marks the rows that end an edge, as 'change=-1' may")
    add("--no-removals", dest="removals", action="store_const", const=False, help="no row does")
    add("--merges", metavar="FILE", help="recorded merges: a time, an old name and its heir")
    add_folder(command)
    add_seed(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    files = arguments.files
    inputs = [*files, arguments.merges] if arguments.merges else files
    check_folder_early(arguments, FILES, inputs)
    settings = chosen(arguments, [*SETTINGS, *READING_OPTIONS])
    found = warpact.dynamics(files if len(files) > 1 else files[0], **settings)

    if arguments.merges:
        settings["merges"] = Path(arguments.merges).name  # The page names no folder of the user's.
    save_and_show(found, arguments, lambda: _show(found, arguments), files, settings)


def _show(found: "warpact.Dynamics", arguments: Namespace) -> None:
    if arguments.json:
        partial = [{"time": time, "n": n} for time, n in found.partial.items()]
        print_json(**{key: getattr(found, key) for key in JSON_KEYS}, partial=partial)
    else:
        print(found)
