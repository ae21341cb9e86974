"""The one network type, and the searches that give its distances."""

from warpact.network.arrays import Floats, Integers, distinct_rows
from warpact.network.conversion import NetworkLike, from_edges, without_self_edges
from warpact.network.multigraph import Network

__all__ = [
    "Floats",
    "Integers",
    "Network",
    "NetworkLike",
    "distinct_rows",
    "from_edges",
    "without_self_edges",
]
