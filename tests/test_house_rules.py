"""The course's house rules, for every lesson. docs/contributing.md lists them."""

import ast
import dis
import re
import statistics

import nbformat
import pytest

from lessons_lib import colours
from lessons_lib.derivation import Proof
from lessons_lib.live import LiveFigure
from scripts.lesson import run_cell
from scripts.minutes import CLASS, SETUP, minutes, parts, plan
from tests.course import PATHS, ROOT, cells, execute, expected, lesson, practice_of, stored

SAVED_LIVE = "This notebook was saved from a live session. Run `make refresh`."
LISTING = re.compile(r"```python\n(.*?)```\s+It prints:\s+```text\n(.*?)```", re.S)


@pytest.fixture(params=PATHS)
def number(request):
    return request.param


def prose(number):
    return SETUP.sub("", cells(number)[0].source) + "\n\n".join(
        ["", *(cell.source for cell in cells(number, "markdown")[1:])]
    )


def showing(number, kind):
    """Each cell whose last line gives this kind of thing, with that thing."""
    pairs = zip(cells(number, "code"), lesson(number).shown, strict=True)
    return [(cell, shown) for cell, shown in pairs if isinstance(shown, kind)]


def tagged(number, tag):
    """The names that the cells with this tag pass to `practice`."""
    chosen = [cell for cell in cells(number, "code") if tag in cell.metadata.get("tags", [])]
    return [ast.parse(cell.source).body[-1].value.args[0].value for cell in chosen]


def test_every_cell_is_run_and_compared(number):
    notebook = stored(number)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for count, cell in enumerate(cells(number, "code"), 1):
        assert cell.execution_count == count, SAVED_LIVE
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert "raises-exception" not in cell.metadata.get("tags", [])
        assert not any(
            output.output_type == "error" or output.get("name") == "stderr" for output in cell.outputs
        )


def test_it_opens_with_the_start_button_and_keeps_going_after_an_error(number):
    first_lesson = cells(min(PATHS))[0].source
    assert SETUP.search(cells(number)[0].source)[0] == SETUP.search(first_lesson)[0]
    assert "cells.keep_going()" in cells(number, "code")[0].source


def test_every_figure_has_a_stored_picture_with_alt_text(number):
    for cell, _ in showing(number, LiveFigure):
        output = cell.outputs[-1]
        assert set(output.data) == {"image/png", "text/plain"}, SAVED_LIVE
        assert output.metadata["image/png"]["alt"]


def test_every_live_figure_has_a_question_above_and_a_note_below(number):
    everything = cells(number)
    for cell, figure in showing(number, LiveFigure):
        if figure.variables:
            above, below = (everything[everything.index(cell) + step].source for step in (-1, 1))
            assert re.search(r"\*\*[^*]+\?\*\*", above), cell.source
            assert below.startswith("<details><summary><i>What you should see"), cell.source


def test_the_notebook_has_every_exercise_and_prediction_with_its_tags(number):
    practice = practice_of(number)
    assert sorted(tagged(number, "exercise")) == sorted(practice.exercises) != []
    assert sorted(tagged(number, "predict")) == sorted(practice.predictions)
    assert sorted(tagged(number, "derive")) == sorted(
        name for name, each in practice.exercises.items() if hasattr(each, "goal")
    )


def test_rows_of_proof_are_numbered_through_the_lesson_and_give_reasons(number):
    proofs = [proof for _, proof in showing(number, Proof) if all(row.check != "?" for row in proof.rows)]
    following = 1
    for proof in proofs:
        assert proof.rows[0].number == following, f"Give this proof first={following}: {proof.rows[0].text}"
        assert all(row.reason for row in proof.rows)
        following += len(proof.rows)
    assert all(cell.metadata["jupyter"]["source_hidden"] for cell, _ in showing(number, Proof))


def test_no_name_is_given_a_value_in_two_cells(number):
    owners = {}
    for cell in cells(number, "code"):
        code = compile(cell.source, "<cell>", "exec")
        for name in {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"}:
            assert owners.setdefault(name, cell.id) == cell.id, name


def test_any_cell_shows_the_same_when_it_is_run_again(number):
    run = lesson(number)
    assert all(figure.frame().text in "".join(run.seen) for figure in run.figures.values())
    backwards = execute([cell.source for cell in cells(number, "code")[::-1]], **run.names)
    assert backwards.seen == run.seen[::-1]


def test_the_slides_show_only_the_core_and_it_fits_a_class(number):
    core, _ = parts(cells(number))
    assert sum(map(minutes, core)) <= CLASS
    for cell in cells(number):
        kind = cell.metadata["slideshow"]["slide_type"]
        assert kind in (("slide", "fragment", "skip") if cell in core else ("skip",)), cell.source


def test_the_teaching_plan_has_the_lessons_minutes(number):
    core, further = parts(cells(number))
    text = (ROOT / "docs" / "plans" / f"{PATHS[number].stem}.md").read_text(encoding="utf-8")
    rows = [(int(minute), section) for minute, section in re.findall(r"^\| (\d+) \| (.*?) \|", text, re.M)]
    assert rows == plan(core, "##") + plan(further, "###")


def test_a_lesson_is_lean(number):
    sources = [cell.source for cell in cells(number, "code")]
    later = [
        ast.unparse(node)
        for source in sources[1:]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert not later
    assert statistics.median(len(source.splitlines()) for source in sources) <= 6
    # A longer line is cut off at 1280×720. Proof cells are folded.
    assert (
        max(len(line) for source in sources if ".prove(" not in source for line in source.splitlines()) <= 104
    )


def test_code_in_the_prose_prints_what_it_says(number):
    listings = LISTING.findall(prose(number))
    assert len(listings) == prose(number).count("```python")
    for code, printed in listings:
        assert run_cell(code, dict(lesson(number).names))[0] == printed


def test_numbers_in_the_prose_are_computed(number):
    def numbers(text):
        return re.findall(r"(?<![\w.])\d+(?:\.\d+)?", text)

    code = cells(number, "code")
    printed = [output.get("text") or output.data["text/plain"] for cell in code for output in cell.outputs]
    known = [float(found) for text in [*printed, *(cell.source for cell in code)] for found in numbers(text)]
    text = LISTING.sub("", prose(number).partition("# Further reading")[0])
    text = re.sub(r"#[0-9A-F]{6}|\(Gorman.*?\)|\\t?frac\d\d", "", text)
    unmatched = {
        quoted
        for quoted in numbers(text)
        if len(quoted) > 2
        and not any(round(value, len(quoted.partition(".")[2])) == float(quoted) for value in known)
    }
    assert unmatched == getattr(expected(number), "NOT_PRINTED", set())


def test_a_symbol_has_one_colour(number):
    found = re.findall(r"\{\\color\{(#\w+)\}\{([^}]+)\}\}", prose(number))
    assert len(found) == prose(number).count(r"\color"), (
        r"Write {\color{#0072B2}{w}}, which every viewer reads."
    )
    for colour, symbol in found:
        name = {r"\hat w": "w", r"\hat y": "y_hat", r"\ell": "ell"}.get(symbol, symbol)
        assert colour == colours.SYMBOLS[name]


def test_links_to_other_lessons_resolve(number):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", prose(number)):
        assert (PATHS[number].parent / target).exists(), target
