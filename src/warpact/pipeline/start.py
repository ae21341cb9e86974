"""What Snakemake's process does before it plans jobs, before it starts them, and at its end."""

import atexit
import shlex
import shutil
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config

from warpact.datasets.sources import RECORD, listed_as, revisions
from warpact.pipeline.config import Config, all_sources, check_config, sources_of
from warpact.pipeline.config_file import has_settings
from warpact.pipeline.protection import check_inputs, clear_the_way
from warpact.pipeline.rules import HISTORY, complete_rules, existing, patterns
from warpact.pipeline.summary import summary
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import DRAFT, check_writable
from warpact.support.stopping import interrupt_on_signals, kill_tree

OUTPUT_FOLDERS = ["results", "figures", "data/networks"]


def config_files(defaults: Path) -> list[Path]:
    """The defaults, and then the working folder's own config, which overrides the keys it names."""
    own = Path("config.yaml")
    files = [defaults, own] if own.is_file() and not defaults.samefile(own) else [defaults]
    with _exit_on_error("Error in the config"):
        return [file for file in files if has_settings(file)]


def with_defaults(config: Config, defaults: Path) -> Config:
    """A module's config: the defaults, and then only what the caller hands it."""
    update_config(merged := load_configfile(defaults), config)
    return merged


def remove_drafts(directory: Path) -> None:
    """Remove the half-written files of jobs that were killed."""
    for folder in ("results", "figures", "data"):
        for draft in list((directory / folder).glob(f"**/{DRAFT}*/")):
            shutil.rmtree(draft, ignore_errors=True)


class Run:
    """One reading of the Snakefile. Until `start`, it writes nothing outside .snakemake/."""

    def __init__(self, workflow: Any, config: Config) -> None:
        self.workflow, self.config = workflow, config
        self.record = str(workflow.modifier.modify_path(RECORD))  # with a module's prefix
        self.stopped = threading.Event()
        self.refused = False
        self._revisions: dict[str, int] = {}
        with _exit_on_error("Error in the config"):
            check_config(config)
        with _exit_on_error():
            _link_python()

    def prepare(self) -> None:
        """Once all rules are declared: complete them, and check what they would replace."""
        complete_rules(self.workflow)
        if not self.workflow.is_main_process:  # a cluster's jobs read the Snakefile too
            return
        self.outputs, self.logs = patterns(self.workflow, "output"), patterns(self.workflow, "log")
        with _exit_on_error():
            outputs, logs = existing(self.outputs), existing(self.logs)
            check_inputs(outputs + logs, self.config, self.workflow.configfiles)
            clear_the_way(outputs, logs)
            self.dates_before = self._dates()
            if not HISTORY.exists():
                check_writable(HISTORY.parent)
                HISTORY.touch()
        # Snakemake's own handlers stay silent when there is nothing to do, and do not speak last.
        if self.workflow.modifier.is_main_snakefile():
            atexit.register(self._finish, Path.cwd())

    def start(self) -> None:
        """Just before the first job; a dry run never gets here, and nor does a module."""
        if not self.workflow.is_main_process:
            return
        self.refused = True
        with _exit_on_error():
            for folder in OUTPUT_FOLDERS:
                check_writable(Path(folder))
        self.refused = False
        self.stopped = interrupt_on_signals()
        threading.Thread(target=self._kill_jobs_when_stopped, daemon=True).start()

    def revision(self, name: str) -> int:
        """Each target's sources are checked apart, so that no other asks a server for them."""
        if name not in self._revisions:
            sources, default = all_sources(self.config), sources_of(self.config)
            target = {key: key in default or listed_as(key) for key in sources}
            alike = {key: sources[key] for key in sources if target[key] == target[name]}
            self._revisions |= revisions(alike, self.record, self.config["data"], self._runs_jobs)
        return self._revisions[name]

    @property
    def _runs_jobs(self) -> bool:
        """False for a dry run, and for options that only inspect, such as --summary."""
        workflow = self.workflow
        return workflow.is_main_process and bool(workflow.executor_plugin) and not workflow.dryrun

    def _dates(self) -> dict[Path, int]:
        return {path: path.lstat().st_mtime_ns for path in existing(self.outputs + self.logs)}

    def _kill_jobs_when_stopped(self) -> None:
        """Snakemake cancels a cluster's jobs, but waits for local ones, however long they take."""
        self.stopped.wait()
        self.workflow.persistence.unlock()  # in case Snakemake is killed before it gets to that
        while True:  # a job may be just starting
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if ".snakemake/scripts/" in " ".join(child.cmdline()):
                        kill_tree(child)
            time.sleep(0.05)

    def _finish(self, folder: Path) -> None:
        with chdir(folder):  # Snakemake has left it by now
            if self.stopped.is_set():
                # Snakemake would call these outputs incomplete, and refuse the next run.
                for output in [
                    file for job in self.workflow.scheduler.running for file in job.output
                ]:
                    Path(output).unlink(missing_ok=True)
                remove_drafts(Path())
                print("Stopped. Finished work is kept: run again to continue.", file=sys.stderr)
            elif self.workflow.scheduler and self._runs_jobs and not self.refused:
                self._print_summary()

    def _print_summary(self) -> None:
        new = [path for path, date in self._dates().items() if date != self.dates_before.get(path)]
        logs = [path for path in new if path.suffix == ".log"]
        built = [path for path in new if path.suffix != ".log"]
        succeeded = not any(self.workflow.dag.needrun_jobs())
        wanted = {Path(output) for job in self.workflow.dag.jobs for output in job.output}
        print(summary(built, logs, all_sources(self.config), succeeded, wanted), file=sys.stderr)


@contextmanager
def _exit_on_error(heading: str = "Error") -> Iterator[None]:
    try:
        yield
    except (WarpactError, OSError) as error:
        sys.exit(f"{heading}: {error_message(error)}")


def _link_python() -> None:
    """Snakemake does not quote Python's path, so one with spaces needs a plainer name."""
    python = Path(sys.executable)
    if shlex.quote(sys.executable) != sys.executable:
        environment = python.parents[1]
        link = HISTORY.with_name(f"python-{zlib.crc32(bytes(environment)):08x}")
        link.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(environment)
        sys.executable = str(link / python.relative_to(environment))
