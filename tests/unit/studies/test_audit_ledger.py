"""The audit of runs that have more, or less, than the paper."""

import pandas as pd
import pytest

from regression import BASELINE
from warpact.studies.audit import ledger

SIMULATIONS = ["structures", "fig3_spread", "sweep_ends", "choices", "table2_spread"]


@pytest.fixture
def tables():
    names = ["table1", "table2", "fig4", "fig5"]
    return {name: pd.read_csv(BASELINE / f"{name}.csv") for name in names}


def verdicts(tables):
    simulations = {name: pd.DataFrame() for name in SIMULATIONS}
    return ledger.audit([], **tables, **simulations)["csv"].set_index("id")["verdict"]


def test_a_stored_portrait_serves_fig5_but_is_no_check_of_table1(tables):
    with_raw_files = verdicts(tables)
    tables["table1"][["lcc", "clustering", "assortativity", "modularity"]] = float("nan")
    without = verdicts(tables)
    assert set(without.filter(like="table1.")) == {"not checked"}
    assert without["claim.matches.trade.lcc"] == "not checked"
    for topic in ["fig5.", "claim.best_model.", "claim.matches.trade.mean_distance"]:
        assert without.filter(like=topic).equals(with_raw_files.filter(like=topic))
    assert without["claim.best_model.trade"] == "reproduced"


def test_a_users_models_and_statistics_change_no_verdict(tables):
    before = verdicts(tables)
    fig4, fig5, table2 = tables["fig4"], tables["fig5"], tables["table2"]
    tables["fig4"] = pd.concat([fig4, fig4.assign(rule="Mine"), fig4.assign(metric="modularity")])
    tables["fig5"] = pd.concat([fig5, fig5.assign(model="Mine", portrait=0, d_measure=0)])
    tables["table2"] = pd.concat([table2.assign(model="Mine", lcc=0), table2.assign(model="KR")])
    assert verdicts(tables).equals(before)


def test_what_is_taken_out_is_not_checked(tables):
    before = verdicts(tables)
    tables["fig4"] = tables["fig4"].query("metric != 'lcc'")
    tables["fig5"] = tables["fig5"].query("model != 'BA'")
    after = verdicts(tables)
    changed = after[after != before]
    assert set(changed) == {"not checked"}
    assert {"fig4.size.lcc.KR", "claim.lcc.KR", "claim.best_model.trade"} <= set(changed.index)
    assert after["fig4.size.clustering.KR"] == after["fig5.mean.trade.portrait.KR"] == "reproduced"
