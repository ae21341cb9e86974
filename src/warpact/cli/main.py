"""Runs a command, and turns an error that a user can fix into one line."""

import atexit
import gc
import glob
import io
import logging
import os
import signal
import sys
from argparse import Namespace

from warpact.cli.parser import parser
from warpact.support.backend import plot_without_a_screen
from warpact.support.errors import WarpactError, error_message
from warpact.support.stopping import exit_status_after
from warpact.support.supervisor import continue_in_child

SIGPIPE = 13  # Windows has no such signal, so the module `signal` may not know it.


def main(argv: list[str] | None = None) -> None:
    """With `argv`, the caller is a Python program, which keeps its own signals and backend."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Some terminals cannot show ⟨k⟩.
    if argv is None:
        _redirect_as_utf_8()
        arguments = _parse(_command_line())
        _take_over_the_process()
    else:
        arguments = _parse(argv)
    _log_to_standard_error()

    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has left, as `head` does.
        _discard_further_output()
        sys.exit(exit_status_after(SIGPIPE))
    except (WarpactError, OSError, MemoryError) as error:
        sys.exit(f"warpact: error: {error_message(error)}")
    except KeyboardInterrupt:
        sys.exit(exit_status_after(signal.SIGINT))


def _redirect_as_utf_8() -> None:
    """Windows would redirect in a code page that has no minus sign, and lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")


def _command_line() -> list[str]:
    """The shells of Windows leave it to each program to expand `*.csv`."""
    if sys.platform != "win32":
        return sys.argv[1:]
    words = []
    for word in sys.argv[1:]:
        matches = glob.glob(word) if "*" in word or "?" in word else []  # noqa: PTH207
        words += sorted(matches) or [word]
    return words


def _take_over_the_process() -> None:
    plot_without_a_screen()
    if sys.platform != "win32":
        continue_in_child()
    # A last collection of garbage among the libraries would take half a second.
    atexit.register(gc.freeze)


def _parse(argv: list[str]) -> Namespace:
    """Only `reproduce` takes arguments that it does not know, and hands them to Snakemake."""
    top = parser()
    arguments, others = top.parse_known_args(argv)
    if others and arguments.command != "reproduce":
        top.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    return arguments


def _log_to_standard_error() -> None:
    logger = logging.getLogger("warpact")
    logger.handlers = [logging.StreamHandler()]
    logger.propagate = False
    logger.setLevel(logging.INFO)


def _discard_further_output() -> None:
    """Python flushes standard output as it exits, and would report the broken pipe again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
