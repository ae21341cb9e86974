from warpact.pipeline.step import run

run(snakemake)
