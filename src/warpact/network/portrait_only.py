"""A network of which only the size and the portrait are known."""

from warpact.network.arrays import Integers
from warpact.network.multigraph import Network
from warpact.network.portrait import Portrait
from warpact.support.errors import UnreachableError


class UnknownEdgesError(UnreachableError):
    """Something was asked of a network that does not follow from its portrait."""


class PortraitOnly(Network):
    """All else that a network knows comes from its edges, so asking for it raises an error.

    Thus no statistic or distance has to declare whether a portrait is enough for it.
    """

    _m: int

    def __init__(self, portrait: Portrait, m: int) -> None:
        vars(self).update(n=portrait.n, _m=m, portrait=portrait, names=None, kinds=None)

    @property
    def m(self) -> int:
        return self._m

    @property
    def edges(self) -> Integers:
        raise UnknownEdgesError("it needs the network's edges, and only its portrait is stored")
