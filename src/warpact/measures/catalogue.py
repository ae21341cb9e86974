"""Every statistic and every distance, declared once."""

from warpact.measures.declaration import Distance, Statistic

_STATISTICS = [
    Statistic(
        name="n",
        function="warpact.measures.structure:node_count",
        title="Nodes",
        symbol="n",
        format=",.0f",
    ),
    Statistic(
        name="m",
        function="warpact.measures.structure:edge_count",
        title="Edges",
        symbol="m",
        format=",.0f",
    ),
    Statistic(
        name="lcc",
        function="warpact.measures.structure:lcc",
        title="Largest component",
        symbol="LCC",
        format=".1%",
    ),
    Statistic(
        name="mean_degree",
        function="warpact.measures.structure:mean_degree",
        title="Mean degree",
        symbol="⟨k⟩",
        format=".2f",
    ),
    Statistic(
        name="clustering",
        function="warpact.measures.structure:clustering",
        title="Clustering",
        symbol="⟨C⟩",
        format=".2f",
    ),
    Statistic(
        name="mean_distance",
        function="warpact.measures.structure:mean_distance",
        title="Mean distance",
        symbol="⟨d⟩",
        format=".2f",
        settings=("pairs", "estimate"),
    ),
    Statistic(
        name="diameter",
        function="warpact.measures.structure:diameter",
        title="Diameter",
        symbol="diameter",
        format=".0f",
        settings=("estimate",),
    ),
    Statistic(
        name="assortativity",
        function="warpact.measures.structure:assortativity",
        title="Degree mixing",
        symbol="r",
        format="z.2f",
    ),
    Statistic(
        name="modularity",
        function="warpact.measures.communities:modularity",
        title="Modularity",
        symbol="Q",
        format="z.2f",
        settings=("seed", "leiden_runs"),
    ),
]
_DISTANCES = [
    Distance(
        name="d_measure",
        summary="warpact.measures.d_measure:summary",
        function="warpact.measures.d_measure:between",
        title="D-measure",
        citation="in the simplified form of Schieber et al. (Nat. Commun. 8: 13928, 2017)",
    ),
    Distance(
        name="portrait",
        summary="warpact.measures.portrait_divergence:as_in_the_paper",
        function="warpact.measures.entropy:jensen_shannon",
        title="portrait divergence",
        citation="after Bagrow and Bollt (Appl. Netw. Sci. 4: 45, 2019), in the form that "
        "Naglić and Šubelj give",
    ),
    Distance(
        name="portrait_2019",
        summary="warpact.measures.portrait_divergence:as_since_2019",
        function="warpact.measures.entropy:jensen_shannon",
        title="portrait divergence (2019)",
        citation="after Bagrow and Bollt (Appl. Netw. Sci. 4: 45, 2019), as their reference code "
        "has computed it since July 2019",
    ),
]
STATISTICS = {statistic.name: statistic for statistic in _STATISTICS}
DISTANCES = {distance.name: distance for distance in _DISTANCES}

# What `fit` can rank by. Its default is no distance of its own, since its scale is fitted.
STRUCTURE = "structure"
MEASURE_NAMES = {STRUCTURE: "overall structure"} | {d.name: d.title for d in _DISTANCES}
