"""What a learner does to a lesson: starts it, answers, breaks it, edits it and takes it home."""

import json

from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tests.browser.lab import centre
from tests.browser.scene import SCENE, expect_at, press
from tests.course import PATHS, stored

ODD = r"<script>alert(1)</script> & $a_b$ \alpha é 身高"


def test_start_answer_step_and_download(lab):
    notary = NotebookNotary(data_dir=str(lab.server.notebooks.parent / "data"))
    notary.sign(stored("00"))  # as the `lessons` command does
    notary.store.close()
    with lab.open(PATHS["00"]) as notebook:
        page = notebook.page
        page.locator(".lesson-setup").get_by_role("button", name="Start the lesson").click()
        expect(notebook.figures).to_have_count(1)
        notebook.settle()
        assert notebook.scrolled < 50

        cell = notebook.cell('predict("doubling")')
        expect(cell.get_by_text("That would be so if only")).to_be_hidden()
        cell.get_by_text("It halves").click()
        expect(cell.get_by_text("That would be so if only")).to_be_visible()

        cell = notebook.cell("def dot")
        reply = cell.locator(".practice-reply")
        expect(reply).to_contain_text("Not tried yet")
        for body, words in [
            ("u * v", "✗ Not yet. * multiplies entry by entry"),
            ("u @ v @ w", "line 2: return u @ v @ w\nNameError"),
            (f"r'{ODD}'", ODD),
            ("sum(u * v)", "✓ Right."),
        ]:
            notebook.answer(cell, f'def dot(u, v):\n    return {body}\n\npractice.check("dot", dot)')
            expect(reply).to_contain_text(words)
            if body == "u * v":
                expect(reply.get_by_text("Multiply the entries in pairs")).to_be_hidden()
                reply.get_by_text("Hint 1").click()
                expect(reply.get_by_text("Multiply the entries in pairs")).to_be_visible()
                expect(reply.get_by_text("works entry by entry")).to_be_hidden()
        expect(reply.get_by_text("Worked solution")).to_be_visible()

        cell = notebook.cell('check("two_squares"')
        notebook.answer(cell, f'practice.check("two_squares", r"""\na = a  # {ODD}\na = b\n""")')
        expect(cell.locator("tbody tr")).to_have_count(2)
        expect(cell.locator("td code")).to_have_text(ODD)
        expect(cell.locator(".practice-reply")).to_contain_text("Step 2 is false")
        expect(notebook.errors).to_have_count(0)

        cell = notebook.cell(".prove(")
        rows, forward = cell.locator("tbody tr:visible"), cell.locator(".proof-next")
        whole, place = rows.count(), None
        for button, count in [("Step through", 1), ("Next step", 2), ("Back", 1), ("Next step", 2)]:
            press(cell, button)
            expect(rows).to_have_count(count)
            assert place in (None, place := centre(forward))
        assert (
            rows.last.locator("[style*=currentcolor]").first.evaluate(
                "part => getComputedStyle(part).backgroundColor"
            )
            != "rgba(0, 0, 0, 0)"
        )
        press(cell, "Show all")
        expect(rows).to_have_count(whole)

        # As on Binder once it has timed out: nothing was saved, and the server cannot be reached.
        page.route("**/api/**", lambda request: request.abort())
        notice = page.locator(".jp-Dialog", has_text="Server Connection Error")  # it comes with the next poll
        page.add_locator_handler(notice, lambda: notice.get_by_role("button").last.click())
        with page.expect_download() as download:
            notebook.cell("lesson-setup").get_by_role("button", name="Download my work").click()
        assert "sum(u * v)" in str(json.loads(download.value.path().read_text("utf-8")))
        page.close()  # if another test had this page, a late notice would keep its kernel from starting


def test_an_error_hurts_only_its_own_cell(lab):
    false_step = "from lessons_lib.derivation import *\nWorksheet(x=real()).prove('x = -x')"
    broken = "import numpy as np\n\ndef fit():\n    return np.linalg.inv(np.zeros((2, 2)))\n\nfit()"
    with lab.open(
        ["from lessons_lib import cells\ncells.keep_going()", false_step, broken, "x = (", "print(6 * 7)"]
    ) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".jp-OutputArea").last).to_have_text("42")
        expect(notebook.errors).to_have_count(3)
        assert "In fit, line 4" in notebook.errors.nth(1).inner_text()
        assert max(len(text.strip().splitlines()) for text in notebook.errors.all_inner_texts()) <= 7


def test_a_figure_says_when_a_function_that_it_uses_has_changed(lab):
    inner = "def delay():\n    return 0"
    with lab.open(
        [SCENE, inner, "def made():\n    return scene(delay())", "made()", inner, inner + ".001"]
    ) as notebook:
        for cell in range(5):
            notebook.run_cell(cell)
        figure = notebook.figure()
        press(figure, "Exact")
        expect_at(figure, 33.33)
        notebook.run_cell(5)
        expect(figure.get_by_role("alert")).to_contain_text("out of date: delay has changed")
        notebook.drag(notebook.figure().locator(".live-handle"), 600)
        notebook.settle()
        expect_at(figure, 33.33)
        notebook.run_cell(3)
        press(notebook.figure(), "Exact")
        expect(figure.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_learners_names_show_as_typed(lab):
    name = r"<b>&$a_b$\pi é身高"
    code = f"""
from lessons_lib.own_data.classes import own_classes
name = {name!r}
own_classes({{name: [1, 2, 3, 4, 5, 6], "b": [2, 1, 2, 1, 2, 1], "c": [name, "_", "_", name, name, "_"]}})
"""
    tree = "from lessons_lib.own_data.tree import own_tree\nown_tree({name: [1, 2], 'c': [name, '_']})"
    with lab.open([code, tree]) as notebook:
        notebook.run_all()
        figure = notebook.figure()
        notebook.settle()
        expect(figure.locator(".widget-label").first).to_have_text(name)
        expect(figure.get_by_role("slider", name=name)).to_be_visible()
        assert name in figure.get_by_role("img").get_attribute("alt")
        expect(notebook.figure(1).locator(".live-frame svg")).to_contain_text(name)
        expect(notebook.figures.locator("b, mjx-container")).to_have_count(0)
        expect(notebook.errors).to_have_count(0)
