"""The war pact model of shrinking networks (Naglić and Šubelj, 2019)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warpact.evolution.dynamics import dynamics as dynamics
    from warpact.evolution.result import Dynamics as Dynamics
    from warpact.inference.fit import fit as fit
    from warpact.inference.result import Fit as Fit
    from warpact.io.reading import read as read
    from warpact.io.writing import write as write
    from warpact.measures.comparison import compare as compare
    from warpact.measures.d_measure import d_measure as d_measure
    from warpact.measures.distributions import clustering_by_degree as clustering_by_degree
    from warpact.measures.distributions import degree_distribution as degree_distribution
    from warpact.measures.distributions import distance_distribution as distance_distribution
    from warpact.measures.portrait_divergence import portrait_divergence as portrait_divergence
    from warpact.measures.power_law import fit_power_law as fit_power_law
    from warpact.measures.statistics import statistics as statistics
    from warpact.models.generation import generate as generate
    from warpact.network import Network as Network
    from warpact.plots.networks import plot as plot
    from warpact.reports.report import write_report as write_report
    from warpact.shrinking.history import History as History
    from warpact.shrinking.shrink import shrink as shrink
    from warpact.support.errors import UnreachableError as UnreachableError
    from warpact.support.errors import WarpactError as WarpactError

# Loaded on first use: numba, pandas and igraph take over a second to import.
_HOMES = {
    "Dynamics": "evolution.result",
    "Fit": "inference.result",
    "History": "shrinking.history",
    "Network": "network",
    "UnreachableError": "support.errors",
    "WarpactError": "support.errors",
    "clustering_by_degree": "measures.distributions",
    "compare": "measures.comparison",
    "d_measure": "measures.d_measure",
    "degree_distribution": "measures.distributions",
    "distance_distribution": "measures.distributions",
    "dynamics": "evolution.dynamics",
    "fit": "inference.fit",
    "fit_power_law": "measures.power_law",
    "generate": "models.generation",
    "plot": "plots.networks",
    "portrait_divergence": "measures.portrait_divergence",
    "read": "io.reading",
    "shrink": "shrinking.shrink",
    "statistics": "measures.statistics",
    "write": "io.writing",
    "write_report": "reports.report",
}
__all__ = [*_HOMES, "theory"]


def __getattr__(name: str) -> Any:
    if name == "theory":
        return import_module("warpact.theory")
    if name not in _HOMES:
        raise AttributeError(f"module 'warpact' has no attribute {name!r}")
    return getattr(import_module(f"warpact.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
