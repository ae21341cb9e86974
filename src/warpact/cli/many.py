"""What `stats` and `compare` share when they take many files and make one table."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import warpact
from warpact.cli.reading import read
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import check_output, replacing, write_table
from warpact.support.text import spreadsheet_text

T = TypeVar("T")


def add_output(command: ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", metavar="FILE", help="write the table as CSV too; with -, print only that"
    )


def check_paths(arguments: Namespace, files: Sequence[str]) -> None:
    """Fail before the work, and not after it."""
    if files.count("-") > 1:
        raise WarpactError("only one of the networks can come from standard input")
    if arguments.output == "-" and arguments.json:
        raise WarpactError("standard output can hold CSV or JSON, but not both")
    if arguments.output not in (None, "-"):
        Path(arguments.output).parent.mkdir(parents=True, exist_ok=True)
        check_output(arguments.output, files)


def for_each(
    files: Sequence[str], arguments: Namespace, work: "Callable[[warpact.Network], T]"
) -> Iterator[tuple[str, T]]:
    """Each file's result. One that fails is reported by name, and the others go on."""
    for file in files:
        prefix = ""  # the errors of `read` name the file themselves
        try:
            network = read(file, arguments)
            prefix = f"{file}: "
            yield file, work(network)
        except (WarpactError, MemoryError) as error:
            prefix = f"{file}: " if isinstance(error, MemoryError) else prefix
            logging.getLogger("warpact").error(f"warpact: error: {prefix}{error_message(error)}")


def write_csv(rows: list[dict[str, Any]], output: str) -> None:
    import pandas as pd

    table = pd.DataFrame(rows).map(
        lambda cell: spreadsheet_text(printable(cell)) if isinstance(cell, str) else cell
    )
    if output == "-":
        write_table(table, sys.stdout)
    else:
        with replacing(Path(output)) as draft:
            write_table(table, draft)


def printable(file: str) -> str:
    """A file's name may hold bytes that are not UTF-8."""
    return file.encode(errors="backslashreplace").decode()


def check_all_done(done: int, files: Sequence[str]) -> None:
    if done < len(files):
        raise WarpactError(f"{len(files) - done} of the {len(files)} files could not be used")
