"""One function reads times, however they are written."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from warpact import WarpactError
from warpact.io.times import IntervalsError, read_times

JAVASCRIPT = "Fri Jan 31 2020 09:15:00 GMT+0200 (Eastern European Standard Time)"


@pytest.mark.parametrize(
    ("cell", "time", "form"),
    [
        ("2020-01-31 07:15", "2020-01-31T07:15", "date"),
        ("31.01.2020", "2020-01-31", "date"),
        (JAVASCRIPT, "2020-01-31T07:15", "date"),
        ("2020-01-31 02:15 UTC-05:00", "2020-01-31T07:15", "date"),
        ("9999-12-31", "9999-12-31", "date"),
        ("31/12/9999", "9999-12-31", "date"),
        ("1515-09-13", "1515-09-13", "date"),
        ("apr2020", "2020-04", "date"),
        ("Apr 2020", "2020-04", "date"),
        ("2020-04", "2020-04", "date"),
        ("25jun2020", "2020-06-25", "date"),
        (dt.date(2020, 1, 31), "2020-01-31", "date"),
        (pd.Timestamp("2020-01-31 08:15", tz="Europe/Ljubljana"), "2020-01-31T07:15", "date"),
        (pd.Period("2020Q2"), "2020-04", "date"),
        (202004, "2020-04", "digits"),
        (189503, "1895-03", "digits"),
        (999912, "9999-12", "digits"),
        (1501011200, "2017-07-25T19:33:20", "unix"),
        ("20200131", "2020-01-31", "digits"),
        (99991231, "9999-12-31", "digits"),
        (2020013107, "2020-01-31T07", "digits"),
        (202001310715, "2020-01-31T07:15", "digits"),
        ("20200131071509", "2020-01-31T07:15:09", "digits"),
        (1580454900, "2020-01-31T07:15", "unix"),
        ("1580454900.5", "2020-01-31T07:15:00.5", "unix"),
        (1580454900000, "2020-01-31T07:15", "unix"),
        (1580454900 * 10**9, "2020-01-31T07:15", "unix"),
    ],
)
def test_a_time_beside_a_missing_one(cell, time, form):
    times = read_times(pd.Series([cell, None], index=[7, 3]))
    assert (times.form, times.values.dtype) == (form, "datetime64[us]")
    assert times.values[7] == np.datetime64(time)
    assert times.values[3] is pd.NaT


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1950", "NA"], [1950, pd.NA]),
        (["0.25", "1"], [0.25, 1]),
        ([20200131, 20200132], [20200131, 20200132]),
        ([100012, 100013], [100012, 100013]),
        (["", ""], [pd.NA, pd.NA]),
    ],
)
def test_plain_numbers(cells, numbers):
    times = read_times(pd.Series(cells))
    assert (times.values.tolist(), times.reading) == (numbers, "plain numbers")


def test_years_with_a_point_for_thousands_are_no_fractions():
    with pytest.raises(WarpactError, match="may be a year"):
        read_times(pd.Series(["1.990", "2.003"]))


def test_an_open_end_does_not_change_the_unit():
    times = read_times(pd.Series([1580454900, 253402214400, 253402214400]))
    assert times.values.dt.year.tolist() == [2020, 9999, 9999]


@pytest.mark.parametrize("cells", [["soon", "late"], ["soon", "1", "2"], ["2020-01-01", "soon"]])
def test_a_cell_that_is_no_time_is_shown(cells):
    with pytest.raises(WarpactError, match="'when' holds 'soon'"):
        read_times(pd.Series(cells, name="when"))


@pytest.mark.parametrize(
    "cell", ["<[2000, 2005]>", "<[2000.0, 2005.0); [2007, 2009]>", "[1-5,7-*]"]
)
def test_intervals_are_not_read(cell):
    with pytest.raises(IntervalsError, match="is not read"):
        read_times(pd.Series([cell], name="time"))
