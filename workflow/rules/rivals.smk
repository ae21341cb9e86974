# Beyond the paper: stronger rivals, and more networks.

RIVAL_MODELS = config["rivals"]["models"] or DEFAULT_MODELS
FITS = {
    "rivals": {**settings("rivals", "realizations", "measure"), "models": RIVAL_MODELS},
    "survey": {
        **settings("survey", "realizations"),
        "models": config["survey"]["models"] or MECHANISMS,
    },
}


rule bundled_network:
    input:
        code=COMPUTING_CODE,
    output:
        "data/networks/bundled/{network}.csv",
    log:
        "results/logs/network/{network}.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "datasets.bundled.edges",
            name=lambda wildcards: wildcards.network,
        ),
    script:
        STEP


rule rivals_batch:
    input:
        edges=edges_of,
        code=COMPUTING_CODE,
    output:
        **fit_tables("{study}", "{network}"),
    log:
        "results/logs/{study}/{network}.log",
    wildcard_constraints:
        study=one_of(FITS),
    conda:
        ENV
    threads: config["threads"]
    resources:
        **resources_for(rivals_work),
    params:
        step=call_with_models(
            "studies.rivals.fit_network",
            lambda wildcards: FITS[wildcards.study]["models"],
            name=lambda wildcards: wildcards.network,
            settings=lambda wildcards: FITS[wildcards.study],
            largest_component=lambda wildcards: wildcards.study == "survey",
            seed=config["seed"],
        ),
    script:
        STEP


rule rivals:
    input:
        **{
            table: for_available(pattern, more=BUNDLED_NETWORKS)
            for table, pattern in fit_tables("rivals", "{network}").items()
        },
        code=ALL_CODE,
    output:
        csv=reported("results/rivals.csv", "Tables"),
        md="results/rivals.md",
        tex="results/rivals.tex",
        parameters="results/rivals_parameters.csv",
        summaries="results/rivals_summaries.csv",
        statistics="results/rivals_statistics.csv",
    log:
        "results/logs/rivals.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.rivals.gather",
            models=in_words(RIVAL_MODELS),
            measure=config["rivals"]["measure"],
            titles=titles(more=BUNDLED_NETWORKS),
        ),
    script:
        STEP


rule plot_rivals:
    input:
        table="results/rivals.csv",
        code=ALL_CODE,
    output:
        figure("rivals"),
    log:
        "results/logs/plot_rivals.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot(
            "plots.rivals.plot",
            models=RIVAL_MODELS,
            measure=config["rivals"]["measure"],
            titles=titles(more=BUNDLED_NETWORKS),
        ),
    script:
        STEP
