"""The paper's numbers, and the settings under which ours compare with them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import yaml

from warpact.support.home import PUBLISHED

if TYPE_CHECKING:
    import pandas as pd


def published(name: str) -> "pd.DataFrame":
    import pandas as pd  # here, so that reading the Snakefile stays quick

    return pd.read_csv(PUBLISHED / f"{name}.csv")


def departures(config: dict[str, Any]) -> list[str]:
    """The keys in which a config is not the paper's."""
    return [key for key, value in _settings().items() if _look_up(config, key) != value]


def papers_networks(config: dict[str, Any]) -> list[str]:
    """The networks in a config that are the paper's, by their files and recipes."""

    def named(keys: Iterable[str]) -> set[str]:
        return {key.split(".")[1] for key in keys if key.startswith("networks.")}

    return sorted(named(_settings()) - named(departures(config)))


def _settings() -> dict[str, Any]:
    return yaml.safe_load((PUBLISHED / "settings.yaml").read_bytes())


def _look_up(section: Any, key: str) -> Any:
    for part in key.split("."):
        section = (section or {}).get(part)
    return section or None
