"""The placebos that the merges on a map are set beside."""

import numpy as np
import pytest
import records

from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.io.options import ReadingOptions
from warpact.studies.histories import maps


def test_the_placebos_have_the_exponents_that_theory_gives(monkeypatch):
    monkeypatch.setattr(maps, "REPEATS", 2)
    rng = np.random.default_rng(1)
    start = records.planar_map(1500, rng)
    _, merges = records.merging(start, records.neighbours_by_power(0, -2, rng), 5, per_snapshot=5)
    record = read_record(start, RecordOptions(merges=merges), ReadingOptions())
    found = maps.references(record, merge_count=600, seed=1)

    # The sum of the two exponents is far better determined than their difference.
    assert found["random_edge_alpha"] + found["random_edge_beta"] == pytest.approx(0, abs=0.25)
    assert found["random_node_alpha"] + found["random_node_beta"] == pytest.approx(-1, abs=0.25)
    merged = {*merges["node"], *merges["into"]}
    assert found["merged_degree"] == pytest.approx(np.mean([k for _, k in start.degree(merged)]))
    assert maps.references(record, merge_count=750, seed=1) == {}
