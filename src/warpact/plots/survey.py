"""The survey: the nearest model by domain, how near it is, and what it gets wrong."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from warpact.inference.summaries import SUMMARIES
from warpact.plots.rainclouds import GOLDEN
from warpact.plots.style import INK, Figure, styled

MOST_MISSED = 10
BLUE = "#2A6FB0"


@styled()
def draw(
    nearest: pd.DataFrame, domains: Mapping[str, pd.DataFrame], misses: pd.DataFrame
) -> Figure:
    """`nearest` has a row of shares for each domain, and a column for each model."""
    upper = 1 + 0.24 * len(domains)
    figure = Figure(height=upper + 2.4)
    top, bottom = figure.subfigures(2, height_ratios=[upper, 2.4], squeeze=False)[:, 0]
    left, right = top.subplots(1, 2, sharey=True, width_ratios=[1.7, 1])
    _nearest(left, nearest)
    left.set_yticks(
        range(len(domains)), [f"{name} ({len(rows)})" for name, rows in domains.items()]
    )
    _misfits(right, domains)
    _misses(bottom.subplots(), misses)
    return figure


def _nearest(axes: Axes, shares: pd.DataFrame) -> None:
    axes.imshow(shares.fillna(0), cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (y, x), share in np.ndenumerate(shares.fillna(0).to_numpy()):
        colour = "white" if share > 0.55 else "black"
        axes.text(
            x, y, f"{100 * share:.0f}" * bool(share), ha="center", va="center", size=7, color=colour
        )
    axes.set_xticks(
        range(shares.shape[1]), shares.columns, rotation=45, ha="right", rotation_mode="anchor"
    )
    axes.set_title("Which model is nearest, in % of the groups")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _misfits(axes: Axes, domains: Mapping[str, pd.DataFrame]) -> None:
    for y, rows in enumerate(domains.values()):
        places = y - 0.25 + np.arange(1, len(rows) + 1) * GOLDEN % 1 / 2
        faces = np.where(rows["rejected"], BLUE, "white")
        axes.scatter(rows["misfit"], places, 11, list(faces), edgecolors=BLUE, lw=0.7, alpha=0.85)
    axes.set(title="How near it is", xlabel="Misfit; hollow if not rejected", xlim=(0, None))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")


def _misses(axes: Axes, misses: pd.DataFrame) -> None:
    rows = misses.loc[
        misses.sum(axis=1).sort_values(ascending=False, kind="stable").index[:MOST_MISSED]
    ]
    titles = {summary.name: summary.title for summary in SUMMARIES}
    axes.barh(
        [titles[name] for name in rows.index], rows.sum(axis=1), 0.7, -rows["too low"], color=BLUE
    )
    axes.axvline(0, color=INK, lw=0.8)
    reach = max(1.1 * rows.to_numpy().max(), 0.1)
    axes.xaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    axes.set(xlim=(-reach, reach), xlabel="← too low      Share of the groups      too high →")
    axes.set_title("What even the nearest model gets wrong")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
