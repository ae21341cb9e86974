"""The figures of a record: its size and events, its choices by degree, and its exponents."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from warpact.evolution.likelihood import LIMIT
from warpact.evolution.result import Dynamics
from warpact.plots.style import INK, Figure, styled

GREY = "#A0A0A0"
BLUE = "#2A6FB0"
ORANGE = "#EB8A45"
GREEN = "#2E9C8F"
NODE_EVENTS = {"arrivals": GREEN, "departures": "#D1607A", "merges": ORANGE}
LINK_EVENTS = {"links_added": BLUE, "links_removed": GREY, "links_returned": "#A064B0"}
TITLES = {
    "arrival": "Whom newcomers link to",
    "departure": "Who leaves",
    "merge": "Who merges",
}
EXPONENT_MARKS: dict[str, dict[str, Any]] = {
    "alpha_alone": {"color": BLUE, "marker": "^", "label": r"$\alpha$"},
    "alpha": {"color": BLUE, "marker": "^", "label": r"$\alpha$"},
    "beta": {"color": ORANGE, "marker": "v", "label": r"$\beta$"},
}
FEWEST_EXPECTED = 0.05  # A band in which the fit expects fewer choices would only stretch the axis.
LONGEST_LABEL = 14  # characters of a snapshot's name, so that four fit under a panel


@styled()
def periods(found: Dynamics) -> Figure:
    table = found.periods
    figure = Figure(height=4.2)
    (nodes, links), (node_events, link_events) = figure.subplots(2, 2, sharex=True)
    times = _places(found, pd.Series([found.start["time"], *table["time"]]))
    period_ends = times[1:]

    for axes, size, title in [(nodes, "n", "Nodes"), (links, "m", "Links")]:
        axes.plot(times, [found.start[size], *table[size]], color=INK, label="in the network")
        axes.set_title(title)
    if (table["active"] != table["n"]).any():
        nodes.plot(period_ends, table["active"], color=GREEN, label="active in the period")
        nodes.legend()

    panels = [(node_events, NODE_EVENTS, "Nodes"), (link_events, LINK_EVENTS, "Links")]
    for axes, colours, title in panels:
        for event, colour in colours.items():
            if table[event].any():
                label = event.replace("_", " ")
                axes.plot(period_ends, table[event], "o-", ms=2.2, color=colour, label=label)
        axes.set_title(f"{title}: events in each period")
        _time_axis(axes, found)
        if axes.lines:
            axes.legend()

    for axes in figure.axes:
        _, top = axes.get_ylim()
        axes.set_ylim(0, max(1.05 * top, 1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure


@styled()
def degrees(found: Dynamics) -> Figure:
    """Counts are divided by what exponents of 0 would give, so that the slope shows the power."""
    figure, panels = _panels(found.degrees)
    for axes, bands in panels:
        middles = np.sqrt(bands["low"] * bands["high"])
        if_indifferent = bands["no_preference"]
        axes.axhline(1, color=GREY, ls=":", label="if degree made no difference")

        expected = bands["expected"].where(bands["expected"] > FEWEST_EXPECTED)
        axes.plot(middles, expected / if_indifferent, color=BLUE, label="expected by the fit")

        observed = bands["observed"].where(bands["observed"] > 0)
        above = np.sqrt(observed)
        below = np.minimum(above, 0.7 * observed)  # A logarithmic axis has no zero.
        errors = [below / if_indifferent, above / if_indifferent]
        axes.errorbar(
            middles, observed / if_indifferent, errors, fmt="o", color=INK, label="observed"
        )

        axes.set(xscale="log", yscale="log", xlabel="degree", ylabel="relative probability")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
            axis.set_minor_formatter(NullFormatter())
        # Each axis spans at least a power of ten, so that it has labels.
        bottom, top = axes.get_ylim()
        axes.set_ylim(min(bottom, 0.09), max(top, 11))
        axes.set_xlim(0.85, max(1.25 * middles.max(), 11))
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=3)
    return figure


@styled()
def trends(found: Dynamics) -> Figure:
    figure, panels = _panels(found.trends)
    overall = found.rules.set_index(["event", "term"])["estimate"]
    whole_span = _places(found, pd.Series([found.start["time"], found.periods["time"].iloc[-1]]))
    for axes, rows in panels:
        axes.plot(whole_span, [0, 0], color=GREY, lw=0.5)
        for (event, term), blocks in rows.groupby(["event", "term"]):
            marks = EXPONENT_MARKS[term]
            times = _places(found, blocks["time"])
            low = blocks["low"].clip(lower=-LIMIT)
            high = blocks["high"].clip(upper=LIMIT)
            axes.plot(times, blocks["estimate"], ls="", ms=5, **marks)
            axes.vlines(times, low, high, color=marks["color"])
            axes.axhline(overall[event, term], color=marks["color"], lw=0.5, ls="--")
        axes.set_ylabel("exponent")
        _time_axis(axes, found)
        if rows["term"].nunique() > 1:
            axes.legend(
                ncols=2, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, borderpad=0
            )
    return figure


def _panels(table: pd.DataFrame) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """A panel for each event, two to a line, with the event's rows of the table."""
    events = list(table.groupby("event", sort=False))
    lines = (len(events) + 1) // 2
    figure = Figure(height=0.3 + 2.1 * lines)
    panels = []
    for place, (event, rows) in enumerate(events, start=1):
        axes = figure.add_subplot(lines, min(len(events), 2), place)
        axes.set_title(TITLES[str(event)])
        panels.append((axes, rows))
    return figure, panels


def _labels(found: Dynamics) -> list[str]:
    """The snapshots' names, if that is all that is known of their times."""
    if isinstance(found.start["time"], str):
        return [found.start["time"], *found.periods["time"]]
    return []


def _places(found: Dynamics, times: pd.Series) -> Any:
    """Where the times lie on the axis."""
    labels = _labels(found)
    if labels:
        return pd.Index(labels).get_indexer(times)
    return times.to_numpy()


def _time_axis(axes: Axes, found: Dynamics) -> None:
    labels = _labels(found)
    if labels:
        places = np.unique(np.linspace(0, len(labels) - 1, 4).round().astype(int))
        shown = [labels[place][-LONGEST_LABEL:] for place in places]
        axes.set_xticks(places, shown, parse_math=False)
    elif isinstance(found.start["time"], pd.Timestamp):
        locator = AutoDateLocator(minticks=3, maxticks=7)
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_xlabel("snapshot" if labels else "time")
