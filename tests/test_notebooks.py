"""The notebooks as stored. nbval compares their outputs; these tests cover what it cannot see."""

import ast
import re
import shutil
import statistics
import subprocess
import sys

import nbformat
import pytest

from lessons_lib import colours
from scripts.refresh import refresh
from tests.course import PATHS, ROOT, cells

SAVED_LIVE = "This notebook was saved from a live session. Run `make refresh`."
# Numbers in the prose that no cell prints. test_values.py asserts those that are results.
NOT_PRINTED = {
    "00": {"20.7"},
    "01": {"2228", "881", "812", "100", "21725", "2000"},
    "02": {"100", "200", "2100"},
    "04": {"1.5", "1.10", "11.3", "6.3", "6.1"},
    "05": {"16.3", "39.3", "44.2", "0.273"},
}


@pytest.fixture(params=PATHS)
def number(request):
    return request.param


def prose(number):
    return "\n\n".join(cell.source for cell in cells(number, "markdown"))


def test_every_cell_is_run_and_compared(number):
    notebook = nbformat.read(PATHS[number], as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for count, cell in enumerate(cells(number, "code"), 1):
        assert cell.execution_count == count, SAVED_LIVE
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert "raises-exception" not in cell.metadata.get("tags", [])
        assert not any(
            output.output_type == "error" or output.get("name") == "stderr" for output in cell.outputs
        )


def test_every_figure_has_a_stored_picture_with_alt_text(number):
    for cell in cells(number, "code"):
        if re.search(r"^figures\.", cell.source, re.M):
            output = cell.outputs[-1]
            assert set(output.data) == {"image/png", "text/plain"}, SAVED_LIVE
            assert output.metadata["image/png"]["alt"]


def test_every_live_figure_has_a_question_above_and_a_note_below(number):
    stored = nbformat.read(PATHS[number], as_version=4).cells
    for place, cell in enumerate(stored):
        if cell.cell_type == "code" and re.search(r"^figures\.(?!tree_picture)", cell.source, re.M):
            assert re.search(r"\*\*[^*]+\?\*\*", stored[place - 1].source)
            assert stored[place + 1].source.startswith("<details>")


def test_a_lesson_is_lean(number):
    sources = [cell.source for cell in cells(number, "code")]
    later = [
        ast.unparse(node)
        for source in sources[1:]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    # These two are slow to load, so they wait for the closing cells that use them.
    assert all(line.startswith(("from sklearn.", "import pandas")) for line in later)
    assert statistics.median(len(source.splitlines()) for source in sources) <= 6
    # A longer line is cut off at 1280×720. Proof cells are folded.
    assert (
        max(len(line) for source in sources if ".prove(" not in source for line in source.splitlines()) <= 104
    )
    assert "File ▸ Download" in cells(number, "markdown")[0].source


def test_numbers_in_the_prose_are_computed(number):
    def numbers(text):
        return re.findall(r"(?<![\w.])\d+(?:\.\d+)?", text)

    code = cells(number, "code")
    printed = [output.get("text") or output.data["text/plain"] for cell in code for output in cell.outputs]
    known = [float(found) for text in [*printed, *(cell.source for cell in code)] for found in numbers(text)]
    text = re.sub(
        r"#[0-9A-F]{6}|\(Gorman.*?\)|\\t?frac\d\d", "", prose(number).partition("### Further reading")[0]
    )
    unmatched = {
        quoted
        for quoted in numbers(text)
        if len(quoted) > 2
        and not any(round(value, len(quoted.partition(".")[2])) == float(quoted) for value in known)
    }
    assert unmatched == NOT_PRINTED.get(number, set())


def test_a_symbol_has_one_colour(number):
    for colour, symbol in re.findall(r"\{\\color\{(#\w+)\}([^}]+)\}", prose(number)):
        name = {r"\hat w": "w", r"\hat y": "y_hat", r"\ell": "ell"}.get(symbol, symbol)
        assert colour == colours.SYMBOLS[name]


def test_links_within_the_project_resolve():
    pages = {path: prose(number) for number, path in PATHS.items()}
    pages |= {
        path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    }
    for path, text in pages.items():
        for target in re.findall(r"\]\((?!https://)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)


def test_refreshing_twice_changes_nothing(tmp_path):
    path = shutil.copy(PATHS["00"], tmp_path)
    versions = []
    for _ in range(2):
        refresh(path)
        versions.append(nbformat.read(path, as_version=4))
    assert versions[0] == versions[1]


def test_a_changed_salary_fails_nbval(tmp_path):
    path = tmp_path / "changed.ipynb"
    path.write_bytes(PATHS["01"].read_bytes().replace(b"1598, 3898", b"1599, 3898"))
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env", path.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert result.returncode == 1
    assert b"Cell outputs differ" in result.stdout
