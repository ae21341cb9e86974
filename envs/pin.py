"""Print the running environment as exact pins, with no download addresses."""

import json
import sys
from importlib.metadata import distributions
from pathlib import Path

HEADING = "# Exact pins, written by `make pins`."


def pip_pins() -> list[str]:
    pins = []
    for package in distributions():
        installer = (package.read_text("INSTALLER") or "").strip()
        if installer == "pip" and package.name not in ("warpact", "pip", "setuptools"):
            pins.append(f"{package.name.lower()}=={package.version}")
    return sorted(pins)


def conda_pins() -> list[str]:
    pins = []
    for file in Path(sys.prefix).glob("conda-meta/*.json"):
        package = json.loads(file.read_bytes())
        # A pin of the processor's level would shut out older processors.
        if "microarch-level" not in package["name"]:
            pins.append(f"{package['name']}={package['version']}={package['build']}")
    return sorted(pins)


def environment_file(conda: list[str], pip: list[str]) -> list[str]:
    lines = ["channels:", "  - conda-forge", "dependencies:"]
    lines += [f"  - {pin}" for pin in conda]
    lines.append("  - pip:")
    lines += [f"      - {pin}" for pin in pip]
    return lines


def main() -> None:
    """A conda environment gives an environment file, and any other a requirements file."""
    conda = conda_pins()
    pip = pip_pins()
    lines = environment_file(conda, pip) if conda else pip
    print(HEADING, *lines, sep="\n")


if __name__ == "__main__":
    main()
