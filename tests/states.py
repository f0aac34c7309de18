"""States of a figure to try, and what must hold in each."""

import itertools
import re

import numpy as np
import pytest
from matplotlib.text import Text

from lessons_lib.drawing.labels import Label
from lessons_lib.live.variables import Number


def ends(variable):
    return (variable.low, variable.high) if isinstance(variable, Number) else variable.options


def random_state(figure, rng):
    def value(variable):
        if isinstance(variable, Number) and rng.random() < 0.7:
            return variable.from_thumb(rng.uniform(*map(variable.thumb, ends(variable))))
        return ends(variable)[rng.integers(len(ends(variable)))]

    return {name: value(variable) for name, variable in figure.variables.items()}


def presets(figure):
    return [figure.changed(figure.opening, changes(figure.opening)) for changes in figure.presets.values()]


def states(figure, count):
    rng = np.random.default_rng(0)
    extremes = [figure.opening | {name: end} for name, each in figure.variables.items() for end in ends(each)]
    return [figure.opening, *presets(figure), *extremes, *(random_state(figure, rng) for _ in range(count))]


def assert_sound(figure, state):
    frame = figure.frame(**state)
    assert frame.error == "", state
    assert not re.search(r"\bnan\b|\binf\b|undefined|∞", frame.text + frame.svg, re.I), state
    assert len(frame.readout) == len(figure.frame().readout), "the figure would change height"
    return frame


def visible_text(figure):
    """The box of each piece of text that is really drawn."""
    boxes, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            boxes[text] = text.get_window_extent(renderer).padded(-1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        patch.setattr(Label, "draw", record)  # which lands where Text does
        figure.canvas.draw_without_rendering()
    return boxes


def assert_legible(figure, state):
    with figure.drawn(state) as frame:
        boxes = visible_text(figure)
    assert frame.error == ""
    for text, box in boxes.items():
        assert all(figure.canvas.bbox.contains(*corner) for corner in box.corners()), (text, state)
    for (one, box), (other, other_box) in itertools.combinations(boxes.items(), 2):
        assert not box.overlaps(other_box), (one, other, state)
