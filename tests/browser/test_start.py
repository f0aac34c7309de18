"""The Start button runs every cell in order, and lets a figure move in the meantime."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import centre
from tests.browser.scene import SCENE, expect_at, printed

# Each is slow until the test makes the file.
SLOW = [f"time.sleep(0 if go.exists() else 0.3)\nran.append({place})" for place in range(100)]
LESSON = [
    f"{SCENE}\nimport pathlib\ngo, ran = pathlib.Path('go'), []",
    "scene()",
    *SLOW,
    "print(int(ran == list(range(100))))",
]


@pytest.fixture
def starting(lab):
    go = lab.server.notebooks / "go"
    go.unlink(missing_ok=True)
    with lab.open(LESSON) as notebook:
        notebook.run_all(wait=False)
        expect_at(notebook.figure(), 50)
        yield notebook, go


def has_run(notebook):
    notebook.settle()
    return notebook.page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.filter(cell => cell.model.executionCount).length"
    )


def expect_all_in_order(notebook):
    notebook.page.wait_for_function(
        "jupyterapp.shell.currentWidget.content.widgets.at(-1).model.executionCount"
    )
    notebook.cell("print(int(")
    assert printed(notebook) == "1\n"


def test_a_figure_in_the_hand_moves_while_later_cells_wait(starting):
    notebook, go = starting
    page, figure = notebook.page, notebook.figure()
    x, y = centre(figure.locator(".live-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 600, y)
    expect(figure.locator(".live-readout")).to_contain_text("100.00")
    done = has_run(notebook)
    go.touch()
    icons = []
    page.on("request", lambda request: "favicon" in request.url and icons.append(request))
    page.mouse.move(0, y, steps=30)
    expect(figure.locator(".live-readout")).to_contain_text("= 0.00")
    assert len(icons) < 5, "each frame was shown as a busy kernel"
    assert has_run(notebook) == done < len(LESSON)
    page.mouse.up()
    expect_all_in_order(notebook)


def test_a_second_press_starts_afresh(starting):
    notebook, go = starting
    notebook.run_all(wait=False)
    go.touch()
    expect_all_in_order(notebook)


# An interrupt that falls between two cells does nothing, so there are two.
@pytest.mark.parametrize("actions", [("interrupt", "interrupt"), ("restart",)])
def test_the_run_can_be_stopped(starting, actions):
    notebook, go = starting
    for action in actions:
        notebook.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.session.kernel.{action}()")
        notebook.page.wait_for_timeout(100)
    notebook.wait_until_idle()
    done = has_run(notebook)
    go.touch()
    assert has_run(notebook) == done < len(LESSON)
