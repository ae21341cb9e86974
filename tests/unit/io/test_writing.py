"""What we write is read by us, and by pandas, networkx and igraph at their defaults."""

import csv
import os

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warpact
from runs import ROOT
from strategies import networks
from systems import needs_posix
from warpact import Network, WarpactError
from warpact.io.writing import FORMATS, format_of

# The first extension of each writer.
EXTENSIONS = list({writer: end for end, writer in reversed(FORMATS.items())}.values())
ODD = [
    *["source", "target", "7.0", "007", "-1", "=A1", "'=A1", "#N/A", "#a", "%b", "a b", " a"],
    *["a # b", "", "{}", "&amp;", "*vertices", "graph [", "a,b", '"', "e\u0301", "é", "\r\n"],
    *["\0", "NA", "a%20b", "a.b", "person", "7"],
]
NAMED = Network(4, [(0, 1), (1, 2), (2, 0), (2, 3)], ["Ada", "José", "AT&T", "Di Eck"])
WEIGHTS = pd.DataFrame({"weight": [1e-05, 2.0, 1e22, 0.1]})


def named_edges(network):
    names = np.arange(network.n) if network.names is None else network.names
    return sorted(sorted(map(str, pair)) for pair in names[network.edges].tolist())


def kinds_by_name(network):
    names = range(network.n) if network.names is None else network.names.tolist()
    kinds = [None] * network.n if network.kinds is None else network.kinds.tolist()
    return dict(zip(map(str, names), kinds, strict=True))


@pytest.mark.parametrize("extension", [*EXTENSIONS, ".csv.gz"])
@settings(max_examples=20)
@given(network=networks(least_edges=1))
def test_numbered_nodes_read_back(tmp_path_factory, extension, network):
    warpact.write(network, path := tmp_path_factory.getbasetemp() / f"network{extension}")
    back = warpact.read(path, multigraph=True)
    assert back.n == network.n
    assert np.sort(back.edges).tolist() == np.sort(network.edges).tolist()


@pytest.mark.parametrize("extension", EXTENSIONS)
@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(ODD) | st.text(max_size=4), min_size=5, max_size=5, unique=True)
    | st.lists(st.integers(-9, 99), min_size=5, max_size=5, unique=True),
    st.sampled_from(
        [[(0, 1), (1, 2), (2, 1), (3, 2)], [(0, 1), (2, 3), (3, 4)], [(0, 1), (1, 2), (3, 4)]]
    ),
    st.sampled_from([None, [0, 1, 0, 1, 1], ["a b", "c", "c", "d", "c"]]),
)
def test_any_names_and_kinds_read_back(tmp_path_factory, extension, names, edges, kinds):
    network = Network(5, edges, names, kinds=kinds)
    warpact.write(network, path := tmp_path_factory.getbasetemp() / f"names{extension}")
    back = warpact.read(path, multigraph=True)
    assert kinds_by_name(back) == kinds_by_name(network)
    assert named_edges(back) == named_edges(network)


def test_weights_that_could_pass_for_an_end_read_back(tmp_path):
    warpact.write(
        NAMED.to_igraph().get_edgelist(), tmp_path / "a.txt", pd.DataFrame({"weight": [2, 3, 1, 1]})
    )
    assert warpact.read(tmp_path / "a.txt", where="weight>1").m == 2


@settings(max_examples=150)
@given(
    networks(least_edges=1),
    st.sampled_from([None, "{}", "1{}", "n{}", "{}.5", "0{}"]),
    st.sampled_from([None, [1, 2, 3], [0.5, 2.0, 1.0], [1e-05, 2.0]]),
)
def test_a_list_reads_back_with_or_without_its_header(tmp_path_factory, network, form, weights):
    network = network.without_isolated()
    names = form and [form.format(node + 1) for node in range(network.n)]
    network = Network(network.n, network.edges, names)
    columns = weights and pd.DataFrame({"weight": np.resize(weights, network.m)})
    warpact.write(network, path := tmp_path_factory.getbasetemp() / "list.txt", columns)
    assert named_edges(warpact.read(path, multigraph=True)) == named_edges(network)


def test_a_name_stays_text_in_a_spreadsheet(tmp_path):
    network = Network(5, [(0, 1), (2, 3)], ["=1+1", "@a", "+b", "-c", "x,=lone"])
    warpact.write(network, path := tmp_path / "a.csv", pd.DataFrame({"=t": ["=x", "y"]}))
    cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize(("extension", "separator"), [("csv", ","), ("tsv", "\t")])
@pytest.mark.parametrize("names", [None, [*NAMED.names, "Lone Isle"]])
def test_pandas_reads_a_table_with_an_isolated_node(tmp_path, extension, separator, names):
    network = Network(5, NAMED.edges, names, kinds=[0, 1, 1, 0, 1])
    warpact.write(network, path := tmp_path / f"a.{extension}", WEIGHTS)
    table = pd.read_csv(path, sep=separator)
    ends = network.edges if names is None else network.names[network.edges]
    assert table[["source", "target"]].to_numpy().tolist() == ends.tolist()
    assert table["weight"].tolist() == WEIGHTS["weight"].tolist()
    assert kinds_by_name(warpact.read(table)) == kinds_by_name(network)


def test_networkx_and_igraph_read_an_edge_list_with_names(tmp_path):
    expected = [[name.replace(" ", "%20") for name in pair] for pair in named_edges(NAMED)]
    warpact.write(NAMED, path := str(tmp_path / "a.txt"))
    assert sorted(map(sorted, networkx.read_edgelist(path).edges)) == sorted(expected)
    warpact.write(NAMED, path, WEIGHTS)
    graph = igraph.Graph.Read_Ncol(path)
    assert sorted(sorted(graph.vs[edge.tuple]["name"]) for edge in graph.es) == sorted(expected)
    assert graph.es["weight"] == WEIGHTS["weight"].tolist()


@pytest.mark.filterwarnings("ignore:.*entities")  # igraph leaves GML's &#233; as it is
@pytest.mark.parametrize("extension", ["net", "gml", "graphml"])
def test_networkx_and_igraph_read_our_graph_files(tmp_path, extension):
    network = Network(5, NAMED.edges, [*NAMED.names, "Lone"], kinds=[0, 1, 1, 0, 1])
    warpact.write(network, path := str(tmp_path / f"a.{extension}"), WEIGHTS)
    graph = getattr(networkx, f"read_{extension.replace('net', 'pajek')}")(path)
    assert list(graph) == network.names.tolist()
    weights = {frozenset(pair): weight for *pair, weight in graph.edges(data="weight")}
    assert [weights[frozenset(x)] for x in network.names[network.edges]] == [*WEIGHTS["weight"]]
    other = igraph.Graph.Read(path)
    assert (other.degree(), other.es["weight"]) == ([2, 2, 3, 1, 0], [*WEIGHTS["weight"]])


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_files_of_earlier_releases(extension):
    folder = ROOT / "tests/data/released_files"
    first = warpact.read(folder / f"0.1.0{extension}", multigraph=True)
    assert (first.n, np.sort(first.edges).tolist()) == (5, [[0, 1], [1, 2], [1, 2], [2, 4]])
    for name, names in [
        ("0.2.0", ["=a", "b c", "é", "lone", "a%20b"]),
        ("0.2.0-odd", [" a", "", "#N/A", "x", "7"]),
    ]:
        second = warpact.read(folder / f"{name}{extension}", multigraph=True, where="weight>0")
        assert named_edges(second) == named_edges(Network(5, first.edges, names))
        assert sorted(warpact.read(folder / f"{name}{extension}").names) == sorted(names)


@needs_posix
def test_a_pipe_or_a_bare_name_gets_an_edge_list(tmp_path):
    os.mkfifo(tmp_path / "a.pipe")
    assert format_of(tmp_path / "a.pipe") is format_of("/dev/stdout") is FORMATS[".txt"]
    with pytest.raises(WarpactError, match="extension picks the format"):
        format_of(tmp_path / "a.xlsx")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def failing(network, columns):
        yield "0 1\n"
        raise OSError(28, "")

    monkeypatch.setitem(FORMATS, ".txt", failing)
    (old := tmp_path / "network.txt").write_text("precious")
    with pytest.raises(OSError, match=r"network\.txt: No space left"):
        warpact.write(networkx.path_graph(3), old)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]
