"""A row whose value is 0 may mean that two nodes have no tie."""

import shlex
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.cells import as_numbers, is_number
from warpact.io.sample import Sample
from warpact.network import without_self_edges
from warpact.network.headings import heading, labels_a_row
from warpact.network.numbering import Numbered
from warpact.support.text import counted

_TRUTHS = {"false": "0", "true": "1", "no": "0", "yes": "1"}


def check_zeros(column: "pd.Series[Any]", edges: Numbered, sample: Sample) -> list[str]:
    """Ask if nearly all pairs are listed, or the only value is 0 or 1. Otherwise, remark."""
    title = str(column.name)
    if labels_a_row(title) or (sample.header and title.startswith("column ")):
        return []
    if column.dtype.kind in "if" and column.all():  # the usual case, and a quick test
        return []
    counts = column.value_counts(sort=False)
    cells = pd.Series(counts.index.astype(str)).str.strip()
    values = as_numbers(cells.str.lower().replace(_TRUTHS))
    zeros = int(counts.to_numpy()[values == 0].sum())
    if not 0 < zeros < len(column) or values.isna().mean() > 0.5:
        return []
    is_yes_or_no = sample.width == 3 and set(values.dropna()) == {0, 1} and 4 * zeros >= len(column)
    if zeros > 1 and (is_yes_or_no or _lists_all_pairs(edges)):
        zero, name = cells[values == 0].iloc[0], title.removeprefix("column ")
        drop, keep = ("!=0", f">={values.min():g}") if is_number(zero) else (f"!={zero}", "!=NA")
        raise sample.question(
            f"in {counted(zeros, 'row')} {title!r} is {zero}, which may mean that there is no tie",
            f"If so, pass --where {shlex.quote(name + drop)}. "
            f"If every row is an edge, pass --where {shlex.quote(name + keep)}",
        )
    return [f"kept {counted(zeros, 'row')} of weight 0"] if heading(title) == "weight" else []


def _lists_all_pairs(edges: Numbered) -> bool:
    """Nearly all: between the two sides, or else within each component."""
    network = without_self_edges(edges.n, edges.pairs).simple().compact
    if network.m < 5:
        return False
    left, right = (np.unique(column) for column in edges.pairs.T)
    if not np.isin(left, right).any():
        return min(len(left), len(right)) > 1 and network.m >= 0.9 * len(left) * len(right)
    sizes = np.bincount(network.components)
    return bool(sizes.max() > 3 and network.m >= 0.9 * np.sum(sizes * (sizes - 1) / 2))
