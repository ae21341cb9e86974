"""The paper's numbers, and the settings under which ours compare with them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import yaml

from warpact.support.home import PUBLISHED

if TYPE_CHECKING:
    import pandas as pd

PAPERS_RULES = ["KK", "KR", "KI", "RR"]
PAPERS_MODELS = [*PAPERS_RULES, "ER", "BA", "WS"]


def published(name: str) -> "pd.DataFrame":
    """One of the tables in data/published/."""
    import pandas as pd  # imported here, so that reading the Snakefile stays quick

    return pd.read_csv(PUBLISHED / f"{name}.csv")


def departures(config: dict[str, Any]) -> list[str]:
    """The keys, such as "fig3.n", in which a config is not the paper's."""
    settings = _papers_settings()
    return [key for key, value in settings.items() if not _includes(_look_up(config, key), value)]


def papers_networks(config: dict[str, Any]) -> list[str]:
    """The networks in a config that are the paper's, by their files and recipes."""
    in_the_paper = _networks_named_in(_papers_settings())
    changed = _networks_named_in(departures(config))
    return sorted(in_the_paper - changed)


def _includes(ours: Any, papers: Any) -> bool:
    """Where the config lists several values, the paper's need only be among them."""
    return ours == papers or (isinstance(ours, list) and papers in ours)


def _papers_settings() -> dict[str, Any]:
    return yaml.safe_load((PUBLISHED / "settings.yaml").read_bytes())


def _networks_named_in(keys: Iterable[str]) -> set[str]:
    """The key "networks.war.recipe" names the network war."""
    names = set()
    for key in keys:
        section, name, *_ = key.split(".")
        if section == "networks":
            names.add(name)
    return names


def _look_up(config: dict[str, Any], key: str) -> Any:
    """The value at a key with dots. It is None if it is missing or empty, as options may be."""
    value: Any = config
    for part in key.split("."):
        value = value.get(part)
        if not value:
            return None
    return value
