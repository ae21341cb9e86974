"""Measure how a network grew, shrank and merged, from its record."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import add_json, add_seed, chosen, print_json, typed_again
from warpact.cli.reading import READING_OPTIONS, add_reading
from warpact.reports.dynamics_files import FILES, TABLES
from warpact.reports.folder import check_folder
from warpact.support.files import check_not_inputs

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
    add("-o", "--output", metavar="DIR", help="write tables, figures and report.html there")
    add_seed(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    files = arguments.files
    if arguments.output:  # before the work, so that a bad choice costs no time
        inputs = [*files, *filter(None, [arguments.merges])]
        check_not_inputs([Path(arguments.output, name) for name in FILES], inputs)
        check_folder(Path(arguments.output), "dynamics", FILES)
    settings = chosen(arguments, [*SETTINGS, *READING_OPTIONS])
    found = warpact.dynamics(files if len(files) > 1 else files[0], **settings)
    if arguments.json:
        keys = ["kind", "totals", "verdict", "false_merges", "unfitted", "notes", "seed", "start"]
        partial = [{"time": time, "n": n} for time, n in found.partial.items()]
        print_json(**{key: getattr(found, key) for key in [*keys, *TABLES]}, partial=partial)
    else:
        print(found)
    if arguments.output:
        names = [Path(file).name for file in files]
        name = names[0] if len(files) == 1 else f"the network of {names[0]} to {names[-1]}"
        name = "the network" if name == "-" else name
        settings |= {"merges": Path(arguments.merges).name} if arguments.merges else {}
        command = typed_again("dynamics", settings, files)
        page = warpact.write_report(found, arguments.output, name, command)
        logging.getLogger("warpact").info(f"Wrote {page}")
