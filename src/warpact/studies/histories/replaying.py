"""Shrinks a real map from its first year to its last size, and sees which rule ends nearest."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.dynamics import measure
from warpact.inference.draws import Target, Treated
from warpact.inference.ranking import root_mean_square
from warpact.inference.summaries import SUMMARIES, on_scale
from warpact.models.catalogue import RULES
from warpact.network import Floats, Network, from_edges
from warpact.shrinking.shrink import shrink
from warpact.studies.histories.measuring import record_of
from warpact.support.seeds import derive_seed

FITTED, REAL = "fitted", "real"
SHOWN = ["mean_degree", "clustering", "mean_distance"]


def replay(
    raw: dict[str, Any], name: str, options: dict[str, Any], seed: int, realizations: int
) -> pd.DataFrame:
    """A row for the real map, and one for each realization of each rule."""
    # `shrink` counts parallel edges in a degree, so the rule that it is given must too.
    record = record_of(raw, options, seed, multigraph=True)
    found = measure(record, None, seed)
    fitted = found.rules.set_index("term")["estimate"]
    start = Network(int(found.start["n"]), record.edges_at(0))
    size, real = int(found.periods["n"].iloc[-1]), record.edges_at(len(record.times) - 1)
    target = Target.of(real_map := from_edges(real))
    observed = Treated(real_map, target).summaries()

    def row(rule: str, neighbours: bool, exponents: Any, summaries: Floats) -> dict[str, Any]:
        ours, theirs = on_scale(np.array([summaries, observed]), target.n)
        values = dict(zip([summary.name for summary in SUMMARIES], summaries, strict=True))
        return {
            "history": name,
            "rule": rule,
            "neighbours": neighbours,
            **dict(zip(["alpha", "beta"], exponents, strict=True)),
            "misfit": root_mean_square(ours - theirs),
            **{key: values[key] for key in SHOWN},
        }

    rules = [(FITTED, True, (fitted["alpha"], fitted["beta"]))]
    rules += [(rule, near, RULES[rule]) for near in (True, False) for rule in RULES]
    rows = [row(REAL, True, (np.nan, np.nan), observed)]
    for rule, neighbours, exponents in rules:
        for number in range(realizations):
            own_seed = derive_seed(seed, name, rule, neighbours, number)
            end = shrink(start, size, exponents, seed=own_seed, neighbours=neighbours).network
            rows.append(row(rule, neighbours, exponents, Treated(end, target).summaries()))
    return pd.DataFrame(rows)
