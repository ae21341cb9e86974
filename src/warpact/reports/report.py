"""Saves a result of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from warpact.evolution.result import Dynamics
from warpact.reports.dynamics import write_dynamics

if TYPE_CHECKING:
    from warpact.inference.result import Fit


def write_report(
    fit: "Fit | Dynamics", folder: str | Path, name: str = "the network", command: str = ""
) -> Path:
    """Write the tables, figures and page of a fit, or of the result of `dynamics`, into a folder.

    An earlier result of the same kind there is replaced, whole or not at all. No other file is.

    Parameters
    ----------
    fit : Fit or Dynamics
    folder : str or Path
    name : str
        What the page calls the network.
    command : str
        The command that repeats the work, for the page to show.

    Returns
    -------
    Path
        The page, which opens offline.

    Examples
    --------
    >>> result = warpact.fit(warpact.generate("ER", 50, 100, seed=1), "ER", realizations=5)
    >>> warpact.write_report(result, "fit", name="a random graph").name
    'report.html'
    """
    if isinstance(fit, Dynamics):
        return write_dynamics(fit, Path(folder), name, command)
    from warpact.reports.fit import write_fit  # It loads all the models and measures.

    return write_fit(fit, Path(folder), name, command)
