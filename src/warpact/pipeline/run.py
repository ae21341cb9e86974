"""What Snakemake's own process does for us: before it plans jobs, before they start, and last."""

import atexit
import shlex
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from snakemake.logging import logger

from warpact.datasets import sources
from warpact.datasets.bundled import without_graph_tool
from warpact.pipeline import code, config_file
from warpact.pipeline.config import Config, all_sources, check_config, sources_of
from warpact.pipeline.internals import Job, Snakemake
from warpact.pipeline.protection import Protection, remove_drafts
from warpact.pipeline.summary import Outcome, summary
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import check_writable
from warpact.support.optional import has_graph_tool
from warpact.support.stopping import interrupt_on_signals, kill_tree


class WorkflowRun:
    """One reading of the Snakefile. Until jobs start, it writes nothing outside .snakemake/."""

    def __init__(self, workflow: Any) -> None:
        self.snakemake = Snakemake(workflow)
        self.is_module = self.snakemake.is_module
        # The environment that --sdm conda makes for the jobs has graph-tool.
        self.jobs_have_graph_tool = self.snakemake.uses_conda or has_graph_tool()
        with _exit_on_error():
            self.computing_code = str(code.computing_code())
            self.all_code = str(code.all_code())
            _link_python()
        self._record_pattern = self.snakemake.with_prefix(sources.RECORD)
        self._revisions: dict[str, int] = {}
        self._refusal: str | None = None
        self._stopped = threading.Event()

    def config_files(self, defaults: Path) -> list[Path]:
        with _exit_on_error("Error in the config"):
            return config_file.files_to_read(defaults, self.snakemake.has_configfile_option)

    def with_defaults(self, config: Config, defaults: Path) -> Config:
        return config_file.with_defaults(config, defaults)

    def prepare(self, config: Config) -> None:
        """Check and complete the config, and arrange for the protection and the summary."""
        with _exit_on_error("Error in the config"):
            check_config(config)
        if not self.jobs_have_graph_tool:
            config["rivals"]["bundled"] = without_graph_tool(config["rivals"]["bundled"])
        self._config = config
        self._sources = all_sources(config)
        if not self.snakemake.is_main_process:
            return
        by_record = {self._record_of(name): source for name, source in self._sources.items()}
        self._protection = Protection(by_record, config["data"], self.snakemake.config_files)
        self.snakemake.before_jobs_start(self._may_run)
        self.snakemake.before_deleting_outputs(self._check_deletion)
        # Snakemake's `onsuccess` stays silent when there is nothing to do, and does not speak last.
        atexit.register(self._finish, Path.cwd())

    def start(self) -> None:
        """Just before the first job. A dry run never gets here, and nor does a module."""
        if self.snakemake.is_main_process:
            self._stopped = interrupt_on_signals()
            threading.Thread(target=self._kill_jobs_when_stopped, daemon=True).start()

    def revision(self, name: str) -> int:
        """A number that rises whenever fetching this source again would change its record."""
        if name not in self._revisions:
            self._revisions |= sources.revisions(
                self._sources_beside(name),
                self._record_pattern,
                self._config["data"],
                ask_servers=self.snakemake.runs_jobs,
            )
        return self._revisions[name]

    def _sources_beside(self, name: str) -> dict[str, Config]:
        """The sources of the same target. Only their servers are asked, and all at once."""
        of_default_target = sources_of(self._config)
        if name in of_default_target:
            return of_default_target
        study = sources.listed_as(name)
        return {
            key: source for key, source in self._sources.items() if sources.listed_as(key) == study
        }

    def _record_of(self, name: str) -> Path:
        return Path(self._record_pattern.format(network=name))

    def _may_run(self, jobs: list[Job]) -> bool:
        try:
            self._protection.clear_the_way(jobs)
            for folder in {output.parent for job in jobs for output in job.outputs}:
                check_writable(folder)
            # Nobody watches a cluster's run, and its hours would be spent without the data.
            if self.snakemake.submits_to_cluster:
                sources.check_downloads(self._final_records().values())
        except (WarpactError, OSError) as error:
            self._refusal = f"Error: {error_message(error)}"
            logger.info("No more jobs are started.", extra={"is_refusal": True})
            return False
        return True

    def _check_deletion(self, jobs: list[Job]) -> None:
        with _exit_on_error():
            self._protection.clear_the_way(jobs)

    def _final_records(self) -> dict[str, Path]:
        """The record of each source that the targets need, unless it is yet to be fetched."""
        outputs = {output for job in self.snakemake.settled_checkpoints() for output in job.outputs}
        records = {name: self._record_of(name) for name in self._sources}
        return {name: path for name, path in records.items() if path in outputs and path.exists()}

    def _kill_jobs_when_stopped(self) -> None:
        """Snakemake cancels a cluster's jobs, but waits for local ones, however long they take."""
        self._stopped.wait()
        self.snakemake.unlock()  # Snakemake may be killed before it gets to that.
        while True:  # A job may be just starting, so one look is not enough.
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if ".snakemake/scripts/" in " ".join(child.cmdline()):
                        kill_tree(child)
            time.sleep(0.05)

    def _finish(self, folder: Path) -> None:
        has_run = self.snakemake.runs_jobs and self.snakemake.has_planned
        with chdir(folder):  # Snakemake has left it by now.
            if self._stopped.is_set():
                self._remove_unfinished_files()
                print("Stopped. Finished work is kept: run again to continue.", file=sys.stderr)
            elif has_run and not self.is_module:
                print(summary(self._outcome()), file=sys.stderr)
        if self._refusal:
            print(self._refusal, file=sys.stderr)

    def _remove_unfinished_files(self) -> None:
        """Snakemake would call the running jobs' outputs incomplete, and refuse the next run."""
        for job in self.snakemake.running_jobs():
            for output in job.outputs:
                output.unlink(missing_ok=True)
        remove_drafts(Path())

    def _outcome(self) -> Outcome:
        return Outcome(
            wanted=self.snakemake.wanted_jobs(),
            finished=self.snakemake.finished_jobs(),
            failed=self.snakemake.failed_jobs(),
            succeeded=not self.snakemake.unfinished_jobs(),
            records=self._final_records(),
            networks=list(self._config["networks"]),
            has_graph_tool=self.jobs_have_graph_tool,
        )


@contextmanager
def _exit_on_error(heading: str = "Error") -> Iterator[None]:
    try:
        yield
    except (WarpactError, OSError) as error:
        sys.exit(f"{heading}: {error_message(error)}")


def _link_python() -> None:
    """Snakemake does not quote Python's path, so one with spaces needs a plainer name."""
    if shlex.quote(sys.executable) == sys.executable:
        return
    python = Path(sys.executable)
    environment = python.parents[1]
    link = code.STATE / f"python-{zlib.crc32(bytes(environment)):08x}"
    with suppress(FileExistsError):
        link.symlink_to(environment)
    sys.executable = str(link / python.relative_to(environment))
