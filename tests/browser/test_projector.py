"""Full screen, stepped proofs, slides, and Notebook 7."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.lab import centre
from tests.browser.scene import SCENE, expect_at, press
from tests.course import PATHS, cells, lesson


def follows_the_hand(notebook, figure):
    layer = figure.locator(".live-frame")
    before = layer.inner_html()
    handle = figure.locator(".live-handle:visible").first
    notebook.drag(handle, 60 if centre(handle)[0] < centre(layer)[0] else -60, -40)
    expect(layer).not_to_have_js_property("innerHTML", before)


def test_full_screen_is_larger_and_still_draggable(lab):
    with lab.open([SCENE, "scene()"], viewport={"width": 1920, "height": 1080}) as notebook:
        notebook.run_all()
        figure, page = notebook.figure(), notebook.page
        parts = [figure.locator(".live-still"), figure.get_by_role("slider"), figure.get_by_text("Reset")]
        small = [part.bounding_box()["width"] for part in parts]
        press(figure, "Full screen")
        page.wait_for_function("document.querySelector('.live-still').getBoundingClientRect().width > 1700")
        assert all(part.bounding_box()["width"] > 1.3 * old for part, old in zip(parts, small, strict=True))
        expect(figure.get_by_text("Reset")).to_be_in_viewport(ratio=1)

        handle, x = figure.locator(".live-handle"), parts[0].bounding_box()["width"] / 4
        start = handle.bounding_box()["x"]
        notebook.drag(handle, x)
        notebook.settle()
        assert handle.bounding_box()["x"] == pytest.approx(start + x, abs=x / 40)
        start = parts[1].bounding_box()["x"]
        notebook.drag(parts[1], -x)
        notebook.settle()
        assert parts[1].bounding_box()["x"] == pytest.approx(start - x, abs=x / 40)
        press(figure, "Reset")
        expect_at(figure, 50)

        press(figure, "Full screen")
        page.wait_for_function("!document.fullscreenElement")
        assert parts[0].bounding_box()["width"] == small[0]


def test_every_marked_step_typesets(lab):
    marked = [row.cells(newest=True)[2] for n in PATHS for proof in lesson(n).proofs for row in proof.rows]
    with lab.open([f"import ipywidgets\nipywidgets.HTMLMath({' '.join(marked)!r})"]) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".widget-htmlmath mjx-container")).to_have_count(len(marked))
        expect(notebook.page.locator("mjx-merror")).to_have_count(0)


def test_a_proof_is_revealed_a_step_at_a_time(lab):
    with lab.open(PATHS["01"]) as notebook:
        notebook.run_all()
        cell = notebook.cell("# Proof: the gradient of the cost")
        rows = cell.locator("tbody tr:visible")
        expect(rows).to_have_count(4)
        for button, count in [("Step through", 1), ("Next step", 2), ("Next step", 3), ("Back", 2)]:
            press(cell, button)
            expect(rows).to_have_count(count)
            expect(rows.last.locator("[style*=background]").first).to_be_visible()
            expect(cell.locator("mjx-merror")).to_have_count(0)
        expect(rows.first.locator("[style*=background]")).to_have_count(0)
        press(cell, "Show all")
        expect(rows).to_have_count(4)


@pytest.mark.parametrize("number", PATHS)
def test_each_press_shows_more_and_the_slides_fit_and_are_live(lab, number):
    places = [p for p, cell in enumerate(cells(number)) if cell.metadata["slideshow"]["slide_type"] != "skip"]
    with lab.open(PATHS[number]) as notebook, contextlib.ExitStack() as afterwards:
        page, dragged = notebook.page, 0
        notebook.run_all()
        notebook.cell(cells(number)[0].source)
        notebook.command("deck:start")
        afterwards.callback(notebook.command, "deck:stop")  # it is stored as a setting
        shown = page.locator(".jp-deck-mod-visible")
        for place in places:
            expect(shown.last).to_have_attribute("data-windowed-list-index", str(place))
            assert shown.evaluate_all("all => all.reduce((sum, cell) => sum + cell.offsetHeight, 0)") <= 720
            for figure in shown.last.locator(".live-figure").all():
                expect(figure.get_by_text("Reset")).to_be_in_viewport(ratio=1)
                page.wait_for_timeout(300)
                follows_the_hand(notebook, figure)
                dragged += 1
            shown.last.press("Space")
        assert dragged == notebook.figures.count() > 0


def test_notebook_7(lab):
    with lab.open(PATHS["01"], app="notebook") as notebook:
        notebook.run_all()
        follows_the_hand(notebook, notebook.figure())
        cell = notebook.cell('predict("two judges")')
        cell.get_by_role("button", name="A.").click()
        expect(cell).to_contain_text("You chose A.")
        cell = notebook.cell("# Proof: the gradient of the cost")
        press(cell, "Step through")
        expect(cell.locator("tbody tr:visible")).to_have_count(1)
        expect(notebook.errors).to_have_count(0)
