"""What `stats` and `compare` share when they take many files and make one table."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import warpact
from warpact.cli.reading import read
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import check_output, replacing, write_table

T = TypeVar("T")


def add_output(command: ArgumentParser) -> None:
    command.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="also write the table to this CSV file; with -o -, print only the CSV",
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
) -> list[tuple[str, T]]:
    """Each file with its result. One that fails is reported by name, and the others go on."""
    results = []
    for file in files:
        try:
            results.append((file, _work_on(file, arguments, work)))
        except WarpactError as error:
            _report(str(error))
        except MemoryError as error:
            _report(f"{file}: {error_message(error)}")
    return results


def _work_on(file: str, arguments: Namespace, work: "Callable[[warpact.Network], T]") -> T:
    network = read(file, arguments)  # Its errors name the file themselves.
    try:
        return work(network)
    except WarpactError as error:
        raise WarpactError(f"{file}: {error}") from error


def _report(message: str) -> None:
    logging.getLogger("warpact").error(f"warpact: error: {message}")


def write_csv(rows: list[dict[str, Any]], output: str) -> None:
    import pandas as pd

    table = pd.DataFrame(rows).map(_as_cell)
    if output == "-":
        write_table(table, sys.stdout)
    else:
        with replacing(Path(output)) as draft:
            write_table(table, draft)


def _as_cell(value: Any) -> Any:
    """A file's name may hold bytes that are not UTF-8."""
    if not isinstance(value, str):
        return value
    return value.encode(errors="backslashreplace").decode()


def check_all_done(done: int, files: Sequence[str]) -> None:
    if done < len(files):
        raise WarpactError(f"{len(files) - done} of the {len(files)} files could not be used")
