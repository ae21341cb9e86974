# The model on its own: the numbers behind Figs 1 to 4.

FIG4_BATCH = "results/parts/fig4/{rule}.{first}-{last}.csv"
# The theory is of the paper's rules alone. It covers those in Fig 4 or, if there are none, all four.
THEORY_RULES = [rule for rule in config["fig4"]["rules"] if rule in RULES] or list(RULES)


rule fig1:
    input:
        code=COMPUTING_CODE,
    output:
        "results/fig1.csv",
    log:
        "results/logs/fig1.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.fig1.simulate",
            **config["fig1"],
            seed=config["seed"],
        ),
    script:
        STEP


rule fig2:
    input:
        code=COMPUTING_CODE,
    output:
        nodes="results/fig2_nodes.csv",
        edges="results/fig2_edges.csv",
    log:
        "results/logs/fig2.log",
    conda:
        ENV
    resources:
        **resources_for(fig2_work),
    params:
        step=call_with_models(
            "studies.paper.fig2.simulate",
            config["fig2"]["rules"],
            **config["fig2"],
            seed=config["seed"],
        ),
    script:
        STEP


rule fig3:
    input:
        code=COMPUTING_CODE,
    output:
        degree="results/fig3_degree.csv",
        clustering="results/fig3_clustering.csv",
        distance="results/fig3_distance.csv",
        power_law="results/fig3_power_law.csv",
    log:
        "results/logs/fig3.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(fig3_work),
    params:
        step=call_with_models(
            "studies.paper.fig3.simulate",
            config["fig3"]["rules"],
            **config["fig3"],
            seed=config["seed"],
        ),
    script:
        STEP


rule fig4_batch:
    input:
        code=COMPUTING_CODE,
    output:
        FIG4_BATCH,
    log:
        "results/logs/fig4/{rule}.{first}-{last}.log",
    conda:
        ENV
    resources:
        **resources_for(fig4_work),
    params:
        step=call_with_models(
            "studies.paper.fig4.simulate",
            lambda wildcards: [wildcards.rule],
            rule=lambda wildcards: wildcards.rule,
            batch=batch,
            **settings("fig4", "degree_sweep", "size_sweep", "statistics"),
            seed=config["seed"],
        ),
    script:
        STEP


rule fig4:
    input:
        realizations=expand(
            batches(FIG4_BATCH, config["fig4"]["realizations"]),
            rule=config["fig4"]["rules"],
        ),
        code=COMPUTING_CODE,
    output:
        "results/fig4.csv",
    log:
        "results/logs/fig4.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.fig4.summarise",
            **settings("fig4", "rules", "statistics"),
        ),
    script:
        STEP


rule theory:
    input:
        code=COMPUTING_CODE,
    output:
        degree="results/theory_degree.csv",
        sweep="results/theory_sweep.csv",
    log:
        "results/logs/theory.log",
    conda:
        ENV
    resources:
        **resources_for(theory_work),
    params:
        step=call(
            "studies.paper.theory.simulate",
            **config["theory"],
            rules=THEORY_RULES,
            degree_sweep=config["fig4"]["degree_sweep"],
            seed=config["seed"],
        ),
    script:
        STEP
