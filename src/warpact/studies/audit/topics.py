"""What the audit's rows are about, in the order that readers meet them."""

SECTIONS = {
    "The paper's conclusions": {
        "claim.best_rule": "KR is the best of the four rules on each network",
        "claim.best_model": "KR is nearer than ER, BA and WS to each network",
        "claim.almost_any": "Almost any KR realization beats all those of other models",
        "claim.scale_free": "KR's degrees follow a power law",
        "claim.communities": "The networks of Fig 2 have community structure",
        "claim.start": "The start network has no apparent effect",
        "claim.distance": "Most pairs of nodes are 4 or 5 apart",
        "claim.clique": "KK's nodes of degree 1,000 or more form a clique",
        "claim.lcc": "At ⟨k⟩ = 10, over 90% of the nodes are connected, whatever n",
        "claim.peak": "KK's clustering peaks near ⟨k⟩ = 5",
        "claim.sparser": "Clustering falls as n grows",
        "claim.mixing": "Degree mixing is about 0, and about −0.05 for KK",
    },
    "The paper's numbers": {
        "table1": "Table 1: statistics of the real networks",
        "table2": "Table 2: statistics of KR networks",
        "fig3.degree": "Fig 3: degree distributions",
        "fig3.exponent": "Fig 3: power-law exponents",
        "fig3.clustering": "Fig 3: clustering by degree",
        "fig3.distance": "Fig 3: distance distributions",
        "fig4": "Fig 4: connectedness, clustering and mixing",
        "fig5.mean": "Fig 5: mean distance of each model",
        "fig5.width": "Fig 5: spread of each model",
    },
    "Likely causes of differences": {
        "cause.clustering": "Fig 3's clustering, divided by n p_k²",
        "cause.distance": "Fig 3's distances, with labels lowered by one",
        "cause.modularity": "Table 2's modularity, scored on the multigraph",
        "cause.ba": "Fig 5's BA, with links per node rounded up",
    },
    "Other choices than the paper's": {
        "choice.simple": "KR leads when parallel edges count once, in the network and the draws",
        "choice.score": "KR leads by a proper score, in place of the mean distance",
        "choice.gnp": "KR leads when ER is G(n, p)",
        "choice.portrait_2019": "KR leads by the portrait divergence of July 2019",
    },
}
TOPICS = {key: words for topics in SECTIONS.values() for key, words in topics.items()}
SECTION_OF = {key: section for section, topics in SECTIONS.items() for key in topics}
