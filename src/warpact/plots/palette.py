"""A colour and a marker for each model, however many there are."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from warpact.models.catalogue import MODELS
from warpact.network import Floats

# The built-in models take these in the order of their declarations. The first four are the paper's.
COLOURS = """
    #8FBA42 #EB8A45 #66B8E4 #A0A0A0 #5B6C8F #8D9BB8 #A064B0 #2E9C8F #C9A227 #D1607A
    #C2491D #3F8F3F #7A4FA3 #2A6FB0 #8C6D4F #4D4D66 #E08FB5 #6F8F1F #1F8FA8 #B0894F
""".split()  # noqa: SIM905
# Further models take these, which are darker, and after them colours that are computed.
FURTHER_COLOURS = ["#A3123A", "#14307A", "#0B5D3B", "#B5179E", "#5E3410", "#00B8C4"]
PAPERS_SHAPES = ["^", "v", "s", "o"]
# The other built-in models have hollow markers. A triple is a star with that many points.
HOLLOW_SHAPES = [*"ohD^pXsv<>d*P", (4, 1, 0), (6, 1, 0), (3, 1, 0)]
# Any further model has a filled marker, and after these a number.
FURTHER_SHAPES = "DPX*p<>dh"
HOLE = 0.55  # the width of a hollow marker's hole, as a share of the marker's
# The eye is most sensitive to green, and least to blue. These are the weights of ITU-R BT.601.
BRIGHTNESS = np.array([0.299, 0.587, 0.114])


class Palette:
    """The built-in models come first, then `own_models`, and then any other that is asked for.

    A model therefore looks the same in every figure, whichever models are shown beside it.
    """

    def __init__(self, own_models: Iterable[str], chosen_colours: Mapping[str, str]) -> None:
        self._models = list(dict.fromkeys([*MODELS, *own_models]))
        chosen = {model: to_hex(colour) for model, colour in chosen_colours.items()}
        # A built-in model gives up its colour if that was chosen for another.
        usual = {
            model: colour
            for model, colour in zip(MODELS, COLOURS, strict=False)
            if to_hex(colour) not in chosen.values()
        }
        self._colours = usual | chosen

    def colour(self, model: str) -> str:
        for earlier in self._models[: self._place(model) + 1]:
            if earlier not in self._colours:
                self._colours[earlier] = self._unused_colour()
        return self._colours[model]

    def marker(self, model: str) -> Any:
        place = self._place(model)
        shapes = _shapes()
        if place < len(shapes):
            return shapes[place]
        return rf"$\mathbf{{{place - len(shapes) + 1}}}$"

    def _unused_colour(self) -> str:
        taken = [to_hex(colour) for colour in self._colours.values()]
        unused = [colour for colour in FURTHER_COLOURS if to_hex(colour) not in taken]
        return unused[0] if unused else _most_unlike(taken)

    def _place(self, model: str) -> int:
        if model not in self._models:
            self._models.append(model)
        return self._models.index(model)


@cache
def _shapes() -> list[Any]:
    return [*PAPERS_SHAPES, *map(_hollow, HOLLOW_SHAPES), *FURTHER_SHAPES]


def _hollow(shape: Any) -> Path:
    """An outline, and inside it a smaller one that runs the other way and so cuts a hole."""
    style = MarkerStyle(shape)
    outline = Path.unit_regular_polygon(24) if shape == "o" else style.get_path()
    corners = style.get_transform().transform(outline.vertices)
    centre = corners[:-1].mean(axis=0)
    hole = centre + HOLE * (corners[::-1] - centre)
    return Path.make_compound_path(Path(corners, closed=True), Path(hole, closed=True))


def _most_unlike(taken: Iterable[str]) -> str:
    """The candidate that is furthest from the nearest of the colours that are taken."""
    candidates = _candidates()
    differences = candidates[:, np.newaxis] - np.array([to_rgb(colour) for colour in taken])
    distances = differences**2 @ BRIGHTNESS
    return to_hex(candidates[distances.min(axis=1).argmax()])


@cache
def _candidates() -> Floats:
    """Colours that are neither glaring, nor faint on white paper, nor nearly black."""
    levels = np.arange(16, 209, 12) / 255
    colours = np.array(list(product(levels, repeat=3)))
    brightness = colours @ BRIGHTNESS
    chroma = np.ptp(colours, axis=1)
    return np.asarray(colours[(brightness > 0.2) & (brightness < 0.65) & (chroma < 0.6)])
