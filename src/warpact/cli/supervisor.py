"""Stops a command at once on Ctrl-C or SIGTERM, whatever it is doing.

Python handles a signal only between two of its own instructions, and one call of Leiden,
graph-tool or a compiled kernel can take minutes. So the command runs in a child process. Its
parent only waits, and on a signal ends the child and its workers, and removes their drafts.
"""

import os
import select
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from warpact.support import files
from warpact.support.threads import LIFELINE

GRACE_SECONDS = 1  # for joblib's resource trackers, which free shared memory once workers end


def continue_supervised() -> None:
    """Fork. The child returns, and the parent exits with the child's status."""
    if not hasattr(os, "fork"):
        return
    stopping = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    stopping = {number for number in stopping if signal.getsignal(number) != signal.SIG_IGN}
    drafts_in, drafts_out = os.pipe()
    lifeline_in, lifeline_out = os.pipe()
    signal.pthread_sigmask(signal.SIG_BLOCK, stopping)  # until each side has its handlers
    if child := os.fork():
        os.close(drafts_out)
        _supervise(child, drafts_in, stopping)
    os.close(drafts_in)
    os.close(lifeline_out)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # workers inherit this, and print no traceback
    signal.pthread_sigmask(signal.SIG_UNBLOCK, stopping)
    sys.warnoptions.append("ignore:resource_tracker")  # they would list all that they free
    files.on_draft.append(lambda folder: os.write(drafts_out, os.fsencode(folder) + b"\0"))
    threading.Thread(
        target=_end_with_parent, args=[lifeline_in], name=LIFELINE, daemon=True
    ).start()


def _supervise(child: int, drafts: int, stopping: set[signal.Signals]) -> NoReturn:
    received = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            _end_process_tree(child)

    for number in stopping:
        signal.signal(number, stop)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, stopping)
    folders = set(_read_to_end(drafts).split(b"\0")[:-1])  # the pipe closes when the child ends
    signal.pthread_sigmask(signal.SIG_BLOCK, stopping)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    for folder in folders:
        files.remove_drafts(os.fsdecode(folder), child)
    if received and status:
        status = -received[0]
    elif status == -signal.SIGKILL:
        print("warpact: error: killed, perhaps for lack of memory", file=sys.stderr)
    sys.exit(128 - status if status < 0 else status)


def _read_to_end(pipe: int) -> bytes:
    """In short waits: a signal that comes just before a blocking read would not be handled."""
    content = b""
    while True:
        if select.select([pipe], [], [], 0.1)[0]:
            if not (part := os.read(pipe, 1 << 16)):
                return content
            content += part


def _end_with_parent(lifeline: int) -> None:
    """SIGKILL gives the parent no time to act, but it closes the pipe."""
    os.read(lifeline, 1)
    _end_process_tree(os.getpid())


def _end_process_tree(pid: int) -> None:
    import psutil

    root = psutil.Process(pid)
    if pid != os.getpid():
        root.suspend()  # so that it starts no more workers
    workers = root.children(recursive=True)
    for process in workers:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    root.kill()
    for process in psutil.wait_procs(workers, GRACE_SECONDS)[1]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
