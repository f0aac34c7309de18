"""How a live figure behaves when the kernel is slow, far away, rerun or gone."""

import re

from playwright.sync_api import expect

from tests.browser.lab import centre
from tests.browser.slow_link import slow_link
from tests.course import PATHS

SCENE = """
import time
from lessons_lib.live import LiveFigure

def scene(delay=0):
    figure = LiveFigure("A dot.")
    figure.axes[0].set(xlim=(0, 100), ylim=(0, 1))
    figure.number("x", 0, 100, 50, step=1.0, label="x", decimals=2)
    figure.handle(figure.axes[0], "dot", "x", 0.5)
    figure.preset("Exact", {"x": 33.33})
    figure.preset("Broken", {"x": 13.13})
    figure.play("x", seconds=1)

    @figure.draw
    def draw(state):
        time.sleep(delay)
        drawn.append(state["x"])
        if state["x"] == 13.13:
            raise ValueError("<b>unlucky</b>")
        figure.axes[0].axvline(state["x"])
        return f"<i>x</i> = {state['x']:.2f}"

    return figure

drawn = []
"""


def expect_at(figure, value):
    expect(figure.locator(".live-readout")).to_have_text(f"<i>x</i> = {value:.2f}")
    expect(figure.locator(".widget-readout")).to_have_text(f"{value:.2f}")


def printed(notebook):
    output = notebook.page.locator('[data-mime-type="application/vnd.jupyter.stdout"]')
    expect(output).to_contain_text(re.compile(r"\d\n"))  # JupyterLab fills it in after the cell ends
    return output.text_content()


def press(figure, name):
    figure.get_by_role("button", name=name).click()


def test_presets_errors_keys_play_and_reload(lab):
    with lab.open([SCENE, "scene()"]) as notebook:
        notebook.run_all()
        figure = notebook.figure()
        press(figure, "Exact")
        expect_at(figure, 33.33)
        press(figure, "Broken")
        expect(figure.get_by_role("alert")).to_have_text("Cannot draw this. ValueError: <b>unlucky</b>")
        press(figure, "Reset")
        expect_at(figure, 50)
        expect(figure.get_by_role("alert", include_hidden=True)).to_be_empty()

        figure.get_by_label("dot", exact=True).press("ArrowRight")
        expect_at(figure, 51)
        figure.get_by_role("slider", name="x").press("ArrowRight")
        expect_at(figure, 52)
        press(figure, "Play")
        expect_at(figure, 100)
        expect(figure.get_by_role("button", name="Play")).not_to_have_class(re.compile("mod-active"))

        notebook.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        notebook.page.reload()
        expect_at(notebook.figure(), 100)


def test_a_late_reply_never_moves_the_slider_back(lab):
    with slow_link(lab.port, 0.3) as link, lab.open([SCENE, "scene()"], link.port) as notebook:
        notebook.run_all()
        figure, page = notebook.figure(), notebook.page
        thumb = figure.get_by_role("slider")
        x, y = centre(thumb)
        # The replies to this drag arrive while the slider is already going the other way.
        notebook.drag(figure.locator(".live-handle"), -200, steps=2)
        page.mouse.move(x, y)
        page.mouse.down()
        thumb.evaluate(
            """thumb => { window.seen = [];
            const look = () => { seen.push(Number(thumb.ariaValueNow)); requestAnimationFrame(look); };
            look(); }"""
        )
        page.mouse.move(x + 250, y, steps=60)
        page.mouse.up()
        page.wait_for_timeout(1500)
        seen = page.evaluate("seen")
        assert seen == sorted(seen)
        assert seen[-1] > seen[0]
        expect_at(figure, seen[-1])


def test_a_slow_kernel_builds_no_queue(lab):
    with lab.open([SCENE, "scene(delay=0.5)", "print(len(drawn))"]) as notebook:
        notebook.run_all()
        figure = notebook.figure()
        notebook.drag(figure.locator(".live-handle"), 600, steps=90)
        expect_at(figure, 100)
        notebook.run_cell(2)
        assert int(printed(notebook)) < 30


def test_a_busy_or_restarted_kernel_is_reported(lab):
    with lab.open([SCENE, "scene()", "time.sleep(7)"]) as notebook:
        notebook.run_all(wait=False)
        figure = notebook.figure()
        notebook.drag(figure.locator(".live-handle"), 600)
        expect(figure.get_by_role("alert")).to_contain_text("not answering")
        expect_at(figure, 100)
        expect(figure.get_by_role("alert", include_hidden=True)).to_be_empty()

        notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        press(notebook.figure(), "Reset")
        expect(figure.get_by_role("alert")).to_contain_text("Restart Kernel")


def test_a_stopped_kernel_is_reported(lab):
    with lab.open([SCENE, "scene()"]) as notebook:
        notebook.run_all()
        figure = notebook.figure()
        lab.stop_kernels()
        notebook.drag(figure.get_by_role("slider"), 50)
        expect(figure.get_by_role("alert")).to_contain_text("Restart Kernel")


def test_dragging_during_run_all(lab):
    with lab.open(PATHS["02"]) as notebook:
        notebook.run_all(wait=False)
        figure = notebook.figure()
        for _ in range(3):
            notebook.drag(notebook.figure().locator(".live-handle").first, 20, -10)
            assert figure.locator(".live-frame path").count() > 0
        expect(notebook.figures).to_have_count(3)
        expect(figure.locator(".live-readout")).not_to_contain_text("a = (0.0, 2000.0)")
        expect(notebook.errors).to_have_count(0)


def test_fifty_reruns_leave_one_figure_and_no_leak(lab):
    census = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
figures = sum(isinstance(thing, matplotlib.figure.Figure) for thing in gc.get_objects())
print(len(ipywidgets.widgets.widget._instances), figures)
"""
    with lab.open([SCENE, "scene()", census]) as notebook:
        notebook.run_all()
        counts = []
        for reruns in (5, 45):
            for _ in range(reruns):
                notebook.run_cell(1)
                expect(notebook.page.locator(".live-frame")).to_have_count(1)
            notebook.run_cell(2)
            counts.append(printed(notebook))
        assert counts[0] == counts[1]
