"""Runs Snakemake on the workflow that came with this installation."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from warpact.pipeline.progress import Progress
from warpact.pipeline.stopping import LAUNCHER, handle_signals, kill_tree, remove_drafts
from warpact.support.files import check_writable
from warpact.support.home import HOME

DRY_RUN = re.compile(r"--dry.*|-[pkFfq]*n[a-zA-Z]*\d*")  # short options can be joined, as in -np
SECONDS_TO_STOP = 2  # then Snakemake is killed


def launch(
    directory: Path, cores: str | None, arguments: list[str], resume: bool, verbose: bool
) -> int:
    """Returns the exit status."""
    command = snakemake_command(directory, cores, arguments)
    if any(map(DRY_RUN.fullmatch, arguments)):
        os.execv(sys.executable, command)
    check_writable(directory)
    log = directory / ".snakemake/log" / f"{time.strftime('%Y-%m-%dT%H%M%S')}.{os.getpid()}.log"
    check_writable(log.parent)
    if resume:
        _clean_up_killed_run(directory)

    signals: list[int] = []
    handle_signals(lambda number, _: signals.append(number))
    progress, deadline = Progress(log), None
    with log.open("ab") as file:
        environment = {**os.environ, LAUNCHER: str(os.getpid())}
        snakemake = subprocess.Popen(command, stderr=file, env=environment)
    for lines in _follow(log, snakemake):
        for line in lines:
            if verbose:
                print(line, file=sys.stderr)
            else:
                progress.read(line)
        progress.refresh()
        if signals and deadline is None:
            snakemake.send_signal(signal.SIGINT)
            deadline = time.monotonic() + SECONDS_TO_STOP
        elif deadline and time.monotonic() > deadline and snakemake.poll() is None:
            kill_tree(psutil.Process(snakemake.pid))
            snakemake.wait()
            if b"Job stats:" in log.read_bytes():  # so the lock is this run's
                _clean_up_killed_run(directory)

    if signals:
        progress.stop()
        return 128 + signals[0]
    progress.close(failed=snakemake.returncode != 0)
    return snakemake.returncode if snakemake.returncode >= 0 else 128 - snakemake.returncode


def snakemake_command(directory: Path, cores: str | None, arguments: list[str]) -> list[str]:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(HOME / "Snakefile")]
    command += ["--directory", str(directory)]
    words = [
        word
        for argument in arguments
        for word in (argument.split("=", 1) if argument.startswith("--profile=") else [argument])
    ]
    # A shipped profile goes by its name, since its path depends on the installation.
    for i, name in enumerate(words[1:], start=1):
        shipped = HOME / "workflow" / "profiles" / name
        if words[i - 1] == "--profile" and shipped.is_dir() and not Path(name).exists():
            words[i] = str(shipped)
    if cores or "--profile" not in words:
        command += ["--cores", cores or "all"]
    return [*command, "--rerun-incomplete", *words]


def _follow(log: Path, process: "subprocess.Popen[bytes]") -> Iterator[list[str]]:
    """The new lines of the log, ten times a second, until the process ends."""
    with log.open("rb") as file:
        unfinished, running = b"", True
        while running:
            time.sleep(0.1)
            running = process.poll() is None
            *lines, unfinished = (unfinished + file.read()).split(b"\n")
            if unfinished and not running:
                lines.append(unfinished)
            yield [line.decode(errors="replace") for line in lines]


def _clean_up_killed_run(directory: Path) -> None:
    shutil.rmtree(directory / ".snakemake/locks", ignore_errors=True)
    remove_drafts(directory)
