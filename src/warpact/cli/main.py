"""Runs a command, and turns an error that a user can fix into one line."""

import atexit
import gc
import io
import logging
import os
import sys

from warpact.cli.parser import parser
from warpact.support.errors import WarpactError, error_message
from warpact.support.stopping import continue_in_child


def main(argv: list[str] | None = None) -> None:
    """With `argv`, the caller is another Python program, and keeps its own signal handling."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # ⟨k⟩, in a terminal without it
    arguments, others = parser().parse_known_args(argv)
    if others and arguments.command != "reproduce":
        parser().error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    if argv is None:
        continue_in_child()
        atexit.register(gc.freeze)  # a last collection among the libraries takes half a second
    logger = logging.getLogger("warpact")
    logger.handlers, logger.propagate = [logging.StreamHandler()], False
    logger.setLevel(logging.INFO)

    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (WarpactError, OSError, MemoryError) as error:
        sys.exit(f"warpact: error: {error_message(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
