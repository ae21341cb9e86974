"""The models that a fit compares, each with its fixed parameters and those left to tune."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.models.declaration import Model, Parameter
from warpact.network import Floats, Network
from warpact.own_models import OwnModel, function_as_model
from warpact.support.errors import WarpactError, check_choice
from warpact.support.users_code import FunctionInFile, names_a_function

Models: TypeAlias = Iterable[str | OwnModel] | Mapping[str, str | OwnModel]
Parameters: TypeAlias = Mapping[str, Mapping[str, Any]]

# The terms of the regression grow with the square of the number of tuned parameters.
MOST_TUNED = 6
# A model is given at most so many times the network's nodes and edges, which bounds a draw's cost.
LARGEST_RATIO = 8
# A tuned parameter of this name is not the model's own: it sets the 2m / n that the model is given.
GIVEN_DEGREE = "given_degree"
# Points and requests are rounded, which keeps a processor's last bit out of the draws.
DECIMALS = 5


class Scale(NamedTuple):
    forward: Callable[[Any], Any]
    inverse: Callable[[Any], Any]


SCALES = {
    "linear": Scale(np.positive, np.positive),
    "log": Scale(np.log, np.exp),
    "square root": Scale(np.sqrt, np.square),
}


@dataclass(frozen=True)
class Range:
    """The values to tune a parameter in. Beforehand, all are equally likely on its `scale`."""

    low: float
    high: float
    scale: str = "linear"
    whole: bool = False

    def values(self, positions: Any) -> Any:
        """The values at positions from 0 to 1."""
        start, stop = self._scaled_ends
        values = SCALES[self.scale].inverse(start + (stop - start) * positions)
        if self.whole:
            return np.clip(np.round(values), self.low, self.high)
        return values

    def positions(self, values: Floats) -> Floats:
        start, stop = self._scaled_ends
        return (SCALES[self.scale].forward(values) - start) / (stop - start)

    def value(self, position: float) -> float:
        """One value, as a model is given it: to six digits, and never outside the range."""
        rounded = float(f"{self.values(position):.6g}")
        value = min(max(rounded, self.low), self.high)
        return int(value) if self.whole else value

    @cached_property
    def _scaled_ends(self) -> list[float]:
        # With the margin, the first and the last whole number get as long a stretch as the others.
        margin = 0.5 if self.whole else 0.0
        return SCALES[self.scale].forward([self.low - margin, self.high + margin]).tolist()


@dataclass(frozen=True)
class Candidate:
    """A model in a fit.

    Its tuned parameters span a unit cube, with an axis for each of the `ranges`. All allowed points
    of the cube are equally likely beforehand.
    """

    model: Model
    fixed: Mapping[str, Any]
    ranges: Mapping[str, Range]
    is_null_model: bool = False

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def kind(self) -> str:
        """What the model takes from the network, as the ranking calls it."""
        if self.is_null_model:
            return "borrowing"
        return "tuned" if self.ranges else "size"

    def for_network(self, network: Network) -> "Candidate":
        """If the network's size cannot say how many edges to give the model, tune that too."""
        if not self.model.saturates or network.simple().m < network.m:
            return self
        mean_degree = 2 * network.m / network.n
        low = round(0.9 * mean_degree, 2)
        high = round(LARGEST_RATIO * mean_degree, 2)
        return replace(self, ranges={**self.ranges, GIVEN_DEGREE: Range(low, high, "log")})

    def setting(self, point: Sequence[float]) -> dict[str, Any]:
        """All the parameters at a point of the cube."""
        setting = dict(self.fixed)
        for (name, span), position in zip(self.ranges.items(), point, strict=True):
            setting[name] = span.value(position)
        for lower, upper in self._ordered_pairs:
            setting[lower] = min(setting[lower], setting[upper])
        return setting

    def draw_setting(self, rng: Generator) -> dict[str, Any]:
        """Parameters from the prior, for trials on networks whose origin is known."""
        points = rng.random((100, len(self.ranges)))
        allowed = points[self.allows(points)]
        return self.setting(allowed[0])

    def allows(self, points: Floats) -> NDArray[np.bool_]:
        """Which points lie in the cube, and have their parameters in order."""
        is_allowed = ((points >= 0) & (points <= 1)).all(axis=1)
        for lower, upper in self._ordered_pairs:
            is_allowed &= self._values(lower, points) <= self._values(upper, points)
        return is_allowed

    def nearest_allowed(self, points: Floats) -> Floats:
        """The points, moved into the cube and onto whole numbers, with parameters in order."""
        points = np.clip(points, 0, 1)
        for name, span in self.ranges.items():
            if span.whole:
                self._set_values(name, points, self._values(name, points))
        for lower, upper in self._ordered_pairs:
            first = self._values(lower, points)
            second = self._values(upper, points)
            self._set_values(lower, points, np.minimum(first, second))
            self._set_values(upper, points, np.maximum(first, second))
        return np.clip(points, 0, 1).round(DECIMALS)

    @cached_property
    def volume(self) -> float:
        """The share of the cube that is allowed."""
        points = np.random.default_rng(0).random((1000, len(self.ranges)))
        return float(self.allows(points).mean())

    @cached_property
    def _ordered_pairs(self) -> list[tuple[str, str]]:
        """The tuned parameters of which the first may not exceed the second, as beta and alpha."""
        return [
            (parameter.name, parameter.at_most)
            for parameter in self.model.parameters
            if parameter.name in self.ranges and parameter.at_most in self.ranges
        ]

    def _values(self, name: str, points: Floats) -> Floats:
        axis = list(self.ranges).index(name)
        return self.ranges[name].values(points[:, axis])

    def _set_values(self, name: str, points: Floats, values: Floats) -> None:
        axis = list(self.ranges).index(name)
        points[:, axis] = self.ranges[name].positions(values)


def candidates(
    models: Models | None = None,
    parameters: Parameters | None = None,
    baselines: Iterable[str] = (),
) -> list[Candidate]:
    """Check these three arguments of `fit`, and make a candidate of each model."""
    named = _by_name(DEFAULT_MODELS if models is None else models)
    parameters = parameters or {}
    for name, chosen in parameters.items():
        check_choice("model in parameters", name, named)
        if not isinstance(chosen, Mapping):
            raise WarpactError(f"the parameters of {name} must be a mapping, not {chosen!r}")
    baselines = [baselines] if isinstance(baselines, str) else list(baselines)
    for name in baselines:
        check_choice("model in baselines", name, named)

    found = []
    for name, model in named.items():
        fixed, ranges = _fixed_and_ranges(name, parameters.get(name, {}))
        if isinstance(model, FunctionInFile):
            model.check_takes([*fixed, *ranges])
        if callable(model):
            candidate = _own_candidate(name, model, fixed, ranges)
        else:
            candidate = _declared_candidate(replace(MODELS[model], name=name), fixed, ranges)
        is_null_model = candidate.model.is_null_model or name in baselines
        found.append(replace(candidate, is_null_model=is_null_model))
    return found


def _by_name(models: Models) -> dict[str, str | OwnModel]:
    if isinstance(models, str) or callable(models):
        models = [models]
    if isinstance(models, Mapping):
        pairs = list(models.items())
    else:
        pairs = [(_name_of(model), model) for model in models]

    named: dict[str, str | OwnModel] = {}
    for name, model in pairs:
        if isinstance(model, str) and names_a_function(model):
            model = FunctionInFile.named(model)
        if not callable(model):
            check_choice("model", model, MODELS)
        if name != model and (name in MODELS or str(name) in named):
            raise WarpactError(f"the name {name!r} is taken; a mapping can give your model another")
        named[str(name)] = model
    if not named:
        raise WarpactError("models must name at least one model")
    return named


def _name_of(model: str | OwnModel) -> str:
    if not isinstance(model, str):
        return getattr(model, "__name__", "own")
    return FunctionInFile.named(model).name if names_a_function(model) else model


def _fixed_and_ranges(
    model: str, chosen: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Range]]:
    fixed = {}
    ranges = {}
    for name, value in chosen.items():
        if isinstance(value, range):
            ranges[name] = _whole_range(name, value)
        elif isinstance(value, tuple):
            ranges[name] = _real_range(name, value)
        else:
            fixed[name] = value
    if len(ranges) > MOST_TUNED:
        raise WarpactError(f"{model} has {len(ranges)} ranges, and the limit is {MOST_TUNED}")
    return fixed, ranges


def _whole_range(name: str, numbers: range) -> Range:
    if numbers.step != 1 or len(numbers) < 2:
        raise WarpactError(f"the range of {name} must hold consecutive numbers, not {numbers!r}")
    return Range(numbers[0], numbers[-1], whole=True)


def _real_range(name: str, ends: tuple[Any, ...]) -> Range:
    is_pair = len(ends) == 2 and all(isinstance(end, Real) and isfinite(end) for end in ends)
    if not is_pair or ends[0] >= ends[1]:
        raise WarpactError(f"the range of {name} must be two rising numbers, not {ends!r}")
    low, high = ends
    return Range(float(low), float(high))


def _declared_candidate(
    model: Model, chosen_values: dict[str, Any], chosen_ranges: dict[str, Range]
) -> Candidate:
    """One of our models. A parameter that the user leaves alone is tuned in its declared range."""
    model.check(chosen_values)
    # A fixed value is a range whose ends are equal, so that it can narrow the others.
    ends = {name: (value, value) for name, value in chosen_values.items()}
    for parameter in model.parameters:
        if parameter.tuning_range:
            ends.setdefault(parameter.name, parameter.tuning_range)
    for name, span in chosen_ranges.items():
        model.check({name: span.low})
        model.check({name: span.high})
        ends[name] = (span.low, span.high)
    _narrow_ordered_pairs(model, ends)

    fixed = {name: low for name, (low, high) in ends.items() if low == high}
    ranges = {}
    for parameter in model.parameters:
        if parameter.name in ends and parameter.name not in fixed:
            low, high = ends[parameter.name]
            has_no_logarithm = parameter.scale == "log" and low <= 0
            scale = "linear" if has_no_logarithm else parameter.scale
            ranges[parameter.name] = Range(low, high, scale, parameter.whole)
    return Candidate(model, fixed, ranges)


def _narrow_ordered_pairs(model: Model, ends: dict[str, tuple[Any, Any]]) -> None:
    """Drop the values that a parameter's `at_most` rules out: with alpha 0.5, any beta above it."""
    for parameter in model.parameters:
        lower = parameter.name
        upper = parameter.at_most
        if lower in ends and upper in ends:
            lower_start, lower_stop = ends[lower]
            upper_start, upper_stop = ends[upper]
            model.check({lower: lower_start, upper: upper_stop})
            ends[lower] = (lower_start, min(lower_stop, upper_stop))
            ends[upper] = (max(lower_start, upper_start), upper_stop)


def _own_candidate(
    name: str, function: OwnModel, fixed: dict[str, Any], ranges: dict[str, Range]
) -> Candidate:
    """A user's function, declared as a model whose only parameters are those to tune."""
    parameters = tuple(
        Parameter(name=key, default=span.low, bounds=(-np.inf, np.inf), help="")
        for key, span in ranges.items()
    )
    return Candidate(function_as_model(name, function, fixed, parameters), {}, ranges)
