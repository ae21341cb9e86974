# Do real networks look grown or shrunk? The fits are those of the rule rivals_batch.

SURVEY = members(config)


use rule simulation as simulated_network with:
    input:
        edges=edges_of,
    output:
        "data/networks/simulated.{family}.{number}.{network}.csv",
    log:
        "results/logs/network/simulated.{family}.{number}.{network}.log",
    wildcard_constraints:
        family="|".join(FAMILIES),
        number=r"\d+",
    resources:
        **resources_for(lambda w, i: Work.like(i.edges, 200, distances=False)),
    params:
        step="studies.survey.simulated.like",
        family=lambda wildcards: wildcards.family,
        name=lambda wildcards: ".".join(wildcards),


use rule presentation as survey_tables with:
    input:
        **{
            table: for_surveyed(pattern)
            for table, pattern in fit_tables("survey", "{network}").items()
        },
        simulated=simulated_rankings,
    output:
        ranking="results/survey.csv",
        parameters="results/survey_parameters.csv",
        statistics="results/survey_statistics.csv",
        simulated="results/survey_simulated.csv",
    params:
        step="studies.survey.tables.gather",
        about={member.key: [member.name, member.domain, member.group] for member in SURVEY},


use rule presentation as plot_survey with:
    input:
        **rules.survey_tables.output,
    output:
        drawn("survey"),
    params:
        step="studies.survey.page.figure",


use rule presentation as survey_page with:
    input:
        **rules.survey_tables.output,
        picture="figures/survey.png",
        records=source_records(survey_sources()),
    output:
        "results/survey.html",
    params:
        step="studies.survey.page.page",
        seed=config["seed"],
        realizations=config["survey"]["realizations"],


rule survey:
    """The survey of real networks, which is not part of `all`."""
    input:
        rules.survey_tables.output,
        rules.plot_survey.output,
        rules.survey_page.output,
