# From the raw files to the real networks.


checkpoint fetch:
    """Put a network's raw file in data/raw/, and record whether it could be had."""
    input:
        code=code_of("datasets.sources"),
    output:
        # The raw file is no output: Snakemake would delete a copy that the user supplied.
        sources.RECORD,
    log:
        "results/logs/fetch/{network}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="datasets.sources.fetch",
        name=lambda wildcards: wildcards.network,
        source=of_network(source_of),
    script:
        "../scripts/fetch.py"


rule network:
    input:
        code=code_of("datasets.recipes"),
        record=sources.RECORD,
    output:
        "data/networks/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="datasets.recipes.build",
        recipe=of_network(recipe_of),
    script:
        STEP
