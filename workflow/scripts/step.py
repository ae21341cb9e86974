from warpact.paper.step import run

run(snakemake)
