"""Print the running environment as exact pins, with no download addresses."""

import json
import sys
from importlib.metadata import distributions
from pathlib import Path

HEADING = "# Exact pins, written by `make pins`."


def pip_pins() -> list[str]:
    return sorted(
        f"{package.name.lower()}=={package.version}"
        for package in distributions()
        if (package.read_text("INSTALLER") or "").strip() == "pip"
        and package.name not in ("warpact", "pip", "setuptools")
    )


def conda_pins() -> list[str]:
    records = [json.loads(f.read_bytes()) for f in Path(sys.prefix).glob("conda-meta/*.json")]
    return sorted(
        "{name}={version}={build}".format(**record)
        for record in records
        if "microarch-level" not in record["name"]  # would shut out older processors
    )


if conda := conda_pins():
    print(HEADING, "channels:", "  - conda-forge", "dependencies:", sep="\n")
    print(*(f"  - {pin}" for pin in conda), "  - pip:", sep="\n")
    print(*(f"      - {pin}" for pin in pip_pins()), sep="\n")
else:
    print(HEADING, *pip_pins(), sep="\n")
