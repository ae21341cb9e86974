"""What Snakemake needs of the package."""

from warpact.support.home import HOME

SNAKEFILE = HOME / "Snakefile"
