"""All that the workflow uses of Snakemake's `workflow` object, which is not documented.

Nothing of Snakemake's is replaced or wrapped. So if a later version moves one of these names, the
run fails with an AttributeError, and does not go on unprotected.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.io import IOFile


class Job(NamedTuple):
    """The files of one of the workflow's jobs."""

    rule: str
    inputs: tuple[Path, ...]
    outputs: tuple[Path, ...]
    logs: tuple[Path, ...]


class Snakemake:
    """The Snakemake that is reading our Snakefile, on its own or as a module."""

    def __init__(self, workflow: Any) -> None:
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
        """False for a dry run, for --touch, and for options that only inspect, as --summary does.

        It is known only once the Snakefile has been read.
        """
        executes = self._workflow.executor_plugin is not None
        return self.is_main_process and executes and not (self.is_dry_run or self.only_touches)

    @property
    def is_dry_run(self) -> bool:
        return self._workflow.dryrun

    @property
    def only_touches(self) -> bool:
        return self._workflow.touch

    @property
    def has_planned(self) -> bool:
        return self._workflow.scheduler is not None

    @property
    def uses_conda(self) -> bool:
        methods = self._workflow.deployment_settings.deployment_method
        return "CONDA" in {method.name for method in methods}

    @property
    def config_files(self) -> list[Path]:
        return [Path(file) for file in self._workflow.configfiles]

    @property
    def has_configfile_option(self) -> bool:
        return bool(self._workflow.overwrite_configfiles)

    def with_prefix(self, path: str) -> Path:
        return Path(self._module.modify_path(path))

    def is_ours_to_write(self, path: Path) -> bool:
        """Whether one of our rules has this file as an output or a log."""
        return any(rule.is_producer(str(path)) for rule in self._module.rules)

    def forget(self, output: Path) -> None:
        """Drop what Snakemake knows of how this file was made, as --cleanup-metadata does."""
        self._workflow.persistence.cleanup_metadata(IOFile(str(output)))

    def unlock(self) -> None:
        self._workflow.persistence.unlock()

    def wanted_jobs(self) -> list[Job]:
        """All that the targets depend on, whether or not they have to run."""
        return _jobs(self._workflow.dag.jobs)

    def unfinished_jobs(self) -> list[Job]:
        """Before the first job, this is the whole plan."""
        return _jobs(self._workflow.dag.needrun_jobs())

    def steps_of_unfinished_jobs(self) -> dict[Job, Any]:
        """Each job's param `step`."""
        jobs = self._workflow.dag.needrun_jobs()
        return {_files_of(job): job.params.get("step") for job in jobs}


def _jobs(jobs: Iterable[Any]) -> list[Job]:
    return sorted(_files_of(job) for job in jobs)


def _files_of(job: Any) -> Job:
    return Job(
        rule=job.rule.name,
        inputs=tuple(Path(file) for file in job.input),
        outputs=tuple(Path(file) for file in job.output),
        logs=tuple(Path(file) for file in job.log),
    )
