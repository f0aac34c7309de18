"""Runs a lesson's cells in this process, so that tests can reach its figures, proofs and functions."""

import ast
import contextlib
import importlib
import io
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import nbformat

from lessons_lib.derivation import Proof
from lessons_lib.live import LiveFigure

ROOT = Path(__file__).parents[1]
PATHS = {path.name[:2]: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}
LESSONS = [number for number in PATHS if number != "00"]


@dataclass
class Run:
    names: dict = field(default_factory=dict)
    figures: list = field(default_factory=list)
    first_frames: list = field(default_factory=list)  # each as it was before any later cell ran
    proofs: list = field(default_factory=list)


def cells(number, kind=None):
    return [
        cell for cell in nbformat.read(PATHS[number], as_version=4).cells if kind in (None, cell.cell_type)
    ]


def practice_of(number):
    return importlib.import_module(f"lessons_lib.practice.{PATHS[number].stem[3:]}").practice


def execute(sources, **names):
    run = Run(names)
    for source in sources:
        body = ast.parse(source).body
        last = (
            body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
        )
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(ast.Module(body, []), "<cell>", "exec"), run.names)
            shown = eval(compile(ast.Expression(last), "<cell>", "eval"), run.names)
        if isinstance(shown, LiveFigure):
            run.figures.append(shown)
            run.first_frames.append(shown.frame())
        elif isinstance(shown, Proof):
            run.proofs.append(shown)
    return run


@cache
def lesson(number):
    return execute(cell.source for cell in cells(number, "code"))
