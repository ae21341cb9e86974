"""Tables in which a guess could lose edges, or join two nodes, without a word."""

import logging
from itertools import product

import networkx
import numpy as np
import pandas as pd
import pytest

import warpact
from warpact import WarpactError
from warpact.io.conversion import as_network, with_columns


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "a.csv").write_text(text)
        return tmp_path / "a.csv"

    return file


def table(header, pairs):
    return header + "\n" + "".join(f"{u},{v}\n" for u, v in pairs)


@pytest.mark.parametrize("pair", ["parent,child", "from,to", "source,target"])
def test_a_pair_of_words_makes_no_titles_of_the_edges_above_it(file, pair):
    path = file(f"hot,cold\nup,down\n{pair}\ncold,ice\nday,night\n")
    with pytest.raises(WarpactError, match=r"line 3.*line 1.*--header.*--no-header"):
        warpact.read(path)
    assert warpact.read(path, header=False).m == 5
    assert warpact.read(path, header=True).m == 2


@pytest.mark.parametrize(
    "top",
    [
        "Author:,Ada\nfrom,to",
        "Exported,2024\nfrom,to",
        "My,ties\n\nfrom,to",
        "My,ties\nsource,target",
    ],
)
def test_a_title_of_two_cells_is_still_skipped(file, top):
    assert warpact.read(file(f"{top}\na,b\nb,c\n")).m == 2


def test_a_heading_that_recurs_far_down_is_a_node(file):
    words = [(f"word{i}", f"other{i}") for i in range(1000)]
    assert warpact.read(file(table("from,to", [*words, ("to", "word1")]))).m == 1002


def test_names_that_differ_by_a_dot_stay_two(file, caplog):
    path = file("who,whom,calls\nj-smith,ann,2\nann,j.smith,3\nann,bo,1\nbo,cy,1\n")
    assert warpact.read(path).n == 5
    assert "kept apart names as alike as 'j.smith' and 'j-smith'" in caplog.text


def test_a_matrix_that_r_melted_keeps_its_nodes_under_a_condition(file):
    places = ["South Bay", "East End", "Rome"]
    rows = [f"{a},{b.replace(' ', '.')},{int(a < b)}\n" for a, b in product(places, repeat=2)]
    network = warpact.read(file("Var1,Var2,value\n" + "".join(rows)), where="value>0")
    assert sorted(network.names) == sorted(places)


@pytest.mark.parametrize("options", [{}, {"columns": ["director", "board"]}])
def test_numbered_ids_under_unlike_headings_need_an_answer(file, options):
    seats = [(3, 1), (1, 2), (7, 2), (2, 5), (7, 5), (12, 1), (3, 7)]
    path = file(table("director,board", seats))
    with pytest.raises(WarpactError, match="two kinds of node"):
        warpact.read(path, **options)
    assert warpact.read(path, bipartite=True, **options).n == 9


@pytest.mark.parametrize(
    "header",
    [
        "from_vertex_id,to_vertex_id",
        "source_user_id,target_user_id",
        "user_1_id,user_2_id",
        "caller,callee",
    ],
)
def test_numbered_ids_under_like_headings_need_none(file, header):
    assert warpact.read(file(table(header, [(3, 1), (1, 2), (7, 2), (2, 5)]))).n == 5


@pytest.mark.parametrize("sign", ["ordered", "no self-edges", "scattered"])
def test_the_rows_can_show_that_the_ids_are_of_one_kind(file, sign):
    graph = networkx.gnm_random_graph(40, 400 if sign == "no self-edges" else 60, 1, directed=True)
    pairs = np.array(graph.edges) * (1009 if sign == "scattered" else 1)
    pairs = np.sort(pairs) if sign == "ordered" else pairs
    assert warpact.read(file(table("student,helper", pairs))).n == len(np.unique(pairs))


def test_a_condition_leaves_out_a_row_without_an_end(file, caplog):
    path = file("source,target\na,b\nc,\nb,d\n")
    assert warpact.read(path, where="target!=NA").m == 2
    assert "left out 1 row with no target" in caplog.text


@pytest.mark.parametrize("take", [warpact.read, as_network, lambda frame: with_columns(frame)[0]])
def test_a_frame_gets_the_notices_of_its_file(file, caplog, take):
    path = file("from,to\na,b\nb,a\n,\nc,c\nfrom,to\nb,A\n")
    with caplog.at_level(logging.INFO, "warpact"):
        assert take(pd.read_csv(path)).m == warpact.read(path).m == 2
    of_frame, of_file = (message.partition(": ")[2] for message in caplog.messages)
    assert of_frame == of_file
    assert "1 self-loop, 1 reverse edge; skipped 1 repeated header; kept apart" in of_file
