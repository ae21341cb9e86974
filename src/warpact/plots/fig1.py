"""Fig 1: merges, shown one by one."""

from collections import Counter
from itertools import pairwise
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.patches import Circle, FancyArrowPatch

from warpact.network import Floats
from warpact.plots.style import (
    INK,
    Figure,
    colour_of,
    columns_for,
    font_size,
    panels_in_rows,
    styled,
)

# What a merge makes of two nodes at each distance. Beyond these, it is a cycle.
OUTCOMES = {1: "a self-edge (not allowed)", 2: "parallel edges", 3: "a triangle"}
# The least widths, in inches, of a stage of the realization and of a merge at some distance.
STAGE_WIDTH = 1.3
EXAMPLE_WIDTH = 2.45


@styled()
def plot(edges: pd.DataFrame) -> Figure:
    """The realization is at the top, and the merges at each distance are below it."""
    stages_of = {}
    for example, rows in edges.groupby("example", sort=False):
        stages_of[str(example)] = [stage for _, stage in rows.groupby("step")]

    realization = stages_of.pop("realization")
    stage_columns = columns_for(len(realization), STAGE_WIDTH)
    stage_rows = ceil(len(realization) / stage_columns)
    example_columns = columns_for(len(stages_of), EXAMPLE_WIDTH)
    example_rows = ceil(len(stages_of) / example_columns)
    heights = [0.35 + 1.6 * stage_rows, 0.35 + 1.0 * example_rows]
    figure = Figure(height=sum(heights))
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=heights).flat

    panels = _sequence(top, realization, stage_columns, radius=0.17)
    for axes, stage in zip(panels, realization, strict=True):
        axes.set_title(f"n = {len(_degrees(stage))}, m = {len(stage)}", loc="center")

    parts = bottom.subfigures(example_rows, example_columns, squeeze=False, wspace=0.12).flat
    for part, (example, stages) in zip(parts, stages_of.items(), strict=False):
        before, after = _sequence(part, stages, len(stages), radius=0.3)
        before.set_anchor("E")
        after.set_anchor("W")
        distance = int(example.removeprefix("distance "))
        outcome = OUTCOMES.get(distance, f"a cycle of {distance}")
        part.suptitle(f"Distance {distance}: {outcome}")
    return figure


def _degrees(stage: pd.DataFrame) -> Counter[str]:
    return Counter([*stage["source"], *stage["target"]])


def _sequence(
    part: SubFigure, stages: list[pd.DataFrame], columns: int, radius: float
) -> list[Axes]:
    """Plot the stages in order. A node of degree 1 has this radius."""
    places = _on_a_circle(sorted(_degrees(stages[0])))
    panels = panels_in_rows(part, len(stages), columns)

    # The nodes about to merge are those whose names the next stage lacks.
    merging = [set(_degrees(now)) - set(_degrees(later)) for now, later in pairwise(stages)]
    merging.append(set())

    for axes, stage, filled in zip(panels, stages, merging, strict=True):
        _edges(axes, stage, places)
        _nodes(axes, stage, places, filled, radius)
        axes.set(xlim=(-1.6, 1.6), ylim=(-1.5, 1.5), aspect="equal")
        axes.set_axis_off()
    for axes in panels[:-1]:
        axes.text(
            1.07, 0.5, "→", transform=axes.transAxes, size=font_size(12), ha="center", va="center"
        )
    return panels


def _on_a_circle(letters: list[str]) -> dict[str, Floats]:
    """Places on the unit circle, clockwise from the left. A node takes its first letter's."""
    # Half a step more sets the shape on a side. Two nodes are level already.
    offset = 0.5 if len(letters) > 2 else 0
    turns = (np.arange(len(letters)) + offset) / len(letters)
    angles = np.pi * (1 - 2 * turns)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    return dict(zip(letters, places, strict=True))


def _edges(axes: Axes, stage: pd.DataFrame, places: dict[str, Floats]) -> None:
    copies_of = Counter(tuple(sorted(pair)) for pair in stage[["source", "target"]].to_numpy())
    for (source, target), copies in copies_of.items():
        here = places[source[0]]
        there = places[target[0]]
        if source == target:
            axes.add_patch(Circle(tuple(here * 0.35), 0.6, fill=False, color=INK, lw=1))
            continue
        # Parallel edges bend apart, to both sides of the straight line.
        bends = 0.6 * (np.arange(copies) - (copies - 1) / 2)
        for bend in bends:
            edge = FancyArrowPatch(
                tuple(here),
                tuple(there),
                arrowstyle="-",
                connectionstyle=f"arc3,rad={bend}",
                color=INK,
            )
            axes.add_patch(edge)


def _nodes(
    axes: Axes, stage: pd.DataFrame, places: dict[str, Floats], filled: set[str], radius: float
) -> None:
    """A node's area follows its degree."""
    for name, degree in _degrees(stage).items():
        x, y = places[name[0]]
        fill = colour_of("KR") if name in filled else "white"
        axes.add_patch(Circle((x, y), radius * np.sqrt(degree), fc=fill, ec=INK, lw=0.8, zorder=3))
        axes.text(x, y, name, size=font_size(7), ha="center", va="center_baseline")
