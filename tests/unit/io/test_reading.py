import gzip
import logging
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import warpact
from runs import ROOT
from warpact import WarpactError

INPUTS = ROOT / "tests/data/inputs"
EDGES = [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4)]  # a triangle with a tail
DEGREES = [1, 2, 2, 2, 3]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def read(content, name="network.txt", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return warpact.read(folder / name, **options)

    return read


def lines(pattern, names="abcde"):
    return "".join(pattern.format(names[u], names[v], i=i) + "\n" for i, (u, v) in enumerate(EDGES))


@pytest.mark.parametrize(
    "row", pd.read_csv(INPUTS / "expected.csv").to_dict("records"), ids=lambda row: row["file"]
)
def test_samples(row):
    if row["file"] == "netrepo_size_commented.mtx":
        with pytest.raises(WarpactError, match="commented out"):
            warpact.read(INPUTS / row["file"])
        return
    network = warpact.read(INPUTS / row["file"])
    assert (network.n, network.m) == (row["n"], row["m"])
    assert np.sum(network.degrees == 0) == row["isolated_nodes"]
    as_written = warpact.read(INPUTS / row["file"], multigraph=True)
    assert as_written.m == row["edge_records"] - row["self_loops"]


@given(
    separator=st.sampled_from([",", ";", "\t", " ", "|", ", ", "   "]),
    names=st.sampled_from(["abcde", "12345", ["NA", "007", "7", "C#", "null"], "éÅñßø"]),
    header=st.sampled_from(["", "Source{0}TARGET", "from{0}to"]),
    title=st.sampled_from(["", "Trade from A to B in 2024\n\n", "# a comment\n"]),
    weight=st.sampled_from(["", "1.5", "3"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    pack=st.sampled_from([bytes, gzip.compress]),
)
def test_however_it_is_saved(read, separator, names, header, title, weight, ending, encoding, pack):
    third = separator * bool(weight)
    text = lines(f"{{}}{separator}{{}}{third}{weight}", names)
    if header:
        text = f"{title}{header.format(separator)}{third}{'Weight' * bool(weight)}\n{text}"
    network = read(pack(text.replace("\n", ending).encode(encoding)))
    assert {frozenset(map(str, pair)) for pair in network.names[network.edges]} == {
        frozenset([names[u], names[v]]) for u, v in EDGES
    }


@given(
    st.lists(st.sampled_from(["André", "Müller", "★", "½", "Ж", "名前"]), min_size=2, unique=True)
)
def test_utf_8_is_never_taken_for_windows_1252(read, names):
    text = "source,target\n" + "".join(f"{a},{b}\n" for a, b in pairwise(names))
    assert read(text).names.tolist() == names


def test_another_encoding(read):
    data = "source,target\nNaglič,Šubelj\n".encode("cp1250")
    assert read(data, encoding="cp1250").names.tolist() == ["Naglič", "Šubelj"]
    xml = '<?xml version="1.0" encoding="latin2"?><graphml><edge source="č" target="š"/></graphml>'
    assert read(xml.encode("latin2")).names.tolist() == ["č", "š"]
    for encoding in ("utf-8", "klingon"):
        with pytest.raises(WarpactError, match="--encoding"):
            read(data, encoding=encoding)


@pytest.mark.parametrize(
    "text",
    [
        "Id,Label,Target,Source\n" + lines("{i},x,{},{}"),
        ",0,1\n" + lines("{i},{},{}", "12345"),
        '"","V1","V2"\n' + lines('"{i}","{}","{}"'),
        "a,b,weight\n" + lines("{},{},2"),
        "Person,Friend\n" + lines("{},{}"),
        "u v\n" + lines("{} {}", "12345"),
        "My network\nexported in 2024\n" + lines("{} {}", "12345"),
        "sep=;\nFriends;;\n;;\nSource;Target;Note\n" + lines('{};{};"x; y\nz"') + ";;\n",
        "source,target\na,b\nb,c\nsource,target\na,c\nc,d\nd,e\n",
        lines("{} {} {{'weight': 1, 'kind': 'x'}}"),
        lines("{} {} 0,5"),
        lines("{} {}  # a remark"),
        lines("{},{} # a remark", "12345"),
        lines("{}\t{}\t# a remark, too", "12345"),
        lines("{},{}", [f"Big room # {i}" for i in range(5)]),
        lines("{}\t{}", [f"Room # {i}" for i in range(5)]),
        lines("{},{},"),
        lines("{} {}", [f"{i:.18e}" for i in range(5)]),
        "1,2.0\n2,3.0\n1,3.0\n3,4.0\n4,5.0",
        "1\t2\n2 3\n1  3\n 3 4\n4\t5 \n",
        lines("{},{}", ["#a", "#b", "#c", "d", "#e"]),
        lines("{} {}", ["from", "to", "of", "in", "on"]),
        lines("{}\t{}", ["Doe, J", "Roe, K", "Poe, E", "Moe; S", "x y z"]),
        lines("{} {}", ['"New York"', "Rome", '"La Paz"', "Oslo", "Bern"]),
        lines("{} {}", [str(10**20 + i) for i in range(5)]),
        "é,b\nb,c d\ne\u0301,c\u00a0d\n c d ,x\nx,y\n",
        "*Vertices 5\n*Matrix\n0 1 1 0 0\n1 0 1 0 0\n1 1 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n",
        "*Network x\n*Vertices 5\n*Edges\n"
        + lines("{} {}", "12345")
        + "*Partition p\n*Vertices 5\n1\n",
    ],
)
def test_forms_that_programs_and_people_write(read, text):
    assert sorted(read(text).degrees) == DEGREES


def test_a_name_far_down_a_file_of_numbers(read):
    text = "".join(f"{i} {i + 1}\n" for i in range(3000))
    assert (read(text).n, read(text + "007 7\n").n, read(text + "NA 7\n").n) == (3001, 3002, 3002)
    with pytest.raises(WarpactError, match="line 3001"):
        read(text + "7\n8 9\n")


@pytest.mark.parametrize(
    ("text", "message", "options", "m"),
    [
        ("giver,taker\n" + lines("{},{}"), "line 1.*--header", {"header": True}, 5),
        ("x,y\n" + lines("{},{}"), "--no-header", {"header": False}, 6),
        ("day,who,whom\n" + lines("{i},{},{}"), "--columns", {"columns": ["who", "whom"]}, 5),
        (lines("{}:{}"), "--separator", {"separator": ":"}, 5),
        (lines("{},{}") + "#x,a\n", "line 6.*--hash-sign", {"hash_sign": "name"}, 6),
        (lines("{},{}") + "#x,a\n", "line 6.*--hash-sign", {"hash_sign": "comment"}, 5),
        ("1 2 3 4\n2 3\n3 4\n", "line 1.*adjacency-list.*--columns", {"columns": [1, 2]}, 3),
        ("0 1 1\n1 0 1\n1 1 0\n", "adjacency matrix.*--columns", {"columns": [1, 2]}, 1),
    ],
)
def test_the_option_that_a_message_names_settles_it(read, text, message, options, m):
    with pytest.raises(WarpactError, match=f"(?s){message}"):
        read(text)
    assert read(text, **options).m == m


def cut(name, size):
    return (INPUTS / name).read_bytes()[:size]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# only a comment\n", "no edges"),
        ("source,target\n", "header, but no edges"),
        ("1 1\n", "no edges between distinct nodes"),
        ("1 2\n2 3\n3", "line 3.*cut off"),
        ("1,2,5\n2,3,5\n34,5", "line 3.*cut off"),
        (",1,1\n1,2,4\n0,2,1\n0,3,1\n", "leave the ends in doubt"),
        ('a,b\nb,"c\nc,a\n', "line 2.*quote"),
        ("source,target\na,b\nKorea, Rep.,a\n", "line 3.*quotes"),
        ("1,2\n#N/A,3\n2,3\n", "line 2.*spreadsheet"),
        ("a,b\nb,#REF!\nb,c\n", "line 2.*spreadsheet"),
        ("Id,Label\n1,a\n2,b\n", "no columns are called source and target"),
        (b"PK\x03\x04\x14\x00\x00\x00", "zip file is cut off"),
        (b"\xd0\xcf\x11\xe0\x00", "binary"),
        ("<!DOCTYPE html>\n<html>Not found</html>\n", "HTML"),
        ('{"elements": []}', "not node-link JSON"),
        (cut("snap_both_directions.txt.gz", -12), "cut off"),
        (cut("snap_both_directions.txt", -14), "declares 11 edges"),
        (cut("out.konect_bipartite", -4), "declares 4 edges"),
        (cut("gml_utf8.gml", -20), "cut off.*line 11"),
        (cut("graphml_mixed.graphml", -30), "cut off"),
        (cut("netrepo_single_percent.mtx", -8), "cut off"),
        (cut("pajek_arcs.net", -3), "line 14.*cut off"),
        ("*Vertices 2\n*Edges\n1 3\n", "node 3.*outside 1 to 2"),
        ("*Vertices 1000000000000\n*Edges\n1 2\n", "1,000,000,000,000 nodes.*limit"),
        (f"%%MatrixMarket matrix coordinate pattern general\n{10**12} {10**12} 1\n1 2\n", "limit"),
        ("%%MatrixMarket matrix array real general\n9000 9000\n1\n", "declares"),
        ("# The nodes are 0 to 999999999999.\n0 1\n", "limit"),
        (gzip.compress(b"1 2\n" * 10**6, mtime=0) * 3000, "unpacks to over"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "entities"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_names_its_fault(read, content, message):
    with pytest.raises(WarpactError, match=message):
        read(content)


def test_a_short_last_line_is_whole_if_others_far_down_are_as_short(read):
    weighted = "".join(f"n{i} n{i + 1} 0.5\n" for i in range(300))
    assert read(weighted + "a b\nb c").m == 302


def test_json_below_a_comment_is_no_edge_list(read):
    with pytest.raises(WarpactError, match="does not begin as a JSON file"):
        read('// my graph\n{"nodes": [1, 2],\n"links": []}\n', "a.json")


def test_one_line_says_what_was_done(read, caplog):
    with caplog.at_level(logging.INFO, "warpact"):
        read("from,to,weight\na,b,1\nb,a,1\na,b,2\nc,c,1\nb,A,1\n")
    [line] = caplog.messages
    assert line.endswith(
        "4 nodes (1 isolated), 2 edges; dropped 1 self-loop, 1 reverse edge, 1 parallel edge, "
        "weights; kept apart names as alike as 'a' and 'A'"
    )
