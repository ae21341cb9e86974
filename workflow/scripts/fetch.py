"""Runs the step of the rule `fetch`, which also needs the config's section `data`."""

import sys
from pathlib import Path

# A checkout runs its own code, whichever warpact is installed.
sys.path.insert(0, str(Path(__file__).parents[2] / "src"))

from warpact.pipeline.step import run

# It is not among the params, since another mirror or time-out is no reason to compute again.
run(snakemake, data=snakemake.config["data"])
