"""What Snakemake's own process does for us: before it plans jobs, before they start, and last."""

import atexit
import os
import shlex
import sys
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import psutil

from warpact.datasets.bundled import without_graph_tool
from warpact.datasets.portraits import stored_portrait
from warpact.datasets.sources import Availability, Sources, files_read, listed_as, parts_of
from warpact.pipeline import code, config_file, protection, users_files
from warpact.pipeline.checksums import is_unchanged, vanished_results
from warpact.pipeline.config import Config, all_sources, check_config
from warpact.pipeline.internals import Job, Snakemake
from warpact.pipeline.logs import has_ended_well, written_at
from warpact.pipeline.set_aside import set_aside
from warpact.pipeline.summary import Outcome, summary
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import check_writable
from warpact.support.optional import has_graph_tool
from warpact.support.stopping import interrupt_on_signals, kill_tree
from warpact.support.text import listed

MAY_SET_ASIDE = ContextVar("may_set_aside", default=False)  # `warpact reproduce --set-aside`


class PlanAgain(BaseException):
    """Files were set aside that the plan counted on. It is no error, so Snakemake lets it pass."""


class WorkflowRun:
    """One reading of the Snakefile. Until jobs start, it writes nothing outside .snakemake/."""

    def __init__(self, workflow: Any) -> None:
        self.snakemake = Snakemake(workflow)
        self.is_module = self.snakemake.is_module
        # The environment that --sdm conda makes for the jobs has graph-tool.
        self.jobs_have_graph_tool = self.snakemake.uses_conda or has_graph_tool()
        if self.snakemake.uses_conda and not self.is_module:
            # Our pins suit any x86-64 processor. Left to itself, conda would also need a package
            # for this very processor, which its channel or a mirror of that may lack.
            os.environ.setdefault("CONDA_OVERRIDE_ARCHSPEC", "x86_64")
        with _exit_on_error():
            self.computing_code = str(code.computing_code())
            self.all_code = str(code.all_code())
            if self.snakemake.is_main_process:
                code.renew_dates([self.computing_code, self.all_code])
            _link_python()
        self._has_begun_planning = False
        self._planned: list[Job] = []
        self._logs_at_start: dict[Path, int | None] = {}
        self._stopped = threading.Event()

    def config_files(self, defaults: Path) -> list[Path]:
        with _exit_on_error("Error in the config"):
            return config_file.files_to_read(defaults, self.snakemake.has_configfile_option)

    def with_defaults(self, config: Config, defaults: Path) -> Config:
        return config_file.with_defaults(config, defaults)

    def prepare(self, config: Config) -> None:
        """Check and complete the config, and arrange for the last lines."""
        with _exit_on_error("Error in the config"):
            check_config(config)
            self.model_files = users_files.of_models(config)
            self.style_files = users_files.of_style(config)
        if not self.jobs_have_graph_tool:
            config["rivals"]["bundled"] = without_graph_tool(config["rivals"]["bundled"])
        self._config = config
        self.sources = Sources(
            all_sources(config), config["data"], may_ask_servers=lambda: self.snakemake.runs_jobs
        )
        if self.snakemake.is_main_process and not self.is_module:
            # Snakemake's `onsuccess` is silent if there is nothing to do, and does not speak last.
            atexit.register(self._finish, Path.cwd())

    def before_planning(self) -> None:
        """Have Snakemake run again each job whose output has vanished, if the targets depend on it.

        When a job fails, Snakemake deletes its output, and yet stores its new params. It would then
        take the results that were made from the earlier output for up to date. Its records can be
        reached only once it begins to plan, so the input `code` of every rule calls this.
        """
        if self._has_begun_planning or not self.snakemake.is_main_process:
            return
        self._has_begun_planning = True
        for name in protection.OUTPUT_FOLDERS:
            for output in vanished_results(self.snakemake.with_prefix(name)):
                self.snakemake.forget(output)

    def find(self, names: Iterable[str]) -> dict[str, Availability]:
        """Whether each of these sources can be had. The answer holds for the whole run."""
        with _exit_on_error():
            return self.sources.find(names)

    def insist_on_downloads(self, names: Iterable[str]) -> None:
        """Stop if one of these sources has an address, and yet cannot be had."""
        lacking = [found.explanation for found in self.find(names).values() if found.has_address]
        if lacking and self.snakemake.runs_jobs:
            sys.exit("\n".join(["Error: some raw files could not be downloaded.", *lacking]))

    # The protection of the user's files.

    def start(self) -> None:
        """`onstart`: the whole plan is known, and no file has been touched yet."""
        if not self.snakemake.is_main_process:
            return
        planned = self.snakemake.unfinished_jobs()
        with _exit_on_error():
            self._clear_the_way(planned)
            if self.snakemake.only_touches:
                protection.check_touch_hides_nothing(self.snakemake.steps_of_unfinished_jobs())
        self._planned = planned
        self._logs_at_start = {log: written_at(log) for job in planned for log in job.logs}
        self._stopped = interrupt_on_signals()
        threading.Thread(target=self._kill_jobs_when_stopped, daemon=True).start()
        # A cluster's run is long, so its user should not have to wait for the last lines.
        if self.snakemake.runs_jobs and self._not_downloaded():
            print(f"Going on without the raw files of {self._not_downloaded()}.", file=sys.stderr)

    def check_module(self) -> None:
        """A module gets no `onstart`, and so no plan. It checks every file that it might write."""
        if not self.is_module or not self.snakemake.is_main_process:
            return
        folders = [self.snakemake.with_prefix(name) for name in protection.OUTPUT_FOLDERS]
        present = [path for folder in folders for path in folder.rglob("[!.]*")]
        files = [path for path in present if self.snakemake.is_ours_to_write(path)]
        with _exit_on_error():
            protection.check_not_inputs(files, self._users_inputs())
            foreign = protection.foreign_among(files)
            if foreign:
                raise protection.refusal(foreign, protection.MOVE_THEM)

    def _clear_the_way(self, planned: list[Job]) -> None:
        written = [path for job in planned for path in (*job.outputs, *job.logs)]
        in_play = protection.files_in_play(planned, self.snakemake.wanted_jobs())
        foreign = protection.foreign_among(in_play)
        protection.check_not_inputs([*written, *foreign], self._users_inputs())
        for folder in {path.parent for path in written}:
            check_writable(folder)
        if not foreign:
            return
        if not MAY_SET_ASIDE.get():
            raise protection.refusal(foreign, protection.SET_THEM_ASIDE)
        folder = set_aside(foreign)
        print(f"Moved {len(foreign)} of your files to {folder}", file=sys.stderr)
        has_moved_an_input = not set(foreign) <= set(written)
        if has_moved_an_input:
            atexit.unregister(self._finish)
            raise PlanAgain

    def _users_inputs(self) -> list[Path]:
        inputs = [*self.snakemake.config_files, *map(Path, self.style_files)]
        for files in self.model_files.values():
            inputs += map(Path, files)
        for source in all_sources(self._config).values():
            for part in parts_of(source):
                inputs += files_read(part, self._config["data"])
        return inputs

    # Stopping, and the last lines.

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
        with chdir(folder):  # Snakemake has left it by now.
            if self._stopped.is_set():
                self._remove_unfinished_files()
                print("Stopped. Finished work is kept: run again to continue.", file=sys.stderr)
            elif not self.snakemake.has_planned:
                return
            elif self.snakemake.is_dry_run and self._not_downloaded():
                print(
                    "A dry run contacts no server, so this plan does without the raw files of "
                    f"{self._not_downloaded()}.",
                    file=sys.stderr,
                )
            elif self.snakemake.runs_jobs:
                was_refused = self.snakemake.unfinished_jobs() and not self._planned
                if not was_refused:  # A refusal is to be the last line.
                    print(summary(self._outcome()), file=sys.stderr)

    def _not_downloaded(self) -> str:
        """The networks and studies that lack a file that has an address, in words."""
        lacking = [name for name, found in self.sources.sought.items() if found.has_address]
        names = list(dict.fromkeys(listed_as(name) for name in lacking))
        return listed(names) if names else ""

    def _begun_and_unfinished(self) -> list[Job]:
        """The jobs that wrote a log in this run, and that Snakemake has not seen succeed."""
        begun = []
        for job in self.snakemake.unfinished_jobs():
            if any(written_at(log) not in (None, self._logs_at_start.get(log)) for log in job.logs):
                begun.append(job)
        return begun

    def _remove_unfinished_files(self) -> None:
        """Snakemake would call the running jobs' outputs incomplete, and refuse the next run."""
        for job in self._begun_and_unfinished():
            for output in filter(is_unchanged, job.outputs):
                output.unlink()
        protection.remove_drafts(Path())

    def _outcome(self) -> Outcome:
        unfinished = set(self.snakemake.unfinished_jobs())
        begun = self._begun_and_unfinished()
        networks = self._config["networks"]
        return Outcome(
            wanted=self.snakemake.wanted_jobs(),
            finished=[job for job in self._planned if job not in unfinished],
            failed=[job for job in begun if not all(map(has_ended_well, job.logs))],
            succeeded=not unfinished,
            sought=self.sources.sought,
            networks=list(networks),
            with_portraits=[name for name, entry in networks.items() if stored_portrait(entry)],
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
