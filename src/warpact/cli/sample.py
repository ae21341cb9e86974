"""Fit a model to a network, and write random networks from that model."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import add_computing, add_seed, computing, whole_number
from warpact.cli.models import add_parameters, chosen_parameters, describe, model_names
from warpact.cli.reading import FILE, add_reading, read
from warpact.models.catalogue import MECHANISMS, MODELS
from warpact.support.text import counted

EXAMPLES = ["network.csv --count 100 --seed 1 -o nulls", "network.csv --model REWIRE -o nulls"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(list(MODELS))}\n\n{command.epilog}"
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    add(
        "--model",
        type=model_name,
        metavar="NAME",
        help="a model from the list below, or your own as file.py:function, which runs that file "
        "(default: the model that `fit` ranks first)",
    )
    add(
        "--count",
        type=whole_number,
        default=1,
        metavar="N",
        help="the number of networks to write, up to 10,000 (default: 1)",
    )
    add_seed(command)
    add(
        "-o",
        "--output",
        required=True,
        metavar="DIR",
        help="the folder for sample_1.csv, sample_2.csv and so on",
    )
    add(
        "--format",
        default="csv",
        metavar="EXT",
        help="the extension of the files, which picks their format (default: csv)",
    )
    add_computing(command)
    add_parameters(command, list(MODELS), tuned=True)
    add_reading(command)


def model_name(text: str) -> str:
    """Exactly one. argparse quotes this function's name in its errors."""
    [name] = model_names(text)
    return name


def run(arguments: Namespace) -> None:
    from warpact.reports.samples import check_samples, write_samples

    folder = Path(arguments.output)
    check_samples(folder, arguments.count, arguments.format)
    models = [arguments.model] if arguments.model else MECHANISMS
    parameters = chosen_parameters(arguments, models)
    network = read(arguments.file, arguments)
    result = warpact.fit(
        network, models, parameters=parameters, seed=arguments.seed, **computing(arguments)
    )
    write_samples(result.draws_of(None, arguments.seed), folder, arguments.count, arguments.format)

    logger = logging.getLogger("warpact")
    logger.info(_about_the_model(result))
    logger.info(f"Wrote {counted(arguments.count, 'sample')} to {folder}")


def _about_the_model(result: "warpact.Fit") -> str:
    from warpact.reports.verdict import paragraphs

    model = MODELS.get(result.best)
    if model and model.is_null_model:  # A null model is chosen for what it keeps, not for its fit.
        return f"{model.name} is the null model “{model.title}”: {model.help}."
    return paragraphs(result)[0]
