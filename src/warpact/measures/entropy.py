"""The divergence that both measures build on."""

import numpy as np

from warpact.network import Floats, Integers


def jensen_shannon(p_cells: Integers, p: Floats, q_cells: Integers, q: Floats) -> float:
    """The Jensen-Shannon divergence, in bits, of masses `p` and `q` on numbered cells."""
    masses = np.concatenate([p, q])
    cell = np.unique(np.concatenate([p_cells, q_cells]), return_inverse=True)[1]
    mixture = np.bincount(cell, masses)[cell] / 2
    held = masses > 0
    divergence = np.sum(masses[held] * np.log2(masses[held] / mixture[held])) / 2
    return float(np.clip(divergence, 0, 1))
