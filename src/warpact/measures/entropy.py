"""The divergence that both measures build on."""

from typing import NamedTuple

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import kernel


class Distribution(NamedTuple):
    """Positive masses on numbered cells, in rising order of their numbers."""

    cells: Integers
    masses: Floats


def jensen_shannon(p: Distribution, q: Distribution) -> float:
    """The Jensen-Shannon divergence, in bits."""
    divergence = _divergence(p.cells, p.masses, q.cells, q.masses)
    return min(max(divergence, 0.0), 1.0)  # Rounding can leave it just outside.


@kernel
def _divergence(p_cells: Integers, p: Floats, q_cells: Integers, q: Floats) -> float:
    """Walk through the two lists of cells side by side, as in a merge sort."""
    i = j = 0
    total = 0.0
    while i < len(p) and j < len(q):
        if p_cells[i] < q_cells[j]:
            total += p[i]  # A mass that the other side lacks is twice the mixture: one bit.
            i += 1
        elif p_cells[i] > q_cells[j]:
            total += q[j]
            j += 1
        else:
            mixture = (p[i] + q[j]) / 2
            total += p[i] * np.log2(p[i] / mixture) + q[j] * np.log2(q[j] / mixture)
            i += 1
            j += 1
    return float(total + p[i:].sum() + q[j:].sum()) / 2
