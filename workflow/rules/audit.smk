# The paper against this run.

FIG3_SPREAD = "results/parts/fig3_spread/{rule}.{first}-{last}.csv"
TABLE2_SPREAD = "results/parts/table2_spread/{first}-{last}.csv"
OTHER_CHOICES = "results/parts/other_choices/{network}.{first}-{last}.csv"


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
        **settings("fig3", "starts", "n", "mean_degree", "shortest_distance"),
        step="studies.audit.fig3.spread",
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        k_min=config["fig3"]["power_law"]["k_min"],
        seed=config["seed"],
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
        step="studies.audit.tables.spread",
        batch=batch,
        model=config["table2"]["model"],
        options=config["fig5"]["options"],
        pairs=config["tables"]["pairs"],
        seed=config["seed"],
    script:
        STEP


rule other_choices:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        OTHER_CHOICES,
    log:
        "results/logs/other_choices/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(other_choices_work),
    params:
        step="studies.audit.fig5.other_choices",
        options=config["fig5"]["options"],
        name=lambda wildcards: wildcards.network,
        batch=batch,
        seed=config["seed"],
    script:
        STEP


rule fair_choices:
    input:
        edges="data/networks/{network}.csv",
        code=COMPUTING_CODE,
    output:
        "results/parts/fair_choices/{network}.csv",
    log:
        "results/logs/fair_choices/{network}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(fair_choices_work),
    params:
        **settings("fig5", "models", "options", "realizations"),
        step="studies.audit.fig5.fair_choices",
        name=lambda wildcards: wildcards.network,
        seed=config["seed"],
    script:
        STEP


rule power_law_ratios:
    input:
        code=COMPUTING_CODE,
    output:
        "results/parts/power_law_ratios.csv",
    log:
        "results/logs/power_law_ratios.log",
    conda:
        ENV
    resources:
        **resources_for(power_law_ratios_work),
    params:
        **settings("fig3", "starts", "n", "mean_degree", "weight"),
        **config["fig3"]["power_law"],
        step="studies.audit.structure.power_law_ratios",
        seed=config["seed"],
    script:
        STEP


rule modularities:
    input:
        code=COMPUTING_CODE,
    output:
        "results/parts/modularities.csv",
    log:
        "results/logs/modularities.log",
    conda:
        ENV
    resources:
        **resources_for(modularities_work),
    params:
        **settings("fig2", "rules", "n", "mean_degree"),
        step="studies.audit.structure.modularity_against_rewiring",
        realizations=config["audit"]["fig3_realizations"],
        seed=config["seed"],
    script:
        STEP


rule audit:
    input:
        watched=PAPERS_NUMBERS,
        table1="results/table1.csv",
        fig4="results/fig4.csv",
        fig5="results/fig5.csv",
        fig3_spread=expand(
            batches(FIG3_SPREAD, config["audit"]["fig3_realizations"]),
            rule=config["fig3"]["rules"],
        ),
        table2_spread=batches(TABLE2_SPREAD, config["audit"]["table2_realizations"]),
        choices=for_available(
            [
                *batches(OTHER_CHOICES, config["fig5"]["realizations"]),
                "results/parts/fair_choices/{network}.csv",
            ],
            among=papers_networks(config),
        ),
        power_laws=rules.power_law_ratios.output,
        modularities=rules.modularities.output,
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
        step="studies.audit.ledger.audit",
        departures=departures(config),
    script:
        STEP
