"""Stops a run at once. Left alone, Snakemake waits for its running jobs, however long they take."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from warpact.support.files import DRAFT

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
LAUNCHER = "WARPACT_LAUNCHER"  # an environment variable: the process id of `warpact reproduce`


def stop_on_signals() -> threading.Event:
    """In Snakemake's process, treat each signal as Ctrl-C and kill the local jobs.

    Snakemake itself then cancels a cluster's jobs and unlocks the folder. The event says whether
    a signal came.
    """
    stopped = threading.Event()

    def stop(*_: object) -> None:
        if not stopped.is_set():  # a second signal must not interrupt the clean-up
            stopped.set()
            raise KeyboardInterrupt

    def kill_jobs() -> None:
        while not stopped.wait(0.5):
            if os.environ.get(LAUNCHER, str(os.getppid())) != str(os.getppid()):
                os.kill(os.getpid(), signal.SIGTERM)  # the launcher was killed
        while True:  # a job may be just starting
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if ".snakemake/scripts/" in " ".join(child.cmdline()):
                        kill_tree(child)
            time.sleep(0.05)

    handle_signals(stop)
    threading.Thread(target=kill_jobs, daemon=True).start()
    return stopped


def handle_signals(handler: Callable[[int, object], None]) -> None:
    for number in SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


def kill_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # so that it starts no more children
        for child in process.children():
            kill_tree(child)
        process.kill()


def remove_drafts(directory: Path) -> None:
    """Remove the half-written files of jobs that were killed."""
    for folder in ("results", "figures", "data"):
        for draft in list((directory / folder).glob(f"**/{DRAFT}*/")):
            shutil.rmtree(draft, ignore_errors=True)
