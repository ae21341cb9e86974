# Beyond the paper: any exponents, and triangles.


use rule simulation as landscape with:
    output:
        "results/landscape.csv",
    resources:
        **resources_for(landscape_work),
    params:
        **config["landscape"],
        step="studies.landscape.sweep",
        draws=["SHRINK"],


use rule presentation as plot_landscape with:
    input:
        points="results/landscape.csv",
        real="results/table1.csv",
    output:
        figure("landscape"),
    params:
        step="plots.landscape.draw",
        titles=titles(),
