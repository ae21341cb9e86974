"""The panels on real records: the Internet, the rules of merging and of growth, and the maps."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from warpact.models.catalogue import RULES
from warpact.plots.style import INK, marks

BLUE, RED, GREY = "#2A6FB0", "#C2491D", "#8D9BB8"


def events(axes: Axes, periods: pd.DataFrame) -> None:
    times = pd.to_datetime(periods["time"])
    for event, colour in {"arrivals": BLUE, "departures": GREY, "merges": RED}.items():
        totals = periods[event].cumsum()
        axes.plot(times, totals, color=colour)
        label, end = f"{totals.iloc[-1]:,} {event}", (times.iloc[-1], totals.iloc[-1])
        axes.annotate(label, end, (0, 3), textcoords="offset points", ha="right", color=colour)
    axes.xaxis.set_major_locator(dates := AutoDateLocator(maxticks=6))
    axes.xaxis.set_major_formatter(ConciseDateFormatter(dates))
    axes.margins(y=0.1)
    axes.set(ylabel="nodes, in all", ylim=(0, None))


def plane(axes: Axes, merging: pd.DataFrame) -> None:
    """`merging` has a row for each record, under its title."""
    axes.fill([-1, 1, 1], [-1, -1, 1], color="#EEF0F4", lw=0)
    for rule, place in RULES.items():
        axes.plot(*place, ms=5, **marks(rule))
        axes.annotate(rule, place, (5, 0), textcoords="offset points", va="center", size=7)
    for row in merging.clip(-8, None).itertuples():
        x, y = row.alpha_estimate, row.beta_estimate
        axes.plot([row.alpha_low, min(row.alpha_high, 8)], [y, y], color=RED, lw=0.8)
        axes.plot([x, x], [row.beta_low, min(row.beta_high, 8)], color=RED, lw=0.8)
        axes.plot(x, y, "o", color=RED, ms=3.5)
        is_left = x < merging["alpha_estimate"].median()
        axes.annotate(
            f"{row.Index}\n{row.neighbour_pairs / row.pairs:.0%} neighbours",
            (x, y),
            (-4 if is_left else 4, -3),
            textcoords="offset points",
            ha="right" if is_left else "left",
            va="top",
            size=6.5,
        )
    axes.margins(0.22, 0.08)
    axes.set(xlabel=r"$\alpha$, the larger exponent", ylabel=r"$\beta$, the smaller")
    axes.locator_params(integer=True)


def growth(axes: Axes, names: pd.Index, exponents: Mapping[str, pd.DataFrame]) -> None:
    """A row for each of the `names`, with the exponents of two kinds of event."""
    axes.axvline(1, color=GREY, lw=0.6, ls="--")
    axes.axvline(0, color=GREY, lw=0.6)
    for (label, rows), shift, colour in zip(
        exponents.items(), [-0.15, 0.15], [BLUE, INK], strict=True
    ):
        rows, y = rows.reindex(names), np.arange(len(names)) + shift
        axes.hlines(y, rows["low"], rows["high"], color=colour, lw=0.8)
        face = colour if shift < 0 else "white"
        axes.plot(rows["estimate"], y, "o", color=colour, mfc=face, ms=3.2, mew=0.7, label=label)
    axes.legend(loc="best", fontsize=7, handletextpad=0)
    axes.set(xlabel="exponent of the degree, with its 90% interval", ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0, labelsize=7)
    axes.grid(axis="y", lw=0.3)


def snapshots(axes: Axes, records: pd.DataFrame) -> None:
    """What happened, beside the model that is nearest to a snapshot."""
    for y, row in enumerate(records.itertuples()):
        nearest = "–" if pd.isna(row.nearest) else row.nearest
        cells = [(0, nearest, row.nearest_merges), (0.25, row.happened, row.merges > 0)]
        for x, text, merges in cells:
            axes.text(x, y, text, va="center", size=7, color=RED if merges else INK)
    axes.set(xlabel="nearest model, and history (red: merging)", xticks=[])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def replays(axes: Axes, rules: pd.DataFrame) -> None:
    colours = np.where(rules["neighbours"], RED, GREY)
    bars = axes.barh(rules["label"], rules["misfit"], 0.7, color=list(colours))
    axes.bar_label(bars, fmt="%.3f", padding=2, size=6.5)
    axes.margins(x=0.17)
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0, labelsize=7)
    axes.set_xlabel("misfit from the real last map")
