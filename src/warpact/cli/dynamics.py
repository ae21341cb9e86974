"""Measure how a network grew, shrank and merged, from its record."""

import logging
import math
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import warpact
from warpact.cli.common import add_json, add_seed, chosen, print_json
from warpact.cli.reading import READING_OPTIONS, add_reading, reading_words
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
        values = ["kind", "totals", "verdict", "false_merges", "unfitted", "notes", "seed"]
        print_json(
            **{key: getattr(found, key) for key in values},
            start=_plain(found.start),
            partial=[_plain({"time": time, "n": n}) for time, n in found.partial.items()],
            **{key: [*map(_plain, getattr(found, key).to_dict("records"))] for key in TABLES},
        )
    else:
        print(found)
    if arguments.output:
        names = [Path(file).name for file in files]
        name = names[0] if len(files) == 1 else f"the network of {names[0]} to {names[-1]}"
        name = "the network" if name == "-" else name
        page = warpact.write_report(found, arguments.output, name, _command(arguments, names))
        logging.getLogger("warpact").info(f"Wrote {page}")


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    """JSON has neither dates nor infinity."""

    def plain(value: Any) -> Any:
        if hasattr(value, "isoformat"):
            return value.isoformat()
        value = value.item() if hasattr(value, "item") else value
        return None if value in (math.inf, -math.inf) else value

    return {key: plain(value) for key, value in row.items()}


def _command(arguments: Namespace, names: list[str]) -> str:
    """What repeats the work. Its page may be published, so this names no folder of the user's."""
    settings = chosen(arguments, SETTINGS)
    if arguments.merges:
        settings["merges"] = Path(arguments.merges).name
    words = [f"--{key}={value}" for key, value in settings.items()]
    return shlex.join(["warpact", "dynamics", *words, *reading_words(arguments), "--", *names])
