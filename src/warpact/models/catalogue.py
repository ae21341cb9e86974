"""The table of models, and the one way to draw from them."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from warpact.errors import WarpactError, check_choice, check_whole
from warpact.models import classical
from warpact.models.limits import check_size
from warpact.models.war_pact import RULES, war_pact
from warpact.network import Network

MODELS: dict[str, Callable[..., Network]] = {
    **{rule: partial(war_pact, rule) for rule in RULES},
    "ER": classical.erdos_renyi,
    "GNP": classical.gnp,
    "BA": classical.barabasi_albert,
    "WS": classical.watts_strogatz,
}


def generate(model: str, n: int, m: int, *, seed: int, **options: Any) -> Network:
    """Draw a network of `n` nodes and `m` edges from `model`.

    The war pact rules KK, KR, KI and RR take the options `start` and `weight`; WS takes
    `rewiring` and `lattice`. ER, GNP and BA take none. GNP has `m` edges on average.

    Raises `UnreachableError` if the model cannot make a network of that size.
    """
    check_choice("model", model, MODELS)
    check_size(n, m)
    check_whole("seed", seed, least=0)
    draw = MODELS[model]
    known = [p.name for p in signature(draw).parameters.values() if p.kind is p.KEYWORD_ONLY]
    if unknown := sorted(options.keys() - known):
        raise WarpactError(
            f"{model} has no option {unknown[0]!r}; it takes {' and '.join(known) or 'none'}"
        )
    return draw(int(n), int(m), np.random.default_rng(seed), **options)
