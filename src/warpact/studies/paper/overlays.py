"""For the report: the paper's values, beside or over ours."""

from typing import Any

import pandas as pd

from warpact.plots import fig3, fig4, fig5
from warpact.plots.style import Figure
from warpact.studies.paper.published import published


def draw(
    points: pd.DataFrame, realizations: pd.DataFrame, networks: list[str], **panels: Any
) -> dict[str, Figure]:
    """`networks` names those that are the paper's; no other gets the paper's values."""
    papers_points = published("fig4").rename(columns={"value": "published"})
    drawn = realizations.loc[realizations["network"].isin(networks), ["network", "model"]]
    return {
        "fig3": fig3.draw(
            published("fig3_degree"),
            published("fig3_clustering").rename(columns={"plotted": "c_k"}),
            published("fig3_distance").rename(columns={"d_label": "d"}),
        ),
        "fig4": fig4.draw(points.merge(papers_points, how="left")),
        "fig5": fig5.draw(
            realizations, **panels, published=published("fig5").merge(drawn.drop_duplicates())
        ),
    }
