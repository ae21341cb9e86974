# Figures, drawn from results/ alone.


use rule presentation as plot_fig1 with:
    input:
        edges="results/fig1.csv",
    output:
        figure("fig1"),
    params:
        step="plots.fig1.draw",


use rule presentation as plot_fig2 with:
    input:
        nodes="results/fig2_nodes.csv",
        edges="results/fig2_edges.csv",
    output:
        figure("fig2"),
    params:
        step="plots.fig2.draw",


use rule presentation as plot_fig3 with:
    input:
        degree="results/fig3_degree.csv",
        clustering="results/fig3_clustering.csv",
        distance="results/fig3_distance.csv",
        power_law="results/fig3_power_law.csv",
    output:
        figure("fig3"),
    params:
        step="plots.fig3.draw",


use rule presentation as plot_fig4 with:
    input:
        points="results/fig4.csv",
    output:
        figure("fig4"),
    params:
        step="plots.fig4.draw",


use rule presentation as plot_fig5 with:
    input:
        realizations="results/fig5.csv",
    output:
        figure("fig5"),
    params:
        step="plots.fig5.draw",
        titles=titles(),
        d_measure_on=config["fig5"]["d_measure_on"],


use rule presentation as plot_theory with:
    input:
        degree="results/theory_degree.csv",
        sweep="results/theory_sweep.csv",
        points="results/fig4.csv",
    output:
        figure("theory"),
    params:
        step="plots.theory.draw",
