"""The table of the models: each one's score, probability, misfit and test."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtr, bdtrc, expit, ndtri, stdtrit

from warpact.inference.likelihood import shrunken
from warpact.inference.race import FittedModel
from warpact.models.limits import POOL
from warpact.network import Floats

# The customary level of a test. A model also counts as beaten at these odds against the best.
LEVEL = 0.05
# The column `kind` has this value for a null model.
NULL_KIND = "borrowing"
NULL_MODELS = "Null models, which keep part of the network"
COLUMNS = [
    "model",
    "kind",
    "rank",
    "mean",
    "ci_low",
    "ci_high",
    "p_value",
    "score",
    "tuned",
    "beaten_by",
    "probability",
    "score_error",
    "misfit",
    "p_floor",
]
# A mean over these quantiles stands for an integral over the standard normal law.
_NORMAL_QUANTILES = ndtri((np.arange(2001) + 0.5) / 2001)


class Distances(NamedTuple):
    """A model's realizations, as one of the paper's measures sees them."""

    from_network: Floats
    within: Floats  # between each two of the first realizations, which are the pool

    @property
    def terms(self) -> Floats:
        """Each realization's part in the energy score, which is their mean.

        That score is the mean distance from the network, less half the mean distance within the
        pool: Gneiting and Raftery, JASA 102: 359 (2007).
        """
        to_others = self.within.sum(axis=1) / (len(self.within) - 1)
        # These add nothing to the mean, but carry the pool's own error into the terms' spread.
        deviations = np.zeros(len(self.from_network))
        deviations[: len(to_others)] = to_others - to_others.mean()
        return self.from_network - deviations - to_others.mean() / 2

    @property
    def p_value(self) -> float:
        """Among the network and the pool, the share that is as remote from the rest as it is."""
        from_network = self.from_network[: len(self.within)]
        of_realizations = self.within.sum(axis=1) + from_network
        return _share_as_remote(np.append(from_network.sum(), of_realizations))


def rank_by_evidence(models: Sequence[FittedModel]) -> pd.DataFrame:
    """A row for each model, the best score first. The null models are ranked apart."""
    rows = []
    for model in models:
        p = p_value(model.residuals[:POOL], model.least_variances)
        rows.append(
            _row(model, model.score, model.score_error, p, root_mean_square(model.residuals))
        )

    parts = []
    for group in _ranked_groups(rows):
        chances = odds(group["score"].to_numpy(), group["score_error"].to_numpy())
        beaten_by = np.where(chances < LEVEL, group["model"].iloc[0], "")
        parts.append(group.assign(probability=chances / chances.sum(), beaten_by=beaten_by))
    return pd.concat(parts).sort_index()[COLUMNS]


def rank_by_energy(
    models: Sequence[FittedModel], distances: Mapping[str, Distances]
) -> pd.DataFrame:
    """As `rank_by_evidence`, but by the energy score, which gives no probabilities."""
    rows = []
    for model in models:
        own = distances[model.name]
        score = float(own.terms.mean())
        error = float(own.terms.std(ddof=1) / np.sqrt(len(own.terms)))
        rows.append(_row(model, score, error, own.p_value, own.from_network))

    parts = []
    for group in _ranked_groups(rows):
        best = group.iloc[0]
        error_of_lead = np.hypot(group["score_error"], best["score_error"])
        is_beaten = group["score"] - best["score"] > ndtri(1 - LEVEL / 2) * error_of_lead
        parts.append(group.assign(beaten_by=np.where(is_beaten, best["model"], "")))
    columns = [column for column in COLUMNS if column != "probability"]
    return pd.concat(parts).sort_index()[columns]


def groups(ranking: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The models and then the null models, each under its heading, unless there are none."""
    is_null = ranking["kind"] == NULL_KIND
    both = {"Models": ranking[~is_null], NULL_MODELS: ranking[is_null]}
    return {heading: rows for heading, rows in both.items() if len(rows)}


def contestants(ranking: pd.DataFrame) -> pd.DataFrame:
    """The rows that can be the best: the models, or the null models if there are no others."""
    return next(iter(groups(ranking).values()))


def all_rejected(ranking: pd.DataFrame) -> bool:
    return bool((contestants(ranking)["p_value"] <= LEVEL).all())


def is_borderline(p: float, floor: float) -> bool:
    """Whether another seed could well put a Monte Carlo p-value on the other side of LEVEL.

    That is so if the 95% interval of Clopper and Pearson, for the share of realizations that are as
    remote as the network, includes LEVEL. A p-value at its floor may stand for any lower one, and
    is not called borderline.
    """
    realizations = round(1 / floor) - 1
    as_remote = round(p / floor) - 1
    if not as_remote:
        return False
    at_most_so_many = bdtr(as_remote, realizations, LEVEL)
    at_least_so_many = bdtrc(as_remote - 1, realizations, LEVEL)
    return bool(min(at_most_so_many, at_least_so_many) > 0.025)


def odds(scores: Floats, errors: Floats) -> Floats:
    """Each model's odds against the likeliest, averaged over the Monte Carlo error of the two."""
    leader = scores.argmin()
    leads = scores - scores[leader]
    errors_of_leads = np.hypot(errors, errors[leader])
    possible_leads = leads[:, None] + errors_of_leads[:, None] * _NORMAL_QUANTILES
    chances = expit(-possible_leads).mean(axis=1)
    return chances / (1 - chances)


def p_value(residuals: Floats, least_variances: Floats) -> float:
    """Among the network and a pool of draws, the share that is as remote from the rest as it is.

    Remoteness is Mahalanobis's distance from the mean of the rest, under their covariance. If the
    network is one more draw of the model, it is as likely as any to be the most remote.
    """
    of_network = np.zeros(residuals.shape[1])
    pool = np.vstack([of_network, residuals])
    count = len(pool)
    centred = pool - pool.mean(axis=0)

    # The scatter matrix of the rest is that of all, less the member's own part in it.
    own_parts = count / (count - 1) * centred[:, :, None] * centred[:, None, :]
    scatters = centred.T @ centred - own_parts
    freedom = count - 2
    covariances = shrunken(scatters / freedom, freedom, least_variances)
    whitened = np.linalg.solve(covariances, centred[..., None]).squeeze(axis=-1)
    return _share_as_remote((centred * whitened).sum(axis=1))


def root_mean_square(residuals: Floats) -> Floats:
    return np.sqrt((residuals**2).mean(axis=-1))


def _share_as_remote(remoteness: Floats) -> float:
    """The first entry is the network's. Those that differ from it only by rounding are ties."""
    return float(np.mean(remoteness >= remoteness[0] - 1e-9))


def _row(
    model: FittedModel, score: float, score_error: float, p: float, distances: Floats
) -> dict[str, Any]:
    """`distances` holds each realization's distance from the network."""
    count = len(distances)
    mean = distances.mean()
    margin = stdtrit(count - 1, 1 - LEVEL / 2) * distances.std(ddof=1) / np.sqrt(count)
    return {
        "model": model.name,
        "kind": model.candidate.kind,
        "tuned": len(model.candidate.ranges),
        "mean": mean,
        "ci_low": max(mean - margin, 0),
        "ci_high": mean + margin,
        "p_value": p,
        "p_floor": 1 / (min(count, POOL) + 1),
        "score": score,
        "score_error": score_error,
        "misfit": root_mean_square(model.residuals.mean(axis=0)),
    }


def _ranked_groups(rows: list[dict[str, Any]]) -> list[pd.DataFrame]:
    """The index holds each row's place among all, and `rank` its place within its group."""
    table = pd.DataFrame(rows).sort_values(["score", "tuned", "model"], ignore_index=True)
    return [group.assign(rank=np.arange(len(group)) + 1) for group in groups(table).values()]
