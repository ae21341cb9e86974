"""A user's own models: a function, or a built-in model with its parameters fixed.

`fit` and the workflow both call a user's function through `function_as_model`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from warpact.io.conversion import as_network
from warpact.models.catalogue import MODELS
from warpact.models.declaration import Model, Parameter
from warpact.network import Network, NetworkLike
from warpact.support.errors import UnreachableError, WarpactError
from warpact.support.seeds import seeded_igraph
from warpact.support.users_code import FunctionInFile, failure_in, file_of

OwnModel: TypeAlias = Callable[..., NetworkLike]
# Entries of the config's section `models`, by name: `function` or `model`, and `parameters`.
Definitions: TypeAlias = Mapping[str, Mapping[str, Any]]

# A figure sets these for every model that has them, unless the user has fixed them.
SET_BY_FIGURES = ("start", "weight")


def model_named(name: str, definitions: Definitions) -> Model:
    """A built-in model, or one that the config defines."""
    if name not in definitions:
        return MODELS[name]
    definition = definitions[name]
    if "function" in definition:
        function = FunctionInFile.named(definition["function"])
        return function_as_model(name, function, definition["parameters"])
    return _variant(name, MODELS[definition["model"]], definition["parameters"])


def arguments_of_fit(names: Iterable[str], definitions: Definitions) -> dict[str, Any]:
    """`models` and `parameters` for `fit`. A defined model stays as in the figures, untuned."""
    models: dict[str, str | OwnModel] = {}
    parameters = {}
    for name in names:
        definition = definitions.get(name)
        if definition is None:
            models[name] = name
        elif "function" in definition:
            models[name] = FunctionInFile.named(definition["function"])
            parameters[name] = definition["parameters"]
        else:
            models[name] = definition["model"]
            parameters[name] = MODELS[definition["model"]].with_defaults(definition["parameters"])
    return {"models": models, "parameters": parameters}


def function_as_model(
    name: str, function: OwnModel, fixed: Mapping[str, Any], free: tuple[Parameter, ...] = ()
) -> Model:
    """A user's `function(n, m, seed=…, **parameters)`, declared with only its `free` parameters."""
    return Model(
        name=name,
        title="your own" + "".join(f", {key} = {value}" for key, value in fixed.items()),
        help="",
        function=partial(_call_function, name, function, dict(fixed)),
        parameters=free,
    )


def _variant(name: str, model: Model, chosen: Mapping[str, Any]) -> Model:
    free = tuple(
        parameter
        for parameter in model.parameters
        if parameter.name in SET_BY_FIGURES and parameter.name not in chosen
    )
    # A free parameter's value is passed at each call, and so overrides the default that is bound.
    function = partial(model.load(), **model.with_defaults(chosen))
    return replace(model, name=name, function=function, parameters=free)


def _call_function(
    name: str,
    function: OwnModel,
    fixed: dict[str, Any],
    n: int,
    m: int,
    rng: Generator,
    /,
    **free: Any,
) -> Network:
    seed = int(rng.integers(2**32))  # NumPy's older generators take no larger seed.
    parameters = fixed | free
    try:
        with _seeded_global_generators(seed):
            return as_network(function(n, m, seed=seed, **parameters))
    except UnreachableError:
        raise
    except (Exception, SystemExit) as error:
        keywords = "".join(f", {key}={value}" for key, value in parameters.items())
        raise WarpactError(
            f"your model {name} failed when called with (n={n}, m={m}, seed={seed}{keywords}): "
            f"{failure_in(file_of(function), error)}"
        ) from error


@contextmanager
def _seeded_global_generators(seed: int) -> Iterator[None]:
    """A function may ignore its seed, and igraph's generators have no argument for one."""
    users_state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    try:
        with seeded_igraph(seed):
            yield
    finally:
        np.random.set_state(users_state)  # noqa: NPY002
