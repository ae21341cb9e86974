from warpact.pipeline.step import run

# Not among the rule's params: another mirror or time-out is no reason to compute anything again.
run(snakemake, data=snakemake.config["data"])
