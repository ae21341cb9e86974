# The model on its own: the numbers behind Figs 1 to 4.


use rule step as fig1 with:
    output:
        "results/fig1.csv",
    params:
        **config["fig1"],
        step="studies.paper.fig1.simulate",
        draws=list(RULES),
        seed=config["seed"],


use rule simulation as fig2 with:
    output:
        nodes="results/fig2_nodes.csv",
        edges="results/fig2_edges.csv",
    resources:
        **resources_for(
            lambda w, i: Work(*size(config["fig2"]), blockmodels=len(config["fig2"]["rules"]))
        ),
    params:
        **config["fig2"],
        step="studies.paper.fig2.simulate",
        draws=list(RULES),


use rule simulation as fig3 with:
    output:
        degree="results/fig3_degree.csv",
        clustering="results/fig3_clustering.csv",
        distance="results/fig3_distance.csv",
        power_law="results/fig3_power_law.csv",
    threads: config["threads"]
    resources:
        **resources_for(lambda w, i: Work(*size(config["fig3"]), networks=12)),
    params:
        **config["fig3"],
        step="studies.paper.fig3.simulate",
        draws=list(RULES),


use rule simulation as fig4_batch with:
    output:
        "results/parts/fig4/{rule}.{first}-{last}.csv",
    resources:
        **resources_for(fig4_work),
    params:
        step="studies.paper.fig4.simulate",
        draws=list(RULES),
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        degree_sweep=config["fig4"]["degree_sweep"],
        size_sweep=config["fig4"]["size_sweep"],


use rule step as fig4 with:
    input:
        realizations=expand(
            batches(rules.fig4_batch, config["fig4"]["realizations"]),
            rule=config["fig4"]["rules"],
        ),
    output:
        "results/fig4.csv",
    params:
        step="studies.paper.fig4.summarise",
        draws=[],
        rules=config["fig4"]["rules"],


use rule simulation as theory with:
    output:
        degree="results/theory_degree.csv",
        sweep="results/theory_sweep.csv",
    resources:
        **resources_for(lambda w, i: Work(*size(config["theory"]), networks=4, distances=False)),
    params:
        **config["theory"],
        step="studies.paper.theory.simulate",
        draws=list(RULES),
        rules=config["fig4"]["rules"],
        degree_sweep=config["fig4"]["degree_sweep"],
