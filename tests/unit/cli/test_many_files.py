"""`stats` and `compare` on many files, and the options that choose a network."""

import inspect
import io
import json
import logging
import shlex
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest

import warpact
from systems import needs_posix
from warpact.cli.common import chosen
from warpact.cli.main import main
from warpact.cli.parser import parser
from warpact.cli.reading import READING_OPTIONS
from warpact.cli.saving import typed_again
from warpact.network.portrait import Portrait

FILES = ["a.csv", "=b.gml", "c.txt"]


@pytest.fixture(autouse=True)
def networks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, file in enumerate(FILES):
        warpact.write(warpact.generate("KR", 20 + seed, 40, seed=seed), file)
    yield
    logger = logging.getLogger("warpact")  # `main` gives it a handler of its own
    logger.handlers, logger.propagate = [], True


def test_stats_gives_one_table(capsys):
    main(["stats", *FILES, "--leiden-runs", "2", "-o", "table.csv"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[2:]] == FILES
    table = pd.read_csv("table.csv")
    assert table.pop("file").tolist() == ["a.csv", "'=b.gml", "c.txt"]
    for file, row in zip(FILES, table.to_dict("records"), strict=True):
        assert row == pytest.approx(warpact.statistics(warpact.read(file), leiden_runs=2))


def test_compare_gives_every_pair_and_searches_each_network_once(capsys, monkeypatch):
    searches, search = [], Portrait.of
    monkeypatch.setattr(Portrait, "of", lambda graph, n: searches.append(n) or search(graph, n))
    main(["compare", *FILES, "--json"])
    assert searches == [20, 21, 22]
    assert json.loads(capsys.readouterr().out)["pairs"] == [
        {"first": a, "second": b, **warpact.compare(warpact.read(a), warpact.read(b))}
        for a, b in combinations(FILES, 2)
    ]


@pytest.mark.parametrize(("command", "rows"), [("stats", 2), ("compare", 1)])
def test_one_bad_file_stops_no_other(capsys, command, rows):
    Path("bad.csv").write_text("source,target\n")
    with pytest.raises(SystemExit, match="1 of the 3 files"):
        main([command, "a.csv", "bad.csv", "c.txt", "-o", "-"])
    out, errors = capsys.readouterr()
    assert len(pd.read_csv(io.StringIO(out))) == rows
    assert "error: bad.csv: it holds a header" in errors


@pytest.mark.parametrize("command", ["stats", "compare"])
@pytest.mark.parametrize("output", ["c.txt", "./new/../c.txt", "link.csv"])
@needs_posix
def test_no_input_is_replaced(command, output):
    Path("link.csv").symlink_to("c.txt")
    before = Path("c.txt").read_bytes()
    with pytest.raises(SystemExit, match="is an input"):
        main([command, *FILES, "-o", output])
    assert Path("c.txt").read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "stats ties.csv --leiden-runs 1",
        "compare ties.csv ties.csv",
        "fit ties.csv --models ER --realizations 5 --measure portrait --cores 1",
        "shrink ties.csv -n 4 -o small.csv",
    ],
)
def test_every_command_chooses_its_network(capsys, command):
    rows = [f"{u},{v},{2 - (u == v == 1)}" for u in (1, 2, 3) for v in (1, 2, 3)]
    Path("ties.csv").write_text("\n".join(["source,target,weight", *rows, "9,9,2\n"]))
    main([*command.split(), "--where", "weight>1", "--largest-component", "--bipartite"])
    assert "ties.csv: 6 nodes, 8 edges" in capsys.readouterr().err


def test_every_reading_option_can_be_typed_again():
    typed = "--multigraph --where a>=1 --where=-b=x --largest-component --bipartite --separator=-"
    typed += " --no-header --columns 2,3 --hash-sign name --layout edges"
    typed += " --sheet Edges --encoding cp1250 --dates day-first"
    top = parser()
    first = top.parse_args(["stats", "a.csv", *typed.split()])
    assert all(getattr(first, key) is not None for key in READING_OPTIONS)
    again = typed_again(first, chosen(first, READING_OPTIONS), ["private/a.csv"])
    assert top.parse_args(shlex.split(again)[1:]) == first
    assert set(READING_OPTIONS) == set(inspect.signature(warpact.read).parameters) - {"path"}
