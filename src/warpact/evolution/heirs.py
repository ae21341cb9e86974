"""Finds the merges between two snapshots: a node vanishes, and its heir gains its neighbours.

Each gained neighbour counts by how unlikely that link was anyway, so a link to a hub says little.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import betaln

from warpact.network import Floats, Integers

EVIDENCE = ["inherited", "inheritable", "probability"]
LEAST_ODDS = np.log(9)  # of a merge, against a departure
ROUNDS = 10
DECOYS, TRIALS = 1000, 20_000
BANDS = 32


class Interval:
    """Two adjacency matrices on the same numbers, and the `heirs` of the nodes that vanish."""

    def __init__(
        self,
        before: csr_array,
        after: csr_array,
        was: NDArray[np.bool_],
        stays: NDArray[np.bool_],
        multigraph: bool,
        rng: Generator,
    ) -> None:
        self._before, self._was, self._stays, self._rng = before, was, stays, rng
        self._multigraph = multigraph  # then even a neighbour that the heir had leaves a trace
        self._vanished = np.flatnonzero(was & ~stays)
        self._degrees, later = before.sum(axis=1), after.sum(axis=1)
        self._shares = (later + 1) / (later + stays).sum().clip(1)  # of the ends of new links
        self._newcomers = max(int(np.count_nonzero(later[~was])), 1)
        self._neighbours = ((before > 0) * stays).tocsr()
        self._gains = ((after > before) * stays).tocsr()  # each node's new links to old nodes
        for matrix in (self._neighbours, self._gains):
            matrix.eliminate_zeros()
        self._gained = self._gains.sum(axis=1)

        # How common merges and renamings are, and how many new links they leave unexplained,
        # are learnt in turns with the merges themselves.
        self._prior_odds, self._unexplained = np.zeros(2), 1.0
        candidates = self._candidates(self._vanished)
        links = self._gained[was].sum() / 2
        counted = -1
        for _ in range(ROUNDS):
            self.heirs = self._assign(candidates)
            if counted == (counted := len(self.heirs)):
                break
            is_old = was[self.heirs["into"]]
            counts = np.bincount(is_old, minlength=2)
            self._prior_odds = np.log((counts + 0.5) / (len(self._vanished) - counts.sum() + 0.5))
            explained = self.heirs.loc[is_old, "inherited"].sum()
            self._unexplained = (max(links - explained, 0) + 1) / (links + 1)

    def false_merges(self) -> float:
        """Those with the wrong heir; and departures, by the false alarms on nodes that stay."""
        merges = self.heirs[self._was[self.heirs["into"]]]
        departed = np.setdiff1d(self._vanished, self.heirs["node"])
        wrong_heirs = (1 - merges["probability"]).sum()
        if not len(merges) or not len(departed):
            return wrong_heirs
        like = self._degrees[self._rng.choice(departed, DECOYS)]
        decoys = self._of_degree(np.flatnonzero(self._stays), like)
        pairs = self._candidates(np.unique(decoys))
        pairs = pairs[(self._odds(pairs) > LEAST_ODDS) & self._was[pairs["into"]]]
        claimed = {link for own in self._links(self.heirs) for link in own}
        alarms = pairs.loc[[not claimed.issuperset(own) for own in self._links(pairs)], "node"]
        rate = min(np.isin(decoys, alarms).mean(), 0.5)
        return min(wrong_heirs + len(departed) * rate / (1 - rate), len(merges))

    def trials(self) -> Integers:
        """A row for each imagined merge: two degrees, adjacency, and whether it is found."""
        nodes, (u, v) = np.flatnonzero(self._was), self._before.nonzero()
        if not len(u) or not len(self.heirs):
            return np.empty((0, 4), int)
        # Half of the nodes are drawn by degree, and some pairs are edges, to try every kind.
        pool = np.r_[self._rng.choice(nodes, TRIALS), self._rng.choice(u, TRIALS)]
        edges = self._rng.integers(len(u), size=TRIALS // 4)
        pairs = np.r_[self._rng.permutation(pool).reshape(-1, 2), np.c_[u[edges], v[edges]]]
        pairs = pairs[pairs[:, 0] != pairs[:, 1]]
        low, high = np.take_along_axis(pairs, self._degrees[pairs].argsort(axis=1), axis=1).T
        # The larger of the two is the one to vanish as often as in the merges that were found.
        merges = self.heirs[self._was[self.heirs["into"]]]
        excess = self._degrees[merges["node"]] - self._degrees[merges["into"]]
        swap = self._rng.random(len(low)) * np.count_nonzero(excess) < np.sum(excess > 0)
        node, into = np.where(swap, high, low), np.where(swap, low, high)
        table = self._evidence(node, into, imagined=True)
        found = (self._odds(table) > LEAST_ODDS) & (table["inherited"] > 0)
        return np.c_[self._degrees[low], self._degrees[high], self._before[node, into] > 0, found]

    def _of_degree(self, nodes: Integers, degrees: Integers) -> Integers:
        """For each degree, a random one of the `nodes` that have it, or the next higher."""
        jittered = self._degrees[nodes] + self._rng.random(len(nodes))
        order = jittered.argsort()
        places = np.searchsorted(jittered[order], degrees + self._rng.random(len(degrees)))
        return nodes[order[places.clip(max=len(nodes) - 1)]]

    def _candidates(self, nodes: Integers) -> pd.DataFrame:
        """Each of the nodes, with each other one that gained one of its neighbours."""
        row, into = (self._neighbours[nodes] @ self._gains.T).nonzero()
        others = nodes[row] != into
        return self._evidence(nodes[row][others], into[others])

    def _evidence(self, node: Integers, into: Integers, imagined: bool = False) -> pd.DataFrame:
        """`evidence` is the log of the Bayes factor, if no new link is explained by a merge."""
        pair, neighbour = self._neighbours[node].nonzero()
        heir = into[pair]
        is_new = neighbour != heir
        if not self._multigraph:
            is_new &= ~_has(self._before, heir, neighbour)
        is_gained = is_new if imagined else _has(self._gains, heir, neighbour)
        inheritable, inherited = (
            np.bincount(pair[x], minlength=len(node)) for x in (is_new, is_gained)
        )

        # The links that the heir would have gained anyway: by its degree, and by its other gains.
        others = self._gained[into] - (0 if imagined else inherited)
        usual = self._gained[self._was].sum() * self._shares[into]
        rate = np.where(self._was[into], others + usual, self._gained[into]).clip(1e-9)
        chances = -np.expm1(-rate[pair] * self._shares[neighbour])
        surprise = np.bincount(pair, -np.log(chances) * is_gained, len(node))
        # An heir keeps an unknown share of the neighbours, which is more often high than low.
        keeping = betaln(inherited + 2, inheritable - inherited + 1) - betaln(2, 1)
        # Beforehand, an heir is any node, or one drawn by degree, or a neighbour.
        beside = _has(self._before, node, into) / self._degrees[node].clip(1)
        by_degree = self._degrees[into] / self._degrees.sum().clip(1)
        prior = (1 / self._was.sum() + by_degree + beside) / 3
        prior = np.where(self._was[into], prior, 1 / self._newcomers)
        columns = {"node": node, "into": into, "inherited": inherited, "inheritable": inheritable}
        return pd.DataFrame(columns | {"evidence": np.log(prior) + surprise + keeping})

    def _odds(self, pairs: pd.DataFrame) -> Floats:
        """The log of the odds that each node went into that heir, and did not leave."""
        is_old = self._was[pairs["into"]]
        rarity = -np.log(self._unexplained) * pairs["inherited"].to_numpy() * is_old
        return pairs["evidence"].to_numpy() + rarity + self._prior_odds[is_old.astype(int)]

    def _links(self, pairs: pd.DataFrame) -> list[Integers]:
        """For each pair, the links that the heir would have inherited, each as one number."""
        pair, neighbour = self._neighbours[pairs["node"].to_numpy()].nonzero()
        heir = pairs["into"].to_numpy()[pair]
        gained = _has(self._gains, heir, neighbour)
        keys = np.minimum(heir, neighbour).astype(int) << 32 | np.maximum(heir, neighbour)
        return np.split(keys[gained], pairs["inherited"].cumsum())[:-1]

    def _assign(self, candidates: pd.DataFrame) -> pd.DataFrame:
        """The clearest merges claim their links first, and each needs a link of its own."""
        pairs = candidates.assign(odds=self._odds(candidates))
        pairs = pairs[pairs["odds"] > LEAST_ODDS]
        pairs = pairs.sort_values(["inherited", "odds"], ascending=False, ignore_index=True)
        claims: dict[int, int] = {}  # from a link to the number of links that its claimant has
        chosen: dict[int, int] = {}
        is_open = np.zeros(len(pairs), bool)
        for row, (node, own) in enumerate(zip(pairs["node"], self._links(pairs), strict=True)):
            weakest = min(claims.get(link, 0) for link in own)
            is_open[row] = weakest <= len(own)
            if not weakest and node not in chosen:
                chosen[node] = row
                claims |= {link: len(own) for link in own if link not in claims}
        best = pairs.groupby("node")["odds"].transform("max")
        odds = np.exp(pairs["odds"] - best) * is_open
        total = odds.groupby(pairs["node"]).transform("sum") + np.exp(-best)
        return pairs.assign(probability=odds / total).iloc[list(chosen.values())]


def visibility(trials: Integers) -> Floats:
    """The chance that a merge is found, by the `band` of each degree and by adjacency."""
    low, high, adjacent, found = trials.T
    tried, seen = np.ones((2, BANDS, BANDS, 2))
    np.add.at(tried, (band(low), band(high), adjacent), 1)
    np.add.at(seen, (band(low), band(high), adjacent), found)
    return seen / tried


def band(degrees: Any) -> Integers:
    """The degrees 0, 1, 2, 3 to 4, 5 to 8, and so on, have the bands 0, 1, 2, 3, 4."""
    return np.ceil(np.log2(np.maximum(degrees, 0.5))).astype(int) + 1


def _has(matrix: csr_array, rows: Integers, columns: Integers) -> NDArray[np.bool_]:
    return matrix[rows, columns] > 0 if len(rows) else np.zeros(0, bool)
