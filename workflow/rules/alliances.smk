# Beyond the paper: do real alliances merge as the model's nodes do?

if config["alliances"]:

    rule alliances:
        input:
            raw_files=lambda wildcards: kept_files(alliance_sources()),
            code=COMPUTING_CODE,
        output:
            fits=reported("results/alliances.csv", "Tables"),
            years="results/alliances_years.csv",
            surface="results/alliances_surface.csv",
        log:
            "results/logs/alliances.log",
        localrule: True
        conda:
            ENV
        params:
            step=call(
                "studies.alliances.analysis.study",
                reads=lambda wildcards: hashes_of(alliance_sources()),
                **raw_of_alliances(),
                **settings("alliances", "window", "offset", "other_windows", "other_offsets"),
                seed=config["seed"],
            ),
        script:
            STEP

    rule plot_alliances:
        input:
            **rules.alliances.output,
            code=ALL_CODE,
        output:
            figure("alliances"),
        log:
            "results/logs/plot_alliances.log",
        localrule: True
        conda:
            ENV
        params:
            step=plot("plots.alliances.plot"),
        script:
            STEP
