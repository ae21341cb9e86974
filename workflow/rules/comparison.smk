# The models against the real networks: Fig 5, and Tables 1 and 2.

FIG5_BATCH = "results/parts/fig5/{network}.{group}.{first}-{last}.csv"
TABLE2_ROW = "results/parts/table2/{network}.{model}.csv"


wildcard_constraints:
    group=r"[\w-]+",
    model=r"[\w-]+",


rule fig5_batch:
    input:
        real=edges_or_portrait,
        raw_files=raw_files_of_network,
        code=COMPUTING_CODE,
    output:
        FIG5_BATCH,
    log:
        "results/logs/fig5/{network}.{group}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(fig5_work),
    params:
        step=call_with_models(
            "studies.paper.fig5.simulate",
            models_in_group,
            name=lambda wildcards: wildcards.network,
            batch=batch,
            models=models_in_group,
            options=config["fig5"]["options"],
            seed=config["seed"],
        ),
    script:
        STEP


rule fig5:
    input:
        realizations=for_portrayed(fig5_batches(config["fig5"]["models"])),
        code=COMPUTING_CODE,
    output:
        "results/fig5.csv",
    log:
        "results/logs/fig5.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.fig5.gather",
            networks=list(config["networks"]),
            models=config["fig5"]["models"],
        ),
    script:
        STEP


rule table1_row:
    input:
        real=edges_or_portrait,
        raw_files=raw_files_of_network,
        code=COMPUTING_CODE,
    output:
        "results/parts/table1/{network}.csv",
    log:
        "results/logs/table1/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(table_row_work),
    params:
        step=call(
            "studies.paper.tables.table1_row",
            missing_files=missing_files,
            **config["tables"],
            name=lambda wildcards: wildcards.network,
            seed=config["seed"],
        ),
    script:
        STEP


rule table2_row:
    input:
        real=edges_or_portrait,
        raw_files=raw_files_of_network,
        realizations=lambda wildcards: fig5_batches([wildcards.model]),
        code=COMPUTING_CODE,
    output:
        TABLE2_ROW,
    log:
        "results/logs/table2/{network}.{model}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(table_row_work),
    params:
        step=call_with_models(
            "studies.paper.tables.table2_row",
            lambda wildcards: [wildcards.model],
            **config["tables"],
            name=lambda wildcards: wildcards.network,
            model=lambda wildcards: wildcards.model,
            measure=config["table2"]["measure"],
            options=config["fig5"]["options"],
            seed=config["seed"],
        ),
    script:
        STEP


rule table1:
    input:
        rows=for_portrayed("results/parts/table1/{network}.csv"),
        code=ALL_CODE,
    output:
        csv=reported("results/table1.csv", "Tables"),
        md="results/table1.md",
        tex="results/table1.tex",
    log:
        "results/logs/table1.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.tables.table1",
            **config["tables"],
            titles=titles(),
        ),
    script:
        STEP


rule table2:
    input:
        rows=for_portrayed(expand(TABLE2_ROW, model=config["table2"]["model"], allow_missing=True)),
        real="results/table1.csv",
        code=ALL_CODE,
    output:
        csv=reported("results/table2.csv", "Tables"),
        md="results/table2.md",
        tex="results/table2.tex",
    log:
        "results/logs/table2.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.tables.table2",
            **settings("table2", "measure", "bold"),
            models=in_words(config["table2"]["model"], config["fig5"]["options"]),
            **config["tables"],
            titles=titles(),
            realizations=config["fig5"]["realizations"],
        ),
    script:
        STEP
