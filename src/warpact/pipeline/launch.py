"""Runs Snakemake on the workflow that came with this installation."""

import os
import shutil
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from platformdirs import user_cache_path
from snakemake.cli import args_to_api, parse_args
from snakemake_interface_common.exceptions import ApiError, WorkflowError
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

from warpact.pipeline import SNAKEFILE, progress
from warpact.pipeline.protection import remove_drafts
from warpact.pipeline.run import MAY_SET_ASIDE, PlanAgain
from warpact.support.errors import WarpactError
from warpact.support.files import check_writable

SHIPPED_PROFILES = SNAKEFILE.parent / "workflow" / "profiles"


def launch(
    folder: Path,
    cores: str | None,
    others: list[str],
    *,
    resume: bool,
    set_aside: bool,
    verbose: bool,
) -> bool:
    """Run in this folder, with `others` as more arguments. Returns whether the run succeeded."""
    LoggerPluginRegistry().register_plugin("warpact", progress)
    try:
        parser, options = parse_args(snakemake_arguments(folder, cores, others))
        _find_room_for_caches(folder)
        if not options.dryrun:
            check_writable(folder)
            MAY_SET_ASIDE.set(set_aside)
            if resume:
                shutil.rmtree(folder / ".snakemake/locks", ignore_errors=True)
                remove_drafts(folder)
            if not verbose:
                options.logger = [*options.logger, "warpact"]
        while True:
            with suppress(PlanAgain):
                return args_to_api(deepcopy(options), parser)
    except (ApiError, WorkflowError) as error:
        raise WarpactError(str(error)) from error


def _find_room_for_caches(folder: Path) -> None:
    """Snakemake cannot start without a cache, and some clusters' home folders are read-only."""
    try:
        check_writable(user_cache_path("snakemake"))
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str(folder.absolute() / ".snakemake" / "cache")


def snakemake_arguments(folder: Path, cores: str | None, others: list[str]) -> list[str]:
    words = _with_path_of_profile(others)
    ours = ["--snakefile", str(SNAKEFILE), "--directory", str(folder)]
    if cores:
        ours += ["--cores", cores]
    elif "--profile" not in words:  # A profile says for itself how many cores to use.
        ours += ["--cores", "all"]
    return [*ours, "--rerun-incomplete", *words]


def _with_path_of_profile(arguments: list[str]) -> list[str]:
    """A shipped profile goes by its name, since its path depends on the installation."""
    words: list[str] = []
    for argument in arguments:
        if argument.startswith("--profile="):
            words += ["--profile", _profile_path(argument.removeprefix("--profile="))]
        elif words[-1:] == ["--profile"]:
            words.append(_profile_path(argument))
        else:
            words.append(argument)
    return words


def _profile_path(name: str) -> str:
    shipped = SHIPPED_PROFILES / name
    if shipped.is_dir() and not Path(name).exists():
        return str(shipped)
    return name
