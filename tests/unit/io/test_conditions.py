"""Columns get a type, and conditions keep the rows that Python's own comparisons keep."""

import csv
import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warpact
from warpact import WarpactError
from warpact.io.conditions import OPERATORS

SIGNS = st.sampled_from(list(OPERATORS))


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """The numbers of the rows that a condition keeps. Row i joins the nodes i and 1000."""
    path = tmp_path_factory.mktemp("conditions") / "ties.csv"

    def kept(cells, where, title="x", **options):
        with path.open("w", newline="", encoding="utf-8") as file:
            rows = [(i, 1000, cell) for i, cell in enumerate(cells)]
            csv.writer(file, delimiter=";").writerows([("source", "target", title), *rows])
        try:
            return warpact.read(path, where=where, layout="edges", **options).names[:-1].tolist()
        except WarpactError as error:
            if "no row meets" not in str(error):
                raise
            return []

    return kept


NUMBER_FORMS = [
    "{:.2f}".format,
    "{:,.2f}".format,
    "{:e}".format,
    lambda x: f"{x:.2f}".replace(".", ","),
    lambda x: f"{x:,.2f}".translate(str.maketrans(",.", ".,")),
    lambda x: f"{x:,.2f}".translate(str.maketrans(",.-", "\xa0,−")),
]
AMOUNTS = st.sampled_from([0, 0.25, -3.5, 12, 980, 1250, 15300.5])


@given(
    st.lists(AMOUNTS | st.none(), min_size=1),
    st.sampled_from(NUMBER_FORMS),
    SIGNS,
    AMOUNTS,
    st.sampled_from(["", "n/a", "NA"]),
)
def test_numbers_however_they_are_written(kept, numbers, form, sign, value, gap):
    numbers = [7, *numbers]
    expected = [i for i, x in enumerate(numbers) if x is not None and OPERATORS[sign](x, value)]
    assert kept([gap if x is None else form(x) for x in numbers], f"x{sign}{value}") == expected


TIMES = st.builds(
    dt.datetime,
    st.sampled_from([2019, 2020]),
    st.sampled_from([1, 6, 12]),
    st.sampled_from([1, 2, 30]),
    st.sampled_from([0, 12, 23]),
    tzinfo=st.just(dt.UTC),
)
TIME_FORMS = [
    lambda t: t.isoformat(),
    lambda t: t.astimezone(dt.timezone(dt.timedelta(hours=t.month - 5))).isoformat(),
    lambda t: int(t.timestamp()),
    lambda t: int(t.timestamp() * 1000),
    *(
        f"{{:{form}}}".format
        for form in ["%Y/%m/%d %H:%M", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M %p", "%d %b %Y %H:%M"]
    ),
]
SPANS = ["%Y", "%Y-%m", "%Y-%m-%d", "%Y-%m-%dT%H:%M"]


@given(st.lists(TIMES), st.sampled_from(TIME_FORMS), SIGNS, TIMES, st.sampled_from(SPANS))
def test_times_however_they_are_written(kept, times, form, sign, value, span):
    times = [
        dt.datetime(2018, 3, 25, tzinfo=dt.UTC),
        dt.datetime(2021, 7, 4, tzinfo=dt.UTC),
        *times,
    ]
    expected = [i for i, t in enumerate(times) if OPERATORS[sign](f"{t:{span}}", f"{value:{span}}")]
    assert kept(map(form, times), f"date{sign}{value:{span}}", "date") == expected


@pytest.mark.parametrize(
    ("cells", "where", "rows"),
    [
        (["air", "sea lane", ""], "x=='sea lane'", [1]),
        (["air", "NA", ""], "x!=air", [1]),
        (["1", "NA", ""], "x=NA", [1, 2]),
        (["'-", "'+", "'-"], "x!=-", [1]),
        (["TRUE", "False"], "x=true", [0]),
        (["01", "12"], "3<2", [0]),
        (["1", "2a"], "x='1'", [0]),
        (["1", "some", "7"], ["x!=some", "x>5"], [2]),
        (["1.250", "12,5", "980"], "x>=100", [0, 2]),
        (["1.250", "980.000"], "x>=100", [1]),
        (["a", "b"], "source=1", [1]),
        (["20200531", "20200601"], "x<2020-06", [0]),
        (["20211231", "20220131"], "x>=2022", [1]),
        (["202001310715", "202002010000"], "x<=20200131", [0]),
        (["1515-09-13", "9999-12-31"], "x<=9999-12-31", [0, 1]),
        (["1515-09-13", "9999-12-31"], "x<1600", [0]),
        (["1.1", "1.10", "2.5"], 'x="1.10"', [1]),
        (["1.1", "1.10", "2.5"], "x=1.10", [0, 1]),
        (["2020-05-31", "2020-06-01"], "x>=1590969600", [1]),
        (["2020-06-01T00:30+02:00", "2020-05-31T23:00+02:00"], "x=2020-06", [0]),
        (["2020-06-01T00:30+02:00", "2020-06-01T03:00+02:00"], "x<2020-06-01T00:00Z", [0]),
    ],
)
def test_which_rows_are_kept(kept, cells, where, rows):
    assert kept(cells, where) == rows


@pytest.mark.parametrize(
    ("cells", "where", "message"),
    [
        (["1"], "x", "no condition"),
        (["1"], "x>1 and x<0", "no condition"),
        (["1"], "size>1", "no column 'size'.*'x'"),
        (["1"], "x>len('x')", "not a number"),
        (["1", "heavy"], "x!=0", "'heavy', which is not a number.*as text"),
        (["1", "#N/A"], "x>0", "'#N/A', which is not a number"),
        (["1,250", "980"], "x>0", "'1,250', which may have decimals or thousands"),
        (["1.250", "980"], "x>0", "'1.250', which may have decimals or thousands"),
        (["1.5", "2,5"], "x>0", "'1.5', which has a decimal point"),
        (["2020-01-01", "soon"], "x!=2020", "'soon', which is not a date"),
        (["2020-01-01", "2020-02-30"], "x>2019", "'2020-02-30', which is not a date"),
        (["2020-01-01"], "x>2020-13", "'2020-13', which is not a date"),
        (["1997", "2020"], "x<2020-06", "'1997', which is neither a date nor a Unix time"),
    ],
)
def test_a_condition_that_cannot_be_tested(kept, cells, where, message):
    with pytest.raises(WarpactError, match=message):
        kept(cells, where)


def test_day_and_month_are_never_guessed(kept):
    cells = ["01/02/2020", "02/01/2020"]
    with pytest.raises(WarpactError, match=r"'01/02/2020'.*--dates day-first"):
        kept(cells, "x=2020-02")
    assert kept(cells, "x=2020-02", dates="day-first") == [0]
    assert kept(cells, "x=2020-02", dates="month-first") == [1]


def test_a_year_among_unix_times_needs_a_heading(tmp_path):
    (tmp_path / "a.txt").write_text("1 2 5 1590969600\n2 3 7 1690969660\n")
    with pytest.raises(WarpactError, match="write a month: 2021-01"):
        warpact.read(tmp_path / "a.txt", where="4>=2021")
    assert warpact.read(tmp_path / "a.txt", where="4>=2021-01").m == 1


def test_large_amounts_stay_numbers(kept):
    assert kept(["1334690139", "335645637"], "amount>=2020", "amount") == [0, 1]
    assert kept(["1634690139", "335645637"], "sent_at>=2020", "sent_at") == [0]
