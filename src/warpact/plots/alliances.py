"""Real merges of alliances: when they happened, the exponents that fit them, and the variants."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator
from scipy.stats import chi2

from warpact.models.catalogue import RULES
from warpact.plots.style import INK, Figure, colour_of, font_size, marks, room, styled, wrapped_to
from warpact.support.text import counted

PALE = "#E4E7EE"
GREY = "#A9B4CB"
PINK = "#D1607A"
REGIONS = {0.999: PALE, 0.95: GREY}  # the colour of each confidence region
BAR_YEARS = 8  # the width of a decade's bar
THREE_PANELS_WIDTH = 7.3  # inches


@styled()
def plot(fits: pd.DataFrame, years: pd.DataFrame, surface: pd.DataFrame) -> Figure:
    fitted = fits[fits["rule"] == "fitted"]
    main = fits[fits["variant"] == "main"]
    if room() >= THREE_PANELS_WIDTH:
        heights = [2.5, 0.8 + 0.17 * len(fitted)]
        arrangement, widths = "abc", [1.35, 1, 0.95]
    else:
        heights = [4, 1.3 + 0.27 * len(fitted)]
        arrangement, widths = "aa;bc", [1, 1.1]
    figure = Figure(height=sum(heights))
    top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=heights).flat
    panels = top.subplot_mosaic(arrangement, width_ratios=widths)
    _timeline(panels["a"], years)
    _plane(panels["b"], surface, fitted.iloc[0])
    _enemies(panels["c"], main)
    _variants(bottom, fits, fitted)
    bottom.suptitle("d   The main recipe and its variants", x=0.01, ha="left")
    return figure


def _title(letter: str, text: str) -> str:
    return f"{letter}   {wrapped_to(text, room() / 2 - 0.65, rcParams['axes.titlesize'])}"


def variant_label(row: Any) -> str:
    disputes = f"disputes of {counted(row.window, 'year')}"
    weight = f"weight k + {row.offset:g}"
    return {
        "main": f"main: {disputes}, {weight}",
        "window": disputes,
        "offset": weight,
        "states": "number of states as the weight",
        "controlled": "allowing for the number of states",
        "largest": "allowing for the largest alliance",
        "whole": "only merges of whole alliances",
        "no_enemies": "only pairs that are not enemies",
    }[row.variant]


def _timeline(axes: Axes, years: pd.DataFrame) -> None:
    middle_of_decade = years["year"] // 10 * 10 + 5
    decades = years.groupby(middle_of_decade).sum()
    pairs = decades["pair_merges"]
    larger = decades["merges"] - pairs
    axes.bar(decades.index, pairs, BAR_YEARS, color=INK, label="merges of two")
    axes.bar(decades.index, larger, BAR_YEARS, bottom=pairs, color=GREY, label="of more")
    axes.bar(decades.index, -decades["splits"], BAR_YEARS, color=PINK, label="splits")
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_formatter(lambda count, _: f"{abs(count):g}")
    axes.set(title="a   Merges and splits", xlabel="year", ylabel="events in a decade")
    axes.set_ylim(top=1.55 * decades["merges"].max())
    axes.legend(
        loc="upper left", fontsize=font_size(7), handlelength=1, borderaxespad=0.1, labelspacing=0.2
    )


def _plane(axes: Axes, surface: pd.DataFrame, fitted: pd.Series) -> None:
    table = surface.pivot(index="beta", columns="alpha", values="log_likelihood_ratio")
    # A region ends where twice the fall of the log-likelihood reaches its quantile of chi-squared.
    boundaries = -chi2.ppf(list(REGIONS), 2) / 2
    levels = [*boundaries, 1]
    axes.contourf(table.columns, table.index, table, levels, colors=list(REGIONS.values()))
    # The triangle holds the exponents that the paper's rules span.
    axes.fill([-1, 1, 1], [-1, -1, 1], fill=False, color=INK, lw=0.5, ls=":")
    axes.plot(fitted["alpha"], fitted["beta"], "+", color=INK, ms=6, mew=1)
    for rule, place in RULES.items():
        axes.plot(*place, ms=5, **marks(rule))
        axes.annotate(
            rule, place, (-4, 3), textcoords="offset points", ha="right", size=font_size(7)
        )
    axes.set(title=_title("b", "Confidence regions"), xlabel=r"$\alpha$", ylabel=r"$\beta$")
    axes.locator_params(integer=True)


def _enemies(axes: Axes, main: pd.DataFrame) -> None:
    observed, total = main.iloc[0][["enemy_merges", "pair_merges"]]
    expected = main.sort_values("enemy_expected")
    colours = [colour_of(rule) if rule in RULES else INK for rule in expected["rule"]]
    axes.bar(expected["rule"], expected["enemy_expected"], color=colours)
    if room() < THREE_PANELS_WIDTH:
        axes.tick_params(axis="x", labelrotation=90)
    axes.axhline(observed, color=PINK)
    axes.annotate(
        f"observed: {observed} of {total}",
        xy=(0.03, observed),
        xytext=(0, 3),
        xycoords=("axes fraction", "data"),
        textcoords="offset points",
        size=font_size(7),
    )
    label = wrapped_to("expected, were they allowed", room() / 3)
    axes.set(title=_title("c", "Merges between enemies"), ylabel=label)
    axes.set_ylim(0, 1.15 * max(observed, expected["enemy_expected"].max(), 1))


def _variants(part: SubFigure, fits: pd.DataFrame, fitted: pd.DataFrame) -> None:
    *exponents, shortfall = part.subplots(1, 3, sharey=True)
    label_width = room() / 4.7
    rows = np.arange(len(fitted))
    for axes, name, letter in zip(exponents, ["alpha", "beta"], "αβ", strict=True):
        axes.axvspan(-1, 1, color=PALE, lw=0, zorder=0)
        axes.axvline(0, color="white", zorder=1)
        bootstrap_low = fitted[f"{name}_block_low"]
        bootstrap_high = fitted[f"{name}_block_high"]
        axes.hlines(rows, bootstrap_low, bootstrap_high, color=GREY, lw=5, zorder=1.5)
        axes.hlines(rows, fitted[f"{name}_low"], fitted[f"{name}_high"], color=INK)
        axes.plot(fitted[name], rows, "o", color=INK)
        label = wrapped_to(f"{letter}, with its 95% interval", label_width)
        axes.set_xlabel(label.replace(letter, rf"$\{name}$"))
    for rule in RULES:
        own = fits.loc[fits["rule"] == rule, "log_likelihood"].to_numpy()
        shortfall.plot(
            fitted["log_likelihood"] - own, rows, ls="", ms=4.5, label=rule, **marks(rule)
        )
    # A rule to the right of this line is rejected.
    shortfall.axvline(chi2.ppf(0.95, 2) / 2, color=INK, lw=0.5, ls="--")
    shortfall.set_xlabel(wrapped_to("log-likelihood below the fit", 0.9 * label_width))
    if room() >= THREE_PANELS_WIDTH:
        shortfall.legend(
            loc="center left", bbox_to_anchor=(1, 0.5), borderaxespad=0, handlelength=1
        )
    else:
        part.legend(loc="outside lower right", ncols=len(RULES), handlelength=1, columnspacing=1)
    shortfall.grid(axis="y")
    labels = [variant_label(row) for row in fitted.itertuples()]
    size = rcParams["ytick.labelsize"]
    labels = [wrapped_to(label, room() / 3, size) for label in labels]
    shortfall.set_yticks(rows, labels)
    for label in exponents[0].get_yticklabels():
        label.set_linespacing(1)
    shortfall.set_ylim(len(fitted) - 0.5, -0.5)
