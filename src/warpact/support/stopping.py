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
from typing import NoReturn

import psutil

SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
GRACE_SECONDS = 2  # This is enough to remove drafts, and short enough to wait for after Ctrl-C.


def exit_status_after(signal_number: int) -> int:
    """What a shell reports for a process that this signal ended."""
    return 128 + signal_number


def continue_in_child() -> None:
    """Fork. The child returns, and the parent exits with the child's status."""
    parent = os.getpid()
    awaited = {signal.SIGINT, signal.SIGCHLD, *_heeded_signals()}
    # They are held back until each of the two processes is ready for them.
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    child = os.fork()
    if child:
        _supervise(child, awaited)

    # Ctrl-C is left to the parent. Workers inherit this, and so print no traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Python's resource tracker tidies up after killed workers, and need not tell the user.
    sys.warnoptions.append("ignore:resource_tracker")
    interrupt_on_signals()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, awaited)
    end_with_parent(parent)


def _supervise(child: int, awaited: set[signal.Signals]) -> NoReturn:
    """Wait until the child ends, or until a signal asks to stop it."""
    signal.signal(signal.SIGCHLD, lambda *_: None)  # Some systems drop a signal with no handler.
    while True:
        has_ended, status = os.waitpid(child, os.WNOHANG)
        if has_ended:
            _exit_as_child_did(status)
        received = signal.sigwait(awaited)
        if received != signal.SIGCHLD:
            stop(child)
            sys.exit(exit_status_after(received))


def _exit_as_child_did(status: int) -> NoReturn:
    if not os.WIFSIGNALED(status):
        sys.exit(os.WEXITSTATUS(status))
    fatal_signal = os.WTERMSIG(status)
    if fatal_signal == signal.SIGKILL:
        print("warpact: error: killed, perhaps for lack of memory", file=sys.stderr)
    sys.exit(exit_status_after(fatal_signal))


def interrupt_on_signals() -> threading.Event:
    """Treat each signal as Ctrl-C. The event says whether one came."""
    stopped = threading.Event()

    def interrupt(*_: object) -> None:
        if not stopped.is_set():  # A second signal must not interrupt the clean-up.
            stopped.set()
            raise KeyboardInterrupt

    for number in _heeded_signals():
        signal.signal(number, interrupt)
    return stopped


def _heeded_signals() -> set[signal.Signals]:
    """A signal that the caller ignores stays ignored, as SIGHUP is under nohup."""
    return {number for number in SIGNALS if signal.getsignal(number) != signal.SIG_IGN}


def end_with_parent(parent: int) -> None:
    """SIGKILL gives a parent no time to stop its children, so they look out for themselves."""

    def watch() -> None:
        while os.getppid() == parent:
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
