"""Find the model that best explains a network."""

import logging
import shlex
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path
from typing import Any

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
from warpact.cli.models import add_parameters, describe, parameters_of
from warpact.cli.reading import FILE, add_reading, read, reading_words
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.reports.fit_files import FILES
from warpact.reports.folder import check_folder
from warpact.support.errors import WarpactError, check_choice
from warpact.support.files import check_not_inputs
from warpact.support.text import listed

EXAMPLES = ["friends.csv -o fit", "friends.csv --models KR,ER,HK --triads 0.9 --json"]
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
        help="of each model (default: 100, and fewer past 8,000 edges)",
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
    add_json(command)
    add_parameters(command, list(MODELS), tuned=True)
    add_reading(command)


def run(arguments: Namespace) -> None:
    parameters = _fixed_parameters(arguments)
    if arguments.output:  # before the work, so that a bad choice costs no time
        check_not_inputs([Path(arguments.output, name) for name in FILES], [arguments.file])
    network = read(arguments.file, arguments)
    if arguments.output:
        check_folder(Path(arguments.output), "fit", FILES)
    settings = chosen(arguments, SETTINGS) | computing(arguments)
    result = warpact.fit(network, arguments.models, parameters=parameters, **settings)
    if arguments.json:
        values = ["n", "m", "seed", "measure", "best", "verdict", "unreachable"]
        tables = ["ranking", "parameters", "sizes", "statistics"]
        print_json(
            **{key: getattr(result, key) for key in values},
            realizations=result.draws,
            **{key: getattr(result, key).to_dict("records") for key in tables},
        )
    else:
        print(result)
    if arguments.output:
        name = "the network" if arguments.file == "-" else Path(arguments.file).name
        page = warpact.write_report(result, arguments.output, name, _command(arguments))
        logging.getLogger("warpact").info(f"Wrote {page}")


def _fixed_parameters(arguments: Namespace) -> dict[str, dict[str, Any]]:
    """A flag fixes its parameter in every chosen model that has it."""
    models = arguments.models or DEFAULT_MODELS
    for model in models:
        check_choice("model", model, MODELS)
    owners, fixed = parameters_of(models), defaultdict[str, dict[str, Any]](dict)
    for name, value in chosen(arguments, parameters_of(list(MODELS))).items():
        if name not in owners:
            raise WarpactError(f"none of the chosen models has the parameter {name}")
        for model in owners[name]:
            fixed[model][name] = value
    return fixed


def _command(arguments: Namespace) -> str:
    """What repeats a fit. Its page may be published, so this names no folder of the user's."""
    words = ["--models", ",".join(arguments.models)] if arguments.models else []
    for key, value in chosen(arguments, [*parameters_of(list(MODELS)), *SETTINGS]).items():
        words.append(f"--{key.replace('_', '-')}={value}")
    if arguments.force:
        words.append("--force")
    return shlex.join(
        ["warpact", "fit", *words, *reading_words(arguments), "--", Path(arguments.file).name]
    )
