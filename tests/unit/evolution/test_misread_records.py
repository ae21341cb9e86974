"""Records that are easy to misread: their removals, their ends, their names and their order."""

import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

import warpact
from warpact.cli.main import main

SAMPLES = Path(__file__).parents[2] / "data/inputs/faults"
EXPECTED = pd.read_csv(SAMPLES / "expected_records.csv", dtype=str).fillna("")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sample", EXPECTED.to_dict("records"), ids=list(EXPECTED["arguments"]))
def test_the_samples_give_their_counts_or_their_message(sample, monkeypatch, capsys):
    monkeypatch.chdir(SAMPLES)
    words = ["dynamics", *shlex.split(sample["arguments"])]
    if sample["message"]:
        with pytest.raises(SystemExit) as stop:
            main(words)
        assert sample["message"] in stop.value.code
        assert sample["answer"] in stop.value.code
        if not sample["answer"]:
            return
    main([*words, *shlex.split(sample["answer"]), "--json"])
    found = json.loads(capsys.readouterr().out)
    counts = {"first_n": found["start"]["n"], "first_m": found["start"]["m"], **found["totals"]}
    counts |= {key: found["periods"][-1][key] for key in ("n", "m")}
    assert counts == {key: int(sample[key]) for key in counts}


def test_a_condition_reads_months_before_1900():
    file = SAMPLES / "months_before_1900.csv"
    assert warpact.read(file, where="begin>=1895", multigraph=True).m == 2


def returns(start, end, again, last, as_typed=lambda cells: cells):
    """How often a pair comes back, if it has one spell up to `end` and another from `again`."""
    cells = as_typed(pd.Series([start, again, last, end, None, None], dtype=object))
    table = pd.DataFrame({"source": list("aab"), "target": list("bbc")})
    table = table.assign(start=cells.array[:3], end=cells.array[3:])
    return warpact.dynamics(table, time="start", end="end").totals["links_returned"]


@pytest.mark.parametrize(
    ("start", "end", "next_time", "later"),
    [
        ("1990", "1998.0", "1999", "2000"),
        ("0.25", "0.5", "0.51", "0.6"),
        ("2019-01", "2020-01", "2020-02", "2021-01"),
        ("Jan 2019", "Jan 2020", "Feb 2020", "Jan 2021"),
        ("2019-01-01", "2020-01", "2020-02-01", "2020-02-02"),
        ("189001", "189901", "189902", "190001"),
        ("2019-01-01", "2020-01-01", "2020-01-02", "2020-02-01"),
        ("20190101", "20200101", "20200102", "20210101"),
        ("1 Jan 2019", "1 Jan 2020", "2 Jan 2020", "1 Jan 2021"),
        ("2019-01-01 09:30", "2020-01-01", "2020-01-02 00:00", "2020-01-02 00:01"),
        ("2019-01-01 09:30", "2020-01-01 00:00:00", "2020-01-02 00:00", "2020-01-02 00:01"),
        ("1/13/2019 12:00 AM", "1/13/2020 12:00 AM", "1/14/2020 12:00 AM", "1/15/2020 12:00 AM"),
        (
            "2020-01-01T00:00+01:00",
            "2020-07-01T00:00+02:00",
            "2020-07-02T00:00+02:00",
            "2020-07-03T00:00+02:00",
        ),
        ("2020-01-01 09:00", "2020-01-01 10:00", "2020-01-01 10:01", "2020-01-01 11:00"),
        ("2020-01-01T09", "2020-01-01T10", "2020-01-01T11", "2020-01-01T12"),
        (
            "2020-01-01 09:00:00",
            "2020-01-01 10:00:00",
            "2020-01-01 10:00:01",
            "2020-01-01 10:01:00",
        ),
        (
            "2020-01-01 09:00:00.250",
            "2020-01-01 10:00:00",
            "2020-01-01 10:00:00.001",
            "2020-01-01 10:00:01",
        ),
        ("1500000000", "1500003600", "1500003601", "1500007200"),
        ("1500000000000", "1500000001000", "1500000001001", "1500000002000"),
        ("1500000000.5", "1500000001", "1500000001.1", "1500000002"),
    ],
)
def test_an_end_lasts_for_the_unit_that_it_is_written_in(start, end, next_time, later):
    assert returns(start, end, next_time, later) == 0
    assert returns(start, end, later, later) == 1


@pytest.mark.parametrize(
    ("as_typed", "next_time", "later"),
    [
        (pd.to_datetime, "2020-01-02", "2020-02-01"),
        (
            lambda cells: pd.to_datetime(cells).dt.tz_localize("Asia/Tokyo"),
            "2020-01-02",
            "2020-01-03",
        ),
        (lambda cells: pd.to_datetime(cells).dt.to_period("Q"), "2020-04-01", "2020-07-01"),
    ],
    ids=["days", "days in a zone", "quarters"],
)
def test_ends_in_memory(as_typed, next_time, later):
    assert returns("2019-01-01", "2020-01-01", next_time, later, as_typed) == 0
    assert returns("2019-01-01", "2020-01-01", later, later, as_typed) == 1


def test_increments_of_several_sizes_raise_the_question():
    rows = [("a", "b", 1, 2), ("b", "c", 2, 1), ("a", "b", 3, -2), ("b", "c", 4, -1)]
    table = pd.DataFrame(rows, columns=["source", "target", "time", "increment"])
    with pytest.raises(warpact.WarpactError, match="--removals 'increment<0'"):
        warpact.dynamics(table)


@pytest.mark.parametrize("one", ["1.0", "1,0", "1.000e+00", "\uff11.\uff10"])
def test_a_number_is_one_node_however_a_table_of_merges_writes_it(one):
    ring = [("1", "2"), ("2", "3"), ("3", "x"), ("x", "1")]
    merges = pd.DataFrame({"time": 1, "node": [one, "2.0"], "into": ["2", "2"]})
    found = warpact.dynamics(ring, merges=merges)
    assert found.merges[["node", "into"]].to_numpy().tolist() == [["1", "2"]]
    # A network that has both spellings has two nodes.
    found = warpact.dynamics([*ring, (one, "x")], merges=merges.head(1))
    assert (found.start["n"], found.merges["node"].tolist()) == (5, [one])


def test_files_that_are_named_by_their_years_may_be_listed_in_any_order(tmp_path):
    for size, year in enumerate([1998, 1999, 2000], start=3):
        (tmp_path / f"{year}.csv").write_text("".join(f"hub,leaf{x}\n" for x in range(size)))
    found = warpact.dynamics([tmp_path / f"{year}.csv" for year in (2000, 1998, 1999)])
    assert found.periods["m"].tolist() == [4, 5]
