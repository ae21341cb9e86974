"""A logger plugin for Snakemake: a progress bar, its warnings, and its errors where they add."""

import sys
import threading
from logging import ERROR, WARNING, LogRecord
from pathlib import Path

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

from warpact.pipeline.logs import cause_in

PLAIN_LINES = 5  # Off a terminal, so many lines of progress take the place of the bar.
BAR_LAYOUT = "{percentage:3.0f}% |{bar}| {n}/{total} jobs, {elapsed}"


class LogHandler(LogHandlerBase):
    """Snakemake looks for a class of this name in a plugin's module."""

    writes_to_stream = True
    has_filter = True
    writes_to_file = False
    has_formatter = False
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self.is_run = False  # It stays False for a question such as --lint, whose answer is shown.
        self.held_lines: list[str] = []
        self.explained_failures = 0
        self.unexplained_failures = 0
        self.bar: tqdm | None = None
        self.last_stage = 0
        self.ended = threading.Event()

    def emit(self, record: LogRecord) -> None:
        details = vars(record)
        event = details.get("event")
        if event == LogEvent.WORKFLOW_STARTED:
            self.is_run = True
            self.held_lines = []
        elif event == LogEvent.RUN_INFO and self.bar is None:
            self._begin(details["stats"]["total"])
        elif event == LogEvent.PROGRESS:
            self._advance(details["done"], details["total"])
        elif event == LogEvent.JOB_ERROR:
            self._count_failure(record)
        elif record.levelno == WARNING:
            tqdm.write(self._text(record), file=sys.stderr)
        elif record.levelno >= ERROR or not self.is_run:
            self.held_lines.append(self._text(record))

    def close(self) -> None:
        self.ended.set()
        if self.bar is not None:
            self.bar.close()
        # The summary that follows has the cause of each explained failure, and says it better.
        if self.unexplained_failures or not self.explained_failures:
            for line in self.held_lines:
                print(line, file=sys.stderr)
        self.held_lines = []

    def _text(self, record: LogRecord) -> str:
        return self.format(record).rstrip()

    def _count_failure(self, record: LogRecord) -> None:
        if any(cause_in(Path(log)) for log in vars(record)["log"]):
            self.explained_failures += 1
        else:
            self.unexplained_failures += 1
            self.held_lines.append(self._text(record))

    def _begin(self, total: int) -> None:
        print("Running the workflow. Snakemake's own log is in .snakemake/log/.", file=sys.stderr)
        bar = tqdm(total=total, bar_format=BAR_LAYOUT, disable=None)
        self.bar = bar

        def keep_time() -> None:
            while not self.ended.wait(1):
                bar.refresh()

        threading.Thread(target=keep_time, daemon=True).start()

    def _advance(self, done: int, total: int) -> None:
        assert self.bar is not None
        self.bar.n = done
        self.bar.refresh()
        stage = PLAIN_LINES * done // total
        if self.bar.disable and stage > self.last_stage:
            print(f"{done} of {total} jobs done", file=sys.stderr)
        self.last_stage = stage
