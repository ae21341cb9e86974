"""Find the model that best explains a network."""

import logging
import shlex
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import (
    add_computing,
    add_json,
    add_seed,
    chosen,
    comma_separated,
    computing,
    print_json,
    whole_number,
)
from warpact.cli.models import describe
from warpact.cli.reading import FILE, add_reading, read, reading_words
from warpact.measures.catalogue import MEASURE_NAMES
from warpact.models.catalogue import MODELS
from warpact.support.files import check_writable

EXAMPLES = ["friends.csv -o fit", "friends.csv --models KR,ER,HK --realizations 500 --json"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(list(MODELS))}\n\n{command.epilog}"
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    add(
        "--models",
        type=lambda text: comma_separated(text.upper()),
        metavar="A,B",
        help="see below (default: all but GNP)",
    )
    add(
        "--realizations",
        type=whole_number,
        default=100,
        metavar="R",
        help="of each model (default: 100)",
    )
    add("--measure", choices=MEASURE_NAMES, default="portrait", help="(default: portrait)")
    add_seed(command)
    add("-o", "--output", metavar="DIR", help="write tables, figures and report.html there")
    add_computing(command)
    add_json(command)
    add_reading(command)


def run(arguments: Namespace) -> None:
    from warpact.reports.fit_tables import ranking_tables

    network = read(arguments.file, arguments)
    if arguments.output:  # a folder that cannot be written should fail before the work
        check_writable(Path(arguments.output))
    settings = chosen(arguments, ["realizations", "seed", "measure"])
    result = warpact.fit(network, arguments.models, **settings, **computing(arguments))
    if arguments.json:
        print_json(
            **{key: getattr(result, key) for key in ("n", "m", "verdict", "unreachable")},
            **settings,
            ranking=result.ranking.to_dict("records"),
            statistics=result.statistics.to_dict("records"),
        )
    else:
        notes = [f"{model} is left out: {why}." for model, why in result.unreachable.items()]
        paragraphs = (textwrap.fill(text, 100) for text in [*notes, result.verdict])
        print(*(table.text() for table in ranking_tables(result)), *paragraphs, sep="\n\n")
    if arguments.output:
        name = "the network" if arguments.file == "-" else Path(arguments.file).name
        page = warpact.write_report(result, arguments.output, name, _command(arguments))
        logging.getLogger("warpact").info(f"Wrote {page}")


def _command(arguments: Namespace) -> str:
    """What repeats a fit. Its page may be published, so this names no folder of the user's."""
    words = []
    for key, value in chosen(arguments, ["models", "realizations", "measure", "seed"]).items():
        words += [f"--{key}", ",".join(value) if isinstance(value, list) else str(value)]
    return shlex.join(
        ["warpact", "fit", *words, *reading_words(arguments), "--", Path(arguments.file).name]
    )
