# Figures, plotted from results/ alone.


rule plot_fig1:
    input:
        edges="results/fig1.csv",
        code=ALL_CODE,
    output:
        figure("fig1"),
    log:
        "results/logs/plot_fig1.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("plots.fig1.plot"),
    script:
        STEP


rule plot_fig2:
    input:
        nodes="results/fig2_nodes.csv",
        edges="results/fig2_edges.csv",
        code=ALL_CODE,
    output:
        figure("fig2"),
    log:
        "results/logs/plot_fig2.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("plots.fig2.plot"),
    script:
        STEP


rule plot_fig3:
    input:
        degree="results/fig3_degree.csv",
        clustering="results/fig3_clustering.csv",
        distance="results/fig3_distance.csv",
        power_law="results/fig3_power_law.csv",
        code=ALL_CODE,
    output:
        figure("fig3"),
    log:
        "results/logs/plot_fig3.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("plots.fig3.plot"),
    script:
        STEP


rule plot_fig4:
    input:
        points="results/fig4.csv",
        code=ALL_CODE,
    output:
        figure("fig4"),
    log:
        "results/logs/plot_fig4.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("plots.fig4.plot"),
    script:
        STEP


rule plot_fig5:
    input:
        realizations="results/fig5.csv",
        code=ALL_CODE,
    output:
        figure("fig5"),
    log:
        "results/logs/plot_fig5.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot(
            "plots.fig5.plot",
            titles=fig5_titles(),
            d_measure_on=config["fig5"]["d_measure_on"],
        ),
    script:
        STEP


rule plot_theory:
    input:
        degree="results/theory_degree.csv",
        sweep="results/theory_sweep.csv",
        points="results/fig4.csv",
        code=ALL_CODE,
    output:
        figure("theory"),
    log:
        "results/logs/plot_theory.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("plots.theory.plot"),
    script:
        STEP
