"""Keys, touch, screen readers, the dark theme, zoom and narrow windows."""

import pytest
from playwright.sync_api import expect

from scripts.npm import fetch
from tests.browser.lab import bring_to_centre, centre
from tests.browser.scene import CLIPPED, SCENE, expect_at, press
from tests.course import PATHS

OURS = ".live-figure, .prediction, .practice-reply, .proof-stepper, .jp-OutputArea .jp-RenderedMarkdown"
SERIOUS = """async (element) => (await axe.run(element)).violations
    .filter(({impact}) => ['serious', 'critical'].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 99)} ${node.failureSummary}`))"""


@pytest.fixture(scope="module")
def axe(npm):
    return fetch("axe-core@4.11.0", "axe.min.js").decode()


@pytest.mark.parametrize("number", PATHS)
def test_axe_finds_nothing_serious_in_either_theme(lab, axe, number):
    with lab.open(PATHS[number], viewport={"width": 1280, "height": 30_000}) as notebook:
        page = notebook.page
        notebook.run_all()
        page.evaluate(axe)
        for prediction in page.locator(".prediction").all():
            prediction.get_by_role("button").first.click()
        for stepper in page.locator(".proof-stepper").all()[:1]:
            press(stepper, "Step through")
        page.locator(".practice-reply details").evaluate_all("all => all.forEach(each => each.open = true)")
        for theme in ("Light", "Dark"):
            notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
            notebook.wait_until_idle()
            notebook.settle()
            assert page.locator(OURS).count() > 6
            assert page.evaluate(SERIOUS, OURS) == []


@pytest.mark.parametrize("number", PATHS)
def test_every_handle_and_slider_has_a_name_and_moves_with_the_keys(lab, number):
    with lab.open(PATHS[number]) as notebook:
        notebook.run_all()
        for place in range(notebook.figures.count()):
            figure = notebook.figure(place)
            layer, still = figure.locator(".live-frame"), figure.get_by_role("img")
            assert len(still.get_attribute("alt")) > 20
            for grip in figure.locator(".live-handle:visible, .live-pad, [role=slider]").all():
                assert grip.get_attribute("aria-label")
                before = layer.inner_html()
                for key in ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"):
                    grip.press(key)
                    notebook.settle()
                    if layer.inner_html() != before:
                        break
                assert layer.inner_html() != before, grip.get_attribute("aria-label")
                expect(grip).to_be_focused()


def test_nothing_plays_or_speaks_by_itself_and_tab_reaches_every_control(lab):
    with lab.open([SCENE, "scene()"]) as notebook:
        notebook.run_all()
        figure, page = notebook.figure(), notebook.page
        page.wait_for_timeout(1200)
        expect_at(figure, 50)
        expect(figure.get_by_role("status")).to_be_empty()
        figure.locator(".live-handle").press("ArrowLeft")
        expect(figure.get_by_role("status")).to_have_text("<i>x</i> = 49.00")
        for control in figure.locator("[role=slider], .widget-readout, button").all():
            page.keyboard.press("Tab")
            expect(control).to_be_focused()


def test_touch_drags_a_handle_and_a_slider(lab):
    with lab.open([SCENE, "scene()"], has_touch=True) as notebook:
        notebook.run_all()
        figure = notebook.figure()
        screen = notebook.page.context.new_cdp_session(notebook.page)
        for grip, to, value in [
            (figure.locator(".live-handle"), 1275, 100),
            (figure.get_by_role("slider"), 5, 0),
        ]:
            x, y = centre(grip)
            for kind, across in [("Start", x), ("Move", (x + to) / 2), ("Move", to)]:
                screen.send(
                    "Input.dispatchTouchEvent",
                    {"type": f"touch{kind}", "touchPoints": [{"x": across, "y": y}]},
                )
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            expect_at(figure, value)


# Zooming a browser shrinks the window in CSS pixels, and raises the device's pixels to each.
@pytest.mark.parametrize(("width", "height", "zoom"), [(853, 480, 1.5), (2560, 1440, 0.5), (480, 800, 1)])
def test_zoomed_or_narrow_the_handle_stays_under_the_pointer(lab, width, height, zoom):
    with lab.open(PATHS["01"], device_scale_factor=zoom) as notebook:
        notebook.command("application:toggle-left-area")
        notebook.run_all()
        figure = notebook.figure()
        notebook.page.set_viewport_size({"width": width, "height": height})
        handle = figure.get_by_label("both weights")
        notebook.cell("figures.line_and_cost")
        bring_to_centre(handle)
        x, y = centre(handle)
        notebook.drag(handle, -20, -25)
        notebook.settle()
        assert centre(handle) == pytest.approx((x - 20, y - 25), abs=2)
        assert figure.evaluate(CLIPPED) == []
        assert (
            figure.locator(".live-still").bounding_box() == figure.locator(".live-frame > svg").bounding_box()
        )
