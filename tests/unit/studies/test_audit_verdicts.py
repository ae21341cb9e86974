import numpy as np
import pandas as pd
import pytest

from runs import changed, default_config
from warpact.studies.audit.newer_models import standing_of_kr
from warpact.studies.audit.verdicts import (
    NotCheckedError,
    as_in_the_paper,
    attempt,
    exceeds,
    hedged,
    near,
    near_everywhere,
    require_realizations,
)
from warpact.studies.paper.published import departures, papers_networks


def test_a_value():
    verdicts = [near(1, ours, 0.25).verdict for ours in (0.75, 1.25, 1.26, np.nan)]
    assert verdicts == ["reproduced", "reproduced", "differs", "differs"]


def test_a_lead_within_its_error_is_undecided():
    verdicts = [exceeds(lead, error=1).verdict for lead in (1.1, 0.9, -0.9, -1.1)]
    assert verdicts == ["reproduced", "undecided", "undecided", "differs"]


def test_a_hedge_fails_only_on_a_generous_reading():
    verdicts = [hedged(gap, strict=2, generous=10).verdict for gap in (2, 3, 10, 11)]
    assert verdicts == ["reproduced", "undecided", "undecided", "differs"]


def test_an_agreement_that_the_placebo_shares_is_undecided():
    agrees, differs = near(1, 1, 0), near(1, 2, 0)
    pairs = [(agrees, agrees), (agrees, differs), (differs, agrees)]
    verdicts = [ours.unless_passed_by(placebo, "ER").verdict for ours, placebo in pairs]
    assert verdicts == ["undecided", "reproduced", "differs"]


def test_few_realizations_are_undecided_and_none_are_not_checked():
    verdicts = [attempt(require_realizations, count).verdict for count in (9, 0)]
    assert verdicts == ["undecided", "not checked"]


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


def test_only_taking_kr_out_of_table2_departs_from_the_paper():
    def with_models(models):
        return departures(changed(default_config(), {"table2": {"model": models}}))

    assert with_models(["Mine", "KR"]) == []
    assert with_models(["Mine"]) == with_models("Mine") == ["table2.model"]


def test_kr_is_also_ranked_among_the_untuned_alone():
    orders = {"a": ["HK", "KR", "ER"], "b": ["ER", "HK", "KR"], "c": ["KR", "ER", "HK"]}
    rows = [
        (network, model, "tuned" if model == "HK" else "size", rank)
        for network, models in orders.items()
        for rank, model in enumerate(models, start=1)
    ]
    rows.append(("c", "REWIRE", "borrowing", 1))
    ranking = pd.DataFrame(rows, columns=["network", "model", "kind", "rank"])
    assert standing_of_kr(ranking) == (
        "Against 2 other models, 1 of them tuned to each network, KR is best on 1 of 3 real "
        "networks. Among the models with nothing to tune (ER and KR), it is best on 2."
    )
