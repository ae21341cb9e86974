# Which mechanism comes nearest to real networks? The fits are those of the rule rivals_batch.

SURVEY = members(config)


use rule presentation as survey_tables with:
    input:
        **{
            table: for_surveyed(pattern)
            for table, pattern in fit_tables("survey", "{network}").items()
        },
    output:
        ranking="results/survey.csv",
        parameters="results/survey_parameters.csv",
        statistics="results/survey_statistics.csv",
        summaries="results/survey_summaries.csv",
    params:
        step="studies.survey.tables.gather",
        about={member.key: [member.name, member.domain, member.group] for member in SURVEY},


use rule presentation as plot_survey with:
    input:
        ranking=rules.survey_tables.output.ranking,
        summaries=rules.survey_tables.output.summaries,
    output:
        drawn("survey"),
    params:
        step="studies.survey.page.figure",


use rule presentation as survey_page with:
    input:
        ranking=rules.survey_tables.output.ranking,
        summaries=rules.survey_tables.output.summaries,
        picture="figures/survey.png",
        records=source_records(survey_sources()),
    output:
        "results/survey.html",
    params:
        step="studies.survey.page.page",
        seed=config["seed"],


rule survey:
    """The survey of real networks, which is not part of `all`."""
    input:
        rules.survey_tables.output,
        rules.plot_survey.output,
        rules.survey_page.output,
