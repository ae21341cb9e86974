"""Measure how a temporal network grew, shrank and merged."""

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
        help="a table of time-stamped edges; several snapshots, or their folder; or, with "
        "--merges, the network before the first merge",
    )
    add = command.add_argument_group("how the file keeps time").add_argument
    add(
        "--time", metavar="COLUMN", help="the column of the edges' times: its heading or its number"
    )
    add("--window", metavar="LENGTH", help="let each edge lapse after a time such as 90d, 6mo or 5")
    add(
        "--snapshots",
        action=BooleanOptionalAction,
        help="whether each time lists the whole network",
    )
    add("--end", metavar="COLUMN", help="the column of the last time at which each edge is there")
    add("--no-end", dest="end", action="store_const", const=False, help="no column has such ends")
    add("--removals", metavar="TEST", help="the rows that remove an edge, such as 'change=-1'")
    add(
        "--no-removals",
        dest="removals",
        action="store_const",
        const=False,
        help="no row removes an edge",
    )
    add("--merges", metavar="FILE", help="a table of merges: a time, an old name and its successor")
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
