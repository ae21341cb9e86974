"""Networks of known family and of the survey's sizes, which show how far it can be trusted."""

import numpy as np
import pandas as pd

from warpact.inference.candidates import candidates
from warpact.inference.sizes import STEPS, Matcher
from warpact.inference.target import Target
from warpact.models.catalogue import FAMILIES
from warpact.network import from_edges
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed

TRIES = 20


def like(edges: pd.DataFrame, family: str, name: str, seed: int) -> pd.DataFrame:
    """A draw of the family's general model, with parameters from their ranges, at a network's size.

    If none of the parameters tried reaches that size, the draw of the nearest size is kept.
    """
    seed = derive_seed(seed, "survey", name)
    target = Target.of(from_edges(edges).simple().largest_component())
    [candidate] = candidates([FAMILIES[family]], None)
    matcher, nearest, least = Matcher(candidate.model, target, seed), np.empty((0, 2), int), np.inf
    for setting in candidate.draw_settings(TRIES, np.random.default_rng(seed)):
        request = matcher.draw_each([setting], np.zeros((1, 2)), 0)["request"][0]
        try:
            draw = target.prepare(matcher.ensemble(request, setting).draw(STEPS))
        except UnreachableError:
            continue
        miss = np.abs(target.shortfall(np.array([draw.n]), np.array([draw.m]))).max()
        if miss < least:
            nearest, least = draw.edges, miss
        if least <= target.tolerance:
            break
    return pd.DataFrame(nearest, columns=["source", "target"])
