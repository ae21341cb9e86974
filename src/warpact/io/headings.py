"""What the headings of a table say about its columns."""

import re
from collections.abc import Sequence
from itertools import combinations

# The words for the two ends of an edge, the most explicit first.
_END_WORDS = [
    ("source", "target"),
    (
        "source|src|from|sender|origin|ego",
        "target|tgt|dst|dest|destination|to|recipient|receiver|alter",
    ),
    ("(node|vertex|id)[1a]", "(node|vertex|id)[2b]"),
    ("follower|citing|parent", "followee|followed|cited|child"),
]
_END_SUFFIX = "(node|vertex)?(id|name)?"  # SNAP has FromNodeId.
# A bare word beats one with a suffix, so that `source` beats `source_name`.
_END_PATTERNS = [
    (re.compile(f"({source}){suffix}"), re.compile(f"({target}){suffix}"))
    for suffix in ("", _END_SUFFIX)
    for source, target in _END_WORDS
]
_ANY_END_WORD = "|".join(word for pair in _END_WORDS for word in pair)
_ANY_END = re.compile(f"({_ANY_END_WORD}){_END_SUFFIX}")

_TWIN_SUFFIXES = [("1", "2"), ("a", "b"), ("i", "j"), ("u", "v")]
_SERIES_SUFFIXES = "03ck"  # One of these beside a pair of twins makes them part of a series.
_ROW_LABEL = re.compile(
    r"(edge|row|link)?(id|index|type|label|layer|key)|(start|end)?(time(stamp)?|date|year)"
)
_STRENGTHS = ("weight", "edgeweight", "value", "sign", "rating")
_NODES = ("node", "vertex", "name", "person", "friend", "actor", "who", "whom")
_THINGS = "item|movie|film|product|book|song|event|group|tag|paper|page|project|venue"
_CHANGE = "(old|new|former|into|heir|predecessor|successor|before|after)(id|name|code)?"
_TIME = r"time|date|start|epoch|unix|created|(?<![a-z])(end|t|ts|at|when|sent|until|since)(?![a-z])"
# As a whole heading. Within a longer one, as in `travel_time`, they may head a length.
_TIME_HEADINGS = {
    *["t", "ts", "time", "when", "day", "week", "month", "quarter", "period", "wave", "round"],
    *["snapshot", "start", "begin", "since", "onset", "end", "until", "start time", "end time"],
}
# Anywhere in a heading, as in `year_signed`.
_TIME_WORDS = {"timestamp", "timestep", "date", "datetime", "year", "yr", "step"}
# The two roles in a tie between nodes of one kind, where the words themselves are not alike.
_ROLES = [
    {"giver", "taker"},
    {"winner", "loser"},
    {"lender", "borrower"},
    {"predator", "prey"},
    {"consumer", "resource"},
    {"send", "receive"},
    {"head", "tail"},
    {"start", "end"},
    {"home", "away"},
    {"pre", "post"},
    {"left", "right"},
    {"first", "second"},
    {"user", "friend"},
    {"node", "neighbour"},
    {"node", "neighbor"},
]
_SHORTEST_STEM = 4  # That of rater and ratee. The -er of user and server is no stem.


def heading(cell: object) -> str:
    """The form in which headings are compared: without case, spaces or punctuation."""
    text = str(cell).casefold()
    return text if text.isalnum() else re.sub(r"[\W_]", "", text)


def heading_words(title: str) -> list[str]:
    """The words of `startYear`, `start_year` or `Start year`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)
    return re.findall(r"[^\W\d_]+", spaced.lower())


def labels_a_row(cell: object) -> bool:
    """Whether a heading names an id, a time or a category, and so neither a node nor a strength."""
    return bool(_ROW_LABEL.fullmatch(heading(cell)))


def is_attribute(cell: object) -> bool:
    """Whether a heading names a property of an edge, and not one of its ends."""
    return labels_a_row(cell) or heading(cell) in _STRENGTHS


def is_known(cell: object) -> bool:
    """Whether a word is far more likely to head a column than to name a node."""
    return is_attribute(cell) or heading(cell) in _NODES


def heads_a_change(cell: object) -> bool:
    """Whether a heading is usual in a table of merges or renamings."""
    return is_known(cell) or bool(re.fullmatch(_CHANGE, heading(cell)))


def heads_times(title: str) -> bool:
    """Whether a heading, such as week or start_year, says that even plain numbers are times."""
    words = heading_words(title)
    return " ".join(words) in _TIME_HEADINGS or not _TIME_WORDS.isdisjoint(words)


def heads_unix_times(cell: object) -> bool:
    """Whether a heading, such as timestamp or created_at, says that large numbers are times."""
    return bool(re.search(_TIME, str(cell).strip(), re.IGNORECASE))


def named_ends(cells: Sequence[object]) -> tuple[int, int] | None:
    """The columns that are called source and target, or the like."""
    words = list(map(heading, cells))
    candidates = [column for column, word in enumerate(words) if _ANY_END.fullmatch(word)]
    if len(candidates) < 2:
        return None
    for source_pattern, target_pattern in _END_PATTERNS:
        sources = [column for column in candidates if source_pattern.fullmatch(words[column])]
        targets = [column for column in candidates if target_pattern.fullmatch(words[column])]
        if sources and targets and not _is_of_series(words[sources[0]], words):
            return sources[0], targets[0]
    return None


def twins(cells: Sequence[object]) -> list[tuple[int, int]]:
    """Pairs of columns such as gene A and gene B, unless they are part of a longer series."""
    words = list(map(heading, cells[:100]))  # A matrix may have thousands of columns.
    return [
        (first, second)
        for first, second in combinations(range(len(words)), 2)
        if _are_twins(words[first], words[second]) and not _is_of_series(words[first], words)
    ]


def _are_twins(first: str, second: str) -> bool:
    if first == second == "node":
        return True
    return first[:-1] == second[:-1] and (first[-1:], second[-1:]) in _TWIN_SUFFIXES


def _is_of_series(word: str, words: list[str]) -> bool:
    """Columns called id1, id2 and id3 are not two ends and a third thing."""
    return any(word[:-1] + suffix in words for suffix in _SERIES_SUFFIXES)


def headed_ends(cells: Sequence[object]) -> tuple[int, int] | None:
    """The ends, if the headings leave no doubt."""
    twin_pairs = twins(cells)
    named = named_ends(cells)
    if named:
        # In `person1, person2, from, to`, the last two may be years.
        may_be_years = heading(cells[named[0]]) == "from" and any(p < named for p in twin_pairs)
        return None if may_be_years else named
    # In `who, whom, age1, age2`, the twins are not the ends.
    possible_ends = [cell for cell in cells if heading(cell) and not is_attribute(cell)]
    if len(twin_pairs) == 1 and len(possible_ends) <= 3:
        return twin_pairs[0]
    return None


def are_one_kind(first: object, second: object) -> bool:
    """Whether two headings name one kind of node, as from_user_id and to_user_id do."""
    if named_ends([first, second]) or twins([first, second]) or twins([second, first]):
        return True
    return _without_role(first) == _without_role(second)


def _without_role(cell: object) -> str:
    """What is left of from_user_id or user_2_id: userid."""
    word = re.sub(r"\d", "", heading(cell))
    return re.sub(f"^({_ANY_END_WORD})|({_ANY_END_WORD})(?=(id)?$)", "", word, count=1)


def are_two_kinds(first: object, second: object) -> bool:
    """Whether two headings, such as plant_id and insect_id, name different kinds of node."""
    words = [heading(first), heading(second)]
    things = [word for word in words if re.fullmatch(f"({_THINGS})s?(id)?", word)]
    return len(things) == 1 or all(word.endswith("id") for word in words)


def are_two_roles(first: object, second: object) -> bool:
    """Whether two headings are likely to name the roles in a tie between nodes of one kind."""
    words = [
        re.sub("(id|name|number|code|col|column)$", "", heading(cell)) for cell in (first, second)
    ]
    if set(words) in _ROLES or set(words) <= set(_NODES):  # who and whom
        return True
    if any(len(word) < 2 or _ANY_END.fullmatch(word) for word in words):  # x and y
        return True
    one, other = words
    begin_alike = one[:_SHORTEST_STEM] == other[:_SHORTEST_STEM]  # caller and callee
    end_alike = one[-_SHORTEST_STEM:] == other[-_SHORTEST_STEM:]  # exporter and importer
    return begin_alike or end_alike
