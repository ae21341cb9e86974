"""Files that invite a wrong guess or a needless refusal, and others of each one's kind."""

import csv
import re
from itertools import permutations

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import warpact
from runs import ROOT
from warpact import Network, WarpactError
from warpact.io.comments import marked_rows
from warpact.io.rows import rows_of

FAULTS = ROOT / "tests/data/inputs/faults"
CASES = list(csv.DictReader((FAULTS / "expected.csv").read_text().splitlines()))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "network.txt").write_text(text, encoding="utf-8")
        return warpact.read(tmp_path / "network.txt", **options)

    return read


def named_edges(network):
    return sorted(sorted(map(str, pair)) for pair in network.names[network.edges].tolist())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_samples(case):
    if case["question"]:
        with pytest.raises(WarpactError, match=re.escape(case["question"])):
            warpact.read(FAULTS / case["file"])
    network = warpact.read(FAULTS / case["file"], **yaml.safe_load(case["options"]))
    assert (network.n, network.m) == (int(case["n"]), int(case["m"]))


@pytest.mark.parametrize("extension", [".txt", ".csv"])
@pytest.mark.parametrize("weights", [None, [1, 2, 3, 4]])
def test_our_own_file_whatever_its_first_edge_looks_like(tmp_path, extension, weights):
    columns = weights and pd.DataFrame({"weight": weights})
    path = tmp_path / f"own{extension}"
    for first_edge in permutations(["Ann", "source", "target", "from", "to", "name"], 2):
        names = [*first_edge, "Cy", "Di", "1", "2", "3"]
        network = Network(7, [(0, 1), (2, 4), (3, 5), (3, 6)], names)
        warpact.write(network, path, columns)
        assert named_edges(warpact.read(path)) == named_edges(network)


@pytest.mark.parametrize("note", ["x,y", "x;y", "x|y", 'x,"y"'])
def test_a_separator_within_quotes_separates_nothing(tmp_path, note):
    network = Network(3, [(0, 1), (1, 2)], ["Ann", "Bo", "Cy"])
    warpact.write(network, tmp_path / "own.txt", pd.DataFrame({"note": [note, note]}))
    assert named_edges(warpact.read(tmp_path / "own.txt")) == named_edges(network)


@pytest.mark.parametrize("position", [1, 50, 150, 250, 300])
def test_a_space_among_tabs_counts_wherever_it_is(read, position):
    lines = [f"{node}\t{node + 1}\n" for node in range(300)]
    lines.insert(position, "1000 1001\n")
    assert read("".join(lines)).m == 301


def test_one_pair_of_similar_names_is_no_melted_matrix(read):
    assert read("from,to,weight\na-lee,a.lee,1\n").n == 2


def test_long_ids_of_two_kinds_still_raise_the_question(read):
    seats = [(3, 1), (1, 2), (7, 2), (2, 5), (7, 5), (12, 1), (3, 7)]
    rows = "".join(f"{10**20 + director},{10**20 + board}\n" for director, board in seats)
    with pytest.raises(WarpactError, match="two kinds of node"):
        read("director,board\n" + rows)


@given(
    st.lists(st.sampled_from(["a,b", "#a,b", " % c", "a, #b", "a%,#", "", '"#",b', '"x\n#y",z'])),
    st.sampled_from([",", " "]),
)
def test_the_search_for_comments_finds_what_a_walk_finds(lines, separator):
    text = "\n".join(lines)
    walked = [row for row in rows_of(text, separator) if row.is_comment]
    assert marked_rows(text, separator) == walked


@pytest.mark.parametrize(
    ("lines", "m"),
    [("# a remark\n", 400), ("#not an edge\n", 400), ("#tea n1\nn2 #tea\n", 402)],
)
def test_a_line_with_a_hash_sign_far_down(read, lines, m):
    path = [f"n{node} n{node + 1}\n" for node in range(400)]
    assert read("".join([*path[:300], lines, *path[300:]])).m == m


def test_a_name_far_down_raises_the_doubt_about_a_hash_sign(read):
    path = "".join(f"n{node},n{node + 1}\n" for node in range(400))
    with pytest.raises(WarpactError, match="--hash-sign"):
        read(path + "# of calls,n399\n")


def test_a_faulty_matrix_with_an_empty_label_is_no_edge_list(read):
    with pytest.raises(WarpactError, match=r"line 2 .* needs a number"):
        read(";;p;q\n;#REF!;1;2\np;1;0;3\nq;2;3;0\n")


def test_another_separator_in_one_row_is_named(read):
    with pytest.raises(WarpactError, match=r"line 4 .* both in one cell"):
        read("source,target\na,b\nb,c\nc;d\n")
