"""Exports the stored notebooks to linked HTML pages that need no kernel and no network.

One form is for students. The other, for teachers, has the answers filled in.
"""

import importlib
import re
import shutil
import sys
from html import escape
from pathlib import Path

import nbformat
import numpy as np
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from lessons_lib.practice import Practice
from scripts import npm

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
TEMPLATE = Path(__file__).with_name("page.html.j2")
SCRIPTS = {"mathjax@3.2.2": "es5/tex-svg-full.js", "mermaid@11.10.0": "dist/mermaid.min.js"}
# Sentences that make sense only in Jupyter.
NEEDS_A_KERNEL = re.compile(
    r"To start, or if you see.*|Put your answer in place of.*| Click the folded cell.*"
)


def page(path: Path, titles: dict[str, str], teacher: bool) -> str:
    notebook = nbformat.read(path, as_version=4)
    practice = importlib.import_module(f"lessons_lib.practice.{path.stem[3:]}").practice
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = re.sub(r"\((\w+)\.ipynb\)", r"(\1.html)", NEEDS_A_KERNEL.sub("", cell.source))
            cell.source = text.replace("<details>", "<details open>") if teacher else text
        elif "exercise" in cell.metadata.get("tags", []):
            _set_exercise(cell, practice, teacher)
        elif "predict" in cell.metadata.get("tags", []):
            _set_prediction(cell, practice, teacher)
        elif cell.metadata.get("jupyter", {}).get("source_hidden") or re.fullmatch(
            r"figures\..*", cell.source
        ):
            cell.source = ""
    exporter = HTMLExporter(template_file=TEMPLATE.name, extra_template_paths=[str(TEMPLATE.parent)])
    return exporter.from_notebook_node(notebook, {"titles": titles, "here": path.stem, "teacher": teacher})[0]


def _set_exercise(cell: NotebookNode, practice: Practice, teacher: bool) -> None:
    name = _name(cell)
    cell.source, cell.outputs = cell.source.rpartition("practice.check")[0].strip(), []
    if teacher:
        exercise = practice.exercises[name]
        value = "" if exercise.cases else f"<p>This gives {escape(_value(exercise.solution()))}.</p>"
        cell.source, cell.outputs = "", [_html(practice.solution(name)._repr_html_() + value)]


def _set_prediction(cell: NotebookNode, practice: Practice, teacher: bool) -> None:
    prediction = practice.predictions[_name(cell)]
    choices = (
        f"<p>{escape(label)}</p>{choice.reply()._repr_html_() if teacher else ''}"
        for label, choice in zip(prediction.labels, prediction.choices, strict=True)
    )
    cell.source, cell.outputs = "", [_html("".join(choices))]


def _title(path: Path) -> str:
    return str(nbformat.read(path, as_version=4).cells[0].source.splitlines()[0][2:])


def _name(cell: NotebookNode) -> str:
    return str(re.findall(r'practice\.\w+\("([^"]+)"', cell.source)[0])


def _value(answer: object) -> str:
    return ", ".join(f"{number:z.7g}" for number in np.ravel(np.array(answer, dtype=float)))


def _html(text: str) -> NotebookNode:
    output: NotebookNode = nbformat.v4.new_output("display_data", {"text/html": text})
    return output


def export(site: Path) -> None:
    scripts = {Path(file).name: npm.fetch(package, file) for package, file in SCRIPTS.items()}
    titles = {path.stem: _title(path) for path in NOTEBOOKS}
    for folder in (site / "students", site / "teachers"):
        folder.mkdir(parents=True, exist_ok=True)
        for name, script in scripts.items():
            (folder / name).write_bytes(script)
        for path in NOTEBOOKS:
            html = page(path, titles, teacher=folder.name == "teachers")
            (folder / f"{path.stem}.html").write_text(html, encoding="utf-8")
        shutil.copy(folder / f"{NOTEBOOKS[0].stem}.html", folder / "index.html")
        print(f"wrote {folder / 'index.html'}")


if __name__ == "__main__":
    export(Path(sys.argv[1]))
