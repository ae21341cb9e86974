"""The table of measures that compare two networks."""

from collections.abc import Callable
from functools import partial

from warpact.measures import d_measure, portrait_divergence
from warpact.measures.portrait import Portrait, portrait
from warpact.network import NetworkLike

MEASURES: dict[str, Callable[[Portrait, Portrait], float]] = {
    "d_measure": d_measure.between_portraits,
    "portrait": partial(portrait_divergence.between_portraits, variant="portrait"),
    "portrait_2019": partial(portrait_divergence.between_portraits, variant="portrait_2019"),
}


def compare(g: NetworkLike, h: NetworkLike) -> dict[str, float]:
    """How far apart two networks are, by each measure."""
    a, b = portrait(g), portrait(h)
    return {name: measure(a, b) for name, measure in MEASURES.items()}
