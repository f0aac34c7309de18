"""Every control and handle of every figure in the course, at its ends and at random."""

import io
import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from lessons_lib import trees
from lessons_lib.drawing.labels import label
from lessons_lib.figures.entropy import tree_picture
from lessons_lib.live import LiveFigure, render
from lessons_lib.live.reruns import close_all
from lessons_lib.live.widget import FigureWidget
from tests.course import PATHS, lesson
from tests.states import assert_legible, assert_sound, ends, presets, random_state, states

FAR = 2000


@pytest.mark.parametrize("number", PATHS)
def test_every_state_draws(number):
    for figure in lesson(number).figures.values():
        for state in states(figure, 25):
            assert_sound(figure, state)


@pytest.mark.parametrize("number", PATHS)
def test_every_handle_and_preset_works_from_any_state(number):
    rng = np.random.default_rng(1)
    corners = list(itertools.product([-FAR, FAR], repeat=2))
    for figure in lesson(number).figures.values():
        widget = FigureWidget(figure)
        for handle in range(len(figure.handles)):
            for grab, by in enumerate([*corners, *rng.normal(0, 60, (4, 2))]):
                if grab % 2:
                    widget.state = random_state(figure, rng)
                assert (
                    widget.answer({"handle": handle, "grab": (handle, grab), "by": list(by)})["error"] == ""
                )
                assert_sound(figure, widget.state)
        for changes in figure.presets.values():
            state = random_state(figure, rng)
            assert_sound(figure, state | changes(state))
        close_all(widget)


@pytest.mark.parametrize("number", PATHS)
def test_every_variable_and_handle_changes_the_frame(number):
    for figure in lesson(number).figures.values():
        starts = states(figure, 20)
        for name, variable in figure.variables.items():
            frames = (
                {repr(figure.frame(**state | {name: end})) for end in (*ends(variable), state[name])}
                for state in starts
            )
            assert any(len(different) > 1 for different in frames), name
        for handle in range(len(figure.handles)):
            moved = ((state, figure.dragged(state, handle, 30, -30)) for state in starts)
            assert any(figure.frame(**state | changes) != figure.frame(**state) for state, changes in moved)


@pytest.mark.parametrize("number", PATHS)
def test_no_text_is_clipped_or_overlaps(number):
    rng = np.random.default_rng(2)
    for figure in lesson(number).figures.values():
        for state in [figure.opening, *presets(figure), *(random_state(figure, rng) for _ in range(4))]:
            assert_legible(figure, state)


@pytest.mark.parametrize("rows", [1, 6, 40, 400])
def test_a_tree_of_any_size_is_legible(rows):
    rng = np.random.default_rng(rows)
    table = {"price in $ or $": rng.normal(size=rows), "<town>": rng.choice(list("abcde"), rows)}
    assert_legible(tree_picture(trees.grow(table, rng.integers(4, size=rows))), {})


@pytest.mark.parametrize("number", PATHS)
def test_no_text_is_clipped_or_overlaps_with_the_panels_stacked(number):
    for figure in lesson(number).figures.values():
        if figure.variables:
            before = figure.frame()
            try:
                figure.arrange(stacked=True)
                assert_legible(figure, figure.opening)
            finally:
                figure.arrange(stacked=False)
            assert figure.frame() == before


@pytest.mark.parametrize("number", PATHS)
def test_a_button_does_all_that_it_says_from_any_state(number):
    """A value outside its variable's range would be cut short unnoticed."""
    for name, figure in lesson(number).figures.items():
        for words, changes in figure.presets.items():
            for state in states(figure, 5):
                wanted = state | changes(state)
                assert figure.changed(state, wanted) == pytest.approx(wanted), (name, words, state)


@pytest.mark.parametrize("text", ["y", "Xw", "ones", "c₁", "a < b & c"])
def test_a_label_is_drawn_where_matplotlib_puts_centred_text(text):
    def drawn(write):
        figure = LiveFigure("One label.")
        figure.draw(lambda state: write(figure.axes[0], 0.3, 0.6, text, "red") and None)
        with figure.drawn({}) as frame:
            picture = np.array(Image.open(io.BytesIO(render.png(figure.canvas, frame, []))), dtype=int)
        element = ElementTree.fromstring(frame.svg)
        return picture, [float(element.attrib.pop(name)) for name in "xy"], (element.attrib, element.text)

    picture, place, looks = drawn(label)
    usual = drawn(
        lambda ax, x, y, words, colour: ax.text(x, y, words, color=colour, ha="center", va="center")
    )
    assert abs(picture - usual[0]).max() < 16
    assert place == pytest.approx(usual[1], abs=0.05)
    assert looks == usual[2]


def test_the_numbers_in_the_key_of_the_3d_view_never_run_together():
    figure = next(each for each in lesson("03").figures.values() if "tilt" in each.variables)
    ax = figure.axes[1]
    for turn, tilt in itertools.product(range(-180, 180, 10), (-45, 0, 28, 90)):
        with figure.drawn(figure.opening | {"turn": turn, "tilt": tilt}):
            places = [ax.transData.transform(t.get_position()) for t in ax.texts if t.get_text().isdigit()]
        assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(places, 2)) >= 14, (turn, tilt)
