# The three kinds of rule. Any other rule is one of these with its own input, output and params.
# The param `step` names the function to call: see warpact/pipeline/step.py. From it and the output,
# warpact/pipeline/rules.py adds the rule's log, and reruns the rule when its code changes.


rule step:
    """A template: quick work, which never goes to a cluster."""
    conda:
        ENV
    resources:
        **resources_for(),
    params:
        kind="step",
    script:
        STEP


use rule step as simulation with:
    params:
        kind="simulation",
        seed=config["seed"],


use rule step as presentation with:
    params:
        kind="presentation",
