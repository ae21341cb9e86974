"""Tables with all of their rows and columns, and the options on graphs in memory."""

import networkx
import pandas as pd
import pytest

from warpact import WarpactError
from warpact.io.conversion import as_network
from warpact.io.edge_rows import read_edge_rows, read_plain_table
from warpact.io.notices import Notices
from warpact.io.options import ReadingOptions
from warpact.io.reading import read_network

DEFAULTS = ReadingOptions()


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "a.txt").write_text(text)
        return tmp_path / "a.txt"

    return file


def named_edges(network):
    return network.names[network.edges].tolist()


def test_rows_keep_their_order_direction_and_spelling(file):
    text = "Ties\nfrom,to,code,step\nb,a,1.10,1\nc,c,2,1\n\na,b,1.1,-1\nx,y,3,1\nb,c,,1\n"
    rows = read_edge_rows(file(text), ReadingOptions(largest_component=True))
    assert named_edges(rows.network) == [["b", "a"], ["a", "b"], ["b", "c"]]
    assert rows.columns["code"].fillna("missing").tolist() == ["1.10", "1.1", "missing"]
    assert [rows.place(row) for row in range(3)] == ["line 3", "line 6", "line 8"]
    assert rows.meets("step=-1").tolist() == [False, True, False]
    assert (rows.title(4), rows.title("CODE")) == ("step", "code")
    with pytest.raises(WarpactError, match="is an end"):
        rows.title(1)


@pytest.mark.parametrize(("time", "first_edge"), [(1, [2, 3]), (3, [1, 2])])
def test_naming_the_time_settles_the_ends(file, time, first_edge):
    rows = read_edge_rows(file("1 2 3\n2 3 1\n3 1 2\n4 1 3\n"), DEFAULTS, not_ends=[time])
    assert named_edges(rows.network)[0] == first_edge
    assert list(rows.columns) == [f"column {time}"]


@pytest.mark.parametrize("header", ["", "source target time weight\n"])
def test_a_date_and_its_time_of_day_are_one_cell(file, header):
    text = header + "a b 2021-11-20 14:05:00 7\nb c 2021-11-20 15:05:00 8\n"
    columns = read_edge_rows(file(text), DEFAULTS).columns
    assert columns.iloc[0].tolist() == ["2021-11-20 14:05:00", 7]


def test_a_header_may_name_the_date_and_the_time_of_day_apart(file):
    text = "source target date time weight\na b 2021-11-20 14:05:00 7\n"
    columns = read_edge_rows(file(text), DEFAULTS).columns
    assert columns.iloc[0].tolist() == ["2021-11-20 14:05:00", "14:05:00", 7]


def test_gexf_has_a_row_for_each_spell(tmp_path):
    graph = networkx.Graph(mode="dynamic")
    graph.add_edge("a", "b", spells=[(2002, 2004), (2007, 2009)])
    graph.add_edge("b", "c", start=2001, end=2003)
    networkx.write_gexf(graph, tmp_path / "a.gexf")
    rows = read_edge_rows(tmp_path / "a.gexf", DEFAULTS)
    assert rows.lists_spells
    assert named_edges(rows.network) == [["a", "b"], ["a", "b"], ["b", "c"]]
    assert rows.columns["end"].tolist() == ["2004", "2009", "2003"]
    assert rows.place(2) == "edge 2"


def test_the_intervals_of_pajek_are_a_column(file):
    rows = read_edge_rows(file("*Vertices 3\n*Edges\n1 2 1 [1-5, 7]\n2 3 1 [2-*]\n"), DEFAULTS)
    assert rows.columns["time"].tolist() == ["[1-5, 7]", "[2-*]"]


@pytest.mark.parametrize(
    "header", ["year,old,new", "date,from,to", "time,node,into", "when,absorbed,absorber"]
)
@pytest.mark.parametrize("time", ["2001", "2001-02-03"])
def test_a_plain_table(file, header, time):
    table = read_plain_table(file(f"Changes\n\n{header}\n{time},007,NA\n{time},7,\n"), DEFAULTS)
    assert list(table.columns) == header.split(",")
    assert table.columns.fillna("").to_numpy().tolist() == [[time, "007", "NA"], [time, "7", ""]]
    assert table.place(1) == "line 5"


def test_a_plain_table_without_times(file):
    table = read_plain_table(file("old,new\na,b\n"), DEFAULTS)
    assert (table.columns.to_dict("list"), table.place(0)) == (
        {"old": ["a"], "new": ["b"]},
        "line 2",
    )


def test_options_on_a_graph():
    graph = networkx.Graph([(0, 1, {"t": 1}), (2, 3, {"t": 2}), (3, 4, {"t": 3})])
    for options in [{"where": "t>1"}, {"largest_component": True}]:
        rows = read_edge_rows(graph, ReadingOptions.of(**options))
        assert named_edges(rows.network) == [[2, 3], [3, 4]]
        assert rows.columns["t"].tolist() == [2, 3]
    with pytest.raises(WarpactError, match="separator is for a file"):
        read_network(graph, ReadingOptions(separator=","))
    with pytest.raises(WarpactError, match="did you mean 'where'"):
        ReadingOptions.of(wehre="t>1")


def test_a_networkx_graph_has_its_kinds():
    assert as_network(networkx.complete_bipartite_graph(1, 2)).kinds.tolist() == [0, 1, 1]


def test_quiet_reading_hands_back_the_notices(caplog):
    sources = [[(1, 2), (2, 1), (3, 3)], pd.DataFrame({"from": [1, 2], "to": [2, 2]})]
    notices = [read_network(source, DEFAULTS, quiet=True)[1] for source in sources]
    assert not caplog.messages
    assert Notices.total("both", notices).phrases == ["dropped 2 self-loops, 1 reverse edge"]
