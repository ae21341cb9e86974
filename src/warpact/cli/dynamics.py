"""Measure how a network grew, shrank and merged, from its record."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import add_json, add_seed, chosen, print_json
from warpact.cli.reading import READING_OPTIONS, add_reading
from warpact.cli.saving import add_folder, check_folder_early, save_and_show
from warpact.reports.dynamics_files import FILES, TABLES

EXAMPLES = [
    "ratings.csv --time date -o ratings",
    "messages.txt --time 3 --window 90d",
    "1998.txt 1999.txt 2000.txt --json",
    "borders.csv --merges merges.csv",
]
SETTINGS = ["time", "window", "merges", "seed"]


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="time-stamped edges; several snapshots, in order; or the start of --merges",
    )
    add("--time", metavar="COLUMN", help="of the edges' times, by heading or by number from 1")
    add("--window", metavar="LENGTH", help="let an edge lapse after 90d, say, or after 5 steps")
    add("--merges", metavar="FILE", help="recorded merges, with the columns time, node and into")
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
        keys = ["kind", "totals", "verdict", "false_merges", "unfitted", "notes", "seed", "start"]
        partial = [{"time": time, "n": n} for time, n in found.partial.items()]
        print_json(**{key: getattr(found, key) for key in [*keys, *TABLES]}, partial=partial)
    else:
        print(found)
