"""Which columns hold the ends of the edges. Where a table does not show that, we ask."""

from itertools import combinations

import numpy as np

from warpact.io import lookalikes
from warpact.io.conditions import column_number
from warpact.io.options import Options
from warpact.io.sample import Sample
from warpact.network.headings import headed_ends, heading, ids_may_clash, is_attribute, named_ends
from warpact.support.errors import WarpactError

RIVAL = 0.75  # another pair of columns with this share of the first two's overlap raises doubt


def find_ends(sample: Sample, options: Options, are_first_two: bool) -> tuple[int, int]:
    """`are_first_two` says that the file's format puts the ends first."""
    titles = [sample.header.cell(i) if sample.header else "" for i in range(sample.width)]
    if not (options.header is not None or options.layout or sample.header or are_first_two):
        lookalikes.refuse_counts(sample)
    if options.columns:
        first, second = (column_number(name, titles) for name in options.columns)
        if first == second:
            raise WarpactError("the two ends of an edge cannot be the same column")
        return first, second
    lookalikes.refuse_multiline_list(sample)
    if are_first_two or (sample.width == 2 and not sample.header):
        return 0, 1
    ends = headed_ends(titles) or (
        headed_ends(["", *titles[1:]]) if sample.counts_rows(0) else None
    )
    if not ends and not options.layout:
        lookalikes.refuse_matrix(sample)
    lookalikes.refuse_uneven(sample)
    # Under the header `id, friend1, friend2`, the first column may be the other end of both.
    is_list = sample.may_list_neighbours and not named_ends(titles) and not options.layout
    if ends and not (is_list and ends[0] == 1 and heading(titles[0])):
        return ends
    columns = [
        i
        for i, values in enumerate(sample.values)
        if values and (not sample.header or (heading(titles[i]) and not is_attribute(titles[i])))
    ]
    is_list = is_list and bool(sample.header and heading(titles[0])) and 0 not in columns
    if is_list or len(columns) < 2 or not _are_plainly_the_ends(sample, columns, options.bipartite):
        doubt = "it has no columns called source and target, and the rows leave the ends in doubt"
        raise sample.question(doubt, _advice(sample, columns))
    first, second = columns[:2]
    shared = (
        sample.within(first, sample.values[second]),
        sample.within(second, sample.values[first]),
    )
    may_clash = not options.bipartite and sample.is_numeric(first)
    if may_clash and ids_may_clash(titles[first], titles[second], max(shared)):
        raise sample.question(
            f"{titles[first]!r} and {titles[second]!r} seem to be two kinds of node with equal ids",
            "If so, pass --bipartite. If they are the same nodes, pass "
            f"--columns {first + 1},{second + 1}",
        )
    return first, second


def _are_plainly_the_ends(sample: Sample, columns: list[int], bipartite: bool) -> bool:
    """Whether the first two of these columns name the same nodes, and no others do."""
    first, second, *others = columns
    if sample.has_fractions(first) or sample.has_fractions(second):
        return False
    if others and not sample.differ(first, second):
        return False
    others = [i for i in others if not sample.has_fractions(i)]
    nodes, own = sample.values[first] | sample.values[second], sample.overlap(first, second)
    like_ids = [i for i in others if len(sample.values[i]) > 5]
    if not own and any(sample.overlap(*pair) > 0.2 for pair in combinations(like_ids, 2)):
        return False  # the first two may be labels

    if not sample.is_numeric(first) and not sample.is_numeric(second):
        others = [i for i in others if not sample.is_numeric(i)]
        if any(sample.within(i, nodes) >= 0.5 for i in others):
            return False
    elif not bipartite and (like_ids or others[1:]):
        # Row numbers and layers share their small numbers with the ids of nodes by chance.
        is_layer = 20 * len(sample.values[first]) < len(sample.values[second])
        if is_layer or sample.counts_rows(first) != sample.counts_rows(second):
            return False

    # Weights are often small whole numbers too, but few of the nodes are among them.
    rivals = [sample.overlap(end, i) for end in (first, second) for i in others]
    varied = [i for i in others if len(sample.values[i]) >= np.clip(len(nodes) / 2, 3, 20)]
    rivals += [sample.overlap(*pair) for pair in combinations(varied, 2) if sample.differ(*pair)]
    return all(rival < (max(own, 0.5) if bipartite else RIVAL * own) for rival in rivals)


def _advice(sample: Sample, columns: list[int]) -> str:
    """The likely reading, and the option for it."""

    def likelihood(pair: tuple[int, int]) -> float:
        size = len(sample.values[pair[0]] | sample.values[pair[1]])
        return sample.overlap(*pair) * size / (size + 2) * sample.differ(*pair)

    columns = columns if len(columns) > 1 else list(range(len(sample.values)))
    usable = [i for i in columns if not sample.has_fractions(i)]
    first, second = max(combinations(usable, 2), key=likelihood, default=(0, 1))
    ends = f"the ends are columns {first + 1} and {second + 1}"
    option = f"--columns {first + 1},{second + 1}"
    if sample.may_list_neighbours:
        header = " --header" if sample.header else ""
        return f"{lookalikes.IF_ADJACENCY_LIST}{header}. If {ends}, pass {option}"
    return f"Most likely {ends}. If so, pass {option}"
