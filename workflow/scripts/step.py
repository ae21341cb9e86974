"""Runs the function of the package that the rule's param `step` names."""

import sys
from pathlib import Path

# A checkout runs its own code, whichever warpact is installed.
sys.path.insert(0, str(Path(__file__).parents[2] / "src"))

from warpact.pipeline.step import run

run(snakemake)
