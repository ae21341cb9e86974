# The three kinds of rule. Any other rule is one of these with its own input, output and params.
# The param `step` names the function to call: see warpact/pipeline/step.py. From it and the output,
# warpact/pipeline/rules.py adds the rule's log, and reruns the rule when its code changes.
# A param `draws` lists the only models that the step draws from: editing another does not rerun it.


# Quick work, which never goes to a cluster. A docstring here would show on every rule.
rule step:
    conda:
        ENV
    resources:
        **resources_for(),
    params:
        kind="step",
    script:
        STEP


# Seeded work, which may go to a cluster.
use rule step as simulation with:
    params:
        kind="simulation",
        seed=config["seed"],


# Tables, figures and pages. Only these are rerun when a plot, a report or a label is edited.
use rule step as presentation with:
    params:
        kind="presentation",
        draws=[],
