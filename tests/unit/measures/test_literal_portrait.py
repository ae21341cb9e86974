import pytest
from hypothesis import given

import literal
import warpact
from strategies import networks


def plain(network):
    return network.n, [tuple(edge) for edge in network.edges.tolist()]


@given(networks(), networks())
def test_the_portrait_divergence_is_the_papers_formula(g, h):
    expected = literal.portrait_divergence(plain(g), plain(h))
    assert warpact.portrait_divergence(g, h) == pytest.approx(expected, abs=1e-12)
