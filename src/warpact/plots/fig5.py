"""Fig 5: a panel for each network, with the distance of every realization from it."""

from math import ceil
from typing import Any, NamedTuple

import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from warpact.plots.rainclouds import label_axes, rainclouds
from warpact.plots.style import (
    LINE_HEIGHT,
    PAPERS_MARKS,
    Figure,
    panels_in_rows,
    room,
    short_titles,
    size_notes,
    styled,
    text_width,
    wrapped_to,
)
from warpact.support.text import listed

# A panel repeats the models' names only if it then is still this wide, in inches.
AMPLE_WIDTH = 1.9
MOST_COLUMNS = 3  # as in the paper
PAPERS_MEANS: dict[str, Any] = PAPERS_MARKS | {"marker": "D", "ms": 3, "mfc": "white", "mew": 0.7}
PALE_GREY = "#F4F4F4"


class DistancePanel(NamedTuple):
    network: str
    title: str
    measure: str


@styled()
def plot(
    realizations: pd.DataFrame,
    titles: list[tuple[str, str]],
    d_measure_on: list[str],
    published: pd.DataFrame | None = None,
) -> Figure:
    """`titles` has the chosen networks. The paper's curves, if `published`, are marked too."""
    realizations = realizations[realizations["network"].isin(dict(titles))]
    models = list(realizations["model"].unique())
    papers = _comparable(published, models)
    models = models or list(papers["model"].unique())
    measured = set(realizations["network"])
    shown = []
    for name, title in titles:
        if name in measured:
            shown.append((name, title))
        elif name in set(papers["network"]):
            # The spaces do not break, so that the remark gets a line of its own.
            remark = "(paper's values only)".replace(" ", "\N{NO-BREAK SPACE}")
            shown.append((name, f"{title} {remark}"))
    panels = _panels(shown, d_measure_on)

    names, full_titles = short_titles(models, min(1.2, room() / 4.5), rcParams["ytick.labelsize"])
    figure = Figure(height=0.15)
    if panels:
        for axes, panel in zip(_arrange(figure, panels, names), panels, strict=True):
            rows = realizations[realizations["network"] == panel.network]
            if len(rows):
                rainclouds(axes, rows, panel.measure, models)
            label_axes(axes, panel.measure, names)
            if rows.empty:
                axes.set_facecolor(PALE_GREY)
                axes.grid(color="white")
            _papers_means(axes, papers, panel, models)
    else:
        figure.set_layout_engine("none")  # It would warn that there is nothing to lay out.
    if papers["network"].isin([panel.network for panel in panels]).any():
        _legend(figure)

    absent = [title for name, title in titles if name not in measured]
    notes = [f"Not computed, since the data are not available: {listed(absent)}."] if absent else []
    figure.write_notes([*full_titles, *notes, *size_notes(realizations)])
    return figure


def _comparable(published: pd.DataFrame | None, models: list[str]) -> pd.DataFrame:
    """The paper's curves for our models, or all of them if we have no realizations."""
    if published is None:
        return pd.DataFrame(columns=["network", "measure", "model", "mean", "sd"])
    return published[published["model"].isin(models)] if models else published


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


def _arrange(figure: Figure, panels: list[DistancePanel], names: list[str]) -> list[Axes]:
    """Make the figure high enough for the panels, and give each its title."""
    names_width = text_width("\n".join(names), rcParams["ytick.labelsize"])
    width = room() - names_width
    least_width = text_width("Portrait divergence", rcParams["axes.labelsize"]) + 0.15
    columns = max(1, min(len(panels), MOST_COLUMNS, int(width / least_width)))
    size = rcParams["axes.titlesize"]
    titles = [wrapped_to(panel.title, width / columns - 0.25, size, lines=3) for panel in panels]

    least_line_height = 0.25 if room() > 5 else 0.2  # A narrow figure has more rows.
    line_height = max(least_line_height, 0.12 * _most_lines(names))
    above_and_below = 0.55 + LINE_HEIGHT * _most_lines(titles)
    panel_height = above_and_below + line_height * max(len(names), 3)
    figure.grow(ceil(len(panels) / columns) * panel_height - 0.15)

    all_axes = panels_in_rows(figure, len(panels), columns)
    is_crowded = room() / columns - names_width < AMPLE_WIDTH
    for number, (axes, title) in enumerate(zip(all_axes, titles, strict=True)):
        axes.set_title(title, parse_math=False)
        if is_crowded:
            axes.tick_params(labelleft=number % columns == 0)
            axes.locator_params("x", nbins=4, steps=[1, 2, 5, 10])
    return all_axes


def _most_lines(texts: list[str]) -> int:
    return 1 + max(text.count("\n") for text in texts)


def _legend(figure: Figure) -> None:
    ours = Patch(color="#A0A0A0", alpha=0.75, lw=0, label="our realizations, with their mean")
    papers = Line2D([], [], **PAPERS_MEANS)
    papers.set(ls="-", lw=0.7, label="the paper's mean ± one standard deviation")
    figure.legend_in_rows([ours, papers], "outside upper center")
    figure.grow(0.25)


def _papers_means(
    axes: Axes, published: pd.DataFrame, panel: DistancePanel, models: list[str]
) -> None:
    """A diamond on the model's line, with one standard deviation to each side."""
    in_panel = (published["network"] == panel.network) & (published["measure"] == panel.measure)
    for curve in published[in_panel].itertuples():
        y = models.index(curve.model)
        axes.errorbar(curve.mean, y, xerr=curve.sd, elinewidth=0.7, **PAPERS_MEANS)
