# Which mechanism comes nearest to real networks? The fits are those of the rule rivals_batch.

SURVEY = members(config)


rule survey_tables:
    input:
        **{
            table: for_surveyed(pattern)
            for table, pattern in fit_tables("survey", "{network}").items()
        },
        code=ALL_CODE,
    output:
        ranking="results/survey.csv",
        parameters="results/survey_parameters.csv",
        statistics="results/survey_statistics.csv",
        summaries="results/survey_summaries.csv",
    log:
        "results/logs/survey_tables.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.survey.gather",
            about={member.key: [member.name, member.domain, member.group] for member in SURVEY},
        ),
    script:
        STEP


rule plot_survey:
    input:
        ranking=rules.survey_tables.output.ranking,
        summaries=rules.survey_tables.output.summaries,
        code=ALL_CODE,
    output:
        figure_files("survey"),
    log:
        "results/logs/plot_survey.log",
    localrule: True
    conda:
        ENV
    params:
        step=plot("studies.survey.figure"),
    script:
        STEP


rule survey_page:
    input:
        ranking=rules.survey_tables.output.ranking,
        summaries=rules.survey_tables.output.summaries,
        picture="figures/survey.png",
        code=ALL_CODE,
    output:
        "results/survey.html",
    log:
        "results/logs/survey_page.log",
    localrule: True
    conda:
        ENV
    params:
        step=call(
            "studies.survey.page",
            missing=lambda wildcards: reasons_for_missing(survey_sources()),
            seed=config["seed"],
        ),
    script:
        STEP


rule survey:
    """The survey of real networks, which is not part of `all`."""
    input:
        rules.survey_tables.output,
        rules.plot_survey.output,
        rules.survey_page.output,
