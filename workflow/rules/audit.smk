# The paper against this run, and the report.


use rule simulation as fig3_spread with:
    output:
        "results/parts/fig3_spread/{rule}.{first}-{last}.csv",
    threads: config["threads"]
    resources:
        **resources_for(lambda w, i: searched(size(config["fig3"]), 6 * in_batch(w))),
    params:
        **settings("fig3", "starts", "n", "mean_degree", "shortest_distance"),
        step="studies.audit.experiments.fig3_spread",
        draws=list(RULES),
        rule=lambda wildcards: wildcards.rule,
        batch=batch,
        k_min=config["fig3"]["power_law"]["k_min"],


use rule simulation as table2_spread with:
    input:
        watched=PUBLISHED / "table2.csv",
    output:
        "results/parts/table2_spread/{first}-{last}.csv",
    resources:
        **resources_for(
            lambda w, i: searched((3000, 6000), 4 * in_batch(w), leiden_runs=4 * in_batch(w))
        ),
    params:
        step="studies.audit.experiments.table2_spread",
        draws=[config["table2"]["model"]],
        batch=batch,
        model=config["table2"]["model"],
        options=config["fig5"]["options"],
        pairs=config["tables"]["pairs"],


use rule simulation as other_choices with:
    input:
        edges="data/networks/{network}.csv",
    output:
        "results/parts/other_choices/{network}.{first}-{last}.csv",
    threads: config["threads"]
    resources:
        **resources_for(lambda w, i: searched(size_in(i.edges), 2 * in_batch(w))),
    params:
        options=config["fig5"]["options"],
        step="studies.audit.experiments.other_choices",
        draws=["GNP", "BA"],
        name=lambda wildcards: wildcards.network,
        batch=batch,


use rule simulation as fair_choices with:
    input:
        edges="data/networks/{network}.csv",
    output:
        "results/parts/fair_choices/{network}.csv",
    threads: config["threads"]
    resources:
        **resources_for(
            lambda w, i: searched(size_in(i.edges), 500 * len(config["fig5"]["models"]))
        ),
    params:
        **settings("fig5", "models", "options", "realizations"),
        step="studies.audit.fair_tests.fair_choices",
        draws=config["fig5"]["models"],
        name=lambda wildcards: wildcards.network,


use rule simulation as power_law_ratios with:
    output:
        "results/parts/power_law_ratios.csv",
    resources:
        **resources_for(lambda w, i: Work(*size(config["fig3"]), 3)),
    params:
        **settings("fig3", "starts", "n", "mean_degree", "weight"),
        **config["fig3"]["power_law"],
        step="studies.audit.fair_tests.power_law_ratios",
        draws=list(RULES),


use rule simulation as modularities with:
    output:
        "results/parts/modularities.csv",
    resources:
        **resources_for(lambda w, i: Work(*size(config["fig2"]), 200, leiden_runs=200)),
    params:
        **settings("fig2", "rules", "n", "mean_degree"),
        step="studies.audit.fair_tests.modularity_against_rewiring",
        draws=[*RULES, "REWIRE"],
        realizations=config["audit"]["fig3_realizations"],


use rule presentation as audit with:
    input:
        watched=PAPERS_NUMBERS,
        table1="results/table1.csv",
        fig4="results/fig4.csv",
        fig5="results/fig5.csv",
        fig3_spread=expand(
            batches(rules.fig3_spread, config["audit"]["fig3_realizations"]),
            rule=config["fig3"]["rules"],
        ),
        table2_spread=batches(rules.table2_spread, config["audit"]["table2_realizations"]),
        choices=for_available(
            [
                *batches(rules.other_choices, config["fig5"]["realizations"]),
                without_prefix(rules.fair_choices),
            ],
            among=papers_networks(config),
        ),
        power_laws=rules.power_law_ratios.output,
        modularities=rules.modularities.output,
    output:
        csv=reported("results/audit.csv", "Tables"),
        md="results/audit.md",
    params:
        step="studies.audit.ledger.audit",
        departures=departures(config),


use rule presentation as plot_published with:
    input:
        watched=PAPERS_NUMBERS,
        points="results/fig4.csv",
        realizations="results/fig5.csv",
    output:
        fig3="figures/published/fig3.png",
        fig4="figures/published/fig4.png",
        fig5="figures/published/fig5.png",
    params:
        step="studies.paper.overlays.draw",
        titles=titles(),
        d_measure_on=config["fig5"]["d_measure_on"],
        networks=papers_networks(config),


use rule presentation as report_page with:
    input:
        watched=PAPERS_NUMBERS,
        captions=sorted(Path(caption("audit")).parent.glob("*.rst")),
        figures=expand(
            "figures/{name}.png", name=[*paper_figures(), "theory", "landscape", "rivals"]
        ),
        overlays=rules.plot_published.output,
        audit="results/audit.csv",
        table1="results/table1.csv",
        table2="results/table2.csv",
        rivals="results/rivals.csv",
        statistics="results/rivals_statistics.csv",
        alliances=with_alliances("results/alliances.csv"),
        alliances_figure=with_alliances("figures/alliances.png"),
        records=source_records(sources_of(config)),
    output:
        "results/report.html",
    params:
        step="studies.paper.report.page",
        config=config,
        titles=titles(),
