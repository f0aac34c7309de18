"""The course on other people's versions: none at all, an older JupyterLab, and Colab's."""

import os
import re
import site
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import running_lab
from tests.browser.scene import press
from tests.course import PATHS, ROOT, cells, lesson
from tests.hosts.environments import Environment, run

COLAB_PYTHON = os.environ.get("COLAB_PYTHON", "3.13")  # which uv finds, or else downloads
COLAB = """
ipywidgets==7.7.1 anywidget==0.9.21 ipykernel==6.17.1 ipython==7.34.0 numpy==2.1.3 matplotlib==3.10.0
pandas==2.2.3 scikit-learn==1.6.1 scipy==1.16.3 lark==1.3.1 duckdb==1.3.2 chardet==5.2.0 openpyxl==3.1.5
"""
STAND_IN = [
    "jupyterlab==3.5.3",  # 3.6 needs y-py, which has no build for Colab's Python
    "jupyterlab_widgets<2",
    "nbclient",
    "setuptools<80",
]  # an ipywidgets 7 front end
RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.NotebookClient(notebook).execute()
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
print(sum("image/png" in each.get("data", {}) for each in outputs), "pictures")
print([each for each in outputs if each.output_type == "error" or each.get("name") == "stderr"])
"""


def moves(figure, action):
    layer = figure.locator(".live-frame")
    before = layer.inner_html()
    action()
    expect(layer).not_to_have_js_property("innerHTML", before)


@pytest.mark.parametrize(
    "already", [[], ["jupyterlab==4.4.9", "jupyter_client==8.6.3"]], ids=["empty", "older"]
)
def test_pip_install_and_lessons_give_a_live_lesson(has_browser, repository, tmp_path, already):
    environment = Environment(tmp_path / "environment", *already)
    environment.install(f"git+{repository.as_uri()}", *already)
    with running_lab(tmp_path, [environment.bin / "lessons"]) as lab, lab.open(PATHS["00"]) as notebook:
        assert {path.name for path in PATHS.values()} < {path.name for path in lab.server.notebooks.iterdir()}
        notebook.page.locator(".lesson-setup").get_by_role("button", name="Start the lesson").click()
        notebook.settle()
        notebook.cell("figures.polygon")
        figure = notebook.figure()
        moves(figure, lambda: notebook.drag(figure.get_by_role("slider"), 60))
        expect(notebook.errors).to_have_count(0)


@pytest.fixture(scope="module")
def colab(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab") / "environment"
    environment = Environment(folder, *COLAB.split(), *STAND_IN, python=COLAB_PYTHON)
    before = environment.versions()
    advice = re.search(r"`%pip install (.*?)`", cells("01")[0].source)[1]
    environment.install(*advice.replace("ADDRESS", repository.as_uri()).split())
    assert before < environment.versions()
    return environment


@pytest.mark.parametrize("number", PATHS)
def test_a_lesson_runs_on_colabs_versions(colab, number):
    printed = run(colab.python, "-c", RUN, PATHS[number], cwd=colab.folder)
    assert printed.splitlines() == [f"{len(lesson(number).figures)} pictures", "[]"]


def test_figures_move_in_an_ipywidgets_7_front_end(has_browser, colab, tmp_path):
    command = [colab.bin / "jupyter-lab", "--allow-root"]
    for extension in colab.folder.glob("share/jupyter/labextensions/live-derivations/*"):
        extension.unlink()  # Colab has no JupyterLab to load it
    with running_lab(tmp_path, command) as lab, lab.open(PATHS["01"]) as notebook:
        notebook.command("notebook:run-all-cells")
        figure = notebook.figure()
        moves(figure, lambda: notebook.drag(figure.get_by_label("both weights"), -20, -20))
        moves(figure, lambda: notebook.drag(figure.locator(".ui-slider-handle").first, -40))
        moves(figure, lambda: press(figure, "Reset"))
        moves(figure, lambda: press(figure, "Play"))
        expect(notebook.page.locator(".proof table").first).to_be_visible()
        expect(notebook.page.locator(".proof button:visible")).to_have_count(0)
        expect(notebook.errors).to_have_count(0)


def test_a_wheel_holds_the_course_and_runs_a_lesson(tmp_path):
    home = tmp_path / "home"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    run(*pip, "wheel", "--no-deps", ROOT, cwd=tmp_path)
    builder = venv.EnvBuilder()
    builder.create(home)
    paths = builder.ensure_directories(home)
    run(*pip, "--python", paths.env_exe, "install", "--no-deps", next(tmp_path.glob("*.whl")), cwd=tmp_path)
    # A plain path lends this environment's dependencies, but not its link to the checkout.
    (next(home.rglob("site-packages")) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    lessons = Path(paths.bin_path, "lessons")
    assert "--copy-only" in run(lessons, "--help", cwd=tmp_path)
    assert run(lessons, "course", "--copy-only", cwd=tmp_path).count("copied") == len(PATHS)
    assert str(home) in run(paths.env_exe, "-c", "import lessons_lib; print(lessons_lib)", cwd=tmp_path)
    assert (home / "share/jupyter/labextensions/live-derivations/entry.js").exists()
    run(
        paths.env_exe,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        PATHS["04"].name,
        cwd=tmp_path / "course",
    )
