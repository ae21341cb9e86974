"""Fit a network, and write new networks like it."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import add_computing, add_seed, computing, whole_number
from warpact.cli.models import add_parameters, chosen_parameters, describe
from warpact.cli.reading import FILE, add_reading, read
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.support.errors import WarpactError, check_whole
from warpact.support.files import check_writable, draft_folder

EXAMPLES = ["friends.csv --count 100 --seed 1 -o nulls", "friends.csv --model REWIRE -o nulls"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(list(MODELS))}\n\n{command.epilog}"
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    add("--model", type=str.upper, metavar="NAME", help="see below (default: the best)")
    add("--count", type=whole_number, default=1, metavar="N", help="(default: 1)")
    add_seed(command)
    add("-o", "--output", required=True, metavar="DIR", help="for sample_1.csv and so on")
    add("--format", default="csv", metavar="END", help="the files' extension (default: csv)")
    add_computing(command)
    add_parameters(command, list(MODELS), tuned=True)
    add_reading(command)


def run(arguments: Namespace) -> None:
    from warpact.io.writing import format_of
    from warpact.reports.verdict import paragraphs

    folder, count, seed = Path(arguments.output), arguments.count, arguments.seed
    check_whole("--count", count, least=1)
    format_of(pattern := f"sample_{{:0{len(str(count))}}}.{arguments.format.strip('./{}')}")
    for earlier in folder.glob("sample_*"):
        raise WarpactError(f"{earlier} is in the way: move the samples, or choose another folder")
    models = (
        [arguments.model]
        if arguments.model
        else [m for m in DEFAULT_MODELS if not MODELS[m].borrows]
    )
    parameters, network = chosen_parameters(arguments, models), read(arguments.file, arguments)
    check_writable(folder)
    result = warpact.fit(network, models, parameters=parameters, seed=seed, **computing(arguments))
    with draft_folder(folder, folder) as draft:  # so that a failure leaves no part of a sample
        for number, draw in zip(range(1, count + 1), result.draws_of(None, seed), strict=False):
            warpact.write(draw, draft / pattern.format(number))
        for file in list(draft.iterdir()):
            file.rename(folder / file.name)
    logging.getLogger("warpact").info(f"{paragraphs(result)[0]}\nWrote {count:,} to {folder}")
