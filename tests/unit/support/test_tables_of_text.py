"""No text in a table that we write is a formula, and all of it reads back unchanged."""

import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from warpact.support.files import read_table, write_table


def written(table):
    text = io.StringIO()
    write_table(table, text)
    return text.getvalue()


def test_formulas_in_cells_and_headings_get_an_apostrophe():
    names = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", "a=b"]
    table = pd.DataFrame({"=name": names, "kind": pd.Categorical(names), "mixed": [*names[:4], 5]})
    safe = ["'=1+1", "'@SUM(A1)", "'-2+3", "' +cmd", "a=b"]
    headings, *rows = csv.reader(io.StringIO(written(table)))
    assert headings == ["'=name", "kind", "mixed"]
    assert rows == [[name] * 3 for name in safe[:4]] + [["a=b", "a=b", "5"]]


def test_negative_numbers_stay_numbers():
    table = pd.DataFrame({"number": [-0.5, -1e-12], "as_text": ["-0.16", "> 0"]})
    assert written(table) == "number,as_text\n-0.5,-0.16\n-1e-12,> 0\n"


@given(st.lists(st.text("'=+-@ 1a,\"", min_size=1, max_size=4).filter(str.strip), min_size=1))
def test_text_reads_back_unchanged(names):
    table = pd.DataFrame({"name": names, "@count": 1})
    text = io.StringIO(written(table))
    pd.testing.assert_frame_equal(read_table(text, dtype={"name": str}), table)
