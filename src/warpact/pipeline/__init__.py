"""What Snakemake needs: the config, the steps, their resources, and launching a run."""
