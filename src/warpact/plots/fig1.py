"""Fig 1: merges, drawn one by one."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.patches import Circle, FancyArrowPatch

from warpact.plots.style import COLOURS, INK, Figure, styled

OUTCOMES = {1: "a self-edge (not allowed)", 2: "parallel edges", 3: "a triangle"}


@styled()
def draw(edges: pd.DataFrame) -> Figure:
    figure = Figure(height=3.3)
    top, bottom = figure.subfigures(2, squeeze=False, height_ratios=[1.45, 1])[:, 0]
    examples = dict(list(edges.groupby("example", sort=False)))
    realization = examples.pop("realization")
    for axes, (_, stage) in zip(
        _sequence(top, realization), realization.groupby("step"), strict=True
    ):
        axes.set_title(f"n = {len(_degrees(stage))}, m = {len(stage)}", loc="center")
    parts = bottom.subfigures(1, len(examples), squeeze=False, wspace=0.12)[0]
    for part, (name, example) in zip(parts, examples.items(), strict=True):
        d = int(str(name).split()[-1])
        _sequence(part, example)
        part.suptitle(f"Distance {d}: {OUTCOMES.get(d, f'a cycle of {d}')}", size=8.5)
    return figure


def _degrees(stage: pd.DataFrame) -> Counter[str]:
    return Counter([*stage["source"], *stage["target"]])


def _sequence(part: SubFigure, example: pd.DataFrame) -> list[Axes]:
    """The stages side by side. Nodes lie on a circle, each in the place of its first letter."""
    stages = [stage for _, stage in example.groupby("step")]
    letters = sorted(_degrees(stages[0]))
    angles = np.pi * (1 - (2 * np.arange(len(letters)) + (len(letters) > 2)) / len(letters))
    places = dict(zip(letters, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    row = list(part.subplots(1, len(stages), squeeze=False)[0])
    scale = 0.17 if example["example"].iloc[0] == "realization" else 0.3
    for axes, stage, following in zip(row, stages, [*stages[1:], stages[-1]], strict=True):
        _stage(axes, stage, _degrees(stage).keys() - _degrees(following).keys(), places, scale)
        if stage is not following:
            axes.text(1.07, 0.5, "→", transform=axes.transAxes, size=12, ha="center", va="center")
    return row


def _stage(
    axes: Axes, stage: pd.DataFrame, merging: set[str], places: dict[str, Any], scale: float
) -> None:
    pairs = Counter(tuple(sorted(pair)) for pair in stage[["source", "target"]].to_numpy())
    for (u, v), copies in pairs.items():
        here, there = places[u[0]], places[v[0]]
        if u == v:
            axes.add_patch(Circle(here * 0.35, 0.6, fill=False, color=INK, lw=1))
            continue
        for bend in 0.6 * (np.arange(copies) - (copies - 1) / 2):
            curve = f"arc3,rad={bend}"
            edge = FancyArrowPatch(here, there, arrowstyle="-", connectionstyle=curve, color=INK)
            axes.add_patch(edge)
    for name, degree in _degrees(stage).items():
        fill = COLOURS["KR"] if name in merging else "white"
        centre = places[name[0]]
        axes.add_patch(Circle(centre, scale * np.sqrt(degree), fc=fill, ec=INK, lw=0.8, zorder=3))
        axes.text(centre[0], centre[1], name, size=7, ha="center", va="center_baseline")
    axes.set(xlim=(-1.6, 1.6), ylim=(-1.5, 1.5), aspect="equal")
    axes.set_axis_off()
