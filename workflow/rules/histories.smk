# Do real networks grow or shrink? Their records say.

HISTORIES = {member.name: member for member in histories.members(config)}
SNAPSHOT_MODELS = config["histories"]["models"] or MECHANISMS


rule history:
    input:
        raw_files=lambda wildcards: kept_files([source_of_history(wildcards)]),
        code=ALL_CODE,  # The part holds the record's verdict, which reports/ puts into words.
    output:
        "results/parts/histories/{network}.json",
    log:
        "results/logs/histories/{network}.log",
    wildcard_constraints:
        network=one_of(HISTORIES),
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(history_work),
    params:
        step=call_with_models(
            "studies.histories.measuring.of_record",
            SNAPSHOT_MODELS,
            reads=lambda wildcards: hashes_of([source_of_history(wildcards)]),
            raw=lambda wildcards: raw_of(source_of_history(wildcards)),
            options=lambda wildcards: HISTORIES[wildcards.network].options,
            snapshot_edges=config["histories"]["snapshot_edges"],
            models=SNAPSHOT_MODELS,
            seed=config["seed"],
        ),
    script:
        STEP


if config["alliances"]:

    rule history_of_alliances:
        input:
            raw_files=lambda wildcards: kept_files(alliance_sources()),
            fits=rules.alliances.output.fits,
            code=COMPUTING_CODE,
        output:
            "results/parts/histories/alliances.json",
        log:
            "results/logs/history_of_alliances.log",
        conda:
            ENV
        resources:
            **resources_for(),
        params:
            step=call_with_models(
                "studies.histories.measuring.of_alliances",
                SNAPSHOT_MODELS,
                reads=lambda wildcards: hashes_of(alliance_sources()),
                **raw_of_alliances(),
                models=SNAPSHOT_MODELS,
                seed=config["seed"],
            ),
        script:
            STEP


rule histories_tables:
    input:
        parts=lambda wildcards: expand("results/parts/histories/{network}.json", network=recorded()),
        code=ALL_CODE,
    output:
        overview="results/histories.csv",
        rules="results/histories_rules.csv",
        merges="results/histories_merges.csv",
        takeovers="results/histories_takeovers.csv",
        periods="results/histories_periods.csv",
    log:
        "results/logs/histories_tables.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.histories.measuring.gather",
            domains={"alliances": "political"} | {name: m.domain for name, m in HISTORIES.items()},
        ),
    script:
        STEP


rule plot_histories:
    input:
        **rules.histories_tables.output,
        code=ALL_CODE,
    output:
        figure_files("histories"),
    log:
        "results/logs/plot_histories.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("studies.histories.page.figure"),
    script:
        STEP


rule histories_page:
    input:
        **rules.histories_tables.output,
        picture="figures/histories.png",
        code=ALL_CODE,
    output:
        "results/histories.html",
    log:
        "results/logs/histories_page.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.histories.page.page",
            missing=lambda wildcards: reasons_for_missing(all_history_sources()),
            seed=config["seed"],
            snapshot_edges=config["histories"]["snapshot_edges"],
        ),
    script:
        STEP


rule histories:
    """The study of real records over time, which is not part of `all`."""
    input:
        rules.histories_tables.output,
        rules.plot_histories.output,
        rules.histories_page.output,
