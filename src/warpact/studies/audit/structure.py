"""What the paper says of its networks' structure, but does not test."""

from collections.abc import Iterator
from itertools import product

from scipy import stats

from warpact.models.catalogue import STARTS
from warpact.studies.audit.run import Row, Run, attempt
from warpact.studies.audit.verdicts import NotCheckedError, Outcome, Z, holds, require_realizations

ALTERNATIVES = {"cut_off": "a power law with a cut-off", "lognormal": "a lognormal"}
FIG2_RULES = ["KK", "KI", "KR"]


def rows(run: Run) -> Iterator[Row]:
    for case in product(STARTS, ALTERNATIVES):
        yield Row("claim.scale_free", case, "≥ 0", attempt(_scale_free, run, *case))
    for rule in FIG2_RULES:
        yield Row("claim.communities", (rule,), "> 0", attempt(_communities, run, rule))


def _scale_free(run: Run, start: str, alternative: str) -> Outcome:
    run.require("fig3.n", "fig3.mean_degree", "fig3.weight", "fig3.power_law.k_min")
    tests = run.power_laws.set_index(["start", "rule", "alternative"])
    if (start, "KR", alternative) not in tests.index:
        raise NotCheckedError("The config leaves this out.")
    ratio, p = tests.loc[start, "KR", alternative]
    is_beaten = ratio < 0 and p < 2 * stats.norm.sf(Z)
    chance = "p < 1e-10" if p < 1e-10 else f"p = {p:.1g}"
    note = f"The log-likelihood of a power law less that of {ALTERNATIVES[alternative]}; {chance}."
    return holds(not is_beaten, round(ratio), note=note)


def _communities(run: Run, rule: str) -> Outcome:
    """Any sparse graph has some modularity, so only what exceeds a rewired one's counts."""
    run.require("fig2.n", "fig2.mean_degree")
    draws = run.modularities[run.modularities["model"] == rule]
    require_realizations(len(draws))
    excess = draws["own"] - draws["rewired"]
    note = (
        f"Q is {draws['own'].mean():.3f}, and {draws['rewired'].mean():.3f} once the network is "
        "rewired with its degrees kept."
    )
    return holds(excess.mean() > Z * excess.std(), excess.mean(), Z * excess.std(), note)
