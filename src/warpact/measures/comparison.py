"""The table of measures that compare two networks."""

from collections.abc import Callable
from typing import Any, NamedTuple

from warpact.effort import granting
from warpact.measures import d_measure
from warpact.measures.cost import check_affordable
from warpact.measures.entropy import jensen_shannon
from warpact.measures.portrait import Portrait, portrait
from warpact.measures.portrait_divergence import VARIANTS
from warpact.network import Network, NetworkLike, as_network


class Measure(NamedTuple):
    """In two steps, so that a network that meets many others is summed up only once."""

    signature: Callable[[Portrait], Any]
    between: Callable[[Any, Any], float]


MEASURES = {
    "d_measure": Measure(d_measure.signature, d_measure.between),
    **{name: Measure(signature, jensen_shannon) for name, signature in VARIANTS.items()},
}


def compare(
    g: NetworkLike, h: NetworkLike, *, cores: int = 1, progress: bool = False, force: bool = False
) -> dict[str, float]:
    """How far apart two networks are, by `d_measure`, `portrait` and `portrait_2019`.

    A comparison that would take over an hour is refused, unless `force`.
    """
    networks = as_network(g), as_network(h)
    if not force:
        check_affordable(networks)
    with granting(cores, progress):
        return by_each_measure(*networks)


def by_each_measure(g: Network, h: Network) -> dict[str, float]:
    a, b = portrait(g), portrait(h)
    return {name: way.between(way.signature(a), way.signature(b)) for name, way in MEASURES.items()}
