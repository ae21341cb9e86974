"""No label of any figure runs into another, or off the page."""

from itertools import combinations

import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from regression import BASELINE
from runs import default_config
from warpact.datasets.bundled import BUNDLED
from warpact.models.catalogue import DEFAULT_MODELS
from warpact.plots import alliances, fig1, fig2, fig3, fig4, fig5, landscape, rivals, theory
from warpact.plots.style import styled

CONFIG = default_config()
TITLES = [(name, network["title"]) for name, network in CONFIG["networks"].items()]
ALL_TITLES = TITLES + [(name, BUNDLED[name][0]) for name in CONFIG["rivals"]["bundled"]]


@pytest.mark.parametrize(
    ("plot", "tables", "settings"),
    [
        (fig1, ["fig1"], []),
        (fig2, ["fig2_nodes", "fig2_edges"], []),
        (fig3, ["fig3_degree", "fig3_clustering", "fig3_distance", "fig3_power_law"], []),
        (fig4, ["fig4"], []),
        (fig5, ["fig5"], [TITLES, ["trade"]]),
        (theory, ["theory_degree", "theory_sweep", "fig4"], []),
        (alliances, ["alliances", "alliances_years", "alliances_surface"], []),
        (rivals, ["rivals"], [ALL_TITLES, DEFAULT_MODELS, "structure"]),
        (landscape, ["landscape", "table1"], [TITLES]),
    ],
)
def test_labels_have_room(plot, tables, settings, monkeypatch):
    figure = plot.draw(*(pd.read_csv(BASELINE / f"{name}.csv") for name in tables), *settings)
    drawn, draw = {}, Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text():
            drawn[text] = text.get_window_extent(renderer).padded(-0.5)
        draw(text, renderer)

    with styled():
        FigureCanvasAgg(figure).draw()  # settles the layout
        monkeypatch.setattr(Text, "draw", noting)
        figure.canvas.draw()
    assert len(drawn) > 2
    assert not [(a, b) for a, b in combinations(drawn, 2) if drawn[a].overlaps(drawn[b])]
    assert not [
        text for text, box in drawn.items() if figure.bbox.count_contains(box.corners()) < 4
    ]
