"""All models against all networks: a grid of scores."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Rectangle

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS
from warpact.plots.style import (
    Figure,
    colour_of,
    font_size,
    room,
    short_titles,
    styled,
    text_width,
    wrapped_to,
)
from warpact.reports.fit_tables import meaning, shown_column, starred

# A cell is palest once its value is this many times the lowest on its network.
PALEST = 5
# The lowest value is taken to be at least this, so that it can be divided by.
LEAST_VALUE = 1e-3
TEXT_SIZE = 6.5  # points
# These are inches.
LEAST_CELL_WIDTH = 0.225
LONGEST_HEADING = 0.9


@styled()
def plot(
    table: pd.DataFrame, titles: list[tuple[str, str]], models: list[str], measure: str
) -> Figure:
    """A row for each network and a column for each model, with the null models in a panel apart.

    If the columns do not fit side by side, they continue in further blocks below.
    """
    null_models = [model for model in models if _is_null(model)]
    others = [model for model in models if not _is_null(model)]
    cells = table.assign(value=table[shown_column(measure)])
    cells["paleness"] = _paleness(cells, against=others or null_models)

    size = rcParams["ytick.labelsize"]
    label_width = min(1.1, 0.28 * room())
    labels = {name: wrapped_to(title, label_width, size, lines=2) for name, title in titles}
    most_columns = max(1, int((room() - label_width - 0.15) / LEAST_CELL_WIDTH))
    blocks = _in_blocks(others + null_models, most_columns)

    row_height = 0.27 if len(blocks) == 1 else 0.24
    heights = [_headings_height(block) + row_height * len(titles) for block in blocks]
    figure = Figure(height=0.2 + sum(heights))
    figure.set_layout_engine(ConstrainedLayoutEngine(wspace=0.01))
    parts = figure.subfigures(len(blocks), height_ratios=heights, squeeze=False).flat
    for part, block in zip(parts, blocks, strict=True):
        _block(part, cells, labels, block)
    _, full_titles = _headings(models)
    figure.write_notes(
        [
            *full_titles,
            f"{meaning(measure)} Within a row, nearer is darker.",
            "Framed: the best model, which can have a larger misfit if its realizations vary more.",
            f"*: not rejected (p > {LEVEL}). A dash: out of reach.",
        ]
    )
    return figure


def _is_null(model: str) -> bool:
    return model in MODELS and MODELS[model].is_null_model


def _in_blocks(models: list[str], most: int) -> list[list[str]]:
    """As few blocks as possible, of about equal size."""
    size = ceil(len(models) / ceil(len(models) / most))
    return [models[first : first + size] for first in range(0, len(models), size)]


def _headings(models: list[str]) -> tuple[list[str], list[str]]:
    return short_titles(models, LONGEST_HEADING, font_size(TEXT_SIZE))


def _headings_height(models: list[str]) -> float:
    """The models' names stand upright, under the panel's title."""
    headings, _ = _headings(models)
    return 0.4 + text_width("\n".join(headings), font_size(TEXT_SIZE))


def _block(part: SubFigure, cells: pd.DataFrame, labels: dict[str, str], models: list[str]) -> None:
    groups = {
        "Models": [model for model in models if not _is_null(model)],
        "Null\nmodels": [model for model in models if _is_null(model)],
    }
    groups = {title: names for title, names in groups.items() if names}
    widths = [len(names) for names in groups.values()]
    panels = part.subplots(1, len(groups), sharey=True, width_ratios=widths, squeeze=False).ravel()
    for axes, (title, names) in zip(panels, groups.items(), strict=True):
        _grid(axes, cells, list(labels), names)
        axes.set_title(title, loc="center")
    panels[0].set_yticks(range(len(labels)), labels.values(), parse_math=False, linespacing=1)

    for y, network in enumerate(labels):
        if network not in set(cells["network"]):
            _not_available(panels[0], x=(widths[0] - 1) / 2, y=y)


def _paleness(cells: pd.DataFrame, against: list[str]) -> pd.Series:
    """From 0 to 1, by the logarithm of a value over the lowest of the models `against`."""
    contenders = cells[cells["model"].isin(against)]
    lowest_on = contenders.groupby("network")["value"].min().clip(lower=LEAST_VALUE)
    ratio = cells["value"] / cells["network"].map(lowest_on)
    return np.log(ratio.astype(float).clip(1, PALEST)) / np.log(PALEST)


def _grid(axes: Axes, cells: pd.DataFrame, networks: list[str], models: list[str]) -> None:
    shown = cells[cells["model"].isin(models)]
    paleness = shown.pivot(index="network", columns="model", values="paleness")
    paleness = paleness.reindex(index=networks, columns=models).astype(float)
    axes.imshow(paleness, cmap="Blues_r", vmin=-0.25, vmax=1.05, aspect="auto")

    for cell in shown.itertuples():
        x = models.index(cell.model)
        y = networks.index(cell.network)
        # Without the zero before its point, a number fits into its cell.
        text = starred(cell.value, cell.p_value).removeprefix("0")
        colour = "white" if cell.paleness < 0.3 else "black"
        axes.text(x, y, text, ha="center", va="center", size=font_size(TEXT_SIZE), color=colour)
        if cell.best:
            corner = (x - 0.47, y - 0.44)
            axes.add_patch(Rectangle(corner, 0.94, 0.88, fill=False, ec=colour_of("KR"), lw=1.6))

    headings, _ = _headings(models)
    axes.set_xticks(
        range(len(models)),
        headings,
        size=font_size(TEXT_SIZE),
        rotation=90,
        linespacing=1,
        parse_math=False,
    )
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def _not_available(axes: Axes, x: float, y: float) -> None:
    style = {"style": "italic", "size": font_size(TEXT_SIZE), "color": "#666666"}
    axes.text(x, y, "not available", style, ha="center", va="center")
