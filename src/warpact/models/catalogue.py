"""Every model, declared once."""

from dataclasses import replace

from warpact.models.declaration import Model, Parameter

# The two nodes of a merge are drawn in proportion to their weights, raised to these exponents.
RULES = {"KK": (1, 1), "KR": (1, 0), "KI": (1, -1), "RR": (0, 0)}
STARTS = ("matching", "random", "tree")
WEIGHTS = ("degree", "size")


def _probability(name: str, default: float, *, help: str) -> Parameter:
    return Parameter(name=name, default=default, help=help, bounds=(0, 1), tuning_range=(0, 1))


def _rule(name: str, *, help: str) -> Model:
    return Model(
        name=name,
        title=f"war pact, rule {name}",
        help=help,
        function=f"warpact.models.merging.war_pact:{name.lower()}",
        parameters=(
            Parameter(name="start", default="matching", choices=STARTS, help="the start network"),
            Parameter(name="weight", default="degree", choices=WEIGHTS, help="a node's weight"),
        ),
    )


ALPHA = Parameter(
    name="alpha",
    default=1.0,
    bounds=(-1, 1),
    tuning_range=(-1, 1),
    help="the exponent of degree in picking a merge's first node, or a newcomer's neighbour",
)
BETA = Parameter(
    name="beta",
    default=0.0,
    bounds=(-1, 1),
    tuning_range=(-1, 1),
    at_most="alpha",
    help="the exponent of degree in picking a merge's second node, at most alpha",
)
CLOSURE = _probability(
    "closure", 0.0, help="the chance that a merge or a link tries to close a triangle"
)
GROWTH = Parameter(
    name="growth",
    default=0.5,
    bounds=(0, 1),
    tuning_range=(0.1, 0.9),  # At 0 it is SHRINK, and at 1 GROW.
    help="the share of the nodes and edges that come with newcomers",
)
SPREAD = Parameter(
    name="spread",
    default=1.0,
    bounds=(-1, 10),
    tuning_range=(-1, 5),
    help="how much newcomers differ in their numbers of links, where -1 is not at all",
)
INEQUALITY = Parameter(
    name="inequality",
    default=0.8,
    bounds=(0, 4),
    tuning_range=(0, 2),
    help="the standard deviation of the logarithm of a node's popularity, or hidden degree",
)

_DECLARED = [
    replace(_rule("KK", help="nodes merge in pairs, both picked by degree"), saturates=True),
    _rule("KR", help="nodes merge in pairs, one picked by degree and the other uniformly"),
    _rule("KI", help="nodes merge in pairs, one picked by degree and the other by inverse degree"),
    _rule("RR", help="nodes merge in pairs, both picked uniformly"),
    Model(
        name="ER",
        title="Erdős-Rényi",
        help="edges join random pairs of nodes",
        function="warpact.models.classical:erdos_renyi",
        parameters=(
            Parameter(
                name="variant",
                default="multigraph",
                choices=("multigraph", "gnp"),
                help="exactly m edges, some perhaps parallel, or G(n, p) with m edges on average",
            ),
            Parameter(
                name="isolated",
                default="keep",
                choices=("keep", "remove"),
                help="whether to keep the nodes that get no edge",
            ),
        ),
    ),
    Model(
        name="GNP",
        title="G(n, p)",
        help="each pair is joined independently, for m edges on average",
        function="warpact.models.classical:gnp",
        in_default_fit=False,  # It would tell us nothing that ER does not.
    ),
    Model(
        name="BA",
        title="Barabási-Albert",
        help="growth with preferential attachment",
        function="warpact.models.growth:barabasi_albert",
        parameters=(
            Parameter(
                name="links",
                default="exact",
                choices=("exact", "rounded_up"),
                help="exactly m edges in all, or m / n links for each new node, rounded up",
            ),
        ),
    ),
    Model(
        name="WS",
        title="Watts-Strogatz",
        help="a ring lattice, partly rewired",
        function="warpact.models.classical:watts_strogatz",
        parameters=(
            Parameter(
                name="rewiring",
                default=0.05,
                bounds=(0, 1),
                tuning_range=(0.01, 1),
                scale="log",
                help="the chance that an edge is rewired",
            ),
            Parameter(
                name="lattice",
                default="exact",
                choices=("exact", "rounded"),
                help="exactly m edges, or round(m / n) neighbours on each side",
            ),
        ),
    ),
    Model(
        name="COPY",
        title="copying",
        help="a new node copies the links of an older one, or else links at random",
        function="warpact.models.growth:copying_model",
        parameters=(_probability("copying", 0.8, help="the chance that a link is copied"),),
    ),
    Model(
        name="HK",
        title="Holme-Kim",
        help="growth with preferential attachment, in which some links close a triangle",
        function="warpact.models.growth:holme_kim",
        parameters=(_probability("triads", 0.5, help="the chance that a link closes a triangle"),),
    ),
    Model(
        name="SHRINK",
        title="general shrinking",
        help="nodes merge in pairs, each picked by a power of its degree, and some merges close a "
        "triangle",
        function="warpact.models.merging.general:shrinking",
        parameters=(ALPHA, BETA, CLOSURE),
    ),
    Model(
        name="GROW",
        title="general growth",
        help="newcomers pick nodes by a power of their degree, and some links close a triangle",
        function="warpact.models.merging.general:growing",
        parameters=(replace(ALPHA, bounds=(-1, 1.5), tuning_range=(-1, 1.5)), SPREAD, CLOSURE),
    ),
    Model(
        name="MIXED",
        title="growth and shrinking",
        help="nodes merge and newcomers link to them, in random order, by powers of degree",
        function="warpact.models.merging.general:mixed",
        parameters=(ALPHA, BETA, CLOSURE, GROWTH, SPREAD),
    ),
    Model(
        name="GEO",
        title="geometric",
        help="nodes of unequal popularity lie on a ring, and near ones tend to be joined",
        function="warpact.models.geometric:geometric",
        parameters=(
            replace(INEQUALITY, tuning_range=(0, 3)),
            Parameter(
                name="locality",
                default=0.7,
                bounds=(0, 1),
                tuning_range=(0.35, 0.9),  # Outside this, the networks hardly change.
                help="how much distance decides the links, from 0 (not at all) to 1 (wholly)",
            ),
        ),
    ),
    Model(
        name="REWIRE",
        title="degree-preserving rewiring",
        help="the network's edges are swapped at random, and its degrees kept",
        function="warpact.models.null_models:rewired",
        is_null_model=True,
    ),
    Model(
        name="SBM",
        title="degree-corrected blockmodel",
        help="the network's edges are swapped, keeping its degrees and its fitted blocks; needs "
        "graph-tool",
        function="warpact.models.null_models:blockmodel",
        fits_blocks=True,
        is_null_model=True,
    ),
    Model(
        name="DUP",
        title="duplication and divergence",
        help="a newcomer copies some of the links of a random node",
        function="warpact.models.duplication:duplication",
        parameters=(
            replace(
                _probability("tethering", 0.1, help="the chance of a link to the copied node"),
                scale="square root",
            ),
        ),
    ),
    Model(
        name="PLANE",
        title="short links in a plane",
        help="points in a square are joined by their minimum spanning tree, and then by other "
        "short links",
        function="warpact.models.plane:plane",
        parameters=(
            Parameter(
                name="noise",
                default=0.0,
                bounds=(0, 3),
                tuning_range=(0, 1),
                help="the standard deviation of the noise in the logarithm of a link's length",
            ),
            _probability(
                "sparing",
                0.0,
                help="the chance that a link which would close a triangle is postponed",
            ),
            replace(INEQUALITY, default=0.0, tuning_range=(0, 1.5)),
        ),
    ),
    Model(
        name="BLOCKS",
        title="planted communities",
        help="nodes of unequal popularity lie in blocks, and link mostly within them",
        function="warpact.models.groups:planted_blocks",
        parameters=(
            Parameter(
                name="blocks",
                default=4,
                bounds=(2, 10_000),
                tuning_range=(2, 100),
                scale="log",
                whole=True,
                help="the number of blocks",
            ),
            Parameter(
                name="mixing",
                default=0.1,
                bounds=(0, 1),
                tuning_range=(0.01, 0.5),
                scale="square root",
                help="the chance that an edge is drawn between two blocks",
            ),
            INEQUALITY,
            Parameter(
                name="imbalance",
                default=0.0,
                bounds=(0, 2),
                tuning_range=(0, 0.8),
                scale="square root",
                help="the standard deviation of the logarithm of the blocks' sizes",
            ),
        ),
    ),
    Model(
        name="GROUPS",
        title="overlapping groups",
        help="nodes of unequal popularity meet in random groups, and link within them",
        function="warpact.models.groups:random_groups",
        parameters=(
            Parameter(
                name="size",
                default=4.0,
                bounds=(0.5, 1000),
                tuning_range=(1, 40),
                scale="log",
                help="the mean size of a group",
            ),
            Parameter(
                name="cohesion",
                default=1.0,
                bounds=(0.05, 1),
                tuning_range=(0.2, 1),
                help="the chance that two members of a group are joined",
            ),
            INEQUALITY,
        ),
    ),
]
MODELS = {model.name: model for model in _DECLARED}
DEFAULT_MODELS = [name for name, model in MODELS.items() if model.in_default_fit]
# These need only n and m, whereas a null model keeps part of a given network.
BY_SIZE = [name for name, model in MODELS.items() if not model.is_null_model]
# These are the default models without the null models, and so all that can be the best of a fit.
MECHANISMS = [name for name in DEFAULT_MODELS if name in BY_SIZE]
