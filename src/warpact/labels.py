"""What readers see the statistics and the measures called."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Statistic(NamedTuple):
    name: str
    symbol: str
    format: str

    @property
    def label(self) -> str:
        return self.name if self.symbol == self.name.lower() else f"{self.name} {self.symbol}"

    def show(self, value: float) -> str:
        return "undefined" if math.isnan(value) else format(value, self.format).replace("-", "−")


STATISTICS = {
    "n": Statistic("Nodes", "n", ",.0f"),
    "m": Statistic("Edges", "m", ",.0f"),
    "lcc": Statistic("Largest component", "LCC", ".1%"),
    "mean_degree": Statistic("Mean degree", "⟨k⟩", ".2f"),
    "clustering": Statistic("Clustering", "⟨C⟩", ".2f"),
    "mean_distance": Statistic("Mean distance", "⟨d⟩", ".2f"),
    "diameter": Statistic("Diameter", "diameter", ".0f"),
    "assortativity": Statistic("Degree mixing", "r", "z.2f"),
    "modularity": Statistic("Modularity", "Q", "z.2f"),
}
MEASURE_NAMES = {
    "d_measure": "D-measure",
    "portrait": "portrait divergence",
    "portrait_2019": "portrait divergence (2019)",
}


def listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
