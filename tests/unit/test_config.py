import pytest
import yaml

from runs import ROOT, changed, default_config
from warpact import WarpactError
from warpact.measures.catalogue import DISTANCES
from warpact.models.catalogue import MODELS, RULES, STARTS, WEIGHTS
from warpact.pipeline.config import check_config

SCHEMA = ROOT / "workflow/schemas/config.schema.yaml"


def checked(**changes):
    config = changed(default_config(), changes)
    check_config(config, SCHEMA)
    return config


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sede": 2}, "'sede'.*did you mean 'seed'"),
        ({"fig4": {"realisations": 2}}, "fig4.*'realisations'.*'realizations'"),
        ({"fig4": {"rules": ["KX"]}}, "fig4.rules.0: 'KX'"),
        ({"fig5": {"realizations": 0}}, "fig5.realizations"),
        ({"fig3": {"mean_degree": 0.5}}, "fig3: n = 10000 nodes are too many"),
        ({"fig3": {"n": "many"}}, "fig3.n: 'many'"),
        ({"fig5": {"models": ["ER"]}}, "table2.model"),
        ({"data": {"required": ["tarde"]}}, "tarde"),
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


@pytest.mark.parametrize(
    ("name", "table"),
    {
        "model": MODELS,
        "rule": RULES,
        "start": STARTS,
        "weight": WEIGHTS,
        "measure": DISTANCES,
    }.items(),
)
def test_the_schema_knows_the_librarys_names(name, table):
    assert yaml.safe_load(SCHEMA.read_bytes())["$defs"][name]["enum"] == list(table)
