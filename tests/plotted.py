"""Each figure of the workflow, plotted from the baseline's tables, and a check of its labels."""

from importlib import import_module
from inspect import signature
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from regression import BASELINE
from runs import default_config
from warpact.datasets.bundled import BUNDLED
from warpact.inference.summaries import SUMMARIES
from warpact.models.catalogue import DEFAULT_MODELS, MECHANISMS
from warpact.plots.style import styled

FIGURES = [*sorted({file.stem for file in BASELINE.glob("*.png")} - {"published_fig5"}), "survey"]
CONFIG = default_config()
TITLES = [(name, network["title"]) for name, network in CONFIG["networks"].items()]
BUNDLED_TITLES = [(name, BUNDLED[name][0]) for name in CONFIG["rivals"]["bundled"]]


def table(name):
    return pd.read_csv(BASELINE / f"{name}.csv")


def made_up_survey():
    """The survey has no baseline, so its domains get random results."""
    rng = np.random.default_rng(1)
    networks = pd.read_csv(BASELINE.parents[1] / "data/survey.csv")
    networks = networks.assign(misfit=rng.random(len(networks)), rejected=True)
    domains = dict(list(networks.groupby("domain")))
    models = MECHANISMS[-12:]
    shares = rng.dirichlet(np.ones(len(models)), len(domains))
    names = [summary.name for summary in SUMMARIES]
    return {
        "nearest": pd.DataFrame(shares, list(domains), models),
        "domains": domains,
        "faults": pd.DataFrame(rng.random((len(names), 2)) / 2, names, ["too low", "too high"]),
    }


def arguments_of(name):
    """A parameter takes its setting, or else the table that is named after it or the figure."""
    if name == "survey":
        return made_up_survey()
    given = {
        "titles": TITLES + BUNDLED_TITLES if name == "rivals" else TITLES,
        "d_measure_on": CONFIG["fig5"]["d_measure_on"],
        "models": DEFAULT_MODELS,
        "measure": CONFIG["rivals"]["measure"],
        "published": None,
        "real": table("table1"),
    }
    if name == "theory":
        given["points"] = table("fig4")
    arguments = {}
    for parameter in signature(plotter(name)).parameters:
        if parameter in given:
            arguments[parameter] = given[parameter]
        elif (BASELINE / f"{name}_{parameter}.csv").exists():
            arguments[parameter] = table(f"{name}_{parameter}")
        else:
            arguments[parameter] = table(name)
    return arguments


def plotter(name):
    return import_module(f"warpact.plots.{name}").plot


def plotted(name, **changes):
    return plotter(name)(**arguments_of(name) | changes)


def shown_labels(figure):
    """Each text that appears in the figure, with its box."""
    boxes = {}
    draw = Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text():
            boxes[text] = text.get_window_extent(renderer).padded(-0.5)
        draw(text, renderer)

    with styled():
        FigureCanvasAgg(figure)
        if figure.axes:
            figure.get_layout_engine().execute(figure)
            figure.set_layout_engine("none")
        with patch.object(Text, "draw", noting):
            figure.draw_without_rendering()
    return boxes


def crowded(figure, boxes):
    """The labels that run into each other, or off the page."""
    # The box of a slanted label is far larger than its letters.
    straight = [text for text in boxes if text.get_rotation() % 90 == 0]
    overlapping = [(a, b) for a, b in combinations(straight, 2) if boxes[a].overlaps(boxes[b])]
    cut = [text for text, box in boxes.items() if figure.bbox.count_contains(box.corners()) < 4]
    return overlapping + cut
