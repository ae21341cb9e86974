"""The figures of a record: its size and events, its choices by degree, and its exponents."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from warpact.evolution.result import Dynamics
from warpact.plots.style import INK, Figure, styled

COLOURS = {
    "arrivals": "#2E9C8F",
    "departures": "#D1607A",
    "merges": "#EB8A45",
    "links_added": "#2A6FB0",
    "links_removed": "#A0A0A0",
}
TITLES = {
    "arrival": "Whom newcomers link to",
    "link": "The ends of new links",
    "departure": "Who leaves",
    "merge": "Who merges",
}
GREY, BLUE = "#A0A0A0", "#2A6FB0"


@styled()
def periods(found: Dynamics) -> Figure:
    table = found.periods
    figure = Figure(height=4.2)
    (nodes, links), (node_events, link_events) = figure.subplots(2, 2, sharex=True)
    times = _places(found, pd.Series([found.start["time"], *table["time"]]))
    for axes, key, title in [(nodes, "n", "Nodes"), (links, "m", "Links")]:
        axes.plot(times, [found.start[key], *table[key]], color=INK, label="in the network")
        axes.set_title(title)
    if (table["active"] != table["n"]).any():
        nodes.plot(
            times[1:], table["active"], color=COLOURS["arrivals"], label="active in the period"
        )
        nodes.legend()
    for key, colour in COLOURS.items():
        if table[key].any():
            axes = link_events if key.startswith("links") else node_events
            axes.plot(
                times[1:], table[key], "o-", ms=2.2, color=colour, label=key.replace("_", " ")
            )
    for axes, title in [(node_events, "Nodes"), (link_events, "Links")]:
        axes.set_title(f"{title}: events in each period")
        _time_axis(axes, found)
        if axes.lines:
            axes.legend()
    for axes in figure.axes:
        axes.set_ylim(0, max(1.05 * axes.get_ylim()[1], 1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure


@styled()
def degrees(found: Dynamics) -> Figure:
    """Both are divided by what exponents of 0 would give, so that the slope shows the power."""
    figure, panels = _panels(found.degrees)
    for axes, rows in panels:
        degree, baseline = np.sqrt(rows["low"] * rows["high"]), rows["no_preference"]
        observed = rows["observed"].where(rows["observed"] > 0)
        errors = np.sqrt(observed) / baseline
        below = np.minimum(errors, 0.7 * observed / baseline)  # a logarithmic axis has no zero
        axes.axhline(1, color=GREY, ls=":", label="no preference for degree")
        expected = (rows["expected"] / baseline).where(rows["expected"] > 0.05)
        axes.plot(degree, expected, color=BLUE, label="expected by the fit")
        axes.errorbar(
            degree, observed / baseline, [below, errors], fmt="o", color=INK, label="observed"
        )
        axes.set_xscale("symlog", linthresh=1, linscale=0.4)
        axes.set(yscale="log", xlabel="degree", ylabel="relative chance")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.set_ylim(min(axes.get_ylim()[0], 0.09), max(axes.get_ylim()[1], 11))
    figure.legend(*panels[0][0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


@styled()
def trends(found: Dynamics) -> Figure:
    figure, panels = _panels(found.trends)
    whole = found.rules.set_index(["event", "term"])
    for axes, rows in panels:
        for (key, own), colour in zip(
            rows.groupby(["event", "term"]), [BLUE, "#EB8A45"], strict=False
        ):
            times = _places(found, own["time"])
            axes.plot(
                times,
                own["estimate"],
                {"alpha": "^", "beta": "v"}[key[1]],
                ms=5,
                color=colour,
                label=rf"$\{key[1]}$",
            )
            axes.vlines(times, *own[["low", "high"]].clip(-9, 9).to_numpy().T, color=colour)
            axes.axhline(whole.loc[key, "estimate"], color=colour, lw=0.5, ls="--")
        axes.axhline(0, color=GREY, lw=0.5)
        axes.set_ylabel("exponent")
        _time_axis(axes, found)
        if rows["term"].nunique() > 1:
            axes.legend(
                ncols=2, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, borderpad=0
            )
    return figure


def _panels(table: pd.DataFrame) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """A panel for each event, two to a row."""
    events = list(table.groupby("event", sort=False))
    lines = (len(events) + 1) // 2
    figure = Figure(height=0.3 + 2.1 * lines)
    panels = []
    for i, (event, rows) in enumerate(events):
        axes = figure.add_subplot(lines, min(len(events), 2), i + 1)
        axes.set_title(TITLES[str(event)])
        panels.append((axes, rows))
    return figure, panels


def _labels(found: Dynamics) -> list[str]:
    """The snapshots' names, if that is all that is known of their times."""
    return [found.start["time"], *found.periods["time"]] * isinstance(found.start["time"], str)


def _places(found: Dynamics, times: pd.Series) -> Any:
    labels = _labels(found)
    return np.array([*map(labels.index, times)]) if labels else times.to_numpy()


def _time_axis(axes: Axes, found: Dynamics) -> None:
    if labels := _labels(found):
        places = np.unique(np.linspace(0, len(labels) - 1, 4).round().astype(int))
        axes.set_xticks(places, [labels[i][-14:] for i in places], parse_math=False)
    elif isinstance(found.start["time"], pd.Timestamp):
        axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=3, maxticks=7))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_xlabel("snapshot" if labels else "time")
