"""Works out the mistake in a wrong value or function. It says only what the trials show."""

import ast
import dis
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from types import FunctionType
from typing import Any

import numpy as np

from lessons_lib.checking.attempt import Crash, attempt, call, codes_of
from lessons_lib.checking.compare import as_numbers
from lessons_lib.checking.edits import Edit, edits
from lessons_lib.checking.patterns import Sample, pattern
from lessons_lib.checking.trial import Trial

MOST_EDITS = 400
BY_CHANCE = ("missing transpose", "function", "branch", "statement")
ERRORS = {
    r"bitwise_xor|for \^": "In Python `^` is not a power. Write `**`.",
    "math domain error|expected a positive input": (
        "A function from `math` was given a number outside its domain, as in `math.log(0)`."
    ),
    "could not be broadcast": (
        "Two arrays differ in shape, where `+`, `-`, `*` and `/` pair their entries. A matrix product is `@`."
    ),
    r"matmul|not aligned|solve1?: Input": (
        "The shapes in a matrix product do not fit. "
        "Print each `.shape`, and check the order and the transposes."
    ),
    "NameError|UnboundLocalError": (
        "A name is used that has no value there. Check its spelling, and the names of your arguments."
    ),
    "IndexError": (
        "A subscript does not fit its array. "
        "Entries are counted from 0, and a flat vector takes one subscript."
    ),
    "is not callable": (
        "Round brackets follow something that is not a function. "
        "A product needs `*` or `@`, and a subscript needs `[ ]`."
    ),
    "converted to Python scalars": (
        "A whole array was given where one number is needed. `math` takes one number; `np` takes arrays."
    ),
    "truth value of an array": "An `if`, `and` or `max` was given a whole array, where it needs one value.",
    "must be square|at least two-dimensional": "Only a square matrix can be inverted or solved with.",
    "Singular matrix": "The matrix that you invert or solve with has no inverse.",
    "ZeroDivisionError": "It divides by zero.",
    "Cannot cast ufunc": "An operation such as `/=` cannot put fractions into an array of whole numbers.",
    "as a data type": "NumPy takes a shape, or a list of entries, as one argument in brackets of its own.",
    "concatenation axis|same number of dimensions|inhomogeneous": "The arrays that you join differ in shape.",
    "has no attribute": (
        "Something is asked for by a name that it does not have. Check what comes after the dot."
    ),
    (
        "not iterable|has no len|not subscriptable|unsized|0-d array"
    ): "A single value is used as if it were an array.",
    "RecursionError": "Your function calls itself without end.",
}


def diagnose(answer: Any, trials: list[Trial]) -> tuple[str, str] | None:
    """A message, and any line of the learner's that it is about."""
    failed = [trial for trial in trials if not trial.right]
    edge, mended = _edge(trials), cache(lambda: _edit_that_mends(answer, trials))
    if words := _listed_slip(trials):
        # A listed slip names what came out. Only the code shows if an array was changed in place.
        is_in_place = _changes_in_place(answer) and (found := mended()) and found[0].kind == "in place"
        return (f"{words} {found[0].remedy}.", found[1]) if is_in_place and found else (words, "")
    if words := _wrong_inputs(answer, trials[0]):
        return words, ""
    if isinstance(crash := failed[0].result, Crash):
        cause = next((words for error, words in ERRORS.items() if re.search(error, crash.error)), None)
        return " ".join(filter(None, ["Your code stopped with an error.", cause, edge])), ""
    if edge and not any(trial.finite for trial in failed):
        return f"{edge} There it gives NaN or infinity, as from 0 × log 0, 0/0 or an overflow.", ""
    if words := _pattern(trials):
        return words, ""
    # Where only one kind of input fails, most edits that pass do so by chance.
    if (found := mended()) and (not edge or found[0].kind not in BY_CHANCE):
        return f"{found[0].remedy} here. One small change makes it pass.", found[1]
    words = _edit_that_reproduces(trials) or _two_slips(trials) or edge or _nearly_listed(trials)
    return (words, "") if words else None


def _changes_in_place(answer: Any) -> bool:
    steps = (each for code in codes_of(answer) for each in dis.get_instructions(code))
    return any(each.opname == "BINARY_OP" and each.argrepr.endswith("=") for each in steps)


def variants(function: Any, guessing: bool = False) -> Iterator[tuple[Edit, ast.AST, Callable[..., object]]]:
    """The function with each small edit: the edit, the new source and the new function."""
    if not isinstance(function, FunctionType):  # a wrapper, such as NumPy's, has source but no code to edit
        return
    try:
        (tree,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return
    if not isinstance(tree, ast.FunctionDef) or function.__closure__:
        return
    tree.decorator_list, tree.returns = [], None
    for argument in tree.args.args:
        argument.annotation = None
    for edit in edits(tree, function.__code__.co_varnames, guessing):
        edited = edit.applied_to(tree)
        module = compile(ast.Module([edited], []), "<edited>", "exec")
        code = next(each for each in module.co_consts if getattr(each, "co_name", None) == tree.name)
        yield (
            edit,
            edited,
            FunctionType(code, {"np": np} | function.__globals__, argdefs=function.__defaults__),
        )


@cache
def _wrong_solutions(solution: Callable[..., object]) -> list[tuple[Edit, ast.AST, Callable[..., object]]]:
    return list(variants(solution))


def _listed_slip(trials: list[Trial]) -> str | None:
    for slip in trials[0].exercise.slips:
        if slip.spots and all(trial.satisfies(slip.spots) for trial in trials if not trial.right):
            return slip.message
        if slip.computes and all(trial.equals(call(slip.computes, trial.case)) for trial in trials):
            return slip.message
    return None


def _nearly_listed(trials: list[Trial]) -> str | None:
    """A second mistake may show only at an edge case."""
    failed = [trial for trial in trials if not trial.right]
    for slip in trials[0].exercise.slips:
        explained = (
            sum(trial.equals(call(slip.computes, trial.case)) for trial in failed) if slip.computes else 0
        )
        if explained > max(len(failed) / 2, 2):
            return f"On most inputs: {slip.message} Something else is wrong on the others."
    return None


def _wrong_inputs(answer: Any, trial: Trial) -> str | None:
    """Arguments that it never reads, and arrays that it takes from the notebook."""
    if (
        not trial.exercise.cases
        or not isinstance(answer, FunctionType)
        or answer.__code__.co_flags & inspect.CO_VARARGS
    ):
        return None
    loads = [
        each for code in codes_of(answer) for each in dis.get_instructions(code) if "LOAD" in each.opname
    ]
    read = {
        name
        for each in loads
        if "FAST" in each.opname or "DEREF" in each.opname
        for name in np.ravel(each.argval)
    }
    unused = [name for name in answer.__code__.co_varnames[: len(trial.case)] if name not in read]
    outside = [each.argval for each in loads if each.opname == "LOAD_GLOBAL"]
    borrowed = sorted({name for name in outside if isinstance(answer.__globals__.get(name), np.ndarray)})
    sentences = [f"Your function never uses its argument `{name}`." for name in unused]
    sentences += [
        f"It reads `{name}` from the notebook, which stays the same whatever it is given."
        for name in borrowed
    ]
    return " ".join(sentences) or None


def _pattern(trials: list[Trial], method: Callable[..., object] | None = None) -> str | None:
    """How the results differ from the right ones, or from those of another method."""
    exercise, samples = trials[0].exercise, []
    for trial in trials:
        wanted = as_numbers(call(method, trial.case)) if method else trial.wanted
        # A typed value of the wrong size would match a sum or a mean only by chance.
        if trial.got is None or wanted is None or not (trial.shaped or exercise.cases):
            return None
        # A total hides how it was made, so one that matches a slip's does not show that slip.
        if method and trial.got.size != wanted.size:
            return None
        if trial.finite or not exercise.cases:
            samples.append(Sample(trial.sizes, trial.got, wanted))
    if (
        exercise.accepts
        or 2 * len(samples) <= len(trials)
        or all(exercise.alike(each.got, each.wanted) for each in samples)
    ):
        return None
    words = pattern(
        samples,
        exercise.alike,
        " ".join(exercise.solution.__code__.co_names) + (" log" if exercise.cases else ""),
    )
    return words and words + (
        " On some inputs it is also NaN or infinite." if len(samples) < len(trials) else ""
    )


def _edit_that_mends(answer: Any, trials: list[Trial]) -> tuple[Edit, str] | None:
    hardest_first = sorted(trials, key=lambda trial: trial.right)
    for edit, tree, function in islice(variants(answer, guessing=True), MOST_EDITS):
        if any(isinstance(node, ast.While) for node in ast.walk(tree)):
            return None  # an edit could make it endless
        if all(replace(trial, result=attempt(function, trial.case, 0.2)).right for trial in hardest_first):
            number = answer.__code__.co_firstlineno + edit.site.lineno - 1
            return edit, f"line {number}: {textwrap.shorten(ast.unparse(edit.site), 200, placeholder=' …')}"
    return None


def _edit_that_reproduces(trials: list[Trial]) -> str | None:
    exercise, hardest_first = trials[0].exercise, sorted(trials, key=lambda trial: trial.right)
    if not any(trial.finite and np.any(trial.got) for trial in trials) or (
        exercise.accepts and not exercise.cases
    ):
        return None
    mistakes = (
        edit.mistake
        for edit, _, function in _wrong_solutions(exercise.solution)
        # Among a value's many numbers, changing one could match by chance.
        if (exercise.cases or edit.kind not in ("number", "name"))
        and all(trial.equals(call(function, trial.case)) for trial in hardest_first)
    )
    return next((f"That is what comes out if {mistake}." for mistake in mistakes), None)


def _two_slips(trials: list[Trial]) -> str | None:
    if trials[0].exercise.cases:
        for slip in trials[0].exercise.slips:
            if slip.computes and (words := _pattern(trials, slip.computes)):
                return f"It looks like two slips at once. First: {slip.message} Then, beyond that: {words}"
    return None


def _edge(trials: list[Trial]) -> str | None:
    """What sets the inputs on which it fails apart from all the others."""
    fails = [not trial.right for trial in trials]
    if 3 * sum(fails) > 2 * len(fails):
        return None
    for place, name in enumerate(trials[0].exercise.parameters):
        values = [np.asarray(trial.case[place], dtype=float) for trial in trials]
        for words, holds in _kinds_of_input(max(value.ndim for value in values)).items():
            if [bool(holds(value)) for value in values] == fails:
                return f"It is right on every input tried, except where `{name}` {words}."
    return None


def _kinds_of_input(axes: int) -> dict[str, Callable[[Any], object]]:
    if not axes:
        return {"is 0": lambda x: x == 0, "is not 0": lambda x: x != 0, "is negative": lambda x: x < 0}
    parts = "rows" if axes > 1 else "entries"
    return {
        "holds a zero": lambda x: not x.all(),
        "holds a large number": lambda x: abs(x).max() > 30,
        "has only one row" if axes > 1 else "has only one entry": lambda x: len(x) == 1,
        **{f"has more than {count} {parts}": lambda x, count=count: len(x) > count for count in (1, 2, 3)},
        **{
            f"does not have exactly {count} {parts}": lambda x, count=count: len(x) != count
            for count in (2, 3, 5)
        },
        "does not have exactly 2 columns": lambda x: x.ndim > 1 and x.shape[1] != 2,
        "has more than 1 column": lambda x: x.ndim > 1 and x.shape[1] > 1,
        "is not square": lambda x: x.ndim > 1 and x.shape[0] != x.shape[1],
        "holds a negative number": lambda x: x.min() < 0,
        "is not all zeros": lambda x: x.any(),
    }
