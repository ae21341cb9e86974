"""The war pact model as the paper words it: slow, and sharing nothing with the package."""

from itertools import combinations


def start_network(start, m, rng):
    if start == "matching":
        return 2 * m, [(i, m + i) for i in range(m)]
    if start == "random":
        return 2 * m, rng.sample(list(combinations(range(2 * m), 2)), m)
    return m + 1, [(rng.randrange(new), new) for new in range(1, m + 1)]


def war_pact(rule, n, m, start, weight, rng):
    """The nodes and edges of one realization. One that cannot reach n nodes starts again."""
    while True:
        count, edges = start_network(start, m, rng)
        size = dict.fromkeys(range(count), 1)
        if weight == "degree":
            size = {node: 1 for node in size if any(node in edge for edge in edges)}
        while len(size) > n and not all(adjacent(edges, *p) for p in combinations(size, 2)):
            degree = {node: sum(node in edge for edge in edges) for node in size}
            weights = degree if weight == "degree" else size
            u, v = (draw(letter, weights, rng) for letter in rule)
            if u != v and not adjacent(edges, u, v):
                edges = [tuple(u if end == v else end for end in edge) for edge in edges]
                size[u] += size.pop(v)
        if len(size) == n:
            return list(size), edges


def adjacent(edges, u, v):
    return (u, v) in edges or (v, u) in edges


def draw(letter, weights, rng):
    power = {"K": 1, "R": 0, "I": -1}[letter]
    return rng.choices(list(weights), [weight**power for weight in weights.values()])[0]
