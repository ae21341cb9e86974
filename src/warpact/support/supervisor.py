"""Runs a command in a child process, whose parent does nothing but wait for it and stop it.

Python handles a signal only between two of its own instructions, and one call of Leiden,
graph-tool or a compiled kernel can take minutes. So the parent kills a child that does not stop
when asked, and then removes its drafts. This needs `os.fork`, which Windows lacks.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil

from warpact.support import drafts
from warpact.support.stopping import (
    end_with_parent,
    exit_status_after,
    heeded_signals,
    interrupt_on_signals,
    stop,
)


def continue_in_child() -> None:
    """Fork. The child returns, and the parent exits with the child's status."""
    parent = os.getpid()
    awaited = {signal.SIGINT, signal.SIGCHLD, *heeded_signals()}
    # They are held back until each of the two processes is ready for them.
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    register = drafts.open_register()
    child = os.fork()
    if child:
        status = _supervise(child, awaited)
        drafts.remove_registered(register)
        sys.exit(status)

    # Ctrl-C is left to the parent. Workers inherit this, and so print no traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Python's resource tracker tidies up after killed workers, and need not tell the user.
    sys.warnoptions.append("ignore:resource_tracker")
    interrupt_on_signals(first=_end_workers_and_fall_silent)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, awaited)
    end_with_parent(parent)


def _supervise(child: int, awaited: set[signal.Signals]) -> int:
    """Wait until the child ends, or until a signal asks to stop it. Returns the exit status."""
    signal.signal(signal.SIGCHLD, lambda *_: None)  # Some systems drop a signal with no handler.
    while True:
        has_ended, status = os.waitpid(child, os.WNOHANG)
        if has_ended:
            return _exit_status_of_child(status)
        received = signal.sigwait(awaited)
        if received != signal.SIGCHLD:
            stop(child)
            return exit_status_after(received)


def _exit_status_of_child(status: int) -> int:
    if not os.WIFSIGNALED(status):
        return os.WEXITSTATUS(status)
    fatal_signal = os.WTERMSIG(status)
    if fatal_signal == signal.SIGKILL:
        print("warpact: error: killed, perhaps for lack of memory", file=sys.stderr)
    return exit_status_after(fatal_signal)


def _end_workers_and_fall_silent() -> None:
    """A worker that is still starting would report the loss of its parent with a traceback.

    So would a library that is interrupted in an import, in a callback or in a thread of its own.
    The resource trackers ignore SIGTERM, and so live to tidy up.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    for worker in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            worker.terminate()
