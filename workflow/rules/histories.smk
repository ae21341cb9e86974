# Do real networks grow or shrink? Their records say.

HISTORIES = {member.name: member for member in histories.members(config)}
SNAPSHOT_MODELS = config["histories"]["models"] or MECHANISMS


use rule simulation as history with:
    input:
        raw=lambda wildcards: source_records([HISTORIES[wildcards.network].source_key])[0],
    output:
        "results/parts/histories/{network}.json",
    wildcard_constraints:
        network="|".join(map(re.escape, HISTORIES)) or "$^",
    threads: config["threads"]
    resources:
        **resources_for(history_work),
    params:
        step="studies.histories.measuring.of_record",
        options=lambda wildcards: HISTORIES[wildcards.network].options,
        snapshot_edges=config["histories"]["snapshot_edges"],
        models=SNAPSHOT_MODELS,


if config["alliances"]:

    use rule simulation as history_of_alliances with:
        input:
            **alliance_records(),
        output:
            "results/parts/histories/alliances.json",
        params:
            **settings("alliances", "window", "offset"),
            step="studies.histories.measuring.of_alliances",
            models=SNAPSHOT_MODELS,


use rule simulation as history_replayed with:
    input:
        raw=lambda wildcards: source_records([HISTORIES[wildcards.network].source_key])[0],
    output:
        "results/parts/histories_maps/{network}.csv",
    resources:
        **resources_for(history_work),
    params:
        step="studies.histories.replaying.replay",
        name=lambda wildcards: wildcards.network,
        options=lambda wildcards: HISTORIES[wildcards.network].options,
        realizations=config["histories"]["realizations"],


use rule presentation as histories_tables with:
    input:
        parts=lambda wildcards: expand(without_prefix(rules.history), network=recorded()),
        maps=lambda wildcards: expand(
            without_prefix(rules.history_replayed),
            network=[name for name in recorded() if name in HISTORIES and HISTORIES[name].is_map],
        ),
    output:
        overview="results/histories.csv",
        rules="results/histories_rules.csv",
        merges="results/histories_merges.csv",
        periods="results/histories_periods.csv",
        maps="results/histories_maps.csv",
    params:
        step="studies.histories.tables.gather",
        domains={"alliances": "political"} | {name: m.domain for name, m in HISTORIES.items()},


use rule presentation as plot_histories with:
    input:
        **rules.histories_tables.output,
    output:
        drawn("histories"),
    params:
        step="studies.histories.page.figure",


use rule presentation as histories_page with:
    input:
        **rules.histories_tables.output,
        picture="figures/histories.png",
        records=source_records(name for names in history_sources().values() for name in names),
    output:
        "results/histories.html",
    params:
        step="studies.histories.page.page",
        seed=config["seed"],
        snapshot_edges=config["histories"]["snapshot_edges"],


rule histories:
    """The study of real records over time, which is not part of `all`."""
    input:
        rules.histories_tables.output,
        rules.plot_histories.output,
        rules.histories_page.output,
