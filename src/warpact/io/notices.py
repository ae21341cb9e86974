"""What reading has dropped or assumed, which one line tells the user."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from warpact.network import Network
from warpact.support.text import counted

logger = logging.getLogger("warpact")


@dataclass
class Notices:
    name: str  # This is the file's path, or a phrase such as "the table".
    dropped: Counter[str] = field(default_factory=Counter)  # By noun, such as "self-loop".
    ignored: list[str] = field(default_factory=list)  # "directions" and "weights".
    remarks: list[str] = field(default_factory=list)  # Phrases, such as "skipped 1 title line".

    @classmethod
    def total(cls, name: str, several: Sequence["Notices"]) -> "Notices":
        """Those of several files as one. Of remarks that differ only in numbers, one stands."""
        total = cls(name)
        alike: dict[str, list[tuple[str, str]]] = {}
        for notices in several:
            total.dropped.update(notices.dropped)
            total.ignored += [what for what in notices.ignored if what not in total.ignored]
            for remark in notices.remarks:
                first_words = " ".join([word for word in remark.split() if word.isalpha()][:2])
                alike.setdefault(first_words, []).append((notices.name, remark))
        for cases in alike.values():
            first_name, remark = cases[0]
            if [text for _, text in cases] == [remark] * len(several):
                total.remarks.append(remark)
            elif len(cases) == 1:
                total.remarks.append(f"{remark} in {first_name}")
            else:
                total.remarks.append(f"{remark} in {first_name}, and so in {len(cases) - 1:,} more")
        return total

    @property
    def phrases(self) -> list[str]:
        counts = [counted(count, noun) for noun, count in self.dropped.items() if count]
        dropped = counts + self.ignored
        if not dropped:
            return self.remarks
        return [f"dropped {', '.join(dropped)}", *self.remarks]

    def log(self, network: Network) -> None:
        """Log the network's size and all the phrases, as a warning if there are any."""
        size = counted(network.n, "node")
        isolated = _count_isolated(network)
        if isolated:
            size += f" ({isolated:,} isolated)"
        line = "; ".join([f"{self.name}: {size}, {counted(network.m, 'edge')}", *self.phrases])
        logger.log(logging.WARNING if self.phrases else logging.INFO, line)


def _count_isolated(network: Network) -> int:
    compact = network.compact  # A file may declare far more nodes than its edges touch.
    is_linked = np.zeros(compact.n, bool)
    is_linked[compact.edges] = True
    return network.n - int(np.count_nonzero(is_linked))
