"""Find the model that comes nearest to a network, and test whether it is rejected."""

from argparse import ArgumentParser, Namespace
from functools import partial

import warpact
from warpact.cli.common import (
    add_computing,
    add_json,
    add_seed,
    chosen,
    computing,
    print_json,
    whole_number,
)
from warpact.cli.models import (
    add_parameters,
    chosen_parameters,
    describe,
    model_names,
    parameters_of,
)
from warpact.cli.reading import FILE, READING_OPTIONS, add_reading, read
from warpact.cli.saving import add_folder, check_folder_early, save_and_show
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.reports.fit_files import FILES
from warpact.support.text import listed

EXAMPLES = ["network.csv -o fit", "network.csv --models KR,ER,HK --triads 0.5:1 --json"]
SETTINGS = ["realizations", "measure", "seed"]
JSON_VALUES = ["n", "m", "seed", "measure", "best", "verdict", "unreachable"]
JSON_TABLES = ["ranking", "parameters", "sizes", "summaries", "statistics"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(list(MODELS))}\n\n{command.epilog}"
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    others = [name for name in MODELS if name not in DEFAULT_MODELS]
    add(
        "--models",
        type=model_names,
        metavar="A,B",
        help="models from the list below, or your own as file.py:function, which runs that file "
        f"(default: all but {listed(others)})",
    )
    add(
        "--realizations",
        type=whole_number,
        metavar="R",
        help="how many to test each model on (default: 100; fewer past 8,000 edges, or for "
        "a model that is far behind)",
    )
    add(
        "--measure",
        choices=MEASURE_NAMES,
        default=STRUCTURE,
        help="what to rank by (default: %(default)s)",
    )
    add_seed(command)
    add_folder(command)
    add_computing(command, force="go on even if it would take hours, and keep the slowest models")
    add("--details", action="store_true", help="print every model, and all that was compared")
    add_json(command)
    add_parameters(command, list(MODELS), tuned=True)
    add_reading(command)


def run(arguments: Namespace) -> None:
    parameters = chosen_parameters(arguments, arguments.models or DEFAULT_MODELS)
    check_folder_early(arguments, FILES, inputs=[arguments.file])
    network = read(arguments.file, arguments)
    settings = chosen(arguments, SETTINGS) | computing(arguments)
    result = warpact.fit(network, arguments.models, parameters=parameters, **settings)

    typed = ["models", *parameters_of(list(MODELS)), *SETTINGS, "force", *READING_OPTIONS]
    show = partial(_show, result, arguments)
    save_and_show(result, arguments, show, [arguments.file], chosen(arguments, typed))


def _show(result: "warpact.Fit", arguments: Namespace) -> None:
    from warpact.reports.fit_tables import as_text

    if arguments.json:
        content = {key: getattr(result, key) for key in [*JSON_VALUES, *JSON_TABLES]}
        print_json(**content, realizations=result.plan.realizations)
    else:
        print(as_text(result, arguments.details))
