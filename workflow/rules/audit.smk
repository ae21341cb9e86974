# The paper against this run. Models that the paper does not have play no part in it.

FIG3_SPREAD = "results/parts/fig3_spread/{rule}.{first}-{last}.csv"
TABLE2_SPREAD = "results/parts/table2_spread/{first}-{last}.csv"
EXACT_SIZES = "results/parts/exact_sizes/{network}.{first}-{last}.csv"
STRICTER_METHODS = "results/parts/stricter_methods/{network}.csv"
# Four times the realizations halve the standard error.
SWEEP_END_REALIZATIONS = 4 * config["fig4"]["realizations"]


rule fig3_spread:
    input:
        code=COMPUTING_CODE,
    output:
        FIG3_SPREAD,
    log:
        "results/logs/fig3_spread/{rule}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(fig3_spread_work),
    params:
        step=call(
            "studies.audit.fig3_spread.spread",
            **settings("fig3", "starts", "n", "mean_degree", "shortest_distance"),
            rule=lambda wildcards: wildcards.rule,
            batch=batch,
            k_min=config["fig3"]["power_law"]["k_min"],
            seed=config["seed"],
        ),
    script:
        STEP


rule table2_spread:
    input:
        watched=PUBLISHED / "table2.csv",
        code=COMPUTING_CODE,
    output:
        TABLE2_SPREAD,
    log:
        "results/logs/table2_spread/{first}-{last}.log",
    conda:
        ENV
    resources:
        **resources_for(table2_spread_work),
    params:
        step=call(
            "studies.audit.tables.spread",
            batch=batch,
            pairs=config["tables"]["pairs"],
            seed=config["seed"],
        ),
    script:
        STEP


rule exact_sizes:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        EXACT_SIZES,
    log:
        "results/logs/exact_sizes/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(exact_sizes_work),
    params:
        step=call(
            "studies.audit.choices.exact_sizes",
            name=lambda wildcards: wildcards.network,
            batch=batch,
            seed=config["seed"],
        ),
    script:
        STEP


rule stricter_methods:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        STRICTER_METHODS,
    log:
        "results/logs/stricter_methods/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(stricter_methods_work),
    params:
        step=call(
            "studies.audit.choices.stricter_methods",
            options=audited_models(),
            realizations=config["fig5"]["realizations"],
            name=lambda wildcards: wildcards.network,
            seed=config["seed"],
        ),
    script:
        STEP


rule sweep_ends:
    input:
        code=COMPUTING_CODE,
    output:
        "results/parts/sweep_ends.csv",
    log:
        "results/logs/sweep_ends.log",
    conda:
        ENV
    resources:
        **resources_for(sweep_ends_work),
    params:
        step=call(
            "studies.audit.fig4.sweep_ends",
            rules=audited_rules("fig4"),
            size_sweep=config["fig4"]["size_sweep"],
            realizations=SWEEP_END_REALIZATIONS,
            seed=config["seed"],
        ),
    script:
        STEP


rule structures:
    input:
        code=COMPUTING_CODE,
    output:
        "results/parts/structures.csv",
    log:
        "results/logs/structures.log",
    conda:
        ENV
    resources:
        **resources_for(structures_work),
    params:
        step=call(
            "studies.audit.fig2.structures",
            **settings("fig2", "n", "mean_degree"),
            rules=audited_rules("fig2"),
            realizations=config["audit"]["fig3_realizations"],
            seed=config["seed"],
        ),
    script:
        STEP


rule audit:
    input:
        watched=PAPERS_NUMBERS,
        table1="results/table1.csv",
        table2="results/table2.csv",
        fig4="results/fig4.csv",
        fig5="results/fig5.csv",
        fig3_spread=expand(
            batches(FIG3_SPREAD, config["audit"]["fig3_realizations"]),
            rule=audited_rules("fig3"),
        ),
        table2_spread=batches(TABLE2_SPREAD, config["audit"]["table2_realizations"]),
        choices=for_available(
            [
                *batches(EXACT_SIZES, config["fig5"]["realizations"]),
                STRICTER_METHODS,
            ],
            among=papers_networks(config),
        ),
        sweep_ends=rules.sweep_ends.output,
        structures=rules.structures.output,
        code=ALL_CODE,
    output:
        csv=reported("results/audit.csv", "Tables"),
        md="results/audit.md",
    log:
        "results/logs/audit.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.audit.ledger.audit",
            departures=departures(config),
        ),
    script:
        STEP
