"""The study of real merges, on a world worked by hand."""

from dataclasses import replace
from math import log

import numpy as np
import pandas as pd
import pytest
import rdata

import warpact
from warpact.datasets.alliances import World, read_world
from warpact.evolution.choices import Choices
from warpact.studies.alliances.analysis import Merge, analyse, block_intervals, changes
from warpact.studies.alliances.finding import finding, variants_table

PAIRS = ["ccode1", "ccode2", "year"]


def test_merges_and_splits():
    before = pd.Series({1: 0, 2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 5, 8: 5, 9: 6})
    # State 2 changes sides, 4 to 6 unite, 8 vanishes, and 9 is joined by the new state 10.
    after = pd.Series({1: 0, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 3, 9: 4, 10: 4})
    assert changes(before, after) == ([Merge((0, 1), False), Merge((2, 3, 4), True)], 1)


@pytest.fixture
def world():
    """States 1 and 2 are allies in 1901 and 1902, after a dispute; so are 3 and 4 from 1902."""
    states = pd.DataFrame(
        {"ccode": [1, 2, 3, 4, 5], "styear": 1900, "endyear": [1903] * 4 + [1900]}
    )
    pacts = [(5, 9, 1900), (1, 2, 1901), (1, 2, 1902), (3, 4, 1902), (3, 4, 1903)]
    disputes = [(1, 2, 1900), (1, 5, 1900), (2, 3, 1903)]
    return World(states, pd.DataFrame(pacts, columns=PAIRS), pd.DataFrame(disputes, columns=PAIRS))


@pytest.mark.parametrize(("window", "pairs"), [(1, [[1, 2]]), (3, [[1, 2]]), (4, [[0, 1], [1, 2]])])
def test_the_window_of_disputes(world, window, pairs):
    alliances = world.alliances(1903)
    assert alliances.to_dict() == {1: 0, 2: 1, 3: 2, 4: 2}
    assert np.argwhere(np.triu(world.enemies(alliances, 1903, window))).tolist() == pairs


def test_a_world_worked_by_hand(world):
    tables = analyse(world, window=4, offset=1, other_windows=[4], other_offsets=[2], seed=1)
    assert tables["years"][["merges", "splits"]].to_numpy().tolist() == [[1, 0], [1, 0], [0, 1]]
    fits = tables["fits"].set_index(["variant", "rule"])
    # In 1900 the weights are 3, 2, 1, 1 and 2, and two of ten pairs are enemies. In 1901, all 1.
    columns = ["log_likelihood", "enemy_merges", "enemy_expected", "enemy_p_value"]
    for key, expected in {
        ("main", "RR"): [log(1 / 10 / 3), 1, 0.2, 0.2],
        ("main", "KK"): [log(6 / 31 / 3), 1, 0.39, 0.39],
        ("offset", "KK"): [log(12 / 77 / 3), 1, 0.31, 0.31],
        ("states", "KK"): [log(1 / 10 / 5), 1, 0.2, 0.2],
        ("no_enemies", "RR"): [log(1 / 3), 0, 0, 1],
    }.items():
        assert fits.loc[key, columns].tolist() == pytest.approx(expected, abs=1e-3)
    words = finding(tables["fits"])
    assert "From 1900 to 1903 there were 2 merges of two alliances" in words
    assert "KK is nearest" in words
    assert "the data have 1 merge between enemies and 1 split" in words
    assert len(variants_table(tables["fits"]).rows) == 7
    # In 1900 all five alliances tie for the largest. In 1901 it is that of 1 and 2.
    assert tables["years"]["largest_merges"].tolist() == [1, 0, 0]


def test_the_bootstrap_sees_a_wave():
    """In one block of years the hub merges every year, and in the others two leaves do."""
    options = pd.DataFrame({"first": 1.0, "second": [1.0] * 8 + [8.0], "close": False})
    years = np.arange(1900, 2000)
    hub_merges = (years < 1920) | (years % 10 == 0)
    choices = Choices.listed("merge", [options.assign(attribute=0.0)] * 100, 8 * hub_merges, years)
    low, high = block_intervals(choices, pd.Series(years), 1).iloc[0, :2]
    shuffled = replace(choices, steps=np.random.default_rng(1).permutation(years))
    even_low, even_high = block_intervals(shuffled, pd.Series(years), 1).iloc[0, :2]
    assert high - low > 2 * (even_high - even_low) > 0


@pytest.mark.parametrize("content", [b"not R", pd.DataFrame({"year": [1.0]})], ids=type)
def test_a_file_of_another_kind_is_named(tmp_path, content):
    path = tmp_path / "other.rda"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        rdata.write_rda(path, {"other": content})
    with pytest.raises(warpact.WarpactError, match=r"other\.rda must hold one R table"):
        read_world(*[{"missing": None, "files": {str(path): ""}}] * 3)
