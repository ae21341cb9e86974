"""Plots docs/shrinking.png, which shows the Florentine families as they merge."""

from pathlib import Path

import networkx

import warpact

if __name__ == "__main__":
    history = warpact.shrink(networkx.florentine_families_graph(), n=7, rule="KR", seed=1)
    figure = warpact.plot(history, at=[15, 11, 7])
    figure.save(Path(__file__).with_suffix(".png"))
