# Beyond the paper: stronger rivals, and more networks.

RIVAL_MODELS = config["rivals"]["models"] or DEFAULT_MODELS
FITS = {
    "rivals": {**settings("rivals", "realizations", "measure"), "models": RIVAL_MODELS},
    "survey": {
        **settings("survey", "realizations"),
        "models": config["survey"]["models"] or MECHANISMS,
    },
}


use rule step as bundled_network with:
    output:
        "data/networks/bundled/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    params:
        step="datasets.bundled.edges",
        name=lambda wildcards: wildcards.network,


use rule simulation as rivals_batch with:
    input:
        edges=edges_of,
    output:
        **fit_tables("{study}", "{network}"),
    log:
        "results/logs/{study}/{network}.log",
    wildcard_constraints:
        study="|".join(FITS),
    threads: config["threads"]
    resources:
        **resources_for(lambda w, i: fit_work(size_in(i.edges), FITS[w.study])),
    params:
        step="studies.rivals.fit_network",
        name=lambda wildcards: wildcards.network,
        settings=lambda wildcards: FITS[wildcards.study],
        largest_component=lambda wildcards: wildcards.study == "survey",


use rule presentation as rivals with:
    input:
        **{
            table: for_available(pattern, more=bundled())
            for table, pattern in fit_tables("rivals", "{network}").items()
        },
    output:
        csv=reported("results/rivals.csv", "Tables"),
        md="results/rivals.md",
        tex="results/rivals.tex",
        parameters="results/rivals_parameters.csv",
        summaries="results/rivals_summaries.csv",
        statistics="results/rivals_statistics.csv",
    params:
        step="studies.rivals.gather",
        models=RIVAL_MODELS,
        measure=config["rivals"]["measure"],
        titles=titles(more=bundled()),


use rule presentation as plot_rivals with:
    input:
        table="results/rivals.csv",
    output:
        figure("rivals"),
    params:
        step="plots.rivals.draw",
        models=RIVAL_MODELS,
        measure=config["rivals"]["measure"],
        titles=titles(more=bundled()),
