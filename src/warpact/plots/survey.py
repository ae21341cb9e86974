"""The survey: the best family by domain, how often that is right, the exponents, the misses."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import FAMILIES, RULES
from warpact.plots.style import INK, Figure, styled

FAMILY_COLOURS = dict(zip(FAMILIES, ["#C2491D", "#1F9488", "#8A5FB3", "#46557A"], strict=True))
SHAPES = "osD^vPX*<>"


@styled()
def draw(
    domains: pd.DataFrame, networks: pd.DataFrame, misses: pd.DataFrame, confusion: pd.DataFrame
) -> Figure:
    figure = Figure(height=5.8)
    (a, b), (c, d) = figure.subplots(2, 2, width_ratios=[1.15, 1])
    _families(a, domains, [f"{name} ({count})" for name, count in domains["groups"].items()])
    a.set(title="The best model's family, by domain (groups)", xlabel="share of the groups")
    for y, share in enumerate(domains["all_rejected"]):
        a.text(1.2, y, f"{share:.0%}", ha="right", va="center", size=7)
    a.text(1.2, -0.55, "all\nrejected", ha="right", va="bottom", size=6.5)
    a.set_xlim(0, 1.2)
    a.spines["bottom"].set_bounds(0, 1)
    figure.legend(*a.get_legend_handles_labels(), loc="outside upper center", ncols=len(FAMILIES))

    totals = confusion.sum(axis=1)
    labels = [f"truly {family} ({count})" for family, count in totals.items()]
    _families(b, confusion.div(totals.clip(lower=1), axis=0), labels)
    b.set(title="The same on simulated networks", xlabel="share of the networks")
    _exponents(c, networks)
    _misses(d, misses)
    return figure


def _families(axes: Axes, shares: pd.DataFrame, labels: list[str]) -> None:
    left = np.zeros(len(shares))
    for family, colour in FAMILY_COLOURS.items():
        widths = shares[family].to_numpy(float)
        bars = axes.barh(labels, widths, 0.75, left, color=colour, label=family)
        texts = [f"{width:.0%}" if width >= 0.12 else "" for width in widths]
        axes.bar_label(bars, texts, label_type="center", color="white", size=6.5)
        left += widths
    axes.set(xlim=(0, 1), ylim=(len(shares) - 0.5, -0.5 - 0.14 * len(shares)))
    axes.set_xticks(np.linspace(0, 1, 5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _exponents(axes: Axes, networks: pd.DataFrame) -> None:
    axes.fill([-1, 1, 1], [-1, -1, 1], color="#f3f3f0", lw=0)
    for (domain, rows), shape in zip(networks.groupby("domain"), cycle(SHAPES)):
        colours = rows["family"].map(FAMILY_COLOURS).fillna(INK)
        axes.scatter(rows["alpha"], rows["beta"], 16, colours, marker=shape, lw=0, alpha=0.85)
        axes.scatter([], [], 16, INK, marker=shape, lw=0, label=domain)
    for rule, point in RULES.items():
        axes.plot(*point, "+", color=INK, ms=7, mew=0.9)
        offset = (5, 0) if point[0] else (-15, 4)
        axes.annotate(rule, point, offset, textcoords="offset points", va="center", size=7)
    axes.legend(loc="upper left", fontsize=6.5, handletextpad=0.1, labelspacing=0.3)
    axes.set(title="SHRINK's exponents on each network", xlabel="alpha", ylabel="beta")
    axes.set(xlim=(-1.08, 1.22), ylim=(-1.08, 1.08), xticks=[-1, 0, 1], yticks=[-1, 0, 1])


def _misses(axes: Axes, misses: pd.DataFrame) -> None:
    keys = list(misses.index.unique(1))
    for place, (family, colour) in enumerate(FAMILY_COLOURS.items()):
        rows, y = misses.loc[family].fillna(0), np.arange(len(keys)) + 0.2 * (place - 1.5)
        axes.barh(y, rows["too high"] + rows["too low"], 0.18, -rows["too low"], color=colour)
    axes.axvline(0, color=INK, lw=0.8)
    axes.set_yticks(range(len(keys)), [STATISTICS[key].title for key in keys])
    axes.set_xticks([-1, -0.5, 0, 0.5, 1], ["100%", "50%", "0", "50%", "100%"])
    axes.set(title="What each family gets wrong", xlabel="← too low          too high →")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
