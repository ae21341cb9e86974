"""Finds the n and m to give a model, so that its draws have the network's size once prepared.

A request is kept as the logarithms of two ratios: the n and the ⟨k⟩ that the model is given,
over the network's. The mean degree of a draw depends on little but the second, so the two can be
adjusted apart.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import Any

import numpy as np
import pandas as pd

from warpact.inference.target import Target
from warpact.models.declaration import Model
from warpact.models.limits import edges_for
from warpact.network import Floats, Network
from warpact.simulation import Ensemble, simulate
from warpact.support.errors import UnreachableError
from warpact.support.size_limit import MAX_SIZE

LARGEST_RATIO = 8  # a model that must be given more than this is taken to be out of reach
GIVEN_DEGREE = "given_degree"  # among the parameters, it fixes 2m / n in the request
STEPS = 8
MEAN_TOLERANCE = 0.05  # for the mean size of many draws, besides the scatter of a single one


@dataclass(frozen=True)
class Matcher:
    model: Model
    target: Target
    seed: int

    def ensemble(self, request: Floats, parameters: Mapping[str, Any]) -> Ensemble:
        n, m = round(self.target.n * exp(request[0])), round(self.target.m * exp(request.sum()))
        parameters = dict(parameters)
        if mean_degree := parameters.pop(GIVEN_DEGREE, None):
            m = edges_for(n, mean_degree)
        n, m = min(max(n, 2), MAX_SIZE), min(max(m, 1), MAX_SIZE)
        return Ensemble(self.model, n, m, self.seed, parameters)

    def draw_each(
        self, settings: Sequence[Mapping[str, Any]], requests: Floats, number: int
    ) -> pd.DataFrame:
        """One draw of the right size for each setting of the parameters, from a first guess.

        A row has the draw's `summary`, the improved `request` and the `gain` that it was improved
        by; or a `note` on why no draw had the right size.
        """
        requests, count = requests.copy(), len(settings)
        gains, last = np.ones((count, 2)), np.full((count, 2), np.nan)
        summaries: list[Floats | None] = [None] * count
        notes: list[str | None] = [None] * count
        waiting = list(range(count))
        for step in range(STEPS):
            ensembles = [self.ensemble(requests[i], settings[i]) for i in waiting]
            rows = simulate(ensembles, [number + step], self._if_near, keep_failures=True)
            rows = rows.reindex(columns=["n", "m", "summary", "note"])
            sizes = rows[["n", "m"]].to_numpy(float)
            shortfalls, unfinished = self.target.shortfall(*sizes.T), []
            for i, ensemble, size, shortfall, summary, note in zip(
                waiting, ensembles, sizes, shortfalls, rows["summary"], rows["note"], strict=True
            ):
                if isinstance(note, str):
                    notes[i] = notes[i] or note
                    continue
                # Where most new edges are parallel, ⟨k⟩ responds weakly and needs longer steps.
                moved, gained = requests[i, 1] - last[i, 0], last[i, 1] - shortfall[1]
                if abs(moved) > 2 * self.target.tolerance:
                    gains[i, 1] = 1 / np.clip(gained / moved, 0.25, 1)
                last[i] = requests[i, 1], shortfall[1]
                wanted = requests[i] + gains[i] * shortfall
                improved = _bounded(wanted)
                if isinstance(summary, np.ndarray):
                    summaries[i], notes[i] = summary, None
                else:
                    notes[i] = wrong_size(ensemble, *size)
                    at_limit = np.abs(improved - requests[i]).max() < 0.01
                    if GIVEN_DEGREE in settings[i]:  # then only chance can change the mean degree
                        at_limit = abs(shortfall[1]) > 3 * self.target.tolerance
                    if not at_limit and np.abs(wanted).max() < 2 * log(LARGEST_RATIO):
                        unfinished.append(i)
                requests[i] = improved
            if not (waiting := unfinished):
                break
        return pd.DataFrame(
            {"summary": summaries, "request": list(requests), "gain": list(gains), "note": notes}
        )

    def settle(
        self, parameters: Mapping[str, Any], request: Floats, draws: int
    ) -> tuple[Ensemble, Floats]:
        """The ensemble of the right mean size, and the summaries of `draws` draws like its own."""
        found = self.draw_each([parameters], request[None], number=0).iloc[0]
        if found["summary"] is None:
            raise UnreachableError(found["note"])
        request, first = found["request"], STEPS
        for count in (max(draws // 8, 1), max(draws // 4, 1), draws):
            measure = self.summarised if count == draws else self._size
            numbers = range(first, first := first + count)
            rows = simulate([self.ensemble(request, parameters)], numbers, measure)
            shortfall = self.target.shortfall(rows["n"].mean(), rows["m"].mean())[0]
            request = _bounded(request + found["gain"] * shortfall)
        return self.ensemble(request, parameters), np.stack(rows["summary"])

    def _size(self, draw: Network) -> dict[str, Any]:
        prepared = self.target.prepare(draw)
        return {"n": prepared.n, "m": prepared.m}

    def summarised(self, draw: Network) -> dict[str, Any]:
        prepared = self.target.prepare(draw)
        return {"n": prepared.n, "m": prepared.m, "summary": self.target.summarise(prepared)}

    def _if_near(self, draw: Network) -> dict[str, Any]:
        prepared, target = self.target.prepare(draw), self.target
        nodes, edges = log(prepared.n / target.n), log(prepared.m / target.m)
        is_near = max(abs(nodes), abs(edges - nodes)) <= target.tolerance
        summary = target.summarise(prepared) if is_near else None
        return {"n": prepared.n, "m": prepared.m, "summary": summary}


def check_mean_size(ensemble: Ensemble, target: Target, draws: pd.DataFrame) -> None:
    sizes = draws[["n", "m"]]
    allowed = np.maximum(MEAN_TOLERANCE * np.array([target.n, target.m]), 1) + 2 * sizes.std()
    if ((sizes.mean() - [target.n, target.m]).abs() > allowed).any():
        raise UnreachableError(wrong_size(ensemble, *sizes.mean()))


def wrong_size(ensemble: Ensemble, n: float, m: float) -> str:
    return (
        f"it cannot reach the network's size: given n = {ensemble.n:,} and m = {ensemble.m:,}, "
        f"it has {n:,.0f} nodes and {m:,.0f} edges once treated like the network"
    )


def _bounded(request: Floats) -> Floats:
    limit = log(LARGEST_RATIO)
    nodes, edges = np.clip([request[0], request.sum()], -limit, limit)
    return np.array([nodes, edges - nodes])
