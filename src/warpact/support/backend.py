"""Keeps a notebook's choice of matplotlib backend away from the processes that warpact starts."""

import os


def plot_without_a_screen() -> None:
    """Choose the backend that only writes files. Call it before matplotlib or igraph is imported.

    A notebook hands its own backend to each command in MPLBACKEND, and matplotlib cannot be
    imported where that backend is not installed. This is for a command or a job of the workflow,
    and never for a user's own Python process.
    """
    os.environ["MPLBACKEND"] = "agg"
