"""What a statistic and a distance declare.

Functions are named as "module:function", so that reading the declarations imports nothing heavy.
"""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from warpact.support.text import formatted

if TYPE_CHECKING:
    from warpact.network import Network

# A fit calls these functions thousands of times, so each name is looked up only once.
_resolve = cache(resolve_name)


@dataclass(frozen=True, kw_only=True)
class Statistic:
    """`function(network)` is a number. It may also take its `settings`, by keyword."""

    name: str
    function: str
    title: str
    symbol: str
    format: str
    settings: tuple[str, ...] = ()

    def of(self, network: "Network", **settings: Any) -> float:
        unknown = settings.keys() - self.settings
        if unknown:
            raise TypeError(f"the statistic {self.name} has no setting {min(unknown)!r}")
        return _resolve(self.function)(network, **settings)

    @property
    def label(self) -> str:
        return self.title if self.symbol == self.title.lower() else f"{self.title} {self.symbol}"

    def show(self, value: float) -> str:
        return formatted(value, self.format)


@dataclass(frozen=True, kw_only=True)
class Distance:
    """`summary(network)` is anything, and `function(a, b)` is how far two summaries are apart.

    With two steps, a network that is compared with many others is summarised only once.
    """

    name: str
    summary: str
    function: str
    title: str
    citation: str = ""

    def summarise(self, network: "Network") -> Any:
        return _resolve(self.summary)(network)

    def between(self, a: Any, b: Any) -> float:
        return _resolve(self.function)(a, b)
