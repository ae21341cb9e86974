# From the raw files to the real networks.

SOURCES = all_sources(config)
RECIPES = recipes_of(config)


checkpoint fetch:
    """Put a raw file in data/raw/, and record whether it is available."""
    input:
        code=COMPUTING_CODE,
    output:
        # The raw file is no output, since Snakemake would delete a copy that the user supplied.
        sources.RECORD,
    log:
        "results/logs/fetch/{network}.log",
    wildcard_constraints:
        network=one_of(SOURCES),
    localrule: True
    conda:
        ENV
    params:
        step="datasets.sources.fetch",
        name=lambda wildcards: wildcards.network,
        source=lambda wildcards: SOURCES[wildcards.network],
        revision=lambda wildcards: RUN.revision(wildcards.network),
    script:
        "../scripts/fetch.py"


rule raw_data:
    """Only fetch the raw files of `all`. It fails if one that has an address is missing."""
    input:
        records=source_records(sources_of(config)),
    log:
        "results/logs/raw_data.log",
    localrule: True
    conda:
        ENV
    params:
        step="datasets.sources.check_downloads",
    script:
        STEP


rule network:
    input:
        record=lambda wildcards: source_record(RECIPES[wildcards.network].source_key),
        code=COMPUTING_CODE,
    output:
        "data/networks/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    wildcard_constraints:
        network=one_of(RECIPES),
    localrule: True
    conda:
        ENV
    params:
        step="datasets.recipes.build",
        recipe=lambda wildcards: RECIPES[wildcards.network].settings,
    script:
        STEP
