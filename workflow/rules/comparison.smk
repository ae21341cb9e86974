# The models against the real networks: Fig 5, and Tables 1 and 2.


rule fig5_batch:
    input:
        code=code_of("studies.paper.fig5"),
        edges="data/networks/{network}.csv",
    output:
        "results/parts/fig5/{network}.{first}-{last}.csv",
    log:
        "results/logs/fig5/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(lambda w, i: Work.like(i.edges, in_batch(w) * len(config["fig5"]["models"]))),
    params:
        step="studies.paper.fig5.simulate",
        seed=config["seed"],
        name=lambda wildcards: wildcards.network,
        batch=batch,
        models=config["fig5"]["models"],
        options=config["fig5"]["options"],
    script:
        STEP


FIG5_BATCHES = batches(rules.fig5_batch, config["fig5"]["realizations"])


rule fig5:
    input:
        code=code_of("studies.paper.fig5"),
        realizations=for_available(FIG5_BATCHES),
    output:
        "results/fig5.csv",
    log:
        "results/logs/fig5.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.paper.fig5.gather",
        networks=list(config["networks"]),
        models=config["fig5"]["models"],
    script:
        STEP


rule table1_row:
    input:
        code=code_of("studies.paper.table_rows"),
        edges="data/networks/{network}.csv",
    output:
        "results/parts/table1/{network}.csv",
    log:
        "results/logs/table1/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(table_row_work),
    params:
        **config["tables"],
        step="studies.paper.table_rows.real",
        seed=config["seed"],
        name=lambda wildcards: wildcards.network,
    script:
        STEP


rule table2_row:
    input:
        code=code_of("studies.paper.table_rows"),
        edges="data/networks/{network}.csv",
        realizations=FIG5_BATCHES,
    output:
        "results/parts/table2/{network}.csv",
    log:
        "results/logs/table2/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(table_row_work),
    params:
        **config["tables"],
        step="studies.paper.table_rows.best_realization",
        seed=config["seed"],
        name=lambda wildcards: wildcards.network,
        model=config["table2"]["model"],
        measure=config["table2"]["measure"],
        options=config["fig5"]["options"],
    script:
        STEP


rule table1:
    input:
        code=code_of("studies.paper.tables"),
        rows=for_available("results/parts/table1/{network}.csv"),
    output:
        csv=reported("results/table1.csv", "Tables"),
        md="results/table1.md",
        tex="results/table1.tex",
    log:
        "results/logs/table1.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        **config["tables"],
        step="studies.paper.tables.table1",
        titles=titles(),
    script:
        STEP


rule table2:
    input:
        code=code_of("studies.paper.tables"),
        rows=for_available("results/parts/table2/{network}.csv"),
        real="results/table1.csv",
    output:
        csv=reported("results/table2.csv", "Tables"),
        md="results/table2.md",
        tex="results/table2.tex",
    log:
        "results/logs/table2.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        **config["table2"],
        **config["tables"],
        step="studies.paper.tables.table2",
        titles=titles(),
        realizations=config["fig5"]["realizations"],
    script:
        STEP
