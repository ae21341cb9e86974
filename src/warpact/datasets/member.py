"""What a study of many real networks knows of each before any file is read."""

from dataclasses import dataclass, field
from typing import Any

Settings = dict[str, Any]

OWN_DOMAIN = "your own"


@dataclass(frozen=True, kw_only=True)
class Member:
    """A network of the survey, or a record of the histories."""

    name: str  # what tables and pages call it
    domain: str
    # The name of its files in the workflow. A key that the study makes up has a dot in it, and no
    # name in the config has one, so the two cannot clash. The same goes for `source_key`.
    key: str
    group: str | None = None  # shared by near-replicates, which together count as one network
    source_key: str | None = None  # the name of its raw files; a bundled network has none
    source: Settings | None = None  # None if the rest of the workflow already fetches those files
    # How the raw files are read: a network's recipe, or a record's options of `dynamics`.
    # Empty if the rest of the workflow already builds the network.
    options: Settings = field(default_factory=dict)
