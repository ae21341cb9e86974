# Reproduces Naglić and Šubelj, "War pact model of shrinking networks" (2019).

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/work.smk"


if workflow.modifier.is_main_snakefile():
    for path in config_files(ROOT / "config.yaml"):

        configfile: path

else:
    config = with_defaults(config, ROOT / "config.yaml")


report: "workflow/report/workflow.rst"


RUN = Run(workflow, config)


include: "workflow/rules/templates.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/model.smk"
include: "workflow/rules/comparison.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/rivals.smk"
include: "workflow/rules/landscape.smk"
include: "workflow/rules/alliances.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/survey.smk"
include: "workflow/rules/histories.smk"


rule paper:
    """Figs 1 to 5, and Tables 1 and 2."""
    input:
        source_records(config["networks"]),
        drawn(*paper_figures()),
        rules.fig3.output,
        rules.fig4.output,
        rules.fig5.output,
        rules.table1.output,
        rules.table2.output,


rule all:
    default_target: True
    input:
        rules.paper.input,
        drawn("theory", "landscape", "rivals"),
        rules.rivals.output,
        with_alliances("results/alliances.csv", *drawn("alliances")),
        rules.audit.output,
        rules.report_page.output,


rule raw_data:
    """Only fetch the raw files."""
    input:
        source_records(sources_of(config)),


onstart:
    RUN.start()


# Last, since it completes all the rules above, and protects a user's files from their outputs.
RUN.prepare()
