"""What the report and the manual show of results/alliances.csv."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from warpact.evolution.likelihood import LIMIT
from warpact.plots.alliances import variant_label
from warpact.reports.dynamics_effects import doubling
from warpact.reports.markup import Table
from warpact.reports.pages import render
from warpact.studies.alliances.analysis import FITTED, LEVEL, MAIN, fitted_row
from warpact.support.text import p_value_text, signed, with_interval

VARIANT = ["variant", "window", "offset"]


def report_section(fits: pd.DataFrame) -> dict[str, Any]:
    return {"finding": finding(fits), "rules": rules_table(fits), "variants": variants_table(fits)}


def finding(fits: pd.DataFrame) -> Markup:
    """The estimate, what drives it, and what the model cannot do."""
    main = fits[fits["variant"] == MAIN]
    smallest_offset = fits[fits["variant"].isin([MAIN, "offset"]) & (fits["rule"] == FITTED)]
    text = render(
        Path(__file__).with_suffix(".html"),
        main=fitted_row(main),
        doubling=doubling,
        nearest=_nearest(main),
        smallest=fitted_row(smallest_offset.sort_values("offset")),
        largest=fitted_row(fits[fits["variant"] == "largest"]),
    )
    return Markup(" ".join(text.split()))


def rules_table(fits: pd.DataFrame) -> Table:
    """The main recipe: the fitted exponents, and the four rules."""
    main = fits[fits["variant"] == MAIN]
    rows = [
        [
            row.rule,
            signed(row.alpha),
            signed(row.beta),
            signed(row.log_likelihood, 1),
            "" if row.rule == FITTED else p_value_text(row.p_value),
            f"{row.enemy_expected:.1f}",
            p_value_text(row.enemy_p_value),
        ]
        for row in main.itertuples()
    ]
    observed = fitted_row(main).enemy_merges
    header = ["Rule", "α", "β", "Log-likelihood", "p", "Enemy merges expected"]
    return Table("", [*header, f"p of {observed} or more"], rows)


def variants_table(fits: pd.DataFrame) -> Table:
    rows = []
    for _, variant in fits.groupby(VARIANT, sort=False):
        fitted = fitted_row(variant)
        not_rejected = variant.loc[variant["p_value"] > LEVEL, "rule"]
        rows.append(
            [
                variant_label(fitted),
                _nearest(variant),
                ", ".join(not_rejected) or "none",
                with_interval(fitted.alpha, fitted.alpha_low, fitted.alpha_high, _exponent),
                with_interval(fitted.beta, fitted.beta_low, fitted.beta_high, _exponent),
                f"{fitted.enemy_merges} of {fitted.pair_merges}",
            ]
        )
    header = ["Variant", "Nearest rule", "Not rejected", "α", "β", "Between enemies"]
    return Table("", header, rows, text_columns=3)


def _nearest(variant: pd.DataFrame) -> str:
    return variant.set_index("rule")["log_likelihood"].drop(FITTED).idxmax()


def _exponent(value: float) -> str:
    """One at the limit of the search is not bounded."""
    return signed(value if abs(value) < LIMIT else value * np.inf, 1)
