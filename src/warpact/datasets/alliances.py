"""From the records of states, defence pacts and disputes to each year's network of alliances."""

import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from warpact.support.errors import WarpactError

Record = dict[str, Any]
PAIR = ["ccode1", "ccode2"]


class World(NamedTuple):
    """The states and their ties, in the columns of the raw files."""

    states: pd.DataFrame  # ccode, styear, endyear; a state that was restored has several rows
    pacts: pd.DataFrame  # ccode1, ccode2, year
    disputes: pd.DataFrame  # ccode1, ccode2, year

    def years(self) -> range:
        """The years that all three records cover."""
        first = max(self.states["styear"].min(), self.pacts["year"].min())
        last = min(self.states["endyear"].max(), self.pacts["year"].max())
        return range(first, min(last, self.disputes["year"].max()) + 1)

    def alliances(self, year: int) -> pd.Series:
        """Each state's alliance, numbered from 0: its component of that year's defence pacts."""
        exists = (self.states["styear"] <= year) & (year <= self.states["endyear"])
        states = pd.Index(np.unique(self.states.loc[exists, "ccode"]))
        first, second = _positions(self.pacts[self.pacts["year"] == year], states)
        ties = coo_array((np.ones(len(first)), (first, second)), shape=(len(states), len(states)))
        return pd.Series(connected_components(ties, directed=False)[1], index=states)

    def enemies(self, alliances: pd.Series, year: int, window: int) -> NDArray[np.bool_]:
        """Which alliances had a dispute between their states in the `window` years up to `year`."""
        recent = self.disputes[self.disputes["year"].between(year - window + 1, year)]
        first, second = alliances.to_numpy()[_positions(recent, alliances.index)]
        adjacent = np.zeros((alliances.max() + 1,) * 2, bool)
        adjacent[first, second] = adjacent[second, first] = first != second
        return adjacent


def read_world(states: Record, pacts: Record, disputes: Record) -> World:
    """From the records that `sources.fetch` made of the three files."""
    treaties = _table(pacts, [*PAIR, "year", "atop_defense"])
    return World(
        _table(states, ["ccode", "styear", "endyear"]),
        treaties[treaties["atop_defense"] == 1],
        _table(disputes, [*PAIR, "year"]),
    )


def _table(record: Record, columns: list[str]) -> pd.DataFrame:
    import rdata

    if record["missing"]:
        raise WarpactError(record["missing"])
    path = Path(next(iter(record["files"])))
    try:
        with warnings.catch_warnings(action="ignore"):  # rdata does not know R's tibbles
            [table] = rdata.read_rda(path).values()
        return table[columns].astype(np.int64)
    except (KeyError, ValueError, TypeError, NotImplementedError) as error:
        raise WarpactError(
            f"{path} must hold one R table with whole numbers in {', '.join(columns)}"
        ) from error


def _positions(ties: pd.DataFrame, states: pd.Index) -> NDArray[np.intp]:
    """Both ends of each tie, as positions in `states`. Ties to other states are dropped."""
    ends = np.array([states.get_indexer(ties[end]) for end in PAIR])
    return ends[:, (ends >= 0).all(axis=0)]
