"""What the audit checks, figure by figure. A claim is in our words, with the paper's own hedges."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    NUMBERS = "numbers"  # values that the paper prints or plots
    CLAIM = "claim"  # what its text says of them
    CAUSE = "cause"  # our guess at why values differ
    CHOICE = "choice"  # the paper's comparison, made in another way


class Topic(NamedTuple):
    figure: str
    kind: Kind
    words: str
    section: str = ""  # the section of the paper that makes a claim

    @property
    def is_the_papers(self) -> bool:
        """Whether a verdict on it is a verdict on the paper."""
        return self.kind in (Kind.NUMBERS, Kind.CLAIM)


def _numbers(figure: str, words: str) -> Topic:
    return Topic(figure, Kind.NUMBERS, words)


def _claim(figure: str, section: str, words: str) -> Topic:
    return Topic(figure, Kind.CLAIM, words, section)


def _cause(figure: str, words: str) -> Topic:
    return Topic(figure, Kind.CAUSE, words)


def _choice(words: str) -> Topic:
    return Topic("Fig 5", Kind.CHOICE, words)


MODEL = "War pact model"
NETWORKS = "War pact networks"
COMPARISON = "Comparison and discussion"

# In the order that readers meet them.
TOPICS = {
    "claim.structures": _claim(
        "Fig 2",
        MODEL,
        "Between them, the three networks show hubs and spokes, communities, and a core with a "
        "periphery",
    ),
    "fig3.degree": _numbers("Fig 3", "Degree distributions"),
    "fig3.exponent": _numbers("Fig 3", "Power-law exponents"),
    "fig3.clustering": _numbers("Fig 3", "Clustering by degree"),
    "fig3.distance": _numbers("Fig 3", "Distance distributions"),
    "claim.start": _claim(
        "Fig 3",
        NETWORKS,
        "The start network has no apparent effect: the distributions look almost the same",
    ),
    "claim.clique": _claim("Fig 3", NETWORKS, "KK's nodes of degree 1,000 or more form a clique"),
    "claim.scale_free": _claim(
        "Fig 3",
        NETWORKS,
        "Over all degrees, KR's distribution is close in shape to a power law with an exponent "
        "of about 1.6",
    ),
    "claim.clustering_law": _claim(
        "Fig 3",
        NETWORKS,
        "KR's C(k) is broadly like its degree distribution, and seems to be a power law too",
    ),
    "claim.clustered": _claim(
        "Fig 3", NETWORKS, "In every case, the mean clustering is well above 0"
    ),
    "claim.distance": _claim(
        "Fig 3", NETWORKS, "Under every rule, most pairs of nodes are 4 or 5 apart"
    ),
    "cause.clustering": _cause("Fig 3", "The plotted clustering agrees once divided by n p_k²"),
    "cause.distance": _cause("Fig 3", "The distances agree once each label is lowered by one"),
    "fig4": _numbers("Fig 4", "Curves of the largest component, clustering and degree mixing"),
    "claim.lcc": _claim(
        "Fig 4",
        NETWORKS,
        "At ⟨k⟩ ≈ 10, the largest component has over 90% of the nodes, whatever the rule and n",
    ),
    "claim.peak": _claim("Fig 4", NETWORKS, "KK's clustering rises up to ⟨k⟩ ≈ 5, and then falls"),
    "claim.sparser": _claim(
        "Fig 4", NETWORKS, "At ⟨k⟩ = 10, clustering falls as n grows, under every rule"
    ),
    "claim.mixing": _claim(
        "Fig 4", NETWORKS, "Degree mixing is about 0, except perhaps for KK, at about −0.05"
    ),
    "fig5.mean": _numbers("Fig 5", "Each model's mean distance from a network"),
    "fig5.width": _numbers("Fig 5", "The standard deviation of that distance"),
    "claim.best_model": _claim(
        "Fig 5", COMPARISON, "KR is nearer than ER, BA and WS to each of the networks"
    ),
    "claim.best_rule": _claim(
        "Fig 5",
        COMPARISON,
        "KR is the nearest of the four rules to trade, and to the other networks, for which the "
        "paper shows no results",
    ),
    "claim.almost_any": _claim(
        "Fig 5", COMPARISON, "Almost every realization of KR is nearer than any of another model"
    ),
    "cause.swap": _cause(
        "Fig 5",
        "On trade, ER and BA each lie nearer to the other's curve, as if their labels were swapped",
    ),
    "cause.replacement": _cause(
        "Fig 5", "On trade, ER agrees if it draws its edges with replacement"
    ),
    "choice.exact": _choice("KR leads when ER and BA have exactly the network's n and m"),
    "choice.simple": _choice(
        "KR leads when parallel edges count once, in the network and the realizations"
    ),
    "choice.score": _choice("KR leads by the energy score, in place of the mean distance"),
    "choice.portrait_2019": _choice("KR leads by the portrait divergence of July 2019"),
    "table1": _numbers(
        "Table 1", "Statistics of the real networks, which our recipes were chosen to match"
    ),
    "table2": _numbers("Table 2", "Statistics of KR's nearest realizations, without n, m and ⟨k⟩"),
    "claim.matches": _claim(
        "Table 2",
        COMPARISON,
        "KR's nearest realization has almost exactly the network's LCC, ⟨d⟩ and diameter",
    ),
    "claim.misses": _claim(
        "Table 2",
        COMPARISON,
        "KR has too low a clustering and too high an r on all networks but trade, and too low a "
        "modularity on all but war",
    ),
    "cause.modularity": _cause("Table 2", "The modularity agrees when scored on the multigraph"),
}
FIGURES = list(dict.fromkeys(topic.figure for topic in TOPICS.values()))
