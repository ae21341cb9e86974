"""All that the workflow asks of Snakemake beyond its documented language.

Snakemake deletes a job's outputs before it starts the job, and has no hook at that moment. So the
protection of a user's files wraps two of its methods. Reading the Snakefile fails if a name that we
rely on has gone, and tests/workflow/ checks that they still behave as we expect.
"""

import sys
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

RELIED_ON = [
    "snakemake.dag:DAG.clean",
    "snakemake.dag:DAG.finished",
    "snakemake.dag:DAG.needrun_jobs",
    "snakemake.modules:WorkflowModifier.is_main_snakefile",
    "snakemake.modules:WorkflowModifier.modify_path",
    "snakemake.scheduling.job_scheduler:JobScheduler.exit_gracefully",
    "snakemake.scheduling.job_scheduler:JobScheduler.job_selector",
    "snakemake.settings.types:DeploymentMethod.CONDA",
    "snakemake.workflow:Workflow.is_main_process",
    "snakemake.workflow:Workflow.non_local_exec",
]


class Job(NamedTuple):
    """The files of one of the workflow's jobs."""

    rule: str
    outputs: tuple[Path, ...]
    logs: tuple[Path, ...]


def check_names() -> None:
    for name in RELIED_ON:
        try:
            resolve_name(name)
        except (ImportError, AttributeError):
            sys.exit(
                f"Error: warpact relies on {name}, which Snakemake {version('snakemake')} does not "
                "have. Install snakemake==9.27.*, or a newer warpact."
            )


class Snakemake:
    """The Snakemake that is reading our Snakefile, on its own or as a module."""

    def __init__(self, workflow: Any) -> None:
        check_names()
        self._workflow = workflow
        # This knows our rules and our prefix, where the workflow has the caller's too.
        self._module = workflow.modifier

    @property
    def is_module(self) -> bool:
        return not self._module.is_main_snakefile()

    @property
    def is_main_process(self) -> bool:
        """False in a cluster's job, which reads the Snakefile too."""
        return self._workflow.is_main_process

    @property
    def runs_jobs(self) -> bool:
        """False for a dry run, and for options that only inspect, such as --summary."""
        executes = self._workflow.executor_plugin is not None
        return self.is_main_process and executes and not self._workflow.dryrun

    @property
    def has_planned(self) -> bool:
        return self._workflow.scheduler is not None

    @property
    def submits_to_cluster(self) -> bool:
        return self._workflow.non_local_exec

    @property
    def uses_conda(self) -> bool:
        conda = resolve_name("snakemake.settings.types:DeploymentMethod.CONDA")
        return conda in self._workflow.deployment_settings.deployment_method

    @property
    def config_files(self) -> list[Path]:
        return [Path(file) for file in self._workflow.configfiles]

    @property
    def has_configfile_option(self) -> bool:
        return bool(self._workflow.overwrite_configfiles)

    def with_prefix(self, path: str) -> str:
        return str(self._module.modify_path(path))

    def unlock(self) -> None:
        self._workflow.persistence.unlock()

    def wanted_jobs(self) -> list[Job]:
        """All that the targets depend on, whether or not they have to run."""
        return self._ours(self._workflow.dag.jobs)

    def unfinished_jobs(self) -> list[Job]:
        return self._ours(self._workflow.dag.needrun_jobs())

    def running_jobs(self) -> list[Job]:
        return self._ours(self._workflow.scheduler.running)

    def failed_jobs(self) -> list[Job]:
        return self._ours(self._workflow.scheduler.failed)

    def finished_jobs(self) -> list[Job]:
        dag = self._workflow.dag
        return self._ours(job for job in dag.jobs if dag.finished(job))

    def settled_checkpoints(self) -> list[Job]:
        """The checkpoints that the targets depend on, and that are not waiting to run."""
        dag = self._workflow.dag
        waiting = set(dag.needrun_jobs())
        return self._ours(job for job in dag.jobs if job.is_checkpoint and job not in waiting)

    def before_jobs_start(self, may_run: Callable[[list[Job]], bool]) -> None:
        """Ask about a job as soon as it is planned, and again at the moment when it starts.

        After a no, the run ends as soon as its running jobs have.
        """
        scheduler_class = resolve_name("snakemake.scheduling.job_scheduler:JobScheduler")
        select_jobs = scheduler_class.job_selector
        known: set[Any] = set()

        def select_and_ask(scheduler: Any, ready: Any) -> Any:
            selected = select_jobs(scheduler, ready)
            if scheduler.workflow is not self._workflow or scheduler.touch:
                return selected
            # A checkpoint that finishes adds jobs to the plan.
            newly_planned = set(self._workflow.dag.needrun_jobs()) - known
            known.update(newly_planned)
            if may_run(self._ours([*newly_planned, *selected])):
                return selected
            scheduler.exit_gracefully()
            return set()

        scheduler_class.job_selector = select_and_ask

    def before_deleting_outputs(self, check: Callable[[list[Job]], None]) -> None:
        """Call `check` before --delete-all-output deletes anything."""
        dag_class = resolve_name("snakemake.dag:DAG")
        clean = dag_class.clean

        async def check_and_clean(dag: Any, only_temp: bool = False, dryrun: bool = False) -> None:
            if dag.workflow is self._workflow and not only_temp and not dryrun:
                check(self._ours(dag.jobs))
            await clean(dag, only_temp=only_temp, dryrun=dryrun)

        dag_class.clean = check_and_clean

    def _ours(self, jobs: Iterable[Any]) -> list[Job]:
        ours = []
        for job in jobs:
            if job.is_group():
                ours += self._ours(job.jobs)
            elif job.rule in self._module.rules:
                outputs = tuple(Path(file) for file in job.output)
                logs = tuple(Path(file) for file in job.log)
                ours.append(Job(job.rule.name, outputs, logs))
        return sorted(set(ours))
