# Beyond the paper: stronger rivals, and more networks.


rule bundled_network:
    input:
        code=code_of("studies.rivals"),
    output:
        "data/networks/bundled/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        step="studies.rivals.bundled_edges",
        name=lambda wildcards: wildcards.network,
    script:
        STEP


rule rivals_batch:
    input:
        code=code_of("studies.rivals"),
        edges=edges_of,
    output:
        "results/parts/rivals/{network}.{first}-{last}.csv",
    log:
        "results/logs/rivals/{network}.{first}-{last}.log",
    conda:
        ENV
    threads: config["threads"]
    resources:
        **needs(rivals_work),
    params:
        **settings("rivals", "models", "measure"),
        step="studies.rivals.simulate",
        seed=config["seed"],
        name=lambda wildcards: wildcards.network,
        batch=batch,
        pool=pool,
    script:
        STEP


rule rivals:
    input:
        code=code_of("studies.rivals"),
        realizations=for_available(
            batches(rules.rivals_batch, config["rivals"]["realizations"]), more=bundled()
        ),
    output:
        csv=reported("results/rivals.csv", "Tables"),
        md="results/rivals.md",
        tex="results/rivals.tex",
    log:
        "results/logs/rivals.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        **settings("rivals", "models", "measure"),
        step="studies.rivals.table",
        titles=titles(more=bundled()),
    script:
        STEP


rule plot_rivals:
    input:
        code=code_of("plots.rivals"),
        table="results/rivals.csv",
    output:
        figure("rivals"),
    log:
        "results/logs/plot_rivals.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        **needs(),
    params:
        **settings("rivals", "models", "measure"),
        step="plots.rivals.draw",
        titles=titles(more=bundled()),
    script:
        STEP
