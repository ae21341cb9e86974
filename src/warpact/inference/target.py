"""Like with like: what was done to the network is done to every draw."""

from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from warpact.inference.summaries import summarise
from warpact.network import Floats, Network
from warpact.support.errors import UnreachableError


@dataclass(frozen=True)
class Target:
    """What the draws must match of a network without isolated nodes."""

    n: int
    m: int
    simple: bool
    connected: bool

    @classmethod
    def of(cls, network: Network) -> "Target":
        simple, connected = network.simple().m == network.m, not network.components.any()
        return cls(network.n, network.m, simple, connected)

    def prepare(self, draw: Network) -> Network:
        if not draw.m:
            raise UnreachableError("it made a network without edges")
        draw = draw.simple() if self.simple else draw
        return draw.largest_component() if self.connected else draw.without_isolated()

    def summarise(self, prepared: Network) -> Floats:
        """The summaries of the simple graph; of a multigraph, also how many edges are distinct."""
        distinct = 0 if self.simple else log(prepared.simple().m / self.m)
        return np.append(summarise(prepared), distinct)

    def shortfall(self, n: Floats, m: Floats) -> Floats:
        """By how much draws of these sizes fall short in log n and in log ⟨k⟩, a row each."""
        nodes = np.log(self.n / n)
        return np.column_stack([nodes, np.log(self.m / m) - nodes])

    @property
    def tolerance(self) -> float:
        """How far one draw may be from this size. Small networks vary more by chance."""
        return max(0.03, 1.5 / sqrt(self.n))

    @property
    def description(self) -> str:
        steps = "lost its isolated nodes"
        if self.connected:
            steps = "was cut to its largest component"
        return f"had its parallel edges collapsed and {steps}" if self.simple else steps
