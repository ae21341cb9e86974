"""The survey: the nearest model by domain, how near it is, and what it gets wrong."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes

from warpact.inference.summaries import SUMMARIES
from warpact.plots.rainclouds import GOLDEN
from warpact.plots.style import INK, Figure, font_size, room, styled, wrapped_to

FAULTS_SHOWN = 10
BLUE = "#2A6FB0"
TWO_PANELS_WIDTH = 6.2  # inches


@styled()
def plot(
    nearest: pd.DataFrame, domains: Mapping[str, pd.DataFrame], faults: pd.DataFrame
) -> Figure:
    """`nearest` has a row of shares for each domain, and a column for each model."""
    domains_height = 1 + 0.24 * len(domains)
    if room() >= TWO_PANELS_WIDTH:
        heights = [domains_height, 2.4]
        figure = Figure(height=sum(heights))
        top, bottom = figure.subfigures(2, height_ratios=heights, squeeze=False).flat
        of_models, of_misfits = top.subplots(1, 2, sharey=True, width_ratios=[1.7, 1])
    else:
        heights = [2 * domains_height - 0.2, 3.8]
        figure = Figure(height=sum(heights))
        top, bottom = figure.subfigures(2, height_ratios=heights, squeeze=False).flat
        of_models, of_misfits = top.subplots(2, 1, sharey=True)
    _nearest(of_models, nearest.fillna(0))
    labels = [f"{domain} ({len(networks)})" for domain, networks in domains.items()]
    of_models.set_yticks(
        range(len(domains)), [_side_label(label) for label in labels], parse_math=False
    )
    _misfits(of_misfits, domains)
    _faults(bottom.subplots(), faults)
    return figure


def _side_label(text: str) -> str:
    return wrapped_to(text, room() / 2.4, rcParams["ytick.labelsize"])


def _title(text: str) -> str:
    return wrapped_to(text, 0.5 * room(), rcParams["axes.titlesize"])


def _nearest(axes: Axes, shares: pd.DataFrame) -> None:
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (y, x), share in np.ndenumerate(shares.to_numpy()):
        if share > 0:
            colour = "white" if share > 0.55 else "black"
            axes.text(
                x,
                y,
                f"{100 * share:.0f}",
                ha="center",
                va="center",
                size=font_size(7),
                color=colour,
            )
    models = shares.columns
    slanted: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    turned = slanted if room() >= TWO_PANELS_WIDTH else {"rotation": 90}
    axes.set_xticks(range(len(models)), models, parse_math=False, **turned)
    axes.set_title(_title("Which model is nearest, in % of the groups"))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _misfits(axes: Axes, domains: Mapping[str, pd.DataFrame]) -> None:
    """A dot for each network, spread over half the height of its domain's row."""
    for row, networks in enumerate(domains.values()):
        jitter = np.arange(1, len(networks) + 1) * GOLDEN % 1
        y = row - 0.25 + jitter / 2
        faces = [BLUE if rejected else "white" for rejected in networks["rejected"]]
        axes.scatter(networks["misfit"], y, s=11, c=faces, edgecolors=BLUE, lw=0.7, alpha=0.85)
    axes.set(title="How near it is", xlabel="Misfit; hollow if not rejected", xlim=(0, None))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")


def _faults(axes: Axes, faults: pd.DataFrame) -> None:
    """A bar for each summary that is often wrong: too low on the left, too high on the right."""
    totals = faults.sum(axis="columns").sort_values(ascending=False, kind="stable")
    totals = totals.head(FAULTS_SHOWN)
    shown = faults.loc[totals.index]
    title_of = {summary.name: summary.title for summary in SUMMARIES}
    labels = [_side_label(title_of[name]) for name in shown.index]
    rows = range(len(labels))
    axes.barh(rows, totals, height=0.7, left=-shown["too low"], color=BLUE)
    axes.set_yticks(rows, labels, linespacing=1)
    axes.axvline(0, color=INK, lw=0.8)

    reach = max(1.1 * shown.to_numpy().max(), 0.1)
    axes.xaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    axes.set_xlim(-reach, reach)
    if room() >= TWO_PANELS_WIDTH:
        axes.set_xlabel("← too low      Share of the groups      too high →")
    else:
        axes.set_xlabel("← too low      too high →\nShare of the groups")
    axes.set_title(_title("What even the nearest model gets wrong"))
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
