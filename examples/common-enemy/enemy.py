"""A shrinking model in which the enemy of my enemy is my friend."""

import random

import networkx

import warpact


def common_enemy(n, m, seed, q):
    """Start from m separate edges, and merge two nodes at a time until n are left.

    The first node is chosen by its degree. With probability q, the second is a neighbour of one of
    its neighbours. Otherwise it is any node, as in the paper's rule KR.
    """
    rng = random.Random(seed)
    # Edge e has the ends 2e and 2e + 1, so the end opposite to `end` is `end ^ 1`.
    node_at = list(range(2 * m))
    ends_of = {node: [node] for node in node_at}
    nodes = list(ends_of)
    for _ in range(1000 * m):
        if len(ends_of) <= n:
            return networkx.MultiGraph(zip(node_at[::2], node_at[1::2], strict=True))
        first = rng.choice(node_at)
        second = rng.choice(nodes)
        if rng.random() < q:
            enemy = node_at[rng.choice(ends_of[first]) ^ 1]
            second = node_at[rng.choice(ends_of[enemy]) ^ 1]
        if second == first or any(node_at[end ^ 1] == first for end in ends_of[second]):
            continue  # Enemies do not merge.
        for end in ends_of[second]:
            node_at[end] = first
        ends_of[first] += ends_of.pop(second)
        nodes.remove(second)
    raise warpact.UnreachableError("nearly all the nodes are enemies, so no more can merge")
