"""A job's log: a first line, all that the step prints, and then its time or its error.

It is written as the job runs. So a log with a first line and no last one is a killed job's.
"""

import logging
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from warpact.support.errors import WarpactError, error_message

FIRST_LINE = "warpact started the rule "
ERROR = "Error: "
NOTE = "Note: "  # A line that begins so is repeated in the last lines of the run.
LAST_LINE = re.compile(r"^\w+ took [\d.]+ s$", re.MULTILINE)
# Up to version 0.3.0 a log had no first line. It was empty, or had a time or a traceback.
EARLIER_LOG = re.compile(rf"\A\Z|{LAST_LINE.pattern}|^Traceback ", re.MULTILINE)


@contextmanager
def logging_to(path: Path, rule: str) -> Iterator[None]:
    """Send all output to the log. An error ends the process, with its cause in the last lines."""
    began = time.perf_counter()
    with path.open("w", buffering=1, encoding="utf-8", errors="replace") as log:
        print(f"{FIRST_LINE}{rule}", file=log)
        logger = logging.getLogger("warpact")
        logger.handlers = [logging.StreamHandler(log)]
        logger.setLevel(logging.INFO)
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield
        except Exception as error:
            traceback.print_exc(file=log)
            if isinstance(error, WarpactError | OSError | MemoryError):
                print(f"{ERROR}{error_message(error)}", file=log)
            else:
                print(f"{ERROR}{rule} failed with {error!r}; see {path}", file=log)
            sys.exit(1)
        print(f"{rule} took {time.perf_counter() - began:.1f} s", file=log)


def is_our_log(path: Path) -> bool:
    if not path.is_file():
        return False
    text = _text(path)
    return text.startswith(FIRST_LINE) or EARLIER_LOG.search(text) is not None


def written_at(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.is_file() else None


def has_ended_well(path: Path) -> bool:
    return LAST_LINE.search(_text(path)) is not None


def notes_in(path: Path) -> list[str]:
    return [line for line in _text(path).splitlines() if line.startswith(NOTE)]


def cause_in(path: Path) -> str | None:
    """Why the job of this log failed, if it could say."""
    _, found, cause = _text(path).rpartition(f"\n{ERROR}")
    return ERROR + cause.strip() if found else None


def messages_in(path: Path) -> list[str]:
    """What the step of a finished job printed."""
    return _text(path).splitlines()[1:-1]


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
