"""What a model declares. Flags, help, the config's checks and the docs' tables follow from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from pkgutil import resolve_name
from typing import Any

from warpact.support.errors import WarpactError, check_choice
from warpact.support.text import listed

# A fit draws thousands of times, so each function's name is looked up only once.
_resolve = cache(resolve_name)


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """A number within `bounds`, or a word among `choices`."""

    name: str
    default: float | str
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    tuning_range: tuple[float, float] | None = None  # Without one, `fit` keeps the default.
    scale: str = "linear"  # or "log" or "square root": what `fit` searches evenly in
    whole: bool = False  # whether it takes only whole numbers
    at_most: str = ""  # another parameter, with the same range, that this one may not exceed

    def check(self, value: Any) -> None:
        if self.bounds is None:
            return check_choice(self.name, value, self.choices)
        low, high = self.bounds
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        is_within = is_number and low <= float(value) <= high
        if not is_within or (self.whole and not float(value).is_integer()):
            kind = "whole number" if self.whole else "number"
            raise WarpactError(
                f"{self.name} must be a {kind} from {low:g} to {high:g}, not {value!r}"
            )


@dataclass(frozen=True, kw_only=True)
class Model:
    """A random model of networks.

    `function(n, m, rng, **parameters)` returns a network. For a null model,
    `function(network, seed)` returns a function from a seed to a network. A function is named as
    "module:function", so that reading the declarations imports nothing heavy.
    """

    name: str
    title: str
    help: str
    function: str | Callable[..., Any]
    parameters: tuple[Parameter, ...] = ()
    is_null_model: bool = False
    saturates: bool = False  # whether more edges would nearly all be parallel
    fits_blocks: bool = False  # whether it first fits a blockmodel, which is slow
    in_default_fit: bool = True

    def load(self) -> Callable[..., Any]:
        return _resolve(self.function) if isinstance(self.function, str) else self.function

    def check(self, values: Mapping[str, Any]) -> None:
        """Check some of the parameters' values, each alone and against each other."""
        declared = {parameter.name: parameter for parameter in self.parameters}
        for name, value in values.items():
            if name not in declared:
                known = listed(list(declared)) if declared else "none"
                raise WarpactError(f"{self.name} has no parameter {name!r}; it takes {known}")
            declared[name].check(value)
        for name, value in values.items():
            other = declared[name].at_most
            if other in values and value > values[other]:
                raise WarpactError(
                    f"{name} is {value:g}, and may not exceed {other}, {values[other]:g}"
                )

    def with_defaults(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A checked value for every parameter. A default is lowered to its `at_most` if need be."""
        self.check(values)
        complete = {parameter.name: parameter.default for parameter in self.parameters}
        complete.update(values)
        for parameter in self.parameters:
            if parameter.at_most and parameter.name not in values:
                complete[parameter.name] = min(parameter.default, complete[parameter.at_most])
        self.check(complete)
        return complete
