# The models against the real networks: Fig 5, and Tables 1 and 2.


use rule simulation as fig5_batch with:
    input:
        edges="data/networks/{network}.csv",
    output:
        "results/parts/fig5/{network}.{first}-{last}.csv",
    threads: config["threads"]
    resources:
        **resources_for(
            lambda w, i: Work.like(i.edges, in_batch(w) * len(config["fig5"]["models"]))
        ),
    params:
        step="studies.paper.fig5.simulate",
        draws=config["fig5"]["models"],
        name=lambda wildcards: wildcards.network,
        batch=batch,
        models=config["fig5"]["models"],
        options=config["fig5"]["options"],


FIG5_BATCHES = batches(rules.fig5_batch, config["fig5"]["realizations"])


use rule step as fig5 with:
    input:
        realizations=for_available(FIG5_BATCHES),
    output:
        "results/fig5.csv",
    params:
        step="studies.paper.fig5.gather",
        draws=[],
        networks=list(config["networks"]),
        models=config["fig5"]["models"],


use rule simulation as table1_row with:
    input:
        edges="data/networks/{network}.csv",
    output:
        "results/parts/table1/{network}.csv",
    threads: config["threads"]
    resources:
        **resources_for(table_row_work),
    params:
        **config["tables"],
        step="studies.paper.table_rows.real",
        draws=[],
        name=lambda wildcards: wildcards.network,


use rule simulation as table2_row with:
    input:
        edges="data/networks/{network}.csv",
        realizations=FIG5_BATCHES,
    output:
        "results/parts/table2/{network}.csv",
    threads: config["threads"]
    resources:
        **resources_for(table_row_work),
    params:
        **config["tables"],
        step="studies.paper.table_rows.best_realization",
        draws=[config["table2"]["model"]],
        name=lambda wildcards: wildcards.network,
        model=config["table2"]["model"],
        measure=config["table2"]["measure"],
        options=config["fig5"]["options"],


use rule presentation as table1 with:
    input:
        rows=for_available("results/parts/table1/{network}.csv"),
    output:
        csv=reported("results/table1.csv", "Tables"),
        md="results/table1.md",
        tex="results/table1.tex",
    params:
        **config["tables"],
        step="studies.paper.tables.table1",
        titles=titles(),


use rule presentation as table2 with:
    input:
        rows=for_available("results/parts/table2/{network}.csv"),
        real="results/table1.csv",
    output:
        csv=reported("results/table2.csv", "Tables"),
        md="results/table2.md",
        tex="results/table2.tex",
    params:
        **config["table2"],
        **config["tables"],
        step="studies.paper.tables.table2",
        titles=titles(),
        realizations=config["fig5"]["realizations"],
