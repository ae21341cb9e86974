# The paper against this run, and the report.


rule fig3_spread:
    input:
        code=code_of("studies.audit.experiments"),
    output:
        "results/parts/fig3_spread/{rule}.{first}-{last}.csv",
    log:
        "results/logs/fig3_spread/{rule}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(lambda w, i: Work(*size(config["fig3"]), networks=6 * in_batch(w))),
    params:
        **settings("fig3", "starts", "n", "mean_degree", "shortest_distance"),
        step="studies.audit.experiments.fig3_spread",
        seed=config["seed"],
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        k_min=config["fig3"]["power_law"]["k_min"],
    script:
        STEP


rule table2_spread:
    input:
        code=[*code_of("studies.audit.experiments"), PUBLISHED / "table2.csv"],
    output:
        "results/parts/table2_spread/{first}-{last}.csv",
    log:
        "results/logs/table2_spread/{first}-{last}.log",
    conda:
        ENV
    threads: 1
    resources:
        **needs(lambda w, i: Work(3000, 6000, networks=4 * in_batch(w), leiden_runs=1)),
    params:
        step="studies.audit.experiments.table2_spread",
        seed=config["seed"],
        batch=batch,
        model=config["table2"]["model"],
        options=config["fig5"]["options"],
        pairs=config["tables"]["pairs"],
    script:
        STEP


rule other_choices:
    input:
        code=code_of("studies.audit.experiments"),
        edges="data/networks/{network}.csv",
    output:
        "results/parts/other_choices/{network}.{first}-{last}.csv",
    log:
        "results/logs/other_choices/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(lambda w, i: Work.like(i.edges, in_batch(w) * (len(config["fig5"]["models"]) + 2))),
    params:
        **settings("fig5", "models", "options"),
        step="studies.audit.experiments.other_choices",
        seed=config["seed"],
        name=lambda wildcards: wildcards.network,
        batch=batch,
    script:
        STEP


rule audit:
    input:
        code=code_of("studies.audit.ledger") + PAPERS_NUMBERS,
        table1="results/table1.csv",
        fig4="results/fig4.csv",
        fig5="results/fig5.csv",
        fig3_spread=expand(
            batches(rules.fig3_spread, config["audit"]["fig3_realizations"]),
            rule=config["fig3"]["rules"],
        ),
        table2_spread=batches(rules.table2_spread, config["audit"]["table2_realizations"]),
        choices=for_available(
            batches(rules.other_choices, config["fig5"]["realizations"]),
            among=papers_networks(config),
        ),
    output:
        csv=reported("results/audit.csv", "Tables"),
        md="results/audit.md",
    log:
        "results/logs/audit.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.audit.ledger.audit",
        departures=departures(config),
    script:
        STEP


rule plot_published:
    input:
        code=code_of("studies.paper.overlays") + PAPERS_NUMBERS,
        points="results/fig4.csv",
        realizations="results/fig5.csv",
    output:
        fig3="figures/published/fig3.png",
        fig4="figures/published/fig4.png",
        fig5="figures/published/fig5.png",
    log:
        "results/logs/plot_published.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.paper.overlays.draw",
        titles=titles(),
        d_measure_on=config["fig5"]["d_measure_on"],
        networks=papers_networks(config),
    script:
        STEP


rule report_page:
    input:
        code=code_of("studies.paper.report") + PAPERS_NUMBERS,
        captions=sorted(Path(caption("audit")).parent.glob("*.rst")),
        figures=expand("figures/{name}.png", name=[*paper_figures(), "theory", "rivals"]),
        overlays=rules.plot_published.output,
        audit="results/audit.csv",
        table1="results/table1.csv",
        table2="results/table2.csv",
        records=source_records(),
    output:
        "results/report.html",
    log:
        "results/logs/report_page.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.paper.report.page",
        config=config,
        titles=titles(),
    script:
        STEP
