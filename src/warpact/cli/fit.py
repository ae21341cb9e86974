"""Find the model that best explains a network."""

import logging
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
    typed_again,
    whole_number,
)
from warpact.cli.models import add_parameters, chosen_parameters, describe, parameters_of
from warpact.cli.reading import FILE, READING_OPTIONS, add_reading, read
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.reports.fit_files import FILES
from warpact.reports.folder import check_folder
from warpact.support.files import check_not_inputs
from warpact.support.text import listed

EXAMPLES = ["friends.csv -o fit", "friends.csv --models KR,ER,HK --triads 0.5:1 --json"]
SETTINGS = ["realizations", "measure", "seed"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(list(MODELS))}\n\n{command.epilog}"
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    others = [name for name in MODELS if name not in DEFAULT_MODELS]
    add(
        "--models",
        type=lambda text: comma_separated(text.upper()),
        metavar="A,B",
        help=f"see below (default: all but {listed(others)})",
    )
    add(
        "--realizations",
        type=whole_number,
        metavar="R",
        help="of each model (default: 100; fewer past 8,000 edges, or if it is far behind)",
    )
    add(
        "--measure",
        choices=MEASURE_NAMES,
        default=STRUCTURE,
        help="what to rank by (default: %(default)s)",
    )
    add_seed(command)
    add("-o", "--output", metavar="DIR", help="write tables, figures and report.html there")
    add_computing(command, "go on even if it would take hours, and keep the slowest models")
    add("--details", action="store_true", help="print every model, and all that was compared")
    add_json(command)
    add_parameters(command, list(MODELS), tuned=True)
    add_reading(command)


def run(arguments: Namespace) -> None:
    parameters = chosen_parameters(arguments, arguments.models or DEFAULT_MODELS)
    if arguments.output:  # before the work, so that a bad choice costs no time
        check_not_inputs([Path(arguments.output, name) for name in FILES], [arguments.file])
    network = read(arguments.file, arguments)
    if arguments.output:
        check_folder(Path(arguments.output), "fit", FILES)
    settings = chosen(arguments, SETTINGS) | computing(arguments)
    result = warpact.fit(network, arguments.models, parameters=parameters, **settings)
    if arguments.json:
        values = ["n", "m", "seed", "measure", "best", "verdict", "unreachable"]
        tables = ["ranking", "parameters", "sizes", "summaries", "statistics"]
        content = {key: getattr(result, key) for key in [*values, *tables]}
        print_json(**content, realizations=result.plan.realizations)
    else:
        from warpact.reports.fit_tables import as_text

        print(as_text(result, arguments.details))
    if arguments.output:
        name = "the network" if arguments.file == "-" else Path(arguments.file).name
        keys = ["models", *parameters_of(list(MODELS)), *SETTINGS, "force", *READING_OPTIONS]
        command = typed_again("fit", chosen(arguments, keys), [arguments.file])
        page = warpact.write_report(result, arguments.output, name, command)
        logging.getLogger("warpact").info(f"Wrote {page}")
