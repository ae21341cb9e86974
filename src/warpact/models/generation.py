"""Draws one network from a model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from warpact.models.catalogue import MODELS
from warpact.models.declaration import Model
from warpact.models.limits import check_size
from warpact.network import Network
from warpact.support.errors import WarpactError, check_choice, check_whole


def generate(model: str, n: int, m: int, *, seed: int, **parameters: Any) -> Network:
    """Draw a network of `n` nodes and `m` edges from a model.

    Parameters
    ----------
    model : str
        A model's name, such as "KR", "BA" or "WS". `warpact generate --help` lists them all.
    n, m : int
        The numbers of nodes and edges. Parallel edges count. GNP has `m` edges on average.
    seed : int
        The same seed gives the same network.
    **parameters
        The model's own parameters, such as `rewiring` for WS. The others keep their defaults.

    Returns
    -------
    Network

    Raises
    ------
    UnreachableError
        If the model cannot make a network of that size.

    Examples
    --------
    >>> warpact.generate("KR", n=100, m=300, seed=1)
    Network(n=100, m=300)
    >>> warpact.generate("WS", n=10, m=20, seed=1, rewiring=0).degrees.tolist()
    [4, 4, 4, 4, 4, 4, 4, 4, 4, 4]
    """
    check_choice("model", model, MODELS)
    if MODELS[model].is_null_model:
        raise WarpactError(f"{model} is made from a network, not from n and m: only fit takes it")
    check_whole("seed", seed, least=0)
    return draw(MODELS[model], n, m, seed, parameters)


def draw(model: Model, n: int, m: int, seed: int, parameters: Mapping[str, Any]) -> Network:
    check_size(n, m)
    complete = model.with_defaults(parameters)
    function = model.load()
    return function(int(n), int(m), np.random.default_rng(seed), **complete)
