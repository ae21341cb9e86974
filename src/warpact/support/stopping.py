"""The one way to stop a process: ask it to, and kill it with its workers if it does not.

Asked by a signal, a process raises KeyboardInterrupt, and so removes its drafts and its locks.
But Python handles a signal only between two of its own instructions, and one call of Leiden,
graph-tool or a compiled kernel can take minutes. So a command runs in a child process, whose
parent does nothing but wait for it and stop it.
"""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

import psutil

SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
GRACE_SECONDS = 2


def continue_in_child() -> None:
    """Fork. The child returns, and the parent exits with the child's status."""
    parent, signals = os.getpid(), {signal.SIGINT, *_heeded()}
    signal.pthread_sigmask(signal.SIG_BLOCK, {*signals, signal.SIGCHLD})
    if not (child := os.fork()):
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # workers inherit this, and print no traceback
        sys.warnoptions.append("ignore:resource_tracker")  # it tidies up after killed workers
        interrupt_on_signals()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {*signals, signal.SIGCHLD})
        return end_with_parent(parent)
    signal.signal(signal.SIGCHLD, lambda *_: None)  # some systems drop a signal that has no handler
    while not (ended := os.waitpid(child, os.WNOHANG))[0]:
        if (number := signal.sigwait({*signals, signal.SIGCHLD})) != signal.SIGCHLD:
            stop(child)
            sys.exit(128 + number)
    if (status := os.waitstatus_to_exitcode(ended[1])) == -signal.SIGKILL:
        print("warpact: error: killed, perhaps for lack of memory", file=sys.stderr)
    sys.exit(128 - status if status < 0 else status)


def interrupt_on_signals() -> threading.Event:
    """Treat each signal as Ctrl-C. The event says whether one came."""
    stopped = threading.Event()

    def interrupt(*_: object) -> None:
        if not stopped.is_set():  # a second signal must not interrupt the clean-up
            stopped.set()
            raise KeyboardInterrupt

    for number in _heeded():
        signal.signal(number, interrupt)
    return stopped


def end_with_parent(parent: int) -> None:
    """SIGKILL gives a parent no time to stop its children, so they look out for themselves."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        stop(os.getpid())

    threading.Thread(target=watch, daemon=True).start()


def stop(pid: int) -> None:
    process = psutil.Process(pid)
    family = process.children(recursive=True)
    process.terminate()
    psutil.wait_procs([process], GRACE_SECONDS)
    for member in [*family, process]:
        kill_tree(member)


def kill_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        if process.pid != os.getpid():
            process.suspend()  # so that it starts no more children
        for child in process.children():
            kill_tree(child)
        process.kill()


def _heeded() -> set[signal.Signals]:
    return {n for n in SIGNALS if signal.getsignal(n) != signal.SIG_IGN}  # nohup ignores one
