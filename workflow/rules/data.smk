# From the raw files to the real networks, and to their portraits.

RECIPES = recipes_of(config)


rule fetch:
    """Put a raw file in data/raw/. One that is there already is no output, so it is never deleted."""
    output:
        local("data/raw/{file}"),
    log:
        "results/logs/fetch/{file}.log",
    wildcard_constraints:
        file=one_of(RUN.sources.absent),
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "datasets.sources.fetch",
            file=lambda wildcards: wildcards.file,
            part=lambda wildcards: RUN.sources.absent[wildcards.file],
            data=config["data"],
        ),
    script:
        STEP


rule raw_data:
    """Only fetch the raw files of `all`. It fails if one that has an address is missing."""
    input:
        all_raw_files,


rule network:
    input:
        raw_files=raw_files_of_network,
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
        step=call(
            "datasets.recipes.build",
            reads=lambda wildcards: hashes_of([source_of(wildcards)]),
            raw=lambda wildcards: raw_of(source_of(wildcards)),
            recipe=lambda wildcards: RECIPES[wildcards.network].settings,
        ),
    script:
        STEP


rule portrait:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        "results/portraits/{network}.json",
    log:
        "results/logs/portrait/{network}.log",
    wildcard_constraints:
        network=one_of(public_networks()),
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "datasets.portraits.to_store",
            made_from=lambda wildcards: made_from(config["networks"][wildcards.network]),
        ),
    script:
        STEP


rule portraits:
    """The portraits of the public networks, which `make portraits` stores in data/portraits/."""
    input:
        expand("results/portraits/{network}.json", network=public_networks()),
