"""Fig 5: a panel for each network, with the distance of every realization from it."""

from math import ceil
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from warpact.plots.rainclouds import not_available, rainclouds, set_users_title
from warpact.plots.style import PAPERS_MARKS, Figure, styled

MOST_COLUMNS = 3


class DistancePanel(NamedTuple):
    network: str
    title: str
    measure: str


@styled()
def draw(
    realizations: pd.DataFrame,
    titles: list[tuple[str, str]],
    d_measure_on: list[str],
    published: pd.DataFrame | None = None,
) -> Figure:
    """If the paper's curves are given as `published`, they are marked over ours."""
    panels = _panels(titles, d_measure_on)
    models = list(realizations["model"].unique())
    columns = min(MOST_COLUMNS, len(panels))
    rows = ceil(len(panels) / MOST_COLUMNS)
    panel_height = 0.7 + 0.25 * max(len(models), 3)

    figure = Figure(height=rows * panel_height)
    for number, panel in enumerate(panels, start=1):
        axes = figure.add_subplot(rows, columns, number)
        set_users_title(axes, panel.title)
        of_network = realizations[realizations["network"] == panel.network]
        if of_network.empty:
            not_available(axes)
            continue
        rainclouds(axes, of_network, panel.measure, models)
        if published is not None:
            _papers_means(axes, published, panel, models)
    return figure


def _panels(titles: list[tuple[str, str]], d_measure_on: list[str]) -> list[DistancePanel]:
    """The networks with two panels come first, as in the paper."""
    pairs = []
    singles = []
    for network, title in titles:
        portrait = DistancePanel(network, title, "portrait")
        if network in d_measure_on:
            pairs += [DistancePanel(network, title, "d_measure"), portrait]
        else:
            singles.append(portrait)
    return pairs + singles


def _papers_means(
    axes: Axes, published: pd.DataFrame, panel: DistancePanel, models: list[str]
) -> None:
    """A cross with one standard deviation to each side, a little above the model's line."""
    in_panel = (published["network"] == panel.network) & (published["measure"] == panel.measure)
    for curve in published[in_panel].itertuples():
        y = models.index(curve.model) - 0.3
        axes.errorbar(curve.mean, y, xerr=curve.sd, elinewidth=0.6, **PAPERS_MARKS)
