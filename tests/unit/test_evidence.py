"""A table is read right, or the error names the option that reads it right."""

import logging
import re
import shlex

import networkx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warpact
from runs import ROOT
from warpact import WarpactError
from warpact.cli.parser import parser
from warpact.cli.reading import read as read_as_typed

AWKWARD = ROOT / "tests/data/inputs/awkward"
NAMES = [
    *["NA", "007", "7", "7.5", "null", "C#", "#tea", "#★", "%elm", "# of cats", "a,b", "a;b"],
    *["a|b", 'say "hi"', "d'Or", "New York", "Île", "名前", "from", "to", "source", "weight", "-"],
    *["=1+1", "{}", "[x]", "<b>", "a\\b", "1e5", "*edges", "two\nlines", "x # y", "user1"],
]
TITLES = [("source", "target"), ("From", "To"), ("Gene A", "Gene B"), ("who", "whom")]
NOTES = ["", "fine", "from A to B", "see\n#later", '5" disk', "a,b;c", "50%\n%d", "{'a': 1}", "\t"]


def following_the_advice(path):
    """Read a file, with the first option that each error names."""
    words = []
    for _ in range(3):
        try:
            return read_as_typed(path, parser().parse_args(["stats", "-", *words])), words
        except WarpactError as error:
            advice = re.search(r"(?:pass|with) (--.*?)(?:\. |; | or | to skip|$)", str(error))
            if not advice:
                raise
            words += shlex.split(advice[1])
    raise AssertionError(words)


def pairs_of(network):
    return {frozenset(map(str, pair)) for pair in network.names[network.edges].tolist()}


@pytest.mark.parametrize(
    "row", pd.read_csv(AWKWARD / "expected.csv").to_dict("records"), ids=lambda row: row["file"]
)
def test_awkward_samples(row):
    network, words = following_the_advice(AWKWARD / row["file"])
    assert (network.n, network.m) == (row["n"], row["m"])
    assert row["may_refuse"] == "yes" or not words


def test_a_question_shows_the_rows_under_their_columns_numbers():
    with pytest.raises(WarpactError, match=r"column +1 +2 +3 +4 +5\nline 1 +20 +501 +507 +RED"):
        warpact.read(AWKWARD / "contacts_t_i_j.dat")


@st.composite
def edge_tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.integers(5, 30))
    graph = networkx.gnm_random_graph(n, int(rng.integers(n, 2 * n)), seed=int(rng.integers(2**30)))
    names = draw(st.sampled_from([np.array(NAMES, object), np.arange(40), np.arange(40) * 37 + 5]))
    ends = rng.permuted(rng.permutation(names)[np.array(graph.edges)], axis=1)
    m = len(ends)
    others = {
        "weight": rng.random(m).round(3) + 1,
        "count": rng.integers(1, 6, m),
        "year": rng.integers(1990, 2020, m),
        "note": rng.choice(NOTES, m),
        "serial": np.arange(m),
    }
    titles = draw(st.sampled_from(TITLES))
    table = pd.DataFrame(rng.permutation(ends), columns=titles)
    for title in draw(st.lists(st.sampled_from(list(others)), unique=True, max_size=3)):
        table.insert(draw(st.integers(0, table.shape[1])), title, others[title])
    return table, titles


def check_never_misread(path, expected):
    try:
        network = warpact.read(path)
    except WarpactError as error:
        assert "--" in str(error)  # noqa: PT017 (a question is as right as an answer)
    else:
        assert pairs_of(network) == {frozenset(map(str, pair)) for pair in expected}


@settings(max_examples=150)
@given(edge_tables(), st.sampled_from(",;\t"), st.booleans(), st.booleans())
def test_what_pandas_writes_is_never_misread(tmp_path_factory, drawn, separator, header, index):
    table, titles = drawn
    table.to_csv(
        path := tmp_path_factory.getbasetemp() / "t.csv", sep=separator, header=header, index=index
    )
    check_never_misread(path, table[list(titles)].to_numpy().tolist())


@given(edge_tables(), st.sampled_from(["gml", "graphml", "gexf", "edgelist"]))
def test_what_networkx_writes_is_never_misread(tmp_path_factory, drawn, kind):
    table, titles = drawn
    if kind == "edgelist":  # it has no quotes
        table = table[
            ~table[list(titles)].map(lambda x: bool(re.search(r'\s|^["#%]', str(x)))).any(axis=1)
        ]
    graph = networkx.from_pandas_edgelist(table.astype(object), *titles, table.shape[1] > 2 or None)
    getattr(networkx, f"write_{kind}")(graph, path := tmp_path_factory.getbasetemp() / f"t.{kind}")
    assert pairs_of(warpact.read(path)) == {frozenset(map(str, pair)) for pair in graph.edges}


@pytest.fixture
def file(tmp_path):
    def file(text, name="network.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return file


KARATE = list(networkx.karate_club_graph().edges(data="weight"))


@pytest.mark.parametrize(
    ("top", "line", "asks"),
    [
        ("", "{u} {v} {w}", False),
        ("", "{u} {v} {w} {time}", False),
        ("# time i j\n", "{time} {u} {v}", False),
        ("# layer node node weight\n", "{w} {u} {v} 1", False),
        ("person1,person2,from,to\n", "{u},{v},199{w},200{w}", False),
        ("who,whom,age1,age2\n", "n{u},n{v},4{w},3{w}", False),
        ("#Link GeneA GeneB Method\n", "{i} {u} {v} assay", False),
        ("exporter,importer,year,value\n", "{u},{v},2020,{v}", False),
        ("p edge 34 78\n", "e {u} {v}", False),
        ("", "{time} {u} {v}", True),
        ("", "{i} {u} {v}", True),
        ("", "{w} {u} {v} 1.5", True),
        ("", "n{u} likes n{v}", True),
        ("34 78\n", "{u} {v}", True),
        ("34 78\n", "{u}00 {v}00", True),
        ("0,1,2\n", "{u},{v},{w}.5", True),
        ("0,1,count\n", "{u},{v},{w}", True),
        ("0,1\n", "n{u},n{v}", True),
        ("", "kind{w} school {u} {v}", True),
        ("0,1\n", "{u}0,{v}0", True),
        ("34 34 78\n", "{u} {v} {w}", True),
        ("34 78\n", "{u} {v} {w}", True),
    ],
)
@pytest.mark.parametrize("separator", [" ", "\t"])
def test_layouts_of_the_karate_club(file, top, line, asks, separator):
    rows = (
        line.format(u=u + 1, v=v + 1, w=w, i=i, time=1000 + i // 3)
        for i, (u, v, w) in enumerate(KARATE)
    )
    top = top if top.startswith("p ") else top.replace(" ", separator)
    network, words = following_the_advice(
        file(top + "\n".join(rows).replace(" ", separator) + "\n")
    )
    assert (network.n, network.m, bool(words)) == (34, 78, asks)


def test_a_multiline_adjacency_list_is_no_edge_list(tmp_path):
    networkx.write_multiline_adjlist(networkx.petersen_graph(), tmp_path / "a.txt")
    with pytest.raises(WarpactError, match="multiline adjacency list"):
        warpact.read(tmp_path / "a.txt")


MATRIX = ",a,b,c,d\na,0,1,1,0\nb,1,0,0,0\nc,1,0,0,1\nd,0,0,1,0\n"


@pytest.mark.parametrize(
    "text",
    [
        MATRIX.replace(",a,b,c,d", ",A,B,C,D"),
        ",a,b,c,d\na,0\nb,1,0\nc,1,0,0\nd,0,0,1,0\n",
        ",a,b,c,d\na,,1,1\nb,1\nc,1,,,1\nd,,,1\n",
    ],
    ids=["capitals", "triangle", "blanks"],
)
def test_forms_of_a_matrix(file, text):
    assert pairs_of(warpact.read(file(text))) == set(map(frozenset, ["ab", "ac", "cd"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MATRIX[:-5], "line 5.*3 cells.*5 columns"),
        (MATRIX.replace("b,1", "b,yes"), "line 3.*'yes' where the matrix needs a number"),
        (MATRIX[:-10], "'d' on only one. Is it cut off"),
    ],
    ids=["short row", "word", "lost row"],
)
def test_a_faulty_matrix(file, text, message):
    with pytest.raises(WarpactError, match=message):
        warpact.read(file(text))


@pytest.mark.slow
def test_the_papers_trade_network_from_the_raw_file(raw_files):
    path = raw_files / "fao_trade_multiplex.edges"
    with pytest.raises(WarpactError, match="pass --columns 2,3"):
        warpact.read(path)
    network = warpact.read(path, columns=[2, 3], where="weight>=50000", multigraph=True)
    rows = np.loadtxt(path)
    assert network.names[network.edges].tolist() == rows[rows[:, 3] >= 50_000, 1:3].tolist()


def test_a_large_sorted_file_is_judged_by_all_of_it(file):
    edges = np.random.default_rng(1).integers(1, 300, (30_000, 2))
    text = "".join(f"{i // 200} {u} {v}\n" for i, (u, v) in enumerate(edges))
    assert following_the_advice(file(text))[1] == ["--columns", "2,3"]
    text = "".join(f"{i // 2000} {i % 2000} {i % 7 + 1}\n" for i in range(30_000))
    assert warpact.read(file(text.replace("\n", ".5\n"))).n == 2000


@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize("stray", ["{} \n", "{}\t\n", " {}\n", "{}\t"])
def test_a_stray_blank_far_down(file, separator, stray):
    for name in ("{}", "node{}"):
        lines = [separator.join([name.format(i), name.format(i + 1)]) for i in range(20_001)]
        assert (
            warpact.read(file("\n".join(lines[:-1]) + "\n" + stray.format(lines[-1]))).n == 20_002
        )


def test_a_longer_row_far_down_is_refused(file):
    text = "".join(f"node{i} node{i + 1}\n" for i in range(20_000))
    with pytest.raises(WarpactError, match=r"line 20001.*3 cells"):
        warpact.read(file(text + "New York node1\n"))


def test_every_row_that_is_dropped_is_counted(file, caplog):
    text = "Ties\nsource,target,year\n1,2,5\n#2,9,5\n,,5\nsource,target,year\n2,3,4\n3,4,5\n"
    with caplog.at_level(logging.INFO, "warpact"):
        assert warpact.read(file(text), where="year=5", hash_sign="comment").m == 2
    for words in ("1 line of title", "1 comment", "1 nameless row", "1 repeated header", "2 of 3"):
        assert words in caplog.text


TIES = """from;to;weight;sign;layer;date
a;b;0,5;-1;air;2019-12-31 10:00
b;c;2;1;sea;2020-01-01 09:00
c;d;;1;sea lane;2020-02-01 09:00
x;y;10;-1;air;2021-01-01 09:00
"""


@pytest.mark.parametrize(
    ("where", "names"),
    [
        ("weight>=2", "bcxy"),
        ("3 < 1", "ab"),
        ("Weight!=2", "abxy"),
        (["sign=-1", "weight>1"], "xy"),
        ("layer=='sea lane'", "cd"),
        ("layer!=air", "bcd"),
        ("date<=2020-01-01", "abc"),
        ("from=a", "ab"),
    ],
)
def test_where(file, where, names):
    assert "".join(warpact.read(file(TIES), where=where).names) == names


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("weight", "no condition"),
        ("weight>1 and sign<0", "no condition"),
        ("size>1", "no column 'size'.*'weight'"),
        ("weight>len('x')", "not a number"),
        ("layer>1", "'air' is not a number"),
        ("weight>99", "no row meets"),
    ],
)
def test_a_bad_condition(file, where, message):
    with pytest.raises(WarpactError, match=message):
        warpact.read(file(TIES), where=where)


def test_the_largest_component(file):
    assert "".join(warpact.read(file(TIES), largest_component=True).names) == "abcd"


def test_two_kinds_of_node():
    network = warpact.read(AWKWARD / "users_and_films.csv", bipartite=True)
    assert network.names[network.edges[0]].tolist() == ["userId 1", "movieId 1"]
    assert network.kinds[network.edges].tolist() == [[0, 1]] * 5
