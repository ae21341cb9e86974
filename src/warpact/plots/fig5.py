"""Fig 5: a panel for each network, with the distance of every realization from it."""

from math import ceil

import pandas as pd

from warpact.plots.rainclouds import not_available, rainclouds, set_users_title
from warpact.plots.style import PAPERS_MARKS, Figure, styled

COLUMNS = 3


@styled()
def draw(
    realizations: pd.DataFrame,
    titles: list[tuple[str, str]],
    d_measure_on: list[str],
    published: pd.DataFrame | None = None,
) -> Figure:
    panels = [
        (name, title, measure)
        for name, title in sorted(titles, key=lambda pair: pair[0] not in d_measure_on)
        for measure in (["d_measure", "portrait"] if name in d_measure_on else ["portrait"])
    ]
    models = list(realizations["model"].unique())
    rows = ceil(len(panels) / COLUMNS)
    figure = Figure(height=rows * (0.7 + 0.25 * max(len(models), 3)))
    for i, (name, title, measure) in enumerate(panels, start=1):
        axes = figure.add_subplot(rows, min(COLUMNS, len(panels)), i)
        set_users_title(axes, title)
        of_network = realizations[realizations["network"] == name]
        if of_network.empty:
            not_available(axes)
        else:
            rainclouds(axes, of_network, measure, models)
            if published is not None:
                panel = (published["network"] == name) & (published["measure"] == measure)
                for curve in published[panel].itertuples():
                    line = models.index(curve.model) - 0.3
                    axes.errorbar(curve.mean, line, xerr=curve.sd, elinewidth=0.6, **PAPERS_MARKS)
    return figure
