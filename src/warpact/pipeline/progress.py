"""Turns Snakemake's output into a progress bar and a few closing lines."""

import re
import sys
from pathlib import Path

from tqdm import tqdm

from warpact.pipeline.step import ERROR
from warpact.pipeline.summary import HEADING

PLANNING = "Building DAG of jobs..."  # what comes before this line is only a banner
PLANNED = re.compile(r"total +(\d+)")
DONE = re.compile(r"(\d+) of (\d+) steps \(.*\) done")
PLAIN_LINES = 5  # of progress, when not on a terminal
LINES_OF_A_FAILURE = 25


class Progress:
    def __init__(self, log: Path) -> None:
        self.log = log
        self.lines: list[str] = []
        self.bar: tqdm | None = None
        self.stage = 0

    @property
    def started(self) -> bool:
        return self.bar is not None

    def read(self, line: str) -> None:
        self.lines.append(line)
        if not self.started and (planned := PLANNED.fullmatch(line.strip())):
            print(f"Running the workflow. Snakemake's log: {self.log}", file=sys.stderr)
            layout = "{percentage:3.0f}% |{bar}| {n}/{total} jobs, {elapsed}"
            self.bar = tqdm(total=int(planned[1]), bar_format=layout, disable=None)
        elif self.bar is not None and (done := DONE.fullmatch(line.strip())):
            # The total grows once it is known which networks are available.
            self.bar.n, self.bar.total = count, total = int(done[1]), int(done[2])
            stage = PLAIN_LINES * count // total
            if self.bar.disable and stage > self.stage:
                print(f"{count} of {total} jobs done", file=sys.stderr)
            self.stage = stage

    def refresh(self) -> None:
        if self.bar is not None:
            self.bar.refresh()

    def close(self, failed: bool) -> None:
        if self.bar is not None:
            self.bar.close()
        end = self.lines.index(HEADING) if HEADING in self.lines else len(self.lines)
        output, summary = self.lines[:end], self.lines[end + 1 :]
        if not self.started and not summary:
            # No run: Snakemake's answer to an option such as --lint, or an error.
            shown = output[output.index(PLANNING) + 1 :] if PLANNING in output else output
        elif failed and not any(line.startswith(ERROR) for line in summary):
            shown = [*summary, "Snakemake's log ends with:", *output[-LINES_OF_A_FAILURE:]]
        else:
            shown = summary
        if shown:
            print("\n".join(shown).rstrip(), file=sys.stderr)

    def stop(self) -> None:
        if self.bar is not None:
            self.bar.close()
        print("Stopped. Finished work is kept: run again to continue.", file=sys.stderr)
