# Beyond the paper: stronger rivals, and more networks.


use rule step as bundled_network with:
    output:
        "data/networks/bundled/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    params:
        step="studies.rivals.bundled_edges",
        name=lambda wildcards: wildcards.network,


use rule simulation as rivals_batch with:
    input:
        edges=edges_of,
    output:
        "results/parts/rivals/{network}.{first}-{last}.csv",
    threads: config["threads"]
    resources:
        **resources_for(rivals_work),
    params:
        **settings("rivals", "models", "measure"),
        step="studies.rivals.simulate",
        name=lambda wildcards: wildcards.network,
        batch=batch,
        pool=pool,


use rule presentation as rivals with:
    input:
        realizations=for_available(
            batches(rules.rivals_batch, config["rivals"]["realizations"]), more=bundled()
        ),
    output:
        csv=reported("results/rivals.csv", "Tables"),
        md="results/rivals.md",
        tex="results/rivals.tex",
    params:
        **settings("rivals", "models", "measure"),
        step="studies.rivals.table",
        titles=titles(more=bundled()),


use rule presentation as plot_rivals with:
    input:
        table="results/rivals.csv",
    output:
        figure("rivals"),
    params:
        **settings("rivals", "models", "measure"),
        step="plots.rivals.draw",
        titles=titles(more=bundled()),
