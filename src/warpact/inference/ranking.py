"""The table of the models: each one's score, probability, misfit and test."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri, stdtrit

from warpact.inference.evidence import least_variances, shrunken
from warpact.inference.race import Entry
from warpact.inference.summaries import SUMMARIES
from warpact.network import Floats

LEVEL = 0.05  # of the test of each model, and the odds at which one counts as beaten
COLUMNS = [
    *["model", "kind", "rank", "mean", "ci_low", "ci_high", "p_value"],
    *["score", "tuned", "beaten_by", "probability", "score_error", "misfit"],
]
GROUPS = {False: "Models", True: "Baselines, which borrow from the network"}
_NORMAL = ndtri((np.arange(2001) + 0.5) / 2001)


class Distances(NamedTuple):
    """A model's realizations, as one of the paper's measures sees them."""

    from_network: Floats
    within: Floats  # between each two of the first ones, the pool

    @property
    def terms(self) -> Floats:
        """Their mean is the energy score: Gneiting and Raftery, JASA 102: 359 (2007)."""
        to_others = self.within.sum(axis=1) / (len(self.within) - 1)
        deviations = np.pad(
            to_others - to_others.mean(), (0, len(self.from_network) - len(to_others))
        )
        return self.from_network - deviations - to_others.mean() / 2

    @property
    def p_value(self) -> float:
        """Among the network and the pool, the share that is as remote from the rest as it is."""
        from_network = self.from_network[: len(self.within)]
        return _share_as_remote(np.append(from_network.sum(), self.within.sum(1) + from_network))


def rank(entries: list[Entry], by_measure: Mapping[str, Distances]) -> pd.DataFrame:
    """A row for each model, the best score first. The baselines are ranked apart.

    The score is the evidence's, or the energy score for the models in `by_measure`.
    """
    table = pd.DataFrame([_row(entry, by_measure.get(entry.candidate.name)) for entry in entries])
    table = table.sort_values(["score", "tuned", "model"], ignore_index=True)
    parts = []
    for rows in groups(table).values():
        chances = odds(rows["evidence"].to_numpy(), rows["evidence_error"].to_numpy())
        beaten = chances < LEVEL
        if by_measure:
            errors = np.hypot(rows["score_error"], rows["score_error"].iloc[0])
            beaten = rows["score"] - rows["score"].iloc[0] > ndtri(1 - LEVEL / 2) * errors
        parts.append(
            rows.assign(
                rank=np.arange(len(rows)) + 1,
                probability=chances / chances.sum(),
                beaten_by=np.where(beaten, rows["model"].iloc[0], ""),
            )
        )
    return pd.concat(parts).sort_index()[COLUMNS]


def groups(ranking: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The models, then the baselines, each under its heading."""
    return {
        GROUPS[bool(key)]: rows for key, rows in ranking.groupby(ranking["kind"] == "borrowing")
    }


def odds(scores: Floats, errors: Floats) -> Floats:
    """Each model's odds against the likeliest, averaged over the Monte Carlo error of the two."""
    leader = scores.argmin()
    gaps = (scores - scores[leader])[:, None] + np.hypot(errors, errors[leader])[:, None] * _NORMAL
    chances = expit(-gaps).mean(axis=1)
    return chances / (1 - chances)


def p_value(gaps: Floats, least: Floats) -> float:
    """Among the network and a pool of draws, the share that is as remote from the rest as it is.

    Remoteness is Mahalanobis's distance from the mean of the rest, under their covariance. If the
    network is one more draw of the model, it is as likely as any to be the most remote.
    """
    pool = np.vstack([np.zeros(gaps.shape[1]), gaps])
    count, pool = len(pool), pool - pool.mean(axis=0)
    without = pool.T @ pool - count / (count - 1) * pool[:, :, None] * pool[:, None, :]
    covariances = shrunken(without / (count - 2), count - 2, least)
    return _share_as_remote((pool * np.linalg.solve(covariances, pool[..., None])[..., 0]).sum(1))


def root_mean_square(gaps: Floats) -> Floats:
    return np.sqrt((gaps**2).mean(axis=-1))


def _share_as_remote(remoteness: Floats) -> float:
    """The first is the network's."""
    return float(np.mean(remoteness >= remoteness[0] - 1e-9))


def _row(entry: Entry, by_measure: Distances | None) -> dict[str, object]:
    assert entry.evidence
    gaps = entry.gaps(entry.realizations)
    score, error, distances = entry.evidence.score, entry.evidence.error, root_mean_square(gaps)
    if by_measure:
        terms, distances, p = by_measure.terms, by_measure.from_network, by_measure.p_value
        score, error = float(terms.mean()), float(terms.std(ddof=1) / np.sqrt(len(terms)))
    else:
        p = p_value(gaps[: entry.plan.pool], least_variances(entry.source.target, len(SUMMARIES)))
    mean, count = distances.mean(), len(distances)
    margin = stdtrit(count - 1, 1 - LEVEL / 2) * distances.std(ddof=1) / np.sqrt(count)
    return {
        "model": entry.candidate.name,
        "kind": entry.candidate.kind,
        "tuned": len(entry.candidate.ranges),
        "mean": mean,
        "ci_low": max(mean - margin, 0),
        "ci_high": mean + margin,
        "p_value": p,
        "score": score,
        "score_error": error,
        "misfit": root_mean_square(gaps.mean(axis=0)),
        "evidence": entry.evidence.score,
        "evidence_error": entry.evidence.error,
    }
