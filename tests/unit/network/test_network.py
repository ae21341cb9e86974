import networkx
import numpy as np
import pytest
from hypothesis import given

from strategies import networks
from warpact import Network, WarpactError
from warpact.io.conversion import as_network
from warpact.network.arrays import pair_key, pair_of


@pytest.mark.parametrize(
    ("edges", "message"),
    [([(0, 3)], "0 to 2"), ([(1, 1)], "self-edge"), ([(0.5, 1)], "whole"), ([0, 1], "pairs")],
)
def test_bad_edges(edges, message):
    with pytest.raises(WarpactError, match=message):
        Network(3, edges)


def test_immutable():
    edges = np.array([[0, 1]])
    network = Network(3, edges)
    edges[0, 1] = 2
    assert network.edges.tolist() == [[0, 1]]
    with pytest.raises(ValueError, match="read-only"):
        network.edges[0, 1] = 2


@given(networks())
def test_through_other_libraries_and_back(network):
    for back in map(as_network, (network.to_igraph(), network.to_networkx())):
        assert back.simple() == network.simple()
        assert back.degrees.tolist() == network.degrees.tolist()


def test_a_directed_graph_has_an_edge_for_each_linked_pair():
    assert as_network(networkx.DiGraph(["ab", "ba", "bb", "bc"])) == Network(3, [(0, 1), (1, 2)])


@pytest.mark.parametrize(
    "keep", [[1, 2, 4], (4, 1, 2), {1, 2, 4}, [False, True, True, False, True]]
)
def test_a_subgraph_by_numbers_or_by_a_mask(keep):
    ring = Network(5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 1)], list("abcde"))
    assert ring.subgraph(keep) == Network(3, [(0, 1), (2, 0)])
    assert ring.subgraph(keep).names.tolist() == ["b", "c", "e"]
    assert ring.subgraph(np.arange(5)) == ring


@pytest.mark.parametrize("keep", [[1, 0, 1], [0, 3], [-1], [True] * 2, [True] * 4, [0.0], 1, []])
def test_a_subgraph_of_anything_else_is_refused(keep):
    with pytest.raises(WarpactError, match="keep"):
        Network(3, [(0, 1)]).subgraph(keep)


def test_pair_keys_sort_as_their_pairs_and_give_them_back():
    pairs = [(2**31 - 1, 0), (0, 2**31 - 1), (5, 3), (3, 5), (3, 4)]
    keys = pair_key(*np.array(pairs, np.int32).T)
    assert list(zip(*pair_of(np.sort(keys)), strict=True)) == sorted(pairs)
