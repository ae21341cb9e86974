"""Runs Snakemake on the workflow that came with this installation."""

import shutil
from pathlib import Path

from snakemake.cli import args_to_api, parse_args
from snakemake_interface_common.exceptions import ApiError, WorkflowError
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

from warpact.pipeline import SNAKEFILE, progress
from warpact.pipeline.protection import SET_ASIDE, remove_drafts
from warpact.support.errors import WarpactError
from warpact.support.files import check_writable


def launch(
    folder: Path, cores: str | None, others: list[str], resume: bool, set_aside: bool, verbose: bool
) -> bool:
    """Returns whether the run succeeded."""
    LoggerPluginRegistry().register_plugin("warpact", progress)
    try:
        parser, options = parse_args(snakemake_arguments(folder, cores, others))
        if not options.dryrun:
            check_writable(folder)
            SET_ASIDE.set(set_aside)
            if resume:
                shutil.rmtree(folder / ".snakemake/locks", ignore_errors=True)
                remove_drafts(folder)
            if not verbose:
                options.logger = [*options.logger, "warpact"]
        return args_to_api(options, parser)
    except (ApiError, WorkflowError) as error:
        raise WarpactError(str(error)) from error


def snakemake_arguments(folder: Path, cores: str | None, others: list[str]) -> list[str]:
    words = [
        word
        for argument in others
        for word in (argument.split("=", 1) if argument.startswith("--profile=") else [argument])
    ]
    # A shipped profile goes by its name, since its path depends on the installation.
    for i, name in enumerate(words[1:], start=1):
        shipped = SNAKEFILE.parent / "workflow" / "profiles" / name
        if words[i - 1] == "--profile" and shipped.is_dir() and not Path(name).exists():
            words[i] = str(shipped)
    ours = ["--snakefile", str(SNAKEFILE), "--directory", str(folder)]
    if cores or "--profile" not in words:
        ours += ["--cores", cores or "all"]
    return [*ours, "--rerun-incomplete", *words]
