# Reproduces Naglić and Šubelj, "War pact model of shrinking networks" (2019).

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/setup.smk"
include: "workflow/rules/steps.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/work.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/model.smk"
include: "workflow/rules/comparison.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/rivals.smk"
include: "workflow/rules/landscape.smk"
include: "workflow/rules/alliances.smk"
include: "workflow/rules/audit_work.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/survey.smk"
include: "workflow/rules/histories.smk"


report: "workflow/report/workflow.rst"


rule paper:
    """Figs 1 to 5, and Tables 1 and 2."""
    input:
        figure_files(*paper_figures()),
        rules.fig3.output,
        rules.fig4.output,
        rules.fig5.output,
        rules.table1.output,
        rules.table2.output,


rule all:
    """The paper, its audit, the studies beside it, and results/report.html."""
    default_target: True
    input:
        rules.paper.input,
        figure_files("theory", "landscape", "rivals"),
        rules.rivals.output,
        with_alliances("results/alliances.csv", *figure_files("alliances")),
        rules.audit.output,
        rules.report_page.output,


RUN.check_module()


onstart:
    RUN.start()
