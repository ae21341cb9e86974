# The model on its own: the numbers behind Figs 1 to 4.


rule fig1:
    input:
        code=code_of("studies.paper.fig1"),
    output:
        "results/fig1.csv",
    log:
        "results/logs/fig1.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        **config["fig1"],
        step="studies.paper.fig1.simulate",
        seed=config["seed"],
    script:
        STEP


rule fig2:
    input:
        code=code_of("studies.paper.fig2"),
    output:
        nodes="results/fig2_nodes.csv",
        edges="results/fig2_edges.csv",
    log:
        "results/logs/fig2.log",
    conda:
        ENV
    threads: 1
    resources:
        **needs(lambda w, i: Work(*size(config["fig2"]), blockmodels=len(config["fig2"]["rules"]))),
    params:
        **config["fig2"],
        step="studies.paper.fig2.simulate",
        seed=config["seed"],
    script:
        STEP


rule fig3:
    input:
        code=code_of("studies.paper.fig3"),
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
        **needs(lambda w, i: Work(*size(config["fig3"]), networks=12)),
    params:
        **config["fig3"],
        step="studies.paper.fig3.simulate",
        seed=config["seed"],
    script:
        STEP


rule fig4_batch:
    input:
        code=code_of("studies.paper.fig4"),
    output:
        "results/parts/fig4/{rule}.{first}-{last}.csv",
    log:
        "results/logs/fig4/{rule}.{first}-{last}.log",
    conda:
        ENV
    threads: 1
    resources:
        **needs(fig4_work),
    params:
        step="studies.paper.fig4.simulate",
        seed=config["seed"],
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        degree_sweep=config["fig4"]["degree_sweep"],
        size_sweep=config["fig4"]["size_sweep"],
    script:
        STEP


rule fig4:
    input:
        code=code_of("studies.paper.fig4"),
        realizations=expand(
            batches(rules.fig4_batch, config["fig4"]["realizations"]),
            rule=config["fig4"]["rules"],
        ),
    output:
        "results/fig4.csv",
    log:
        "results/logs/fig4.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.paper.fig4.summarise",
        rules=config["fig4"]["rules"],
    script:
        STEP


rule theory:
    input:
        code=code_of("studies.paper.theory"),
    output:
        degree="results/theory_degree.csv",
        sweep="results/theory_sweep.csv",
    log:
        "results/logs/theory.log",
    conda:
        ENV
    threads: 1
    resources:
        **needs(lambda w, i: Work(*size(config["theory"]), networks=4, distances=False)),
    params:
        **config["theory"],
        step="studies.paper.theory.simulate",
        seed=config["seed"],
        rules=config["fig4"]["rules"],
        degree_sweep=config["fig4"]["degree_sweep"],
    script:
        STEP
