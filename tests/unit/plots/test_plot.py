"""`warpact.plot`, and the layout that it shares with Fig 2."""

from collections import Counter

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from scipy.spatial.distance import cdist

import warpact
from plotted import crowded, shown_labels
from warpact.network.layout import layout

FAMILIES = networkx.florentine_families_graph()


def places_in(axes):
    return {text.get_text(): text.xy for text in axes.texts}


def test_lines_join_the_nodes_that_are_linked():
    figure = warpact.plot(FAMILIES)
    [axes] = figure.axes
    name_at = {place: name for name, place in places_in(axes).items()}
    lines = axes.collections[0].get_segments()
    joined = {frozenset(name_at[tuple(end)] for end in line) for line in lines}
    assert joined == set(map(frozenset, FAMILIES.edges))
    assert not crowded(figure, shown_labels(figure))


def test_nodes_keep_their_places_and_merged_ones_are_marked():
    history = warpact.shrink(FAMILIES, n=7, seed=1)
    first, middle, last = warpact.plot(history).axes
    assert [len(axes.texts) for axes in (first, middle, last)] == [15, 11, 7]
    assert places_in(last).items() <= places_in(middle).items() <= places_in(first).items()

    members = Counter(history.members.values())
    assert dict(zip(history.network.names, history.sizes(7), strict=True)) == members
    nodes = last.collections[1]
    name_at = {place: name for name, place in places_in(last).items()}
    for place, colour in zip(nodes.get_offsets(), nodes.get_facecolor(), strict=True):
        assert (to_hex(colour) == "#eb8a45") == (members[name_at[tuple(place)]] > 1)


def test_the_seed_decides_the_picture():
    first, again, other = (warpact.plot(FAMILIES, seed=seed)._repr_png_() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("graph", "title"),
    [
        ([(r"$\oops{$", (1, 2))], "n = 2, m = 1"),
        (pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]}), "n = 3, m = 2"),
        (igraph.Graph(3, [(0, 1), (0, 1)]), "n = 3, m = 2"),
        (networkx.empty_graph(1), "n = 1, m = 0"),
    ],
)
def test_any_graph(graph, title, tmp_path):
    figure = warpact.plot(graph)
    figure.savefig(tmp_path / "graph.png")
    assert figure.axes[0].get_title() == title


def test_a_large_history_can_be_plotted_where_it_is_small():
    history = warpact.shrink(warpact.generate("BA", 6000, 6000, seed=1), n=50, seed=1)
    assert len(warpact.plot(history, at=50).axes) == 1
    with pytest.raises(warpact.WarpactError, match="6,000 nodes"):
        warpact.plot(history)


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (warpact.Network(50_000_000, [(0, 1)]), "50,000,000 nodes.*at most 5,000"),
        (networkx.empty_graph(5001), "5,001 nodes"),
        (warpact.Network(2, np.tile([0, 1], (100_001, 1))), "100,001 edges"),
    ],
)
def test_a_large_network_is_refused(graph, message):
    with pytest.raises(warpact.WarpactError, match=message):
        warpact.plot(graph)


@pytest.mark.parametrize("at", [[], [16], [6], [7.5], "15", [7] * 25])
def test_sizes_that_cannot_be_shown(at):
    with pytest.raises(warpact.WarpactError, match="`at`"):
        warpact.plot(warpact.shrink(FAMILIES, n=7, seed=1), at=at)


def test_a_network_has_no_sizes():
    with pytest.raises(warpact.WarpactError, match="for a history"):
        warpact.plot(FAMILIES, at=[10])


def test_the_leaves_of_linked_hubs_lie_nearest_to_their_own():
    hubs = np.arange(8)
    hub_of_leaf = hubs.repeat(30)
    leaves = len(hubs) + np.arange(len(hub_of_leaf))
    edges = [*networkx.complete_graph(len(hubs)).edges, *zip(hub_of_leaf, leaves, strict=True)]
    places = layout(warpact.Network(len(hubs) + len(leaves), edges), seed=1)
    nearest = cdist(places[leaves], places[hubs]).argmin(axis=1)
    assert np.mean(nearest == hub_of_leaf) > 0.95
