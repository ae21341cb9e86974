"""Tests whether two samples of tiny networks come from one law."""

from collections import Counter

import numpy as np
from scipy.stats import chi2_contingency

DRAWS = 3000
LEVEL = 1e-4  # about 60 tests share it


def shape(edges):
    """The degrees at the two ends of each edge: the same however nodes are numbered."""
    degree = Counter(node for edge in edges for node in edge)
    return tuple(sorted(tuple(sorted(degree[node] for node in edge)) for edge in edges))


def p_of_same_law(a, b):
    common = [key for key, count in (a + b).items() if count >= 20]
    assert len(common) > 2
    table = np.array([[side[key] for key in common] for side in (a, b)])
    rare = [a.total(), b.total()] - table.sum(axis=1)
    table = np.column_stack([table, rare])
    return chi2_contingency(table[:, table.any(axis=0)]).pvalue
