"""The models that a fit compares, each with its fixed parameters and those left to tune."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import isfinite
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from warpact.inference.sizes import GIVEN_DEGREE, LARGEST_RATIO
from warpact.io.conversion import as_network
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.models.declaration import Model, Parameter
from warpact.network import Floats, Network, NetworkLike
from warpact.support.errors import WarpactError, check_choice
from warpact.support.seeds import seeded_igraph

OwnModel: TypeAlias = Callable[..., NetworkLike]
Models: TypeAlias = Iterable[str | OwnModel] | Mapping[str, str | OwnModel]
Parameters: TypeAlias = Mapping[str, Mapping[str, Any]]

MOST_TUNED = 6  # the emulator's terms grow with the square of this


@dataclass(frozen=True)
class Candidate:
    """The tuned parameters span a unit cube, on which all points are equally likely beforehand."""

    model: Model
    fixed: Mapping[str, Any]
    ranges: Mapping[str, tuple[float, float]]

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def kind(self) -> str:
        return "borrowing" if self.model.borrows else "tuned" if self.ranges else "size"

    def for_network(self, network: Network) -> "Candidate":
        """If the network's size cannot say how many edges to give the model, tune that too."""
        if not self.model.saturates or network.simple().m < network.m:
            return self
        k = 2 * network.m / network.n
        span = round(0.9 * k, 2), round(LARGEST_RATIO * k, 2)
        return replace(self, ranges={**self.ranges, GIVEN_DEGREE: span})

    def by_ratio(self, name: str) -> bool:
        """Whether a parameter's range is searched on a log scale."""
        declared = any(p.log_scale for p in self.model.parameters if p.name == name)
        return (declared or name == GIVEN_DEGREE) and self.ranges[name][0] > 0

    def values(self, points: Floats) -> dict[str, Floats]:
        """Each tuned parameter's values at some points of the cube."""
        return {
            name: low * (high / low) ** x if self.by_ratio(name) else low + (high - low) * x
            for (name, (low, high)), x in zip(self.ranges.items(), points.T, strict=True)
        }

    def settings(self, points: Floats) -> list[dict[str, Any]]:
        """All parameters at each point. Rounding keeps a processor's last bit out of the seeds."""
        values = self.values(np.round(points, 4))
        return [
            {**self.fixed, **{name: float(f"{column[i]:.6g}") for name, column in values.items()}}
            for i in range(len(points))
        ]

    def draw_settings(self, count: int, rng: Generator) -> list[dict[str, Any]]:
        """From the prior, for networks whose origin is known."""
        points = rng.random((100 * count, len(self.ranges)))
        return self.settings(points[self.allows(points)][:count])

    def allows(self, points: Floats) -> Any:
        values, allowed = self.values(points), ((points >= 0) & (points <= 1)).all(axis=1)
        for parameter in self.model.parameters:
            if {parameter.name, parameter.at_most} <= values.keys():
                allowed &= values[parameter.name] <= values[parameter.at_most]
        return allowed


def candidates(models: Models | None, parameters: Parameters | None) -> list[Candidate]:
    named, parameters = _named(DEFAULT_MODELS if models is None else models), parameters or {}
    for name, chosen in parameters.items():
        check_choice("model in parameters", name, named)
        if not isinstance(chosen, Mapping):
            raise WarpactError(f"the parameters of {name} must be a mapping, not {chosen!r}")
    return [_candidate(name, model, parameters.get(name, {})) for name, model in named.items()]


def _named(models: Models) -> dict[str, str | OwnModel]:
    if isinstance(models, str) or callable(models):
        models = [models]
    pairs = (
        models.items()
        if isinstance(models, Mapping)
        else [(m if isinstance(m, str) else getattr(m, "__name__", "own"), m) for m in models]
    )
    named: dict[str, str | OwnModel] = {}
    for name, model in pairs:
        if not callable(model):
            check_choice("model", model, MODELS)
        if name != model and (name in MODELS or str(name) in named):
            raise WarpactError(f"the name {name!r} is taken; a mapping can give your model another")
        named[str(name)] = model
    if not named:
        raise WarpactError("models must name at least one model")
    return named


def _candidate(name: str, source: str | OwnModel, chosen: Mapping[str, Any]) -> Candidate:
    ranges = {key: _range(key, v) for key, v in chosen.items() if isinstance(v, tuple)}
    fixed = {key: value for key, value in chosen.items() if key not in ranges}
    if len(ranges) > MOST_TUNED:
        raise WarpactError(f"{name} has {len(ranges)} ranges, and the limit is {MOST_TUNED}")
    if callable(source):
        declared = tuple(
            Parameter(name=key, default=low, bounds=(-np.inf, np.inf), help="")
            for key, (low, _) in ranges.items()
        )
        function = partial(_call, partial(source, **fixed))
        title = "your own" + "".join(f", {key} = {value}" for key, value in fixed.items())
        model = Model(name=name, title=title, help="", function=function, parameters=declared)
        return Candidate(model, {}, ranges)

    model = replace(MODELS[source], name=name)
    model.check(fixed)
    for key, ends in ranges.items():
        for end in ends:
            model.check({key: end})
    ranges = {
        p.name: span
        for p in model.parameters
        if p.name not in fixed and (span := ranges.get(p.name, p.tuning_range))
    }
    return _ordered(model, fixed, ranges)


def _ordered(
    model: Model, fixed: dict[str, Any], ranges: dict[str, tuple[float, float]]
) -> Candidate:
    """Narrow the ranges where one parameter may not exceed another."""
    spans = {key: (value, value) for key, value in fixed.items()} | ranges
    for parameter in model.parameters:
        if (lower := parameter.name) in spans and (upper := parameter.at_most) in spans:
            (a, b), (c, d) = spans[lower], spans[upper]
            model.check({lower: a, upper: d})
            spans[lower], spans[upper] = (a, min(b, d)), (max(a, c), d)
    fixed = {key: low for key, (low, high) in spans.items() if low == high}
    return Candidate(model, fixed, {key: spans[key] for key in ranges if key not in fixed})


def _range(name: str, ends: tuple[Any, ...]) -> tuple[float, float]:
    is_pair = len(ends) == 2 and all(isinstance(end, Real) and isfinite(end) for end in ends)
    if not is_pair or ends[0] >= ends[1]:
        raise WarpactError(f"the range of {name} must be two rising numbers, not {ends!r}")
    return float(ends[0]), float(ends[1])


def _call(function: OwnModel, n: int, m: int, rng: Generator, **parameters: float) -> Network:
    seed = int(rng.integers(2**32))  # NumPy's older generators take no larger seed
    with seeded_igraph(seed):  # igraph's generators take none
        return as_network(function(n, m, seed=seed, **parameters))
