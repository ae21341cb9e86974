"""From the records of states, defence pacts and disputes to each year's network of alliances."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from warpact.datasets.records import r_tables
from warpact.support.errors import WarpactError

Fetched = dict[str, Any]  # a `sources.RawFiles`
PAIR = ["ccode1", "ccode2"]


class World(NamedTuple):
    """The states and their ties, in the columns of the raw files."""

    states: pd.DataFrame  # ccode, styear, endyear; a state that was restored has several rows
    pacts: pd.DataFrame  # ccode1, ccode2, year
    disputes: pd.DataFrame  # ccode1, ccode2, year

    def years(self) -> range:
        """The years that all three records cover."""
        first = max(self.states["styear"].min(), self.pacts["year"].min())
        last = min(
            self.states["endyear"].max(), self.pacts["year"].max(), self.disputes["year"].max()
        )
        return range(first, last + 1)

    def alliances(self, year: int) -> pd.Series:
        """Each state's alliance, numbered from 0: its component of that year's defence pacts."""
        exists = (self.states["styear"] <= year) & (year <= self.states["endyear"])
        states = pd.Index(np.unique(self.states.loc[exists, "ccode"]))
        first, second = _positions(self.pacts[self.pacts["year"] == year], states)
        ties = coo_array((np.ones(len(first)), (first, second)), shape=(len(states), len(states)))
        _, components = connected_components(ties, directed=False)
        return pd.Series(components, index=states)

    def enemies(self, alliances: pd.Series, year: int, window: int) -> NDArray[np.bool_]:
        """Which alliances had a dispute between their states in the `window` years up to `year`."""
        recent = self.disputes[self.disputes["year"].between(year - window + 1, year)]
        first, second = alliances.to_numpy()[_positions(recent, alliances.index)]
        count = alliances.max() + 1
        adjacent = np.zeros((count, count), bool)
        adjacent[first, second] = True
        # A dispute within an alliance is not counted.
        np.fill_diagonal(adjacent, False)
        return adjacent | adjacent.T


def read_world(states: Fetched, pacts: Fetched, disputes: Fetched) -> World:
    treaties = _table(pacts, [*PAIR, "year", "atop_defense"])
    return World(
        _table(states, ["ccode", "styear", "endyear"]),
        treaties[treaties["atop_defense"] == 1],
        _table(disputes, [*PAIR, "year"]),
    )


def _table(fetched: Fetched, columns: list[str]) -> pd.DataFrame:
    if fetched["missing"]:
        raise WarpactError(fetched["missing"])
    [path] = map(Path, fetched["files"])
    try:
        [table] = r_tables(path).values()
        return table[columns].astype(np.int64)
    except (KeyError, ValueError, TypeError, NotImplementedError) as error:
        raise WarpactError(
            f"{path} must hold one R table with whole numbers in {', '.join(columns)}"
        ) from error


def _positions(ties: pd.DataFrame, states: pd.Index) -> NDArray[np.intp]:
    """Both ends of each tie, as positions in `states`. Ties to other states are dropped."""
    ends = np.array([states.get_indexer(ties[end]) for end in PAIR])
    return ends[:, (ends >= 0).all(axis=0)]
