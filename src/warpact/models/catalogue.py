"""The table of models, and the one way to draw from them."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from warpact.errors import WarpactError, check_choice, check_whole
from warpact.models import borrowing, classical, growth
from warpact.models.limits import check_size
from warpact.models.war_pact import RULES, war_pact
from warpact.network import Network


class Model(NamedTuple):
    """`make(n, m, rng)` is a network. If the model borrows, `make(network, seed)` is a sampler."""

    title: str
    make: Callable[..., Any]
    borrows: bool = False


MODELS = {
    **{rule: Model(f"war pact, rule {rule}", partial(war_pact, rule)) for rule in RULES},
    "ER": Model("Erdős-Rényi", classical.erdos_renyi),
    "GNP": Model("G(n, p)", classical.gnp),
    "BA": Model("Barabási-Albert", classical.barabasi_albert),
    "WS": Model("Watts-Strogatz", classical.watts_strogatz),
    "COPY": Model("copying", growth.copying_model),
    "HK": Model("Holme-Kim", growth.holme_kim),
    "REWIRE": Model("degree-preserving rewiring", borrowing.rewired, borrows=True),
    "SBM": Model("degree-corrected blockmodel", borrowing.blockmodel, borrows=True),
}
BY_SIZE = [name for name, model in MODELS.items() if not model.borrows]


def generate(model: str, n: int, m: int, *, seed: int, **options: Any) -> Network:
    """Draw a network of `n` nodes and `m` edges from `model`.

    The war pact rules KK, KR, KI and RR take the options `start` and `weight`; WS takes `rewiring`
    and `lattice`, COPY `copying`, and HK `triads`. GNP has `m` edges on average.

    Raises `UnreachableError` if the model cannot make a network of that size.
    """
    check_choice("model", model, MODELS)
    if MODELS[model].borrows:
        raise WarpactError(f"{model} is made from a network, not from n and m: only fit takes it")
    check_size(n, m)
    check_whole("seed", seed, least=0)
    make = MODELS[model].make
    known = [p.name for p in signature(make).parameters.values() if p.kind is p.KEYWORD_ONLY]
    if unknown := sorted(options.keys() - known):
        raise WarpactError(
            f"{model} has no option {unknown[0]!r}; it takes {' and '.join(known) or 'none'}"
        )
    return make(int(n), int(m), np.random.default_rng(seed), **options)
