# A rule's one param, `step`, which names a function of the package and holds its settings.
# The script STEP calls that function. warpact/pipeline/step.py has the details.

from warpact.pipeline.config import definitions_of, model_in_words


def for_job(setting, wildcards):
    """A setting's value, which may be given as a function of the job's wildcards."""
    return setting(wildcards) if callable(setting) else setting


def call(function, reads=(), look=None, **arguments):
    """An argument may be a function of the job's wildcards. So may `reads`, the files' hashes."""

    def step(wildcards):
        return {
            "function": function,
            "arguments": {name: for_job(setting, wildcards) for name, setting in arguments.items()},
            "reads": dict(for_job(reads, wildcards)),
            "look": look,
        }

    return step


def call_with_models(function, names, reads=(), **arguments):
    """For a step that may be given the config's own models. `names` lists those that it uses.

    It gets their `definitions`, and reruns when one of those, or its file, is edited.
    """

    def all_reads(wildcards):
        hashes = dict(for_job(reads, wildcards))
        for name in for_job(names, wildcards):
            hashes.update(RUN.model_files.get(name, {}))
        return hashes

    def definitions(wildcards):
        return definitions_of(config, for_job(names, wildcards))

    return call(function, reads=all_reads, definitions=definitions, **arguments)


def plot(function, **arguments):
    """For a step that makes a figure, in the config's style."""
    titles = {name: entry.get("title", name) for name, entry in config["models"].items()}
    look = {**settings("figures", "style", "width", "colours"), "models": titles}
    return call(function, reads=RUN.style_files, look=look, **arguments)


def settings(section, *keys):
    return {key: config[section][key] for key in keys}


def in_words(models, options={}):
    """Each model's title and fixed parameters, by its name."""
    return {name: model_in_words(config, name, options.get(name)) for name in models}
