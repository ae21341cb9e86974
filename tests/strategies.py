from hypothesis import strategies as st

from warpact.network import without_self_edges


@st.composite
def networks(draw, most_nodes=30, least_edges=0):
    n = draw(st.integers(2, most_nodes))
    node = st.integers(0, n - 1)
    pair = st.tuples(node, node).filter(lambda ends: ends[0] != ends[1])
    return without_self_edges(n, draw(st.lists(pair, min_size=least_edges, max_size=3 * n)))
