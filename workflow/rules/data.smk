# From the raw files to the real networks.

SOURCES, RECIPES = all_sources(config), recipes_of(config)


checkpoint fetch:
    """Put a raw file in data/raw/, and record whether it is available."""
    output:
        # The raw file is no output: Snakemake would delete a copy that the user supplied.
        sources.RECORD,
    log:
        "results/logs/fetch/{network}.log",
    wildcard_constraints:
        network="|".join(map(re.escape, SOURCES)),
    conda:
        ENV
    resources:
        **resources_for(),
    params:
        kind="step",
        step="datasets.sources.fetch",
        name=lambda wildcards: wildcards.network,
        source=lambda wildcards: SOURCES[wildcards.network],
        revision=lambda wildcards: RUN.revision(wildcards.network),
    script:
        "../scripts/fetch.py"


use rule step as network with:
    input:
        record=lambda wildcards: sources.RECORD.format(network=RECIPES[wildcards.network][0]),
    output:
        "data/networks/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    wildcard_constraints:
        network="|".join(map(re.escape, RECIPES)),
    params:
        step="datasets.recipes.build",
        recipe=lambda wildcards: RECIPES[wildcards.network][1],
