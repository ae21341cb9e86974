"""Run the paper's workflow; other arguments go to Snakemake."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from warpact.support.errors import WarpactError

EXAMPLES = ["--cores 2", "--cores 2 --directory run paper --config seed=7", "--cores 2 --resume"]


def add_arguments(command: ArgumentParser) -> None:
    command.description = (
        f"{command.description}\n\n"
        "The targets are all (the default), paper, survey, histories, raw_data, or any output file."
    )
    add = command.add_argument
    add("-c", "--cores", metavar="N", help="how many to use (default: all)")
    add("-d", "--directory", default=".", metavar="DIR", help="where to work (default: here)")
    add("--resume", action="store_true", help="finish a run that was killed; none may be running")
    add("--set-aside", action="store_true", help="move your files that are in the way, and go on")
    add("--verbose", action="store_true", help="show Snakemake's output, not a progress bar")


def run(arguments: Namespace) -> None:
    if sys.platform == "win32":
        raise WarpactError(
            "the workflow does not run on Windows itself: install warpact under WSL "
            "(Windows Subsystem for Linux), and run it there"
        )
    from warpact.pipeline.launch import launch

    succeeded = launch(
        Path(arguments.directory),
        arguments.cores,
        arguments.others,
        resume=arguments.resume,
        set_aside=arguments.set_aside,
        verbose=arguments.verbose,
    )
    if not succeeded:
        sys.exit(1)
