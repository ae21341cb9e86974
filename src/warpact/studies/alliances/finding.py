"""Says in words and tables what results/alliances.csv holds, whichever way it falls."""

from typing import Any

import pandas as pd

from warpact.evolution.likelihood import LIMIT
from warpact.models.catalogue import RULES
from warpact.plots.alliances import variant_label
from warpact.reports.dynamics_verdict import signed
from warpact.reports.markup import Table
from warpact.studies.alliances.analysis import FITTED, LEVEL, MAIN
from warpact.support.text import counted, listed

VARIANT = ["variant", "window", "offset"]


def finding(fits: pd.DataFrame) -> str:
    """Three sentences: the estimate, what drives it, and what the model cannot do."""
    main, largest = (fits[fits["variant"] == name] for name in (MAIN, "largest"))
    fitted = _fitted(main)
    return (
        f"In {counted(fitted.pair_merges, 'merge')} of two alliances from {fitted.first_year} to "
        f"{fitted.last_year}, the chance of a merge goes with one side's number of enemies to the "
        f"power {_estimate(fitted, 'alpha', '_block', '95% interval ')}, and the other's to the "
        f"power {_estimate(fitted, 'beta', '_block')}; of the paper's rules, {_nearest(main)} is "
        f"nearest. The largest alliance of the day takes part in {fitted.largest_merges} of them, "
        f"and once that is allowed for, the first power is "
        f"{signed(_fitted(largest).alpha, 1)} and {_rejections(largest)}. "
        f"The model has no merges between enemies and no splits, but the record has "
        f"{counted(fitted.enemy_merges, 'such merge')} and {counted(fitted.splits, 'split')}."
    )


def report_section(fits: pd.DataFrame) -> dict[str, Any]:
    return {"finding": finding(fits), "rules": rules_table(fits), "variants": variants_table(fits)}


def rules_table(fits: pd.DataFrame) -> Table:
    """The main recipe: the fitted exponents, and the four rules."""
    rows = [
        [
            row.rule,
            *(signed(value) for value in (row.alpha, row.beta)),
            signed(row.log_likelihood, 1),
            _p_value(row.p_value),
            f"{row.enemy_expected:.1f}",
            _p_value(row.enemy_p_value),
        ]
        for row in fits[fits["variant"] == MAIN].itertuples()
    ]
    header = ["Rule", "α", "β", "Log-likelihood", "p", "Enemy merges expected"]
    return Table("", [*header, f"p of {fits['enemy_merges'].iloc[0]} or more"], rows)


def variants_table(fits: pd.DataFrame) -> Table:
    rows = []
    for _, variant in fits.groupby(VARIANT, sort=False):
        fitted = _fitted(variant)
        rows.append(
            [
                variant_label(fitted),
                _nearest(variant),
                ", ".join(_not_rejected(variant)) or "none",
                _estimate(fitted, "alpha"),
                _estimate(fitted, "beta"),
                f"{fitted.enemy_merges} of {fitted.pair_merges}",
            ]
        )
    header = ["Variant", "Nearest rule", "Not rejected", "α", "β", "Between enemies"]
    return Table("", header, rows, text_columns=3)


def _fitted(variant: pd.DataFrame) -> Any:
    return next(variant[variant["rule"] == FITTED].itertuples())


def _nearest(variant: pd.DataFrame) -> str:
    return variant.set_index("rule")["log_likelihood"].drop(FITTED).idxmax()


def _not_rejected(variant: pd.DataFrame) -> list[str]:
    return variant.loc[variant["p_value"] > LEVEL, "rule"].tolist()


def _rejections(variant: pd.DataFrame) -> str:
    left = _not_rejected(variant)
    if len(left) in (0, len(RULES)):
        return "none is rejected" if left else "all four are rejected"
    return f"{listed(left)} {'is' if len(left) == 1 else 'are'} not rejected"


def _estimate(fitted: Any, name: str, kind: str = "", heading: str = "") -> str:
    value, low, high = (getattr(fitted, name + end) for end in ("", f"{kind}_low", f"{kind}_high"))
    low, high = (signed(end, 1) if abs(end) < LIMIT else "open" for end in (low, high))
    return f"{signed(value, 1)} ({heading}{low} to {high})"


def _p_value(value: float) -> str:
    if pd.isna(value):
        return ""
    return "< 0.001" if value < 0.001 else f"{value:.2g}"
