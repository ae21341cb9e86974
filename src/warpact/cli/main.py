"""Runs a command, and turns an error that a user can fix into one line."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
from argparse import Namespace

from warpact.cli.parser import parser
from warpact.support.backend import plot_without_a_screen
from warpact.support.errors import WarpactError, error_message
from warpact.support.stopping import continue_in_child, exit_status_after


def main(argv: list[str] | None = None) -> None:
    """With `argv`, the caller is a Python program, which keeps its own signals and backend."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Some terminals cannot show ⟨k⟩.
    arguments = _parse(argv)
    if argv is None:
        plot_without_a_screen()
        continue_in_child()
        # A last collection of garbage among the libraries would take half a second.
        atexit.register(gc.freeze)
    _log_to_standard_error()

    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has left, as `head` does.
        _discard_further_output()
        sys.exit(exit_status_after(signal.SIGPIPE))
    except (WarpactError, OSError, MemoryError) as error:
        sys.exit(f"warpact: error: {error_message(error)}")
    except KeyboardInterrupt:
        sys.exit(exit_status_after(signal.SIGINT))


def _parse(argv: list[str] | None) -> Namespace:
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
