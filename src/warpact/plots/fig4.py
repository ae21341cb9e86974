"""Fig 4: the two sweeps, with one standard deviation as a band."""

import pandas as pd
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import COLOURS, PAPERS_MARKS, Figure, marks, styled

# For each sweep, the statistic that varies and the one that is held.
SWEEPS = {"degree": ("mean_degree", "n"), "size": ("n", "mean_degree")}
# The paper's axes; ours grow beyond them where the values do.
LEAST_RANGE = {"lcc": (0.5, 1), "clustering": (0, 0.35), "assortativity": (-0.2, 0.2)}


@styled()
def draw(points: pd.DataFrame) -> Figure:
    """A column `published` is drawn over ours."""
    figure = Figure(height=4.6)
    grid = figure.subplots(len(SWEEPS), len(LEAST_RANGE), sharey="col")
    for row, (sweep, (varied, held)) in zip(grid, SWEEPS.items(), strict=True):
        in_sweep = points[points["sweep"] == sweep]
        row[0].set_title(f"{STATISTICS[held].symbol} = {in_sweep[held].iloc[0]:,.10g}")
        for axes, (metric, least) in zip(row, LEAST_RANGE.items(), strict=True):
            for rule, curve in in_sweep[in_sweep["metric"] == metric].groupby("rule", sort=False):
                x, y, sd = curve[varied], curve["value"], curve["sd"]
                axes.fill_between(x, y - sd, y + sd, color=COLOURS[rule], alpha=0.22, lw=0)
                axes.plot(x, y, **marks(rule))
                if "published" in curve:
                    axes.plot(x, curve["published"], **PAPERS_MARKS)
            axes.update_datalim([(0, least[0]), (0, least[1])], updatex=False)
            axes.margins(y=0.02)
            axes.set(xlabel=STATISTICS[varied].label, ylabel=STATISTICS[metric].label)
            axes.locator_params("x", nbins=5, steps=[1, 2, 4, 5, 10], integer=True)
            axes.grid(axis="y")
    papers = [Line2D([], [], **PAPERS_MARKS)] if "published" in points else []
    figure.legend_of_rules(points["rule"].unique(), *papers)
    return figure
