"""The one way to stop a process: ask it to, and kill it with its workers if it does not.

Asked by a signal, a process raises KeyboardInterrupt, and so removes its drafts and its locks.
"""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

SIGNALS = {number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")}
GRACE_SECONDS = 2  # This is enough to remove drafts, and short enough to wait for after Ctrl-C.


def exit_status_after(signal_number: int) -> int:
    """What a shell reports for a process that this signal ended."""
    return 128 + signal_number


def interrupt_on_signals(first: Callable[[], None] = lambda: None) -> threading.Event:
    """Treat each signal as Ctrl-C, after calling `first`. The event says whether one came."""
    stopped = threading.Event()

    def interrupt(*_: object) -> None:
        if not stopped.is_set():  # A second signal must not interrupt the clean-up.
            stopped.set()
            first()
            raise KeyboardInterrupt

    for number in heeded_signals():
        signal.signal(number, interrupt)
    return stopped


def heeded_signals() -> set[signal.Signals]:
    """A signal that the caller ignores stays ignored, as SIGHUP is under nohup."""
    return {number for number in SIGNALS if signal.getsignal(number) != signal.SIG_IGN}


def end_with_parent(parent: int) -> None:
    """SIGKILL gives a parent no time to stop its children, so they look out for themselves."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        stop(os.getpid())

    threading.Thread(target=watch, daemon=True).start()


def stop(pid: int) -> None:
    process = psutil.Process(pid)
    # They are listed first, since they cannot be found once their parent has ended.
    descendants = process.children(recursive=True)
    process.terminate()
    psutil.wait_procs([process], GRACE_SECONDS)
    for member in [*descendants, process]:
        kill_tree(member)


def kill_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        if process.pid != os.getpid():
            process.suspend()  # Now it can start no more children.
        for child in process.children():
            kill_tree(child)
        process.kill()
