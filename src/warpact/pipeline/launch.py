"""Starts Snakemake on the workflow that came with this installation."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from warpact.support.files import DRAFT, check_writable
from warpact.support.home import HOME


def launch(directory: Path, cores: str | None, arguments: list[str], resume: bool) -> None:
    """Snakemake takes this process's place, so signals and the exit status are its own."""
    check_writable(directory)
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(HOME / "Snakefile")]
    command += ["--directory", str(directory)]
    # A shipped profile goes by its name, since its path depends on the installation.
    for i, argument in enumerate(arguments[:-1]):
        shipped = HOME / "workflow" / "profiles" / arguments[i + 1]
        if argument == "--profile" and shipped.is_dir() and not Path(arguments[i + 1]).exists():
            arguments[i + 1] = str(shipped)
    if cores or "--profile" not in arguments:
        command += ["--cores", cores or "all"]
    if resume:
        if failed := subprocess.call([*command, "--unlock", *arguments], stdout=sys.stderr):
            sys.exit(failed)
        for folder in ("results", "figures", "data"):
            for draft in list((directory / folder).glob(f"**/{DRAFT}*/")):
                shutil.rmtree(draft)
        command.append("--rerun-incomplete")
    os.execv(sys.executable, [*command, *arguments])
