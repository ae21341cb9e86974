import numpy as np
import pandas as pd
import pytest

from runs import changed, default_config
from warpact.studies.audit.verdicts import NotCheckedError, as_in_the_paper, near, near_everywhere
from warpact.studies.paper.published import departures, papers_networks


def test_a_value():
    verdicts = [near(1, ours, 0.25).verdict for ours in (0.75, 1.25, 1.26, np.nan)]
    assert verdicts == ["reproduced", "reproduced", "differs", "differs"]


def test_a_curve_shows_the_point_that_strains_its_tolerance_most():
    outcome = near_everywhere(*map(pd.Series, ([1, 2, 3], [1, 2.2, 3.5], [1, 0.1, 1])), "k")
    assert (outcome.verdict, outcome.published, outcome.measured) == ("differs", 2, 2.2)
    assert outcome.note.startswith("2 of 3")


def test_a_cause_is_named_only_if_it_removes_the_difference():
    agrees, differs = near(1, 1, 0), near(1, 2, 0)
    pairs = [(differs, agrees), (differs, differs), (agrees, agrees)]
    assert [outcome.explained(cause, "why").note for outcome, cause in pairs] == ["why", "", ""]


def test_the_default_config_is_the_papers():
    assert departures(default_config()) == []


def test_another_recipe_makes_another_network():
    config = changed(default_config(), {"networks": {"trade": {"recipe": {"min_weight": 1}}}})
    assert papers_networks(config) == ["bitcoin", "internet", "war"]
    as_in_the_paper(departures(config), "networks.war", "fig3.n")
    with pytest.raises(NotCheckedError, match=r"networks\.trade\.recipe"):
        as_in_the_paper(departures(config), "networks.trade")
