"""The figures of a fit: the ranking, and where the first models miss.

On a small network, plotting these can take longer than the fit. The time goes on panels, ticks and
mathematical text, so we show only the first models, and write plain labels.
"""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import NullLocator

from warpact.inference.checks import QUANTILES
from warpact.inference.ranking import LEVEL, contestants, groups
from warpact.inference.result import Fit
from warpact.inference.summaries import SUMMARIES
from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import Figure, colour_of, styled, wrapped
from warpact.reports.fit_tables import SHORT, has_probabilities, heading_of_part, score_meaning
from warpact.reports.verdict import OFF, p_statement

MODELS_WITH_PANELS = 3
STATISTICS_PER_ROW = 4
PNG_DPI = 200  # That is 1,500 pixels across, where the page shows at most 960.
GREY = "#8A8A8A"
PALE_GREY = "#BBBBBB"
RED = "#B3300F"
CREAM = "#FFF3D6"


class FitFigure(Figure):
    """Its PNG is for a screen, and takes half the time of one for print, which has the PDF."""

    def savefig(self, *arguments: Any, dpi: Any = PNG_DPI, **options: Any) -> None:
        super().savefig(*arguments, dpi=dpi, **options)


@styled()
def laid_out(figure: Figure) -> Figure:
    """Settle the layout now, which matplotlib would otherwise do again for each file it saves."""
    figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
    # The engine "none" would still cost a trial layout, and None means whatever the style says.
    with rc_context({"figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)
    return figure


@styled()
def ranking(fit: Fit) -> Figure:
    """The score of the first models and of the null models, with its Monte Carlo error."""
    shown = _short_ranking(fit)
    panels = groups(shown)
    lines = [len(rows) + 0.2 for rows in panels.values()]
    figure = FitFigure(height=0.6 + 0.3 * len(panels) + _line_height(shown, 0.24) * sum(lines))
    column = figure.subplots(len(panels), sharex=True, height_ratios=lines, squeeze=False).ravel()
    for axes, (heading, rows) in zip(column, panels.items(), strict=True):
        _scores(axes, rows, has_probabilities(fit, heading))
        axes.set_title(heading_of_part(heading, len(rows), len(groups(fit.ranking)[heading])))

    column[0].axhspan(-0.45, 0.45, color=CREAM, zorder=0)
    column[-1].set_xlabel(f"Score ({score_meaning(fit.measure)}) ± its error; lower is better")
    return figure


def _scores(axes: Axes, rows: pd.DataFrame, with_probabilities: bool) -> None:
    """A line for each model, from the top, with the outcome of its test to the right."""
    lines = np.arange(len(rows))
    colours = [colour_of(model) for model in rows["model"]]
    low = rows["score"] - rows["score_error"]
    high = rows["score"] + rows["score_error"]
    axes.hlines(lines, low, high, colours, lw=1.2)
    axes.scatter(rows["score"], lines, 22, colours, zorder=3)
    axes.set_yticks(lines, [wrapped(model) for model in rows["model"]], parse_math=False)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid()

    across = axes.get_yaxis_transform()
    for line, row in enumerate(rows.itertuples()):
        words = [p_statement(row.p_value, row.p_floor)]
        if row.p_value <= LEVEL:
            words.append("rejected")
        if with_probabilities:
            words.insert(0, f"probability {row.probability:.2f}")
        axes.text(1.01, line, ", ".join(words), size=7, va="center", transform=across)


@styled()
def summaries(fit: Fit) -> Figure:
    """For the first models, how far each summary of their draws is from the network's."""
    figure = FitFigure(height=1.1 + 0.15 * len(SUMMARIES))
    panels = _panels_of_first_models(figure, fit)
    lines = np.arange(len(SUMMARIES))
    for model, axes in panels.items():
        residuals = fit.models[model].residuals
        low, _, high = np.quantile(residuals, QUANTILES, axis=0)
        z = fit.summaries.loc[fit.summaries["model"] == model, "z"]
        colours = list(np.where(z.abs() > OFF, RED, GREY))
        _ranges_on_lines(axes, low, residuals.mean(axis=0), high, colours, network=0)
        axes.set_xlabel("← too low    too high →")

    first = panels[fit.best]
    reach = np.abs(first.get_xlim()).max()
    first.set_xlim(-reach, reach)
    _name_lines(first, lines, [summary.title for summary in SUMMARIES])
    off = Patch(color=RED, label=f"off by over {OFF} standard deviations")
    _legend(figure, "mean", off)
    return figure


@styled()
def statistics(fit: Fit) -> Figure:
    """A panel for each statistic, with a line for each of the first models and null models."""
    shown = _short_ranking(fit)
    models = list(shown["model"])
    table = fit.statistics[fit.statistics["model"].isin(models)].dropna(subset="network")
    panels = table.groupby("statistic", sort=False)
    rows = ceil(len(panels) / STATISTICS_PER_ROW)
    figure = FitFigure(height=0.3 + rows * (0.6 + _line_height(shown, 0.15) * len(models)))

    colours = [colour_of(model) for model in models]
    for place, (name, ranges) in enumerate(panels):
        axes = figure.add_subplot(rows, STATISTICS_PER_ROW, place + 1)
        network = ranges["network"].iloc[0]
        _ranges_on_lines(axes, ranges["low"], ranges["median"], ranges["high"], colours, network)
        label = STATISTICS[name].label if name in STATISTICS else wrapped(str(name))
        axes.set_xlabel(label, parse_math=False)
        if place % STATISTICS_PER_ROW == 0:
            _name_lines(axes, np.arange(len(models)), [wrapped(model) for model in models])
    _legend(figure, "median")
    return figure


def _ranges_on_lines(
    axes: Axes, low: Any, middle: Any, high: Any, colours: list[str], network: float
) -> None:
    """A bar and a dot on each line from the top, against the network's value."""
    lines = np.arange(len(colours))
    across = axes.get_yaxis_transform()
    axes.hlines(lines, 0, 1, color="#E8E8E8", lw=0.5, transform=across, zorder=0)
    axes.hlines(lines, low, high, colours, lw=3, alpha=0.45)
    axes.scatter(middle, lines, 9, colours, zorder=3)
    axes.axvline(network, color="black", lw=0.9)
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.set_yticks([])
    axes.locator_params("x", nbins=3)


def _name_lines(axes: Axes, lines: Any, names: list[str]) -> None:
    """Plain text is quicker to plot than the labels of ticks."""
    across = axes.get_yaxis_transform()
    for line, name in zip(lines, names, strict=True):
        style = {"size": 7, "ha": "right", "va": "center", "parse_math": False}
        axes.text(-0.03, line, name, transform=across, **style)  # type: ignore[arg-type]


@styled()
def degrees(fit: Fit) -> Figure:
    figure = _curves(fit, fit.degrees, "k", "Degree k", "Share of degree k or more")
    largest = _of_first_models(fit, fit.degrees)["k"].max()
    axes = figure.axes[0]  # The others share its scales.
    axes.set(xscale="log", xlim=(0.9, max(1.1 * largest, 11)))
    axes.set(yscale="log", ylim=(0.5 / fit.n, 1.5))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
        axis.set_minor_locator(NullLocator())
    return figure


@styled()
def distances(fit: Fit) -> Figure:
    figure = _curves(fit, fit.distances, "d", "Distance d", "Share of pairs")
    table = _of_first_models(fit, fit.distances)
    diameter = table.loc[table["network"] > 0, "d"].max()
    # One model with long paths should not squeeze all the panels.
    longest = min(table["d"].max(), 2 * diameter)
    axes = figure.axes[0]  # The others share its scales.
    axes.set_xlim(0.5, longest + 0.5)
    axes.locator_params("x", nbins=5, integer=True, min_n_ticks=1)
    axes.locator_params("y", nbins=4)
    return figure


def _curves(fit: Fit, table: pd.DataFrame, x: str, x_label: str, y_label: str) -> Figure:
    """A panel for each of the first models, with its range of curves and the network's curve."""
    figure = FitFigure(height=2.2 + _line_height(_of_first_models(fit, fit.ranking), 0.15))
    panels = _panels_of_first_models(figure, fit)
    for model, axes in panels.items():
        curve = table[table["model"] == model]
        colour = colour_of(model)
        axes.fill_between(curve[x], curve["low"], curve["high"], color=colour, alpha=0.35, lw=0)
        axes.plot(curve[x], curve["median"], color=colour)
        axes.plot(curve[x], curve["network"], color="black", lw=0.9)
        axes.set_xlabel(x_label)
    panels[fit.best].set_ylabel(y_label)
    _legend(figure, "median")
    return figure


def _short_ranking(fit: Fit) -> pd.DataFrame:
    """The rows that the terminal shows too."""
    return fit.ranking[fit.ranking["rank"] <= SHORT]


def _first_models(fit: Fit) -> list[str]:
    return list(contestants(fit.ranking)["model"].head(MODELS_WITH_PANELS))


def _of_first_models(fit: Fit, table: pd.DataFrame) -> pd.DataFrame:
    return table[table["model"].isin(_first_models(fit))]


def _panels_of_first_models(figure: Figure, fit: Fit) -> dict[str, Axes]:
    models = _first_models(fit)
    row = figure.subplots(1, len(models), sharex=True, sharey=True, squeeze=False).ravel()
    panels = dict(zip(models, row, strict=True))
    for model, axes in panels.items():
        axes.set_title(wrapped(model), parse_math=False)
    return panels


def _line_height(rows: pd.DataFrame, least: float) -> float:
    """The inches for each model, whose name may take several lines."""
    most_lines = max(len(wrapped(model).splitlines()) for model in rows["model"])
    return max(least, 0.125 * most_lines)


def _legend(figure: Figure, middle: str, *more: Patch) -> None:
    network = Line2D([], [], color="black", label="the network")
    model = Patch(color=PALE_GREY, label=f"the model: {middle} and central 95%")
    handles = [network, model, *more]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles))
