"""A logger plugin for Snakemake: a progress bar, and the errors that the summary cannot explain."""

import sys
import threading
from logging import ERROR, FileHandler, LogRecord
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

from warpact.pipeline.summary import cause_in

PLAIN_LINES = 5  # of progress, when not on a terminal


class LogHandler(LogHandlerBase):
    writes_to_stream = has_filter = True
    writes_to_file = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.held: list[str] = []  # shown at the end
        self.is_run = self.explained = False
        self.bar: tqdm | None = None
        self.stage = 0
        self.ended = threading.Event()

    def emit(self, record: LogRecord) -> None:
        details: dict[str, Any] = vars(record)
        match details.get("event"):
            case LogEvent.WORKFLOW_STARTED:  # not, for instance, --lint, whose answer is shown
                self.is_run, self.held = True, []
            case LogEvent.RUN_INFO if self.bar is None:
                self._begin(details["stats"]["total"])
            case LogEvent.PROGRESS:
                self._advance(details["done"], details["total"])
            case LogEvent.JOB_ERROR if any(cause_in(Path(log)) for log in details["log"]):
                self.explained = True
            case _ if record.levelno >= ERROR or not self.is_run:
                self.held.append(self.format(record).rstrip())

    def close(self) -> None:
        self.ended.set()
        if self.bar is not None:
            self.bar.close()
        while self.held and not self.explained:
            print(self.held.pop(0), file=sys.stderr)

    def _begin(self, total: int) -> None:
        logs = [each.baseFilename for each in logger.handlers if isinstance(each, FileHandler)]
        print("Running the workflow. Snakemake's log:", *logs, file=sys.stderr)
        layout = "{percentage:3.0f}% |{bar}| {n}/{total} jobs, {elapsed}"
        self.bar = bar = tqdm(total=total, bar_format=layout, disable=None)

        def keep_time() -> None:
            while not self.ended.wait(1):
                bar.refresh()

        threading.Thread(target=keep_time, daemon=True).start()

    def _advance(self, done: int, total: int) -> None:
        assert self.bar is not None
        # The total grows once it is known which networks are available.
        self.bar.n, self.bar.total = done, total
        self.bar.refresh()
        before, self.stage = self.stage, PLAIN_LINES * done // total
        if self.bar.disable and self.stage > before:
            print(f"{done} of {total} jobs done", file=sys.stderr)
