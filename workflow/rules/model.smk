# The model on its own: the numbers behind Figs 1 to 4.

FIG4_BATCH = "results/parts/fig4/{rule}.{first}-{last}.csv"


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
        **config["fig1"],
        step="studies.paper.fig1.simulate",
        seed=config["seed"],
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
        **config["fig2"],
        step="studies.paper.fig2.simulate",
        seed=config["seed"],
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
        **config["fig3"],
        step="studies.paper.fig3.simulate",
        seed=config["seed"],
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
        step="studies.paper.fig4.simulate",
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        degree_sweep=config["fig4"]["degree_sweep"],
        size_sweep=config["fig4"]["size_sweep"],
        seed=config["seed"],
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
        step="studies.paper.fig4.summarise",
        rules=config["fig4"]["rules"],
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
        **config["theory"],
        step="studies.paper.theory.simulate",
        rules=config["fig4"]["rules"],
        degree_sweep=config["fig4"]["degree_sweep"],
        seed=config["seed"],
    script:
        STEP
