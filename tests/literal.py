"""The models and the portrait divergence, written out as the paper and the docs word them.

This code is slow, and shares nothing with the package, which the tests compare it with.
"""

from collections import Counter
from itertools import accumulate, combinations
from math import log, log2


def start_network(start, m, rng):
    if start == "matching":
        return 2 * m, [(i, m + i) for i in range(m)]
    if start == "random":
        return 2 * m, rng.sample(list(combinations(range(2 * m), 2)), m)
    return m + 1, [(rng.randrange(new), new) for new in range(1, m + 1)]


def war_pact(rule, n, m, start, weight, rng):
    """The paper's Algorithm 1, for any rule and start. Returns the nodes and the edges.

    A realization that cannot reach n nodes starts again.
    """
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


def portrait_divergence(g, h):
    """The paper's Eq (2). A graph is its number of nodes and its list of edges."""
    p = portrait_distribution(*g)
    q = portrait_distribution(*h)
    mixture = {cell: (p[cell] + q[cell]) / 2 for cell in p | q}
    return entropy(mixture) - (entropy(p) + entropy(q)) / 2


def portrait_distribution(n, edges):
    """The paper's Eq (3): a probability for each number of nodes k and each distance d."""
    shells = [Counter(distances_from(node, edges).values()) for node in range(n)]
    diameter = max(max(shell) for shell in shells)
    connected_pairs = sum(shell.total() for shell in shells)  # This is Σ n_c².
    distribution = Counter()
    for d in range(diameter + 1):
        portrait = Counter(shell[d] for shell in shells)  # how many nodes have k nodes at d
        pairs_at_d = sum(k * nodes for k, nodes in portrait.items())
        for k, nodes in portrait.items():
            distribution[k, d] = nodes / n * pairs_at_d / connected_pairs
    return distribution


def distances_from(source, edges):
    """The distance to each node that can be reached, by breadth-first search."""
    distance = {source: 0}
    queue = [source]
    for node in queue:
        for _, neighbour in exits(edges, node):
            if neighbour not in distance:
                distance[neighbour] = distance[node] + 1
                queue.append(neighbour)
    return distance


def entropy(distribution):
    return -sum(p * log2(p) for p in distribution.values())


def general(n, m, rng, alpha, beta=0, closure=0, growth=0, spread=0):
    """The edges of one realization of the general process, as docs/models.md words it."""
    newcomers = min(round(growth * n), n - 2)
    new_edges = min(round(growth * m), m - 1)
    while True:
        count, edges = start_network("matching", m - new_edges, rng)
        arrives = [True] * newcomers + [False] * (count + newcomers - n)
        rng.shuffle(arrives)
        sizes = list(accumulate((1 if step else -1 for step in arrives), initial=count))
        room = [size for size, step in zip(sizes, arrives, strict=False) if step]
        if min(sizes) < 2 or sum(room) < new_edges:
            continue
        links = iter(deal(new_edges, room, spread, rng))
        for number, step in enumerate(arrives):
            if step:
                targets = choose_targets(edges, next(links), alpha, closure, rng)
                edges += [(count + number, target) for target in targets]
            elif all(adjacent(edges, *pair) for pair in combinations(degrees(edges), 2)):
                break
            else:
                edges = merge_once(edges, alpha, beta, closure, rng)
        else:
            return edges


def degrees(edges):
    return Counter(node for edge in edges for node in edge)


def by_degree(edges, exponent, rng):
    degree = degrees(edges)
    return rng.choices(list(degree), [k**exponent for k in degree.values()])[0]


def exits(edges, node):
    """The number of each edge of a node, and the node that it leads to."""
    return [(i, a + b - node) for i, (a, b) in enumerate(edges) if node in (a, b)]


def deal(total, room, spread, rng):
    weights = [rng.gammavariate(1 / spread, spread) if spread else 1 for _ in room]
    links = [1] * len(room)
    while sum(links) < total:
        waiting = [i for i in range(len(room)) if links[i] < room[i]]
        links[rng.choices(waiting, [weights[i] for i in waiting])[0]] += 1
    return links


def choose_targets(edges, links, alpha, closure, rng):
    targets, anchor = [], None
    while len(targets) < links:
        if targets and rng.random() < closure:
            tries = (rng.choice(exits(edges, anchor))[1] for _ in range(10))
            if fresh := [node for node in tries if node not in targets]:
                targets.append(fresh[0])
                continue
        while (anchor := by_degree(edges, alpha, rng)) in targets:
            pass
        targets.append(anchor)
    return targets


def merge_once(edges, alpha, beta, closure, rng):
    u = v = None
    while u == v or adjacent(edges, u, v):
        u, v = by_degree(edges, alpha, rng), by_degree(edges, beta, rng)
    if rng.random() < closure and u in component(edges, v):
        for _ in range(10):
            end = walk(edges, v, rng)
            if end in (None, v) or adjacent(edges, end, v):
                continue
            if rng.random() < degrees(edges)[end] ** (alpha - 1):
                u = end
                break
    return [tuple(u if node == v else node for node in edge) for edge in edges]


def component(edges, node):
    found = [node]
    for member in found:
        found += {other for _, other in exits(edges, member)} - set(found)
    return found


def walk(edges, node, rng):
    last = None
    for _ in range(3):
        onward = [(edge, other) for edge, other in exits(edges, node) if edge != last]
        if not onward:
            return None
        last, node = rng.choice(onward)
    return node


def geometric(n, m, rng, inequality, locality):
    """The m pairs of highest affinity, from a list of all pairs."""
    decay, noise = (term / max(locality, 1 - locality) for term in (locality, 1 - locality))
    nodes = [(rng.random(), rng.lognormvariate(0, inequality)) for _ in range(n)]

    def affinity(pair):
        (x, w), (y, z) = nodes[pair[0]], nodes[pair[1]]
        distance = min(abs(x - y), 1 - abs(x - y))
        return log(w * z) - decay * log(distance) + noise * rng.expovariate(1)

    return sorted(combinations(range(n), 2), key=affinity)[-m:]
