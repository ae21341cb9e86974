# Beyond the paper: any exponents, and triangles.


rule landscape:
    input:
        code=COMPUTING_CODE,
    output:
        "results/landscape.csv",
    log:
        "results/logs/landscape.log",
    conda:
        ENV
    resources:
        **resources_for(landscape_work),
    params:
        step=call(
            "studies.landscape.sweep",
            **config["landscape"],
            seed=config["seed"],
        ),
    script:
        STEP


rule plot_landscape:
    input:
        points="results/landscape.csv",
        real="results/table1.csv",
        code=ALL_CODE,
    output:
        figure("landscape"),
    log:
        "results/logs/plot_landscape.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot(
            "plots.landscape.plot",
            titles=titles(),
        ),
    script:
        STEP
