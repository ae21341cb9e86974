# The report, and the figures that set the paper's values against ours.


rule plot_published:
    input:
        watched=PAPERS_NUMBERS,
        points="results/fig4.csv",
        realizations="results/fig5.csv",
        code=ALL_CODE,
    output:
        fig3="figures/published/fig3.png",
        fig4="figures/published/fig4.png",
        fig5="figures/published/fig5.png",
    log:
        "results/logs/plot_published.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot(
            "studies.paper.report.plot_overlays",
            titles=fig5_titles(),
            d_measure_on=config["fig5"]["d_measure_on"],
            networks=papers_networks(config),
        ),
    script:
        STEP


rule report_page:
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
        code=ALL_CODE,
    output:
        "results/report.html",
    log:
        "results/logs/report_page.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.paper.report.page",
            raw=lambda wildcards: raw_by_source(sources_of(config)),
            config=config,
            commit=lambda wildcards: commit(),
            titles=titles(),
        ),
    script:
        STEP
