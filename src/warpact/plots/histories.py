"""The figure of real records: the Internet, the rules of merging and of growth, and snapshots."""

from functools import partial
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from warpact.evolution.likelihood import LIMIT
from warpact.models.catalogue import RULES
from warpact.plots.style import INK, Figure, font_size, marks, room, styled

BLUE = "#2A6FB0"
RED = "#C2491D"
GREY = "#8D9BB8"
RECORD_MARKERS = "oDsPX"
TWO_COLUMNS = 6  # In a figure of fewer inches, the panels stand in one column.


@styled()
def plot(
    internet: pd.DataFrame, merging: pd.DataFrame, records: pd.DataFrame, arrivals: pd.DataFrame
) -> Figure:
    """`internet` has its periods, and the other tables have a row for each record, by name.

    A panel whose records are not available is left out.
    """
    top_panels = []
    if len(internet):
        top_panels.append(partial(_internet, periods=internet))
    if len(merging):
        top_panels.append(partial(_merging, merging=merging))
    columns = 2 if room() >= TWO_COLUMNS else 1
    rows = 2 // columns
    top_height = 2.8 * ceil(len(top_panels) / columns) or 0.01
    list_height = 0.9 + 0.165 * len(records)
    figure = Figure(height=top_height + rows * list_height)
    heights = [top_height, rows * list_height]
    top, bottom = figure.subfigures(2, height_ratios=heights, squeeze=False).flat
    for place, panel in enumerate(top_panels, start=1):
        panel(top.add_subplot(ceil(len(top_panels) / columns), columns, place))

    growth, snapshots = bottom.subplots(rows, columns, sharey=True)
    _growth(growth, records, arrivals)
    _snapshots(snapshots, records, shows_events=columns == 2)
    return figure


def _internet(axes: Axes, periods: pd.DataFrame) -> None:
    times = pd.to_datetime(periods["time"])
    for event, words, colour in [("arrivals", "arrived", BLUE), ("departures", "vanished", RED)]:
        totals = periods[event].cumsum()
        axes.plot(times, totals, color=colour)
        axes.annotate(
            f"{totals.iloc[-1]:,} {words}",
            xy=(times.iloc[-1], totals.iloc[-1]),
            xytext=(0, 3),
            textcoords="offset points",
            ha="right",
            color=colour,
        )
    dates = AutoDateLocator(maxticks=6)
    axes.xaxis.set_major_locator(dates)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(dates))
    axes.margins(y=0.1)
    axes.set(title="Does the Internet shrink?", ylabel="nodes, in all", ylim=(0, None))


def _merging(axes: Axes, merging: pd.DataFrame) -> None:
    # The triangle holds the exponents that the paper's rules span.
    axes.fill([-1, 1, 1], [-1, -1, 1], color="#EEF0F4", lw=0)
    for rule, place in RULES.items():
        axes.plot(*place, ms=5, **marks(rule))
        axes.annotate(
            rule, place, (5, 0), textcoords="offset points", va="center", size=font_size(7)
        )
    for number, row in enumerate(merging.itertuples()):
        alphas = np.clip([row.alpha_low, row.alpha_high], -LIMIT, LIMIT)
        betas = np.clip([row.beta_low, row.beta_high], -LIMIT, LIMIT)
        axes.hlines(row.beta_estimate, *alphas, color=RED, lw=0.7)
        axes.vlines(row.alpha_estimate, *betas, color=RED, lw=0.7)
        label = f"{row.title}, of k + {row.offset:g}" if row.offset else row.title
        marker = RECORD_MARKERS[number % len(RECORD_MARKERS)]
        axes.plot(row.alpha_estimate, row.beta_estimate, marker, color=RED, ms=4, label=label)
    axes.legend(loc="lower right", fontsize=font_size(6.5), handletextpad=0, borderaxespad=0)
    axes.set(
        title="By what rule do nodes merge?",
        xlabel=r"$\alpha$, the larger exponent",
        ylabel=r"$\beta$, the smaller",
    )
    axes.locator_params(integer=True)


def _growth(axes: Axes, records: pd.DataFrame, arrivals: pd.DataFrame) -> None:
    axes.axvline(1, color=GREY, lw=0.6, ls="--")
    axes.axvline(0, color=GREY, lw=0.6)
    lines = np.arange(len(records))
    rows = arrivals.reindex(records.index)
    axes.hlines(lines, rows["low"], rows["high"], color=BLUE, lw=0.8)
    axes.plot(rows["estimate"], lines, "o", color=BLUE, ms=3.2, mew=0.7)
    axes.set_yticks(lines, records["title"], parse_math=False)
    axes.set(
        title="Whom do newcomers link to?",
        xlabel="exponent of degree, 90% interval",
        ylim=(len(records) - 0.4, -0.6),
    )
    axes.tick_params(axis="y", length=0, labelsize=font_size(7))
    axes.grid(axis="y", lw=0.3)


def _snapshots(axes: Axes, records: pd.DataFrame, shows_events: bool) -> None:
    """The model that is nearest to a snapshot, beside what happened."""
    text = partial(axes.text, va="center", size=font_size(7), parse_math=False)
    for line, row in enumerate(records.itertuples()):
        nearest = "–" if pd.isna(row.nearest) else row.nearest
        text(0.03, line, nearest, color=RED if row.nearest_merges else INK)
        colour = RED if row.has_merges else INK
        if shows_events:
            text(0.25, line, row.happened, color=colour)
        else:
            text(0.45, line, "merged" if row.has_merges else "none recorded", color=colour)
    axes.set(
        title="What a snapshot suggests",
        xlabel="nearest model, and real history\n(red: merging)",
        xticks=[],
    )
    axes.tick_params(length=0, labelsize=font_size(7))
    axes.spines[:].set_visible(False)
