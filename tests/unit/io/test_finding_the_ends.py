"""A table is read right, or the error names the option that reads it right."""

import json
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
from warpact.cli.common import chosen
from warpact.cli.parser import parser
from warpact.cli.reading import READING_OPTIONS

INPUTS = ROOT / "tests/data/inputs"
AWKWARD = INPUTS / "awkward"
NAMES = [
    *["NA", "007", "7", "7.5", "null", "C#", "#tea", "#★", "%elm", "# of cats", "a,b", "a;b"],
    *["a|b", 'say "hi"', "d'Or", "New York", "Île", "名前", "from", "to", "source", "weight", "-"],
    *["=1+1", "{}", "[x]", "<b>", "a\\b", "1e5", "*edges", "two\nlines", "x # y", "user1"],
]
TITLES = [("source", "target"), ("From", "To"), ("Gene A", "Gene B"), ("who", "whom")]
NOTES = ["", "fine", "from A to B", "see\n#later", '5" disk', "a,b;c", "50%\n%d", "{'a': 1}", "\t"]


def following_the_advice(path, ends=None, **options):
    """Read a file, with the first option that its question names. Only a user knows the ends."""
    try:
        return warpact.read(path, **options), []
    except WarpactError as error:
        advice = re.search(r"(?:pass|with) (--.*?)(?:\. |; | or | to skip|$)", str(error))
        if not advice:
            raise
        words = shlex.split(advice[1].replace("A,B", str(ends)))
    answer = chosen(parser().parse_args(["stats", "-", *words]), READING_OPTIONS)
    return warpact.read(path, **answer | options), words


def pairs_of(network):
    return {frozenset(map(str, pair)) for pair in network.names[network.edges].tolist()}


ENDS = {
    "contacts_t_i_j.dat": "2,3",
    "proteins.sif": "1,3",
    "routes_no_header.dat": "3,5",
    "advice_names_wrong_columns.csv": "2,3",
}
BEYOND_OPTIONS = {
    "nx_grid.edgelist": "networkx's edge list, which has no quotes",
    "spill2.xlsx": "line 3.*spreadsheet's error",
    "xlsx_formula_without_value.xlsx": "formula that was never calculated",
}
SAMPLES = {
    INPUTS / folder / row["file"]: row
    for folder in ("awkward", "typed")
    for row in pd.read_csv(INPUTS / folder / "expected.csv").fillna("{}").to_dict("records")
}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples_read_at_once_or_after_one_answer(path):
    row = SAMPLES[path]
    options = json.loads(row.get("options", "{}"))
    if path.name in BEYOND_OPTIONS:
        with pytest.raises(WarpactError, match=BEYOND_OPTIONS[path.name]):
            warpact.read(path, **options)
        return
    network, words = following_the_advice(path, ENDS.get(path.name), **options)
    assert (network.n, network.m) == (row["n"], row["m"])
    assert row["may_refuse"] == "yes" or not words


def outcome(source, **options):
    """The edges by name, or the options that the question names."""
    try:
        network = warpact.read(source, **options)
    except WarpactError as error:
        return re.findall(r"--[\w-]+", str(error))
    return network.names[network.edges].astype(str).tolist()


NOT_FOR_PANDAS = ("notes_from_to_names", "three_names", "thousands_points", "numbered_heading")


@pytest.mark.parametrize(
    "path",
    [p for p in SAMPLES if p.suffix == ".csv" and not any(x in p.name for x in NOT_FOR_PANDAS)],
    ids=lambda path: path.name,
)
def test_a_file_and_its_frame_give_the_same_network_or_question(path):
    options = json.loads(SAMPLES[path].get("options", "{}"))
    header = {"header": True} if path.name == "numbered_header.csv" else {}
    assert outcome(pd.read_csv(path), **options) == outcome(path, **options, **header)


def test_every_function_takes_a_frame_as_read_does():
    calls = pd.DataFrame(KARATE, columns=["who", "whom", "calls"])
    assert warpact.statistics(calls, leiden_runs=1)["m"] == 78
    with pytest.raises(WarpactError, match=r"(?s)no tie.*keywords of warpact\.read"):
        warpact.statistics(pd.read_csv(AWKWARD / "all_pairs_with_zeros.csv"))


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


@settings(max_examples=100)
@given(edge_tables(), st.sampled_from(",;\t"), st.booleans(), st.booleans())
def test_what_pandas_writes_is_never_misread(tmp_path_factory, drawn, separator, header, index):
    table, titles = drawn
    table.to_csv(
        path := tmp_path_factory.getbasetemp() / "t.csv", sep=separator, header=header, index=index
    )
    check_never_misread(path, table[list(titles)].to_numpy().tolist())
    if header:
        frame = pd.read_csv(path, sep=separator, keep_default_na=False, dtype={"note": str})
        check_never_misread(frame, table[list(titles)].to_numpy().tolist())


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
        ("who,whom,calls\n", "{u},{v},{w}", False),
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
    cells = re.split("[ ,]", line)
    ends = ",".join(str(i) for i, cell in enumerate(cells, 1) if re.search("{[uv]}", cell))
    text = top + "\n".join(rows).replace(" ", separator) + "\n"
    network, words = following_the_advice(file(text), ends)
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
        ",a,b,c,d\na,,1,1,0\nb,1,,0,0\nc,1,0,,1\nd,0,0,1,\n",
        "name" + MATRIX,
        MATRIX[1:],
        "".join(f",{line}\n" for line in MATRIX.split()),
    ],
    ids=["capitals", "triangle", "blanks", "blank diagonal", "corner", "no corner", "indented"],
)
def test_forms_of_a_matrix(file, text):
    assert pairs_of(warpact.read(file(text))) == set(map(frozenset, ["ab", "ac", "cd"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MATRIX[:-5], "line 5.*cut off"),
        (MATRIX.replace("c,1,0,0,1", "c,1,0"), "line 4.*short"),
        (MATRIX.replace("b,1", "b,x"), "line 3.*'x' where the matrix needs a number"),
        (MATRIX[:-10], "'d' on only one. Is it cut off"),
    ],
    ids=["cut off", "short row", "word", "lost row"],
)
def test_a_faulty_matrix(file, text, message):
    with pytest.raises(WarpactError, match=message):
        warpact.read(file(text))


@pytest.mark.slow
def test_the_papers_trade_network_from_the_raw_file(raw_files):
    path = raw_files / "fao_trade_multiplex.edges"
    with pytest.raises(WarpactError, match="--columns A,B"):
        warpact.read(path)
    network = warpact.read(path, columns=[2, 3], where="weight>=50000", multigraph=True)
    rows = np.loadtxt(path)
    assert network.names[network.edges].tolist() == rows[rows[:, 3] >= 50_000, 1:3].tolist()


def test_a_large_sorted_file_is_judged_by_all_of_it(file):
    edges = np.random.default_rng(1).integers(1, 300, (30_000, 2))
    text = "".join(f"{i // 200} {u} {v}\n" for i, (u, v) in enumerate(edges))
    assert following_the_advice(file(text), "2,3")[1] == ["--columns", "2,3"]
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
    with pytest.raises(WarpactError, match=r"line 20001 fills more cells"):
        warpact.read(file(text + "New York node1\n"))


def test_every_row_that_is_dropped_is_counted(file, caplog):
    text = "Ties\nsource,target,year\n1,2,5\n#2,9,5\n,,5\nsource,target,year\n2,3,4\n3,4,5\n"
    with caplog.at_level(logging.INFO, "warpact"):
        assert warpact.read(file(text), where="year=5", hash_sign="comment").m == 2
    for words in ("1 title line", "1 comment", "1 nameless row", "1 repeated header", "2 of 3"):
        assert words in caplog.text


def test_two_kinds_of_node():
    network = warpact.read(AWKWARD / "users_and_films.csv", bipartite=True)
    assert network.names[network.edges[0]].tolist() == ["userId 1", "movieId 1"]
    assert network.kinds[network.edges].tolist() == [[0, 1]] * 5
