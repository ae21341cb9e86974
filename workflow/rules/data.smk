# From the raw files to the real networks.


checkpoint fetch:
    """Put a raw file in data/raw/, and record whether it is available."""
    output:
        # The raw file is no output: Snakemake would delete a copy that the user supplied.
        sources.RECORD,
    log:
        "results/logs/fetch/{network}.log",
    wildcard_constraints:
        network="|".join(map(re.escape, sources_of(config))),
    conda:
        ENV
    resources:
        **resources_for(),
    params:
        kind="step",
        step="datasets.sources.fetch",
        name=lambda wildcards: wildcards.network,
        source=lambda wildcards: sources_of(config)[wildcards.network],
        revision=lambda wildcards: RUN.revisions[wildcards.network],
    script:
        "../scripts/fetch.py"


use rule step as network with:
    input:
        record=sources.RECORD,
    output:
        "data/networks/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    wildcard_constraints:
        network="|".join(config["networks"]),
    params:
        step="datasets.recipes.build",
        recipe=lambda wildcards: recipe_of(config["networks"][wildcards.network]),
