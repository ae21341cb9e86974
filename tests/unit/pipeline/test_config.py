import inspect

import pytest

import warpact
from runs import ROOT, changed, default_config
from warpact import WarpactError
from warpact.pipeline import schema
from warpact.pipeline.config import check_config, recipe_of
from warpact.pipeline.config_file import files_to_read


def checked(**changes):
    config = changed(default_config(), changes)
    check_config(config)
    return config


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sede": 2}, "'sede'.*did you mean 'seed'"),
        ({"fig4": {"realisations": 2}}, "fig4.*'realisations'.*'realizations'"),
        ({"fig4": {"rules": ["KX"]}}, "fig4.rules.0: 'KX'"),
        ({"fig5": {"realizations": "0"}}, "fig5.realizations: 0 should be"),
        ({"fig3": {"mean_degree": 0.5}}, "fig3: n = 10000 nodes are too many"),
        ({"fig3": {"n": "many"}}, "fig3.n: 'many'"),
        ({"fig5": {"models": ["ER"]}}, "table2.model"),
        ({"fig5": {"options": {"HK": {"triad": 1}}}}, "fig5.options.HK.*did you mean 'triads'"),
        ({"fig5": {"options": {"HK": {"triads": 2}}}}, "fig5.options.HK: triads.*0 to 1, not 2"),
        ({"fig5": {"options": {"WS": {"lattice": "round"}}}}, "'round'.*exact, rounded"),
        ({"fig5": {"models": ["KR", "KR"]}}, "fig5.models.*twice"),
        ({"fig4": {"degree_sweep": {"n": [10, 20]}}}, "fig4.degree_sweep.n.*at most 1"),
        ({"fig3": {"mean_degree": "nan"}}, "fig3.mean_degree: nan"),
        ({"seed": True}, "seed: True"),
        ({"seed": 1.5}, "seed: 1.5"),
        ({"table2": {"measure": "structure"}}, "table2.measure: 'structure'"),
        ({"networks": {"a": {"pth": "a.csv"}}}, "networks.a: 'pth'.*did you mean 'path'"),
        ({"networks": {"a": {"title": "A"}}}, "networks.a: needs a path"),
        ({"networks": {"war": {"path": "a.csv"}}}, "networks.war: has a source"),
        ({"networks": {"war": {"recipe": {"name": "every_row"}}}}, "takes no 'period'"),
        ({"sede": 2, "fig1": {"m": 7}}, "(?s)fig1.m: 7.*'sede'"),
        ({"data": {"required": ["tarde"]}}, "tarde"),
        ({"alliances": {"offset": 0}}, "alliances.offset: 0"),
        ({"alliances": {"windw": 2}}, "alliances: 'windw'.*did you mean 'window'"),
        ({"alliances": None, "data": {"required": ["alliances"]}}, "data.required: alliances"),
        ({"networks": {"a": {"path": "a.csv", "title": None}}}, "a.title: has no value"),
        ({"networks": {"Trade": "a.csv"}}, "networks.Trade: the name trade is taken"),
        ({"networks": {"NX_karate": "a.csv"}}, "a bundled network has the name nx_karate"),
        ({"histories": {"own": {"a": "a.csv", "A": "b.csv"}}}, "histories.own.A: the name a"),
        ({"models": {"kr": {"model": "BA"}}}, "models.kr: a built-in model has the name KR"),
        ({"models": {"A": {"title": "A"}}}, "models.A: needs either a function or a model"),
        ({"models": {"A": {"model": "HK", "parameters": {"triad": 1}}}}, "A: HK has no parameter"),
        ({"models": {"A": {"model": "BA", "titel": "A"}}}, "models.A: 'titel'.*mean 'title'"),
        ({"models": ["A"]}, "models: .* should be a mapping"),
        ({"fig3": {"rules": ["REWIRE"]}}, "fig3.rules.0: REWIRE is made from a real network"),
        ({"fig4": {"statistics": ["clusterin"]}}, "fig4.statistics.0: 'clusterin' is not one of"),
        ({"fig5": {"networks": ["tarde"]}}, "fig5.networks: tarde"),
        ({"table2": {"model": ["KR", "HK"]}}, "table2.model: HK is not among fig5.models"),
        ({"figures": {"formats": ["jpg"]}}, "figures.formats.0: 'jpg'"),
        ({"figures": {"width": 86}}, "figures.width: 86"),
        ({"figures": {"colours": {"KR": None}}}, "figures.colours.KR: .* needs quotes"),
        ({"figures": {"colours": {"Enemy": "red"}}}, "figures.colours.Enemy: 'Enemy' is not one"),
        ({"networks": {"../up": None}}, r"\.\./up"),
    ],
)
def test_a_fault_is_named(changes, message):
    with pytest.raises(WarpactError, match=message):
        checked(**changes)


@pytest.mark.parametrize("spelling", ["10000", "1e4", 10000.0])
def test_a_number_however_it_is_typed(spelling):
    assert repr(checked(fig3={"n": spelling})) == repr(checked())


def test_null_takes_a_network_out():
    assert "war" not in checked(networks={"war": None})["networks"]


def test_null_gives_a_model_the_librarys_defaults():
    assert list(checked(fig5={"options": {"ER": None, "BA": "null"}})["fig5"]["options"]) == ["WS"]


def test_the_default_config_is_left_as_it_is():
    assert checked() == changed(default_config(), {"table2": {"model": ["KR"]}})


def test_a_models_parameter_as_text():
    options = checked(fig5={"options": {"HK": {"triads": "1.0"}}})["fig5"]["options"]
    assert repr(options["HK"]) == "{'triads': 1}"


def test_the_options_of_reading_are_passed_on():
    entry = {"path": "a.csv", "where": "weight>=5", "bipartite": "true", "columns": ["a", 2.0]}
    others = {"layout": "edges", "largest_component": True, "sheet": 2, "encoding": "cp1250"}
    recipe = recipe_of(checked(networks={"a": entry | others})["networks"]["a"])
    expected = {"where": ["weight>=5"], "bipartite": True, "columns": ["a", 2]}
    assert recipe == {"name": "any_file", **expected, **others}


def test_the_config_has_every_option_of_reading():
    assert set(inspect.signature(warpact.read).parameters) <= set(schema.NetworkEntry.model_fields)


def test_the_rivals_may_leave_all_to_fit():
    rivals = checked(rivals={"models": None, "realizations": "null", "measure": "structure"})
    assert (rivals["rivals"]["models"], rivals["rivals"]["realizations"]) == (None, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"fig5:\n\trealizations: 5\n", r"config\.yaml, line 2: .*'\\t'"),
        (b"```yaml\nseed: 2\n```\n", r"config\.yaml, line 1"),
        ("fig5:\xa0\n  realizations: 2\n".encode(), "no-break spaces"),
        (b"seed=2\n", "key: value"),
        ("# été\nseed: 2\n".encode("cp1252"), "save it as UTF-8"),
        ("seed: 2\n".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_malformed_file_is_named(tmp_path, monkeypatch, content, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_bytes(content)
    with pytest.raises(WarpactError, match=message):
        files_to_read(ROOT / "config.yaml", has_configfile_option=False)


@pytest.mark.parametrize(("text", "files"), [("# seed: 2\n", 1), ("\ufeffseed: 2\r\n", 2)])
def test_a_file_without_settings_overrides_nothing(tmp_path, monkeypatch, text, files):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_bytes(text.encode())
    assert len(files_to_read(ROOT / "config.yaml", has_configfile_option=False)) == files


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("samples: [a, b]\nseed: 42\n", False),
        ("- a list\n", False),
        ("seed: 2\n", True),
        ("fig5: {realizations: 5}\nsede: 2\n", True),  # It is ours, and its typo must be reported.
    ],
)
def test_a_named_config_passes_over_another_programs(tmp_path, monkeypatch, text, is_read):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text(text)
    files = files_to_read(ROOT / "config.yaml", has_configfile_option=True)
    assert (len(files) == 2) == is_read
