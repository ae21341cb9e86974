"""What the headings of an edge table say about its columns."""

import re
from collections.abc import Sequence
from itertools import combinations

# The words for the two ends of an edge, the most explicit first.
_ENDS = [
    ("source", "target"),
    (
        "(source|src|from|sender|origin|ego)",
        "(target|tgt|dst|dest|destination|to|recipient|receiver|alter)",
    ),
    ("(node|vertex|id)[1a]", "(node|vertex|id)[2b]"),
    ("(follower|citing|parent)", "(followee|followed|cited|child)"),
]
_SUFFIXES = [("1", "2"), ("a", "b"), ("i", "j"), ("u", "v")]
_NOT_A_TIE = r"(edge|row|link)?(id|index|type|label|layer|key)|(start|end)?(time(stamp)?|date|year)"
_STRENGTHS = ("weight", "edgeweight", "value", "sign", "rating")
_NODES = ("node", "vertex", "name", "person", "friend", "actor", "who", "whom")
_THINGS = "item|movie|film|product|book|song|event|group|tag|paper|page|project|venue"
_CHANGE = "(old|new|former|into|heir|predecessor|successor|before|after)(id|name|code)?"
_TIME = r"time|date|start|epoch|unix|created|(?<![a-z])(end|t|ts|at|when|sent|until|since)(?![a-z])"


def heading(cell: object) -> str:
    """The form in which headings are compared: without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", str(cell).casefold())


def labels_a_row(cell: object) -> bool:
    """Whether a heading names an id, a time or a category, and so neither a node nor a strength."""
    return bool(re.fullmatch(_NOT_A_TIE, heading(cell)))


def is_attribute(cell: object) -> bool:
    """Whether a heading names a property of an edge, and not one of its ends."""
    return labels_a_row(cell) or heading(cell) in _STRENGTHS


def is_known(cell: object) -> bool:
    """Whether a word is far more likely to head a column than to name a node."""
    return is_attribute(cell) or heading(cell) in _NODES


def named_ends(cells: Sequence[object]) -> tuple[int, int] | None:
    """The columns that are called source and target, or the like."""
    words = list(map(heading, cells))
    for suffix in () if all(map(str.isdigit, words)) else ("", "(node)?(id|name)?"):
        for patterns in _ENDS:
            sources, targets = (
                [i for i, word in enumerate(words) if re.fullmatch(pattern + suffix, word)]
                for pattern in patterns
            )
            if sources and targets and not _is_of_series(words[sources[0]], words):
                return sources[0], targets[0]
    return None


def twins(cells: Sequence[object]) -> list[tuple[int, int]]:
    """Pairs of columns such as gene A and gene B, unless they are part of a longer series."""
    words = list(map(heading, cells[:100]))
    return [
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(words), 2)
        if (a == b == "node" or (a[:-1] == b[:-1] and (a[-1:], b[-1:]) in _SUFFIXES))
        and not _is_of_series(a, words)
    ]


def _is_of_series(word: str, words: list[str]) -> bool:
    """Columns called id1, id2 and id3 are not two ends and a third thing."""
    return any(word[:-1] + suffix in words for suffix in "03ck")


def headed_ends(cells: Sequence[object]) -> tuple[int, int] | None:
    """The ends, if the headings leave no doubt. In `a, b, from, to`, the last two may be years."""
    pairs = twins(cells)
    if named := named_ends(cells):
        is_vague = heading(cells[named[0]]) == "from" and any(p < named for p in pairs)
        return None if is_vague else named
    others = [i for i, cell in enumerate(cells) if heading(cell) and not is_attribute(cell)]
    return pairs[0] if len(pairs) == 1 and len(others) <= 3 else None


def are_two_kinds(first: object, second: object) -> bool:
    """Whether two headings, such as plant_id and insect_id, name different kinds of node."""
    a, b = heading(first), heading(second)
    return (a != b and a.endswith("id") and b.endswith("id")) or _is_thing(a) != _is_thing(b)


def _is_thing(word: str) -> bool:
    return bool(re.fullmatch(f"({_THINGS})s?(id)?", word))


def names_a_time(cell: object) -> bool:
    """Whether a heading, such as timestamp or created_at, says that its numbers are times."""
    return bool(re.search(_TIME, str(cell).strip(), re.IGNORECASE))


def heads_a_change(cell: object) -> bool:
    """Whether a heading is usual in a table of merges or renamings."""
    return is_known(cell) or bool(re.fullmatch(_CHANGE, heading(cell)))
