"""How a model's summaries scatter, and how likely a network's are among them.

This is the synthetic likelihood of Wood, Nature 466: 1102 (2010), with one addition. No model
is exactly right for a real network, so each summary may also be off by a discrepancy, whose
common size is estimated. Without it, the summaries that a model holds tightest would decide all.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from warpact.network import Floats

DISCREPANCIES = np.concatenate([[0], np.geomspace(0.002, 1, 19)])


@dataclass(frozen=True)
class Scatter:
    """A covariance matrix, as its principal axes and the variance along each."""

    variances: Floats
    axes: Floats

    @classmethod
    def of(cls, residuals: Floats, freedom: int, n: int) -> "Scatter":
        """From residuals with so many degrees of freedom, for networks of `n` nodes."""
        covariance = residuals.T @ residuals / freedom
        # Few draws overstate the correlations, and a summary that they show constant is not quite.
        shrinkage = min(4 / freedom, 1)
        diagonal = shrinkage * np.diag(covariance) + 0.02 / n
        return cls(*eigh((1 - shrinkage) * covariance + np.diag(diagonal)))

    def log_likelihoods(self, differences: Floats) -> Floats:
        """A row for each difference from the model's mean, a column for each discrepancy."""
        variances = self.variances[:, None] + DISCREPANCIES**2
        return -((differences @ self.axes) ** 2 @ (1 / variances) + np.log(variances).sum(0)) / 2

    def whitening(self, discrepancy: float = 0) -> Floats:
        """The matrix that takes summaries to where they scatter equally in every direction."""
        return self.axes / np.sqrt(self.variances + discrepancy**2)
