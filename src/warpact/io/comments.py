"""The comments in an edge list, and what those at its top declare."""

import re
from dataclasses import dataclass

from warpact.io.names import SPREADSHEET_ERROR
from warpact.io.records import check_declared
from warpact.support.errors import WarpactError

ALL_NODES = "# The nodes are 0 to {last}."  # what we write if some are isolated

_HASHTAG_AS_TARGET = re.compile(
    r'^ *#?(?:[^\s#%,;|][^\s,;|]* +|[^\s#%,;|][^\t,;|\n]*[\t,;|] *)"?#\w', re.M
)
# After numbers, or names that spaces part. Elsewhere, as in "Room # 5", a name may hold it.
_TRAILING_REMARK = re.compile(
    r'^(?:(\d+[ \t,;|]+\d[\d., \t;|]*)[ \t]# .*|([^\s,;|"]+ [^\t,;|"#\n]+) # [^\t,;|\n]*)$', re.M
)
_DICTIONARY = re.compile(r"[ \t,;]\{(?:'.*)?\}$", re.M)


@dataclass(frozen=True)
class Comments:
    top: str
    doubtful: list[tuple[int, str]]  # numbered lines that begin like a name such as #metoo

    @property
    def bipartite(self) -> bool:
        """KONECT numbers the two sides of such a network separately."""
        return bool(re.match(r"\s*%\s*bip\b", self.top))

    @property
    def directed(self) -> bool:
        return bool(re.search(r"%\s*asym\b|#\s*Directed", self.top))

    @property
    def nodes(self) -> int:
        found = re.search(ALL_NODES.format(last=r"(\d{1,30})"), self.top)
        return check_declared(int(found[1]) + 1, "nodes") if found else 0

    def check_complete(self, edges: int) -> None:
        """SNAP and KONECT state the number of edges."""
        found = re.search(
            r"(?:Nodes: *\d+\s+Edges: *|sym\b.*\n% *|bip\b.*\n% *)(\d{1,30})\b", self.top
        )
        if found and check_declared(int(found[1]), "edges") > edges:
            raise WarpactError(
                f"it is cut off: a comment at its top declares {int(found[1]):,} edges, and it has "
                f"{edges:,}. If you shortened it, delete that comment"
            )


def strip_comments(text: str, hash_sign: str | None) -> tuple[str, Comments]:
    """The text with its comments emptied, so that lines keep their numbers.

    The dictionaries that networkx puts after each edge go too.
    """
    plain_top = re.match(r"(?:[ \t]*(?:(?:%|#(?!\w)).*)?\n)*", text)
    top = plain_top[0] if plain_top else ""
    text = "\n" * top.count("\n") + text[len(top) :]
    doubtful = []
    if "#" in text or "%" in text:  # else a long file is spared the searches
        if hash_sign is None and _HASHTAG_AS_TARGET.search(text):
            hash_sign = "name"
        if hash_sign is None:
            lines = enumerate(text.split("\n"), start=1)
            doubtful = [
                (number, line)
                for number, line in lines
                if re.match(rf"(?!{SPREADSHEET_ERROR})#\w", line)
            ]
        marker = r"%|#(?!\w)" if hash_sign == "name" else f"%|(?!{SPREADSHEET_ERROR})#"
        text = re.sub(rf"(?m)^[ \t]*(?:{marker}).*", "", text)
        text = _TRAILING_REMARK.sub(r"\1\2", text)
    if "{" in text:
        text = _DICTIONARY.sub("", text)
    return text, Comments(top, doubtful)
