# How much work each of the audit's jobs has.


def fig3_spread_work(wildcards, input):
    """Each start is drawn with both kinds of weight."""
    draws = 2 * len(config["fig3"]["starts"]) * in_batch(wildcards)
    return searched(size(config["fig3"]), draws)


def table2_spread_work(wildcards, input):
    """One typical size stands in for the paper's four networks, each drawn from two models."""
    draws = 8 * in_batch(wildcards)
    return searched((3000, 6000), draws, leiden_runs=draws)


def exact_sizes_work(wildcards, input):
    """There are two models, ER and BA."""
    return searched(size_in(input.edges), 2 * in_batch(wildcards))


def stricter_methods_work(wildcards, input):
    """500 draws of each model are a generous allowance for its several comparisons."""
    return searched(size_in(input.edges), 500 * len(audited_models()))


def sweep_ends_work(wildcards, input):
    """Both ends are counted at the larger size."""
    n = max(config["fig4"]["size_sweep"]["n"])
    draws = 2 * len(audited_rules("fig4")) * SWEEP_END_REALIZATIONS
    return Work(n, edges_for(n, 10), draws=draws)


def structures_work(wildcards, input):
    """200 draws are a generous allowance for the networks and their rewired copies."""
    return Work(*size(config["fig2"]), draws=200, leiden_runs=200)
