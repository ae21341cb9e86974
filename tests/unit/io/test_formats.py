"""Names and columns in every format, formats that we only read, and other libraries' objects."""

import inspect
import json
import re
import zipfile

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

import warpact
from runs import ROOT
from warpact import Network, WarpactError
from warpact.io import catalogue
from warpact.io.conversion import as_network, with_columns
from warpact.io.reading import read_with_columns
from warpact.io.writing import FORMATS
from warpact.support.optional import graph_tool, has_graph_tool

TABLE = pd.DataFrame(
    {
        "source": ["Ada", "Bo", "Cy", "Cy", "Ada"],
        "target": ["Bo", "Cy", "Ada", "Di Eck", "Di Eck"],
        "weight": [1.5, 2.0, 0.1, 4.0, 5.0],
        "layer": ["=sea", "007", 'a "b",\n#c', "air", "air"],
    }
)
GRAPH = networkx.from_pandas_edgelist(TABLE, edge_attr=True)


def rows_of(network, columns=None):
    ends = [sorted(map(str, pair)) for pair in network.names[network.edges].tolist()]
    others = [[]] * network.m if columns is None else columns.to_numpy().tolist()
    return sorted(pair + values for pair, values in zip(ends, others, strict=True))


def expected(*titles):
    return sorted(
        sorted(row[:2]) + row[2:]
        for row in TABLE[["source", "target", *titles]].to_numpy().tolist()
    )


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("multigraph", [False, True])
def test_columns_read_back(tmp_path, extension, multigraph):
    network, columns = with_columns(TABLE)
    path = tmp_path / f"ties{extension}"
    if extension in (".net", ".mtx"):
        with pytest.raises(WarpactError, match="cannot hold the column 'layer'"):
            warpact.write(network, path, columns)
        columns = columns[["weight"]]
    warpact.write(network, path, columns)
    assert rows_of(*read_with_columns(path, multigraph=multigraph)) == expected(*columns)
    assert warpact.read(path, where="weight>=4").n == 3


def test_columns_follow_their_edges(tmp_path):
    (tmp_path / "a.txt").write_text("9 8 0.5\n3 2 1.5\n2 2 2.5\n2 3 3.5\n1 2 4.5\n")
    network, columns = read_with_columns(tmp_path / "a.txt", largest_component=True)
    assert rows_of(network, columns) == [["1", "2", 4.5], ["2", "3", 1.5]]


@pytest.mark.parametrize("kind", ["gml", "graphml"])
def test_networkx_reads_our_names_and_columns(tmp_path, kind):
    network, columns = with_columns(TABLE)
    warpact.write(network, tmp_path / f"a.{kind}", columns)
    assert networkx.utils.edges_equal(
        getattr(networkx, f"read_{kind}")(tmp_path / f"a.{kind}").edges(data=True),
        GRAPH.edges(data=True),
    )


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)


WRITERS = {
    "a.gexf": lambda path: networkx.write_gexf(GRAPH, path),
    "a.json": lambda path: path.write_text(
        json.dumps(networkx.node_link_data(GRAPH, edges="links"))
    ),
    "a.xlsx": lambda path: TABLE.to_excel(path),
    "a.zip": lambda path: zipped(path, README_txt="Ties", ties_csv=TABLE.to_csv()),
    "a.net": lambda path: networkx.write_pajek(GRAPH, path),
    "a.graphml": lambda path: igraph.Graph.DataFrame(TABLE, use_vids=False).write(str(path)),
    "dictionaries.txt": lambda path: networkx.write_edgelist(GRAPH, path, delimiter="\t"),
    "matrix.csv": lambda path: networkx.to_pandas_adjacency(GRAPH).to_csv(path),
    "matrix.xlsx": lambda path: networkx.to_pandas_adjacency(GRAPH, nonedge=np.nan).to_excel(path),
    "shuffled.tsv": lambda path: networkx.to_pandas_adjacency(GRAPH)[::-1].to_csv(path, sep="\t"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_what_other_programs_write(tmp_path, name):
    WRITERS[name](tmp_path / name)
    network, columns = read_with_columns(tmp_path / name, multigraph=True)
    assert rows_of(network, columns[["weight"]]) == expected("weight")


def test_an_incidence_matrix(tmp_path):
    pd.crosstab(TABLE["source"], TABLE["weight"].map("event {}".format)).to_csv(tmp_path / "a.csv")
    network = warpact.read(tmp_path / "a.csv")
    assert (network.n, network.m, network.kinds.sum()) == (8, 5, 5)


def test_d3_counts_its_nodes(tmp_path):
    graph = {
        "nodes": [{"name": "b"}, {"name": "a"}, {"name": "c"}],
        "links": [{"source": 2, "target": 0}],
    }
    (tmp_path / "a.json").write_text(json.dumps(graph))
    assert rows_of(warpact.read(tmp_path / "a.json")) == [["b", "c"]]


def test_an_undeclared_id_shifts_no_edge(tmp_path):
    links = [{"source": 1, "target": 2}, {"source": 2, "target": 0}]
    graph = {"nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "links": links}
    (tmp_path / "a.json").write_text(json.dumps(graph))
    with pytest.raises(WarpactError, match="'0', which is not declared"):
        warpact.read(tmp_path / "a.json")


@pytest.mark.parametrize("kind", ["gml", "graphml", "gexf"])
@pytest.mark.parametrize(("types", "is_two_mode"), [([0, 1, 0], True), ([0, 1, 1], False)])
def test_a_type_makes_two_modes_only_if_every_edge_joins_them(tmp_path, kind, types, is_two_mode):
    networkx.set_node_attributes(graph := networkx.path_graph(3), dict(enumerate(types)), "type")
    getattr(networkx, f"write_{kind}")(graph, path := tmp_path / f"a.{kind}")
    assert (warpact.read(path).kinds is not None) == is_two_mode


def test_gexf_keeps_the_times_of_edges(tmp_path):
    graph = networkx.Graph(mode="dynamic")
    graph.add_edge("a", "b", start=2001, end=2003, weight=2)
    graph.add_edge("b", "c", spells=[(2002, 2004), (2007, 2009)])
    networkx.write_gexf(graph, tmp_path / "a.gexf")
    columns = read_with_columns(tmp_path / "a.gexf")[1][["weight", "start", "end"]]
    assert columns.to_numpy().tolist() == [[2, 2001, 2003], [1, 2002, 2009]]


def test_choosing_a_sheet(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for rows, name in enumerate(["hidden", "2020", "last"], start=1):
            TABLE[:rows].to_excel(book, sheet_name=name)
        book.book["hidden"].sheet_state, book.book.active = "hidden", 1
    with pytest.raises(WarpactError, match=r"'last' with --sheet"):
        warpact.read(path)
    assert [warpact.read(path, sheet=x).m for x in ("hidden", 2020, "Last", 1)] == [1, 2, 3, 2]
    with pytest.raises(WarpactError, match="no sheet 'next'"):
        warpact.read(path, sheet="next")


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ("><f>2*3</f><v>6</v>", 2),
        (' t="str"><f>""</f><v></v>', 1),
        ("><f>2*3</f><v></v>", "never calculated"),
        ("><f>2*3</f><v>0</v>", "never calculated"),
        (' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"),
    ],
)
def test_a_formula_in_a_sheet(tmp_path, result, outcome):
    TABLE.iloc[:2, :3].to_excel(path := tmp_path / "a.xlsx", index=False)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in members.items():
            archive.writestr(name, re.sub('(<c r="C3").*?(</c>)', rf"\1{result}\2", xml))
    if isinstance(outcome, int):
        assert warpact.read(path, where="weight>1").m == outcome
    else:
        with pytest.raises(WarpactError, match=outcome):
            warpact.read(path, where="weight>1")


def test_a_matrix_in_pandas():
    matrix = networkx.to_pandas_adjacency(GRAPH)
    assert rows_of(*with_columns(matrix)) == expected("weight")
    assert rows_of(as_network(matrix > 0)) == expected()


def test_a_skew_symmetric_array(tmp_path):
    upper = np.triu(np.ones((40, 40), int), 1)
    scipy.io.mmwrite(tmp_path / "a.mtx", upper - upper.T, symmetry="skew-symmetric")
    assert warpact.read(tmp_path / "a.mtx").m == 780


def test_the_kinds_of_a_graph_file(tmp_path):
    networkx.write_gml(networkx.path_graph(3), tmp_path / "path.gml")
    assert warpact.read(tmp_path / "path.gml", bipartite=True).kinds.tolist() == [0, 1, 0]
    networkx.write_gml(networkx.cycle_graph(3), tmp_path / "ring.gml")
    with pytest.raises(WarpactError, match="not bipartite"):
        warpact.read(tmp_path / "ring.gml", bipartite=True)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"a_csv": "1,2", "b_csv": "2,3"}, "'a.csv' and 'b.csv'"),
        ({"a_csv": "1 2\n" * 5_000_000}, "unpacks to over"),
        ({"xl/workbook_xml": "<a>"}, "workbook is damaged"),
    ],
    ids=["two", "repetitive", "workbook"],
)
def test_a_bad_zip_file(tmp_path, members, message):
    zipped(tmp_path / "a.zip", **members)
    with pytest.raises(WarpactError, match=message):
        warpact.read(tmp_path / "a.zip")


@pytest.mark.parametrize(
    "graph",
    [TABLE, TABLE.iloc[:, ::-1], GRAPH, igraph.Graph.DataFrame(TABLE, use_vids=False)],
    ids=["table", "columns reversed", "networkx", "igraph"],
)
def test_objects_keep_their_names_and_columns(graph):
    network, columns = with_columns(graph)
    assert rows_of(network, columns[["weight", "layer"]]) == expected("weight", "layer")
    for back in (graph, network.to_igraph(), network.to_networkx()):
        assert rows_of(as_network(back)) == expected()


@pytest.mark.slow
@pytest.mark.skipif(not has_graph_tool(), reason="needs graph-tool")
def test_graph_tool(tmp_path):
    graph = graph_tool().Graph(
        TABLE.iloc[:, :3].to_numpy().tolist(), hashed=True, eprops=[("weight", "double")]
    )
    assert rows_of(*with_columns(graph)) == expected("weight")
    graph.vp["position"] = graph.new_vp("vector<double>", val=[0.5, 1.5])
    graph.save(str(tmp_path / "a.graphml"))
    assert warpact.read(tmp_path / "a.graphml", where="weight>=4").m == 2


PAIRS = sorted(networkx.karate_club_graph().edges)
OBJECTS = {
    "table": lambda: pd.DataFrame(PAIRS, columns=["from", "to"]).assign(year=2020),
    "sparse": lambda: networkx.to_scipy_sparse_array(networkx.Graph(PAIRS), range(34)),
    "pairs": lambda: PAIRS,
    "graph-tool": lambda: graph_tool().Graph(PAIRS, directed=False),
}


def written(graph):
    warpact.write(graph, "a.txt")
    return warpact.read("a.txt")


FUNCTIONS = {
    "clustering_by_degree": lambda g: warpact.clustering_by_degree(g).to_dict(),
    "compare": lambda g: warpact.compare(g, PAIRS[:20]) | {"": warpact.compare(PAIRS[:20], g)},
    "d_measure": lambda g: (warpact.d_measure(g, PAIRS[:20]), warpact.d_measure(g, g)),
    "degree_distribution": lambda g: warpact.degree_distribution(g).to_dict(),
    "distance_distribution": lambda g: warpact.distance_distribution(g).to_dict(),
    "fit": lambda g: warpact.fit(g, ["ER"], realizations=5, measure="portrait").ranking.to_csv(),
    "fit_power_law": warpact.fit_power_law,
    "plot": lambda g: [len(drawn.get_offsets()) for drawn in warpact.plot(g).axes[0].collections],
    "portrait_divergence": lambda g: warpact.portrait_divergence(PAIRS[:20], g),
    "shrink": lambda g: warpact.shrink(g, 20, seed=1).network,
    "statistics": lambda g: warpact.statistics(g, leiden_runs=1),
    "write": written,
}


@pytest.mark.parametrize(
    "kind", ["table", "sparse", "pairs", pytest.param("graph-tool", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_takes_every_kind_of_object(tmp_path, monkeypatch, name, kind):
    if kind == "graph-tool" and not has_graph_tool():
        pytest.skip("needs graph-tool")
    monkeypatch.chdir(tmp_path)
    assert FUNCTIONS[name](OBJECTS[kind]()) == FUNCTIONS[name](Network(34, PAIRS))


def test_no_function_of_a_network_is_left_untried():
    functions = filter(inspect.isfunction, (getattr(warpact, name) for name in warpact.__all__))
    takers = {f.__name__ for f in functions if {"graph", "g"} & f.__annotations__.keys()}
    assert takers == FUNCTIONS.keys()


def test_pairs_and_sparse_matrices():
    pairs = [((0, 0), "b"), ("b", 7), (7, "b"), (7, 7)]
    assert as_network(pairs).to_networkx().edges == networkx.Graph(pairs[:2]).edges
    assert as_network(np.array([[30, 10], [10, 20]])).names.tolist() == [10, 20, 30]
    network, columns = with_columns(networkx.to_scipy_sparse_array(GRAPH))
    assert rows_of(Network(4, network.edges, list(GRAPH)), columns) == expected("weight")
    assert as_network(scipy.sparse.csr_matrix([[1, 0, 1], [0, 0, 1]])) == Network(
        5, [(0, 2), (0, 4), (1, 4)]
    )


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (pd.DataFrame({"x": [1, 2], "y": [1, 2], "z": [2, 3]}), "leave the ends in doubt"),
        (pd.DataFrame({"userId": [1, 2], "movieId": [2, 3]}), "equal ids"),
        (pd.DataFrame({"source": [1, None], "target": [2, 3]}), "row 1 .*lacks one end"),
        (pd.DataFrame(networkx.to_numpy_array(GRAPH)), "adjacency matrix"),
        ([(1, 2, 3)], "list of pairs"),
        ("file.csv", "list of pairs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_object_in_doubt_is_refused(graph, message):
    with pytest.raises((WarpactError, TypeError), match=message):
        warpact.statistics(graph)


def test_the_manual_names_every_declared_format():
    page = (ROOT / "docs/files.md").read_text("utf-8")
    names = [each.name for each in catalogue.FORMATS if each.parser]
    declared = [*names, *catalogue.LIST_LAYOUTS, *catalogue.WRITERS]
    assert [name for name in declared if name not in page] == []
