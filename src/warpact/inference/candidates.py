"""The models that a fit compares, each with its fixed parameters and those left to tune."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import isfinite
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from warpact.io.conversion import as_network
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.models.declaration import Model, Parameter
from warpact.network import Floats, Network, NetworkLike
from warpact.support.errors import UnreachableError, WarpactError, check_choice
from warpact.support.seeds import seeded_igraph

OwnModel: TypeAlias = Callable[..., NetworkLike]
Models: TypeAlias = Iterable[str | OwnModel] | Mapping[str, str | OwnModel]
Parameters: TypeAlias = Mapping[str, Mapping[str, Any]]

MOST_TUNED = 6  # the terms of the regression grow with the square of this
LARGEST_RATIO = 8  # a model is given at most so many times the network's nodes and edges
GIVEN_DEGREE = "given_degree"  # among the parameters, it fixes the 2m / n that the model is given
SCALES: dict[str, Any] = {  # each with its inverse
    "linear": (np.positive, np.positive),
    "log": (np.log, np.exp),
    "square root": (np.sqrt, np.square),
}


@dataclass(frozen=True)
class Range:
    """The values to tune a parameter in. Beforehand, all are equally likely on its `scale`."""

    low: float
    high: float
    scale: str = "linear"
    whole: bool = False

    def values(self, x: Any) -> Any:
        """At positions from 0 to 1. Each whole number has a stretch of its own."""
        (start, stop), back = self._ends, SCALES[self.scale][1]
        values = back(start + (stop - start) * x)
        return np.clip(np.round(values), self.low, self.high) if self.whole else values

    def positions(self, values: Floats) -> Floats:
        start, stop = self._ends
        return (SCALES[self.scale][0](values) - start) / (stop - start)

    @cached_property
    def _ends(self) -> list[float]:
        return SCALES[self.scale][0](
            [self.low - self.whole / 2, self.high + self.whole / 2]
        ).tolist()


@dataclass(frozen=True)
class Candidate:
    """The tuned parameters span a unit cube, on which all points are equally likely beforehand."""

    model: Model
    fixed: Mapping[str, Any]
    ranges: Mapping[str, Range]
    is_baseline: bool = False

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def kind(self) -> str:
        return "borrowing" if self.is_baseline else "tuned" if self.ranges else "size"

    def for_network(self, network: Network) -> "Candidate":
        """If the network's size cannot say how many edges to give the model, tune that too."""
        if not self.model.saturates or network.simple().m < network.m:
            return self
        k = 2 * network.m / network.n
        span = Range(round(0.9 * k, 2), round(LARGEST_RATIO * k, 2), "log")
        return replace(self, ranges={**self.ranges, GIVEN_DEGREE: span})

    def setting(self, point: Sequence[float]) -> dict[str, Any]:
        """All the parameters at a point of the cube."""
        setting = dict(self.fixed)
        for (name, span), x in zip(self.ranges.items(), point, strict=True):
            value = min(max(float(f"{span.values(x):.6g}"), span.low), span.high)
            setting[name] = int(value) if span.whole else value
        for lower, upper in self._ordered:
            setting[lower] = min(setting[lower], setting[upper])
        return setting

    def draw_setting(self, rng: Generator) -> dict[str, Any]:
        """From the prior, for networks whose origin is known."""
        points = rng.random((100, len(self.ranges)))
        return self.setting(points[self.allows(points)][0])

    def allows(self, points: Floats) -> Any:
        allowed = ((points >= 0) & (points <= 1)).all(axis=1)
        for lower, upper in self._ordered:
            allowed &= self._values(lower, points) <= self._values(upper, points)
        return allowed

    def nearest_allowed(self, points: Floats) -> Floats:
        """Rounded, which keeps a processor's last bit out of the draws."""
        points, places = np.clip(points, 0, 1), list(self.ranges)
        for i, span in enumerate(self.ranges.values()):
            if span.whole:
                points[:, i] = span.positions(span.values(points[:, i]))
        for lower, upper in self._ordered:  # two that are out of order change places
            pair = np.sort([self._values(lower, points), self._values(upper, points)], axis=0)
            for name, values in zip([lower, upper], pair, strict=True):
                points[:, places.index(name)] = self.ranges[name].positions(values)
        return np.clip(points, 0, 1).round(5)

    @cached_property
    def volume(self) -> float:
        """The share of the cube that is allowed."""
        return float(self.allows(np.random.default_rng(0).random((1000, len(self.ranges)))).mean())

    @cached_property
    def _ordered(self) -> list[tuple[str, str]]:
        pairs = [(parameter.name, parameter.at_most) for parameter in self.model.parameters]
        return [pair for pair in pairs if set(pair) <= self.ranges.keys()]

    def _values(self, name: str, points: Floats) -> Floats:
        return self.ranges[name].values(points[:, list(self.ranges).index(name)])


def candidates(
    models: Models | None = None,
    parameters: Parameters | None = None,
    baselines: Iterable[str] = (),
) -> list[Candidate]:
    named, parameters = _named(DEFAULT_MODELS if models is None else models), parameters or {}
    for name, chosen in parameters.items():
        check_choice("model in parameters", name, named)
        if not isinstance(chosen, Mapping):
            raise WarpactError(f"the parameters of {name} must be a mapping, not {chosen!r}")
    for name in (baselines := [baselines] if isinstance(baselines, str) else list(baselines)):
        check_choice("model in baselines", name, named)
    found = [_candidate(name, model, parameters.get(name, {})) for name, model in named.items()]
    return [replace(c, is_baseline=c.model.borrows or c.name in baselines) for c in found]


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
    ranges = {key: _range(key, v) for key, v in chosen.items() if isinstance(v, tuple | range)}
    fixed = {key: value for key, value in chosen.items() if key not in ranges}
    if len(ranges) > MOST_TUNED:
        raise WarpactError(f"{name} has {len(ranges)} ranges, and the limit is {MOST_TUNED}")
    if callable(source):
        declared = tuple(
            Parameter(name=key, default=span.low, bounds=(-np.inf, np.inf), help="")
            for key, span in ranges.items()
        )
        function = partial(_call, name, partial(source, **fixed))
        title = "your own" + "".join(f", {key} = {value}" for key, value in fixed.items())
        model = Model(name=name, title=title, help="", function=function, parameters=declared)
        return Candidate(model, {}, ranges)

    model = replace(MODELS[source], name=name)
    model.check(fixed)
    spans = {key: (value, value) for key, value in fixed.items()}
    spans |= {
        p.name: p.tuning_range for p in model.parameters if p.tuning_range and p.name not in fixed
    }
    for key, span in ranges.items():
        model.check({key: span.low})
        model.check({key: span.high})
        spans[key] = span.low, span.high
    # Narrow the ranges where one parameter may not exceed another.
    for parameter in model.parameters:
        if (lower := parameter.name) in spans and (upper := parameter.at_most) in spans:
            (a, b), (c, d) = spans[lower], spans[upper]
            model.check({lower: a, upper: d})
            spans[lower], spans[upper] = (a, min(b, d)), (max(a, c), d)
    fixed = {key: low for key, (low, high) in spans.items() if low == high}
    ranges = {
        p.name: Range(
            ends[0], ends[1], "linear" if p.scale == "log" and ends[0] <= 0 else p.scale, p.whole
        )
        for p in model.parameters
        if p.name not in fixed and (ends := spans.get(p.name))
    }
    return Candidate(model, fixed, ranges)


def _range(name: str, ends: tuple[Any, ...] | range) -> Range:
    if isinstance(ends, range):
        if ends.step != 1 or len(ends) < 2:
            raise WarpactError(f"the range of {name} must hold consecutive numbers, not {ends!r}")
        return Range(ends[0], ends[-1], whole=True)
    is_pair = len(ends) == 2 and all(isinstance(end, Real) and isfinite(end) for end in ends)
    if not is_pair or ends[0] >= ends[1]:
        raise WarpactError(f"the range of {name} must be two rising numbers, not {ends!r}")
    return Range(float(ends[0]), float(ends[1]))


def _call(
    name: str, function: OwnModel, n: int, m: int, rng: Generator, /, **tuned: Any
) -> Network:
    seed = int(rng.integers(2**32))  # NumPy's older generators take no larger seed
    try:
        with seeded_igraph(seed):  # igraph's generators take none
            return as_network(function(n, m, seed=seed, **tuned))
    except UnreachableError:
        raise
    except Exception as error:
        words = "".join(f", {key}={value}" for key, value in tuned.items())
        raise WarpactError(
            f"your model {name} failed when called with ({n}, {m}, seed={seed}{words}): "
            f"{type(error).__name__}: {error}"
        ) from error
