"""A user's function in a file, and a built-in model with its parameters fixed."""

import os
import sys
from pathlib import Path

import pandas as pd
import pytest

import warpact
from runs import changed, default_config
from warpact import WarpactError
from warpact.cli.main import main
from warpact.models.generation import draw
from warpact.own_models import model_named
from warpact.pipeline import users_files
from warpact.pipeline.config import check_config
from warpact.simulation import Ensemble
from warpact.studies.paper import fig3, fig4, fig5
from warpact.support.users_code import FunctionInFile

SOURCE = """\
import random

import networkx
import numpy

import warpact


def plain(n, m, seed, share=1.0):
    return networkx.gnm_random_graph(n, round(share * m), seed=seed)


def ignores_its_seed(n, m, seed):
    return networkx.gnm_random_graph(n, m, seed=random.randrange(99) + numpy.random.randint(99))


def fails(n, m, seed):
    return networkx.path_graph(n // 0)


def only_small(n, m, seed):
    if n > 50:
        raise warpact.UnreachableError("too large")
    return plain(n, m, seed)


def takes_no_seed(n, m):
    return plain(n, m, 0)
"""


@pytest.fixture(autouse=True)
def model_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    Path("mine.py").write_text(SOURCE)


def defined(function, **parameters):
    return {"Mine": {"function": f"mine.py:{function}", "parameters": parameters}}


def files_of(models):
    config = changed(default_config(), {"models": models})
    check_config(config)
    return users_files.of_models(config)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"function": "other.py:plain"}, "there is no file other.py"),
        ({"function": "mine.py:plane"}, "mine.py has no function plane"),
        ({"function": "mine.py"}, "should name a file and a function"),
        ({"function": "mine.py:plain", "parameters": {"shar": 1}}, "unexpected keyword.*'shar'"),
        ({"function": "mine.py:plain", "parameters": {"seed": 1}}, "seed is no parameter"),
        ({"function": "mine.py:takes_no_seed"}, "unexpected keyword argument 'seed'"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused(entry, message):
    with pytest.raises(WarpactError, match=f"models.Mine: .*{message}"):
        files_of({"Mine": entry})


@pytest.mark.parametrize("source", ["\nimport absent_package\n", "\ndef plain(:\n"])
def test_a_file_that_cannot_be_loaded_names_its_line(source):
    Path("mine.py").write_text(source)
    with pytest.raises(WarpactError, match=r"mine\.py could not be loaded: .*line 2"):
        files_of(defined("plain"))


def test_a_file_that_the_model_imports_counts_as_its_code():
    Path("helper_of_mine.py").write_text("SHARE = 1\n")
    Path("mine.py").write_text("import helper_of_mine\n" + SOURCE)
    assert list(files_of(defined("plain"))["Mine"]) == ["mine.py", "helper_of_mine.py"]


def test_an_edit_that_keeps_the_date_and_the_size_is_seen():
    ensemble = Ensemble.with_mean_degree("Mine", 20, 4, 1, defined("plain"))
    assert ensemble.draw(0).m == 40
    status = Path("mine.py").stat()
    Path("mine.py").write_text(SOURCE.replace("share=1.0", "share=0.5"))
    os.utime("mine.py", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert ensemble.draw(0).m == 20


def test_a_function_is_found_from_another_folder(monkeypatch):
    """The workers of a fit are reused, and stay in the folder where they were started."""
    function = FunctionInFile.named("mine.py:plain")
    monkeypatch.chdir("..")
    assert function(10, 20, seed=1).number_of_edges() == 20


def test_an_exception_names_the_model_the_size_and_the_line():
    ensemble = Ensemble.with_mean_degree("Mine", 20, 4, 1, defined("fails"))
    line = SOURCE.splitlines().index("    return networkx.path_graph(n // 0)") + 1
    message = rf"Mine failed .*n=20, m=40.*ZeroDivisionError.*line {line} of mine\.py: return"
    with pytest.raises(WarpactError, match=message):
        ensemble.draw(0)


@pytest.mark.parametrize("function", ["plain", "ignores_its_seed"])
def test_a_realization_depends_on_its_number_alone(function):
    ensemble = Ensemble.with_mean_degree("Mine", 20, 4, 1, defined(function))
    forwards = [ensemble.draw(number) for number in range(3)]
    assert [ensemble.draw(number) for number in (2, 1, 0)] == forwards[::-1]
    assert len(set(forwards)) == 3


def test_a_variant_is_the_built_in_model_with_those_parameters():
    definitions = {"Mine": {"model": "HK", "parameters": {"triads": 0.9}}}
    variant = draw(model_named("Mine", definitions), 50, 150, 7, {})
    assert variant == warpact.generate("HK", 50, 150, seed=7, triads=0.9)


def test_in_fig3_only_a_model_with_a_free_start_differs_between_the_rows():
    definitions = defined("plain") | {
        "Free": {"model": "KR", "parameters": {}},
        "Fixed": {"model": "KR", "parameters": {"start": "tree"}},
    }
    settings = default_config()["fig3"] | {"n": 100, "rules": [*definitions, "BA"]}
    tables = fig3.simulate(seed=1, definitions=definitions, **settings)
    shapes = tables["degree"].groupby(["rule", "start"])["p_k"].agg(tuple).groupby("rule").nunique()
    assert shapes.to_dict() == {"Mine": 1, "Free": 3, "Fixed": 1, "BA": 1}
    assert tables["power_law"].empty


def fig4_of(definitions):
    sweep = {"n": [40, 60], "mean_degree": [4]}
    statistics = ["mean_degree", "lcc"]
    rows = fig4.simulate(1, "Mine", (0, 3), sweep, sweep, statistics, definitions)
    return fig4.summarise(rows, ["Mine"], statistics)


def test_networks_far_from_their_size_get_a_note():
    assert "size_note" not in fig4_of(defined("plain", share=0.95))
    half = defined("plain", share=0.5)
    points = fig4_of(half)
    assert set(points.query("metric == 'mean_degree'")["value"]) == {2}
    assert "100% of the nodes and 50% of the edges" in points["size_note"].iloc[0]

    ring = pd.DataFrame({"source": range(20), "target": [*range(1, 20), 0]})
    rows = fig5.simulate(ring, "ring", 1, (0, 3), ["ER", "Mine"], {}, half)
    notes = fig5.gather(rows, ["ring"], ["ER", "Mine"]).dropna(subset="size_note")
    assert set(notes["model"]) == {"Mine"}


def test_a_point_out_of_reach_is_empty_and_named():
    points = fig4_of(defined("only_small"))
    assert list(points["value"].isna()) == list(points["n"] == 60)
    assert "At n = 60 and ⟨k⟩ = 4, Mine could not make a network" in points["size_note"].iloc[0]


def test_the_command_fit_takes_a_function_in_a_file(capsys):
    warpact.write(warpact.generate("GNP", 60, 150, seed=1), "network.csv")
    main(["fit", "network.csv", "--models", "ba,mine.py:plain", "--realizations", "9", "--json"])
    assert '"best": "plain"' in capsys.readouterr().out
