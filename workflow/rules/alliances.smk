# Beyond the paper: do real alliances merge as the model's nodes do?

if config["alliances"]:

    use rule step as alliances with:
        input:
            **alliance_records(),
        output:
            fits=reported("results/alliances.csv", "Tables"),
            years="results/alliances_years.csv",
            surface="results/alliances_surface.csv",
        params:
            **settings("alliances", "window", "offset", "other_windows", "other_offsets"),
            step="studies.alliances.analysis.study",
            seed=config["seed"],
            draws=[],

    use rule presentation as plot_alliances with:
        input:
            **rules.alliances.output,
        output:
            figure("alliances"),
        params:
            step="plots.alliances.draw",
