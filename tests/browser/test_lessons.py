"""Each lesson in real JupyterLab at 1280×720. It is run once, and then used in every way in turn."""

import re

import pytest
from playwright.sync_api import expect

from scripts.minutes import parts
from scripts.npm import unpack
from tests.browser.lab import centre
from tests.browser.scene import CLIPPED, press
from tests.course import PATHS, cells, expected, lesson, practice_of

OURS = ".live-figure, .prediction, .practice-reply, .proof, .lesson-setup"
SERIOUS = """async (element) => (await axe.run(element, {resultTypes: ['violations']})).violations
    .filter(({impact}) => ['serious', 'critical'].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 99)} ${node.failureSummary}`))"""
LOOK = """figure => [figure.querySelector('.live-frame').innerHTML, figure.getBoundingClientRect().height,
    figure.querySelector('.live-message').textContent]"""
# What is wrong with the slide on show: small text, anything off its edges, or plumbing.
FAULTS = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const faults = [], slide = document.querySelector('.lesson-slides');
    const shown = [...slide.querySelectorAll('.slides-shown')].filter(cell => cell.offsetParent);
    const kinds = 'p, li, td, summary, mjx-math, .live-figure, .cm-line';
    for (const part of shown.flatMap(cell => [...cell.querySelectorAll(kinds)])) {
        if (!part.checkVisibility({visibilityProperty: true}) || !part.offsetWidth) continue;
        const box = part.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom;
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
            faults.push(`off: ${part.textContent}`);
        if (size < 21.9 && !part.closest('.live-figure, .cm-line, small'))
            faults.push(`${size}px: ${part.textContent}`);
    }
    const text = shown.map(cell => cell.innerText).join();
    if (/practice\\.|figures\\.|\\.prove|Run All|Step through/.test(text)) faults.push(`plumbing: ${text}`);
    return {faults, ...slide.dataset, figure: Boolean(shown.at(-1).querySelector('.live-figure'))};
}"""


@pytest.fixture(scope="module", params=PATHS)
def number(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(lab, number):
    with lab.open(PATHS[number]) as opened:
        opened.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        opened.settle()
        yield opened


@pytest.fixture(scope="module")
def axe(npm, tmp_path_factory):
    return (unpack("axe-core@4.14.2", tmp_path_factory.mktemp("axe")) / "axe.min.js").read_text("utf-8")


def live(number):
    return [name for name, figure in lesson(number).figures.items() if figure.variables]


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", text.replace("− ", "-").replace("−", "-"))]


def changes(notebook, figure, action, settled=False):
    """Does the action, and requires a new frame at the same height."""
    before, height, _ = figure.evaluate(LOOK)
    action()
    if not settled:
        notebook.settle()
    after, new_height, message = figure.evaluate(LOOK)
    assert (after != before, new_height, message) == (True, pytest.approx(height, abs=0.1), "")
    assert figure.evaluate(CLIPPED) == []


def drag(notebook, figure, grip):
    """Drags towards the middle of the track or picture, so that there is room to move."""
    track = grip.locator("xpath=ancestor::*[contains(@class, 'noUi-target') or @class='live-sheet']")
    sense = 1 if centre(grip)[0] < centre(track)[0] else -1
    layer = figure.locator(".live-frame")

    def far_enough():
        before = layer.inner_html()
        notebook.drag(grip, 35 * sense, -15, steps=2)
        notebook.settle()
        if layer.inner_html() == before:  # it has few stops
            notebook.drag(grip, 300 * sense, -15, steps=2)
            notebook.settle()

    changes(notebook, figure, far_enough, settled=True)


def any_grip(figure):
    return figure.locator(".live-handle:visible, [role=slider]").last


def test_run_all_leaves_the_learner_at_the_top_of_a_clean_lesson(notebook, number):
    page = notebook.page
    expect(notebook.figures).to_have_count(len(live(number)))
    assert notebook.scrolled < 50
    expect(notebook.errors).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)
    rendered = page.locator(".jp-RenderedMarkdown").evaluate_all(
        "parts => parts.map(part => { const copy = part.cloneNode(true);"
        "copy.querySelectorAll('mjx-container, code').forEach(maths => maths.remove());"
        "return copy.textContent; })"
    )
    assert not re.findall(r".{0,30}[$\\].{0,30}", " ".join(rendered)), "raw LaTeX"


def test_every_control_has_a_name_and_moves_the_figure_by_hand_and_by_key(notebook, number):
    screen = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    for place, name in enumerate(live(number)):
        figure = notebook.figure(place)
        layer = figure.locator(".live-frame")
        assert figure.bounding_box()["height"] <= screen
        assert len(figure.get_by_role("img").get_attribute("alt")) > 20
        opening = layer.inner_html()
        for box in figure.get_by_role("checkbox").all():
            changes(notebook, figure, box.click)
            changes(notebook, figure, box.click)
        for grip in [*figure.locator(".live-handle:visible").all()[-1:], *figure.get_by_role("slider").all()]:
            drag(notebook, figure, grip)
            if name == expected(number).CENTRAL:
                sliders = [numbers(text)[0] for text in figure.locator(".widget-readout").all_inner_texts()]
                expected(number).check_central(numbers(figure.locator(".live-readout").inner_text()), sliders)
        for pad in figure.locator(".live-pad").all():
            changes(notebook, figure, lambda pad=pad: notebook.drag(pad, 60, 20, steps=2))
        for menu in figure.get_by_role("combobox").all()[::-1]:
            changes(notebook, figure, lambda menu=menu: menu.select_option(index=1))
        figure.get_by_role("button", name="Reset").click()
        expect(layer).to_have_js_property("innerHTML", opening)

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
        figure.get_by_role("button", name="Reset").click()


def test_the_whole_class_runs_from_a_clicker(notebook, number):
    page, dragged, seen = notebook.page, 0, []
    core = [cell for cell in parts(cells(number))[0] if cell.metadata["slideshow"]["slide_type"] != "skip"]
    core = [cell for cell in core if "exercise" not in cell.metadata.get("tags", [])]
    notebook.cell(cells(number)[0].source)
    notebook.command("lessons:slides")
    try:
        while True:
            slide = page.evaluate(FAULTS)
            assert slide["faults"] == []
            assert (slide["place"], slide["step"]) not in seen
            seen.append((slide["place"], slide["step"]))
            if slide["figure"]:
                figure = page.locator(".slides-shown .live-figure:visible").last
                expect(figure.get_by_text("Reset")).to_be_in_viewport(ratio=1)
                drag(notebook, figure, any_grip(figure))
                dragged += 1
            if slide["last"] == "true":
                break
            page.keyboard.press(["PageDown", "ArrowRight"][len(seen) % 2])
        page.keyboard.press("PageUp")
        assert page.evaluate(FAULTS)["place"] == seen[-2][0]
        page.keyboard.press("b")
        expect(page.locator(".slides-blank")).to_have_count(1)
    finally:
        page.keyboard.press("Escape")
    expect(page.locator(".lesson-slides")).to_have_count(0)
    expect(page.locator(".jp-Cell")).to_have_count(len(cells(number)))
    shown = dict(zip((cell.id for cell in cells(number, "code")), lesson(number).shown, strict=True))
    assert dragged == sum(bool(getattr(shown.get(cell.id), "variables", None)) for cell in core) > 0
    assert len(seen) >= sum(len(getattr(shown.get(cell.id), "rows", [1])) for cell in core)


def test_axe_finds_nothing_serious_in_either_theme(notebook, axe):
    page = notebook.page
    page.evaluate(axe)
    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")
    page.locator(".prediction details, .practice-reply details").evaluate_all(
        "all => all.forEach(each => each.open = true)"
    )
    page.locator(".proof-next").first.dispatch_event("click")
    assert page.locator(OURS).count() > 6
    assert page.evaluate(SERIOUS, OURS) == []
    other = "JupyterLab " + (
        "Dark" if "Light" in page.locator("body").get_attribute("data-jp-theme-name") else "Light"
    )
    notebook.command("apputils:change-theme", theme=other)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", other)
    notebook.wait_until_idle()
    assert page.evaluate(SERIOUS, OURS) == []


def test_saved_with_the_keys_it_reopens_whole_with_no_kernel(lab, notebook, number):
    page = notebook.page
    any_grip(notebook.figure()).press("ControlOrMeta+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "widget-view" in notebook.path.read_text("utf-8")
    if int(number) % 2:  # Jupyter stops trusting a notebook that has changed elsewhere
        notebook.path.write_text(notebook.path.read_text("utf-8").replace("Summary", "Summary "), "utf-8")
    lab.server.stop_kernels()
    page.reload()
    notebook.wait_until_idle()
    expect(page.locator(".jp-OutputArea img")).to_have_count(len(lesson(number).figures))
    expect(page.locator(".prediction")).to_have_count(len(practice_of(number).predictions))
    expect(page.locator(".jp-Notebook")).not_to_contain_text(
        re.compile("model not found|Loading widget|Error display")
    )
    lab.server.stop_kernels()
    choice = notebook.cell("practice.predict").locator("details").first
    choice.locator("summary").click()
    expect(choice.locator(".practice-reply")).to_be_visible()
    proof = notebook.cell(".prove(").locator(".proof")
    press(proof, "Step through")
    expect(proof.locator("tbody tr:visible")).to_have_count(1)
