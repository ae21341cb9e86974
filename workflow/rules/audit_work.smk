# How much work each of the audit's jobs has.


def fig3_spread_work(wildcards, input):
    """Each start is drawn with both kinds of weight."""
    draws = 2 * len(config["fig3"]["starts"]) * in_batch(wildcards)
    return searched(size(config["fig3"]), draws)


def table2_spread_work(wildcards, input):
    """One typical size stands in for each of the paper's four networks."""
    draws = 4 * in_batch(wildcards)
    return searched((3000, 6000), draws, leiden_runs=draws)


def other_choices_work(wildcards, input):
    """There are two other models, GNP and BA."""
    return searched(size_in(input.edges), 2 * in_batch(wildcards))


def fair_choices_work(wildcards, input):
    """500 draws of each model are a generous allowance for its several comparisons."""
    return searched(size_in(input.edges), 500 * len(config["fig5"]["models"]))


def power_law_ratios_work(wildcards, input):
    return Work(*size(config["fig3"]), draws=len(config["fig3"]["starts"]))


def modularities_work(wildcards, input):
    """200 draws are a generous allowance for each rule's networks and their rewired copies."""
    return Work(*size(config["fig2"]), draws=200, leiden_runs=200)
