"""What `shrink` returns."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.models.merging.forest import MergeLog
from warpact.network import Integers, Network
from warpact.support.errors import check_whole


class History:
    """The merges by which `shrink` took a network to fewer nodes.

    Edges keep their identity: edge i of every network on the way is the start's edge i, except
    that the edges between two neighbours go when they merge. A merged node takes the name of the
    one with the higher degree, or in a tie that of the second. The nodes of a start without names
    are named by their numbers in it.

    Attributes
    ----------
    start, network : Network
        Before the first merge, and after the last.
    merges : pandas.DataFrame
        A row for each merge, in order: `n`, the number of nodes before it; the names `first` and
        `second`; their degrees then, `first_degree` and `second_degree`; and the name `merged`.
        If neighbours merged, `edges_lost` counts the edges between the two.
    members : dict
        From each start node's name to the name of the final node that holds it.
    columns : pandas.DataFrame
        The edges' weights, signs and other attributes, with a row for each final edge.
    kept : numpy.ndarray of bool
        Which of the start's edges are final edges.
    table : pandas.DataFrame
        The final edges: `source`, `target`, and the `columns`.

    Examples
    --------
    >>> path = [("a", "b"), ("b", "c"), ("c", "d")]
    >>> history = warpact.shrink(path, n=3, seed=1)
    >>> history.merges
       n first second  first_degree  second_degree merged
    0  4     d      a             1              1      a
    >>> history.members
    {'a': 'a', 'b': 'b', 'c': 'c', 'd': 'a'}
    """

    def __init__(self, start: Network, columns: pd.DataFrame, log: MergeLog) -> None:
        self.start = start
        self._log = log
        self._names: NDArray[Any] = np.arange(start.n) if start.names is None else start.names
        first_stays = log.first_degree > log.second_degree
        self._merged = np.where(first_stays, log.first, log.second)
        self._absorbed = np.where(first_stays, log.second, log.first)
        self._final_n = start.n - len(log.first)

        self.network = self.at(self._final_n)
        u, v = self._holders(self._final_n)[start.edges].T
        self.kept = u != v
        self.columns = columns[self.kept].reset_index(drop=True) if len(columns) else columns

    def __repr__(self) -> str:
        return f"History(from n={self.start.n} to n={self.network.n}, m={self.network.m})"

    def at(self, n: int) -> Network:
        """The network on the way.

        Parameters
        ----------
        n : int
            Its number of nodes, from the final network's to the start's.

        Returns
        -------
        Network

        Examples
        --------
        >>> history = warpact.shrink(warpact.generate("BA", 100, 200, seed=1), n=40, seed=1)
        >>> history.at(n=60)
        Network(n=60, m=200)
        """
        check_whole("n", n, least=self._final_n, most=self.start.n)
        holders = self._holders(n)
        is_left = holders == np.arange(self.start.n)
        new_number = np.cumsum(is_left) - 1
        edges = new_number[holders][self.start.edges]
        u, v = edges.T
        kinds = None if self.start.kinds is None else self.start.kinds[is_left]
        return Network(n, edges[u != v], self._names[is_left], kinds=kinds)

    def sizes(self, n: int) -> Integers:
        """How many of the start's nodes each node of `at(n)` holds.

        Parameters
        ----------
        n : int
            The number of nodes, from the final network's to the start's.

        Returns
        -------
        numpy.ndarray of int

        Examples
        --------
        >>> history = warpact.shrink([("a", "b"), ("b", "c"), ("c", "d")], n=3, seed=1)
        >>> history.sizes(n=3)
        array([2, 1, 1])
        """
        check_whole("n", n, least=self._final_n, most=self.start.n)
        counts = np.bincount(self._holders(n))
        return counts[counts > 0]

    @cached_property
    def merges(self) -> pd.DataFrame:
        columns = {
            "n": np.arange(self.start.n, self._final_n, -1),
            "first": self._names[self._log.first],
            "second": self._names[self._log.second],
            "first_degree": self._log.first_degree,
            "second_degree": self._log.second_degree,
            "merged": self._names[self._merged],
        }
        if self._log.edges_lost is not None:
            columns["edges_lost"] = self._log.edges_lost
        return pd.DataFrame(columns)

    @cached_property
    def members(self) -> dict[Hashable, Hashable]:
        holders = self._names[self._holders(self._final_n)]
        return dict(zip(self._names.tolist(), holders.tolist(), strict=True))

    @cached_property
    def table(self) -> pd.DataFrame:
        edges = self._holders(self._final_n)[self.start.edges[self.kept]]
        ends = pd.DataFrame(self._names[edges], columns=["source", "target"])
        return pd.concat([ends, self.columns], axis=1)

    def _holders(self, n: int) -> Integers:
        """For each start node, the start node whose name its holder has when `n` are left."""
        done = self.start.n - n
        holders = np.arange(self.start.n)
        holders[self._absorbed[:done]] = self._merged[:done]
        # A holder may have been absorbed in turn. Each pass halves the length of those chains.
        while True:
            onward = holders[holders]
            if np.array_equal(onward, holders):
                return holders
            holders = onward
