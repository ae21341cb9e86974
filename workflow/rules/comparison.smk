# The models against the real networks: Fig 5, and Tables 1 and 2.

FIG5_BATCH = "results/parts/fig5/{network}.{first}-{last}.csv"


rule fig5_batch:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        FIG5_BATCH,
    log:
        "results/logs/fig5/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(fig5_work),
    params:
        step="studies.paper.fig5.simulate",
        name=lambda wildcards: wildcards.network,
        batch=batch,
        models=config["fig5"]["models"],
        options=config["fig5"]["options"],
        seed=config["seed"],
    script:
        STEP


FIG5_BATCHES = batches(FIG5_BATCH, config["fig5"]["realizations"])


rule fig5:
    input:
        realizations=for_available(FIG5_BATCHES),
        code=COMPUTING_CODE,
    output:
        "results/fig5.csv",
    log:
        "results/logs/fig5.log",
    localrule: True
    conda:
        ENV
    params:
        step="studies.paper.fig5.gather",
        networks=list(config["networks"]),
        models=config["fig5"]["models"],
    script:
        STEP


rule table1_row:
    input:
        edges="data/networks/{network}.csv",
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
        **config["tables"],
        step="studies.paper.tables.table1_row",
        name=lambda wildcards: wildcards.network,
        seed=config["seed"],
    script:
        STEP


rule table2_row:
    input:
        edges="data/networks/{network}.csv",
        realizations=FIG5_BATCHES,
        code=COMPUTING_CODE,
    output:
        "results/parts/table2/{network}.csv",
    log:
        "results/logs/table2/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(table_row_work),
    params:
        **config["tables"],
        step="studies.paper.tables.table2_row",
        name=lambda wildcards: wildcards.network,
        model=config["table2"]["model"],
        measure=config["table2"]["measure"],
        options=config["fig5"]["options"],
        seed=config["seed"],
    script:
        STEP


rule table1:
    input:
        rows=for_available("results/parts/table1/{network}.csv"),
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
        **config["tables"],
        step="studies.paper.tables.table1",
        titles=titles(),
    script:
        STEP


rule table2:
    input:
        rows=for_available("results/parts/table2/{network}.csv"),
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
        **config["table2"],
        **config["tables"],
        step="studies.paper.tables.table2",
        titles=titles(),
        realizations=config["fig5"]["realizations"],
    script:
        STEP
