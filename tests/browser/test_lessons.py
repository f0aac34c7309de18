"""Each lesson in real JupyterLab at 1280×720."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import mutual_info_score

from lessons_lib import datasets
from tests.browser.lab import centre
from tests.browser.scene import CLIPPED
from tests.course import PATHS, cells

X, SALARIES = np.c_[np.ones(5), 1:6], np.array([1598, 3898, 6220, 7799, 10510])


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", text.replace("− ", "-").replace("−", "-"))]


def sliders(figure):
    return [numbers(text)[0] for text in figure.locator(".widget-readout").all_inner_texts()]


def polygon(shown, figure):
    (n,) = sliders(figure)
    assert shown[0] == n
    assert shown[2] == pytest.approx(np.pi - n / 2 * np.sin(2 * np.pi / n), abs=1e-4)


def line(shown, figure):
    w = sliders(figure)
    assert shown[:2] == w
    assert shown[-1] == pytest.approx(np.sum((X @ w - SALARIES) ** 2), abs=0.1)


def chord(shown, figure):
    (t,), a, b = sliders(figure), np.array(shown[:2]), np.array(shown[2:4])
    assert shown[8] == shown[-1] == pytest.approx(t * (1 - t) * np.sum((X @ (a - b)) ** 2), abs=1)


def column_space(shown, figure):
    r = X[:3] @ sliders(figure) - [1, 5, 3]
    assert shown[3:9] == pytest.approx([*r, r @ r, *(X[:3].T @ r)], abs=0.006)


def descent(shown, figure):
    hours, passed = np.c_[np.ones(10), 1:11], np.array([0, 0, 0, 1, 0, 1, 0, 1, 1, 1])
    p = 1 / (1 + np.exp(-hours @ shown[1:3]))
    assert shown[0] == sliders(figure)[1]
    assert shown[-2] == pytest.approx(-np.mean(np.log(np.where(passed, p, 1 - p))), abs=0.005)


def threshold(shown, figure):
    penguins = datasets.penguins()
    nats = mutual_info_score(penguins["flipper length"] > sliders(figure)[0], penguins["species"] == "Gentoo")
    assert shown[-1] == pytest.approx(nats / np.log(2), abs=6e-4)


# Each lesson's central figure, and an independent check on its numbers.
CENTRAL = {
    "00": (0, polygon),
    "01": (0, line),
    "02": (0, chord),
    "03": (0, column_space),
    "04": (1, descent),
    "05": (1, threshold),
}


def changes(notebook, figure, action):
    """Does the action, and requires a new frame at the same height."""
    layer = figure.locator(".live-frame")
    before, height = layer.inner_html(), figure.bounding_box()["height"]
    action()
    notebook.page.wait_for_function(
        "([layer, old]) => layer.innerHTML !== old", arg=[layer.element_handle(), before], timeout=20_000
    )
    notebook.settle()
    expect(figure.locator(".live-message")).to_be_empty()
    assert figure.bounding_box()["height"] == height
    assert figure.evaluate(CLIPPED) == []


def drag(notebook, figure, grip):
    """Drags towards the middle of the track or picture, so that there is room to move."""
    track = grip.locator("xpath=ancestor::*[contains(@class, 'noUi-target') or @class='live-sheet']")
    few_stops = figure.locator('[aria-valuemin="0.0"]:is([aria-valuemax="2.0"], [aria-valuemax="3.0"])')
    far = 300 if few_stops.count() else 35
    right = far if centre(grip)[0] < centre(track)[0] else -far
    changes(notebook, figure, lambda: notebook.drag(grip, right, -15))


@pytest.mark.parametrize("number", PATHS)
def test_lesson(lab, number):
    with lab.open(PATHS[number]) as notebook:
        page = notebook.page
        notebook.run_all()
        live = sum(
            bool(re.search(r"^figures\.(?!tree_picture)", c.source, re.M)) for c in cells(number, "code")
        )
        expect(notebook.figures).to_have_count(live)
        screen = page.locator(".jp-Notebook").bounding_box()["height"]

        for place in range(live):
            figure = notebook.figure(place)
            assert figure.bounding_box()["height"] <= screen
            opening = figure.locator(".live-frame").inner_html()
            grips = [figure.locator(".live-handle:visible").last, *figure.get_by_role("slider").all()]
            for grip in grips:
                drag(notebook, figure, grip)
                if place == CENTRAL[number][0]:
                    CENTRAL[number][1](numbers(figure.locator(".live-readout").inner_text()), figure)
            for pad in figure.locator(".live-pad").all():
                changes(notebook, figure, lambda pad=pad: notebook.drag(pad, 60, 20))
            for box in figure.get_by_role("checkbox").all():
                changes(notebook, figure, box.click)
            for menu in figure.get_by_role("combobox").all()[::-1]:
                changes(notebook, figure, lambda menu=menu: menu.select_option(index=1))
            figure.get_by_role("button", name="Reset").click()
            expect(figure.locator(".live-frame")).to_have_js_property("innerHTML", opening)

        expect(notebook.errors).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)
        rendered = page.locator(".jp-RenderedMarkdown").evaluate_all(
            "parts => parts.map(part => { const copy = part.cloneNode(true);"
            "copy.querySelectorAll('mjx-container').forEach(maths => maths.remove());"
            "return copy.textContent; })"
        )
        assert not re.findall(r".{0,30}[$\\].{0,30}", " ".join(rendered)), "raw LaTeX"
