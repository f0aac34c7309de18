"""An exercise as its author describes it."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lessons_lib.checking.compare import computed_alike, typed_alike
from lessons_lib.inputs import Floats

type Case = tuple[object, ...]  # the arguments of one call


@dataclass(frozen=True)
class Slip:
    """A known mistake. `message` names it, and does not give the solution."""

    message: str
    # Either what the mistake computes from the exercise's arguments,
    computes: Callable[..., object] | None = None
    # or a test, spots(answer, *arguments), that holds wherever the answer is wrong.
    spots: Callable[..., object] | None = None


@dataclass(frozen=True)
class Exercise:
    """It asks for a function if there are `cases` to try it on, and otherwise for a value."""

    solution: Callable[..., object]
    hints: tuple[str, str]
    reasoning: str
    slips: Sequence[Slip] = ()
    cases: Callable[[np.random.Generator], Iterable[Case]] | None = None
    # Where many answers are right, accepts(answer, *arguments) judges in place of the solution's value.
    accepts: Callable[..., object] | None = None
    without: Sequence[str] = ()  # functions of the lesson's that the answer may not be, or call

    def alike(self, got: Floats, wanted: Floats) -> bool:
        return (computed_alike if self.cases else typed_alike)(got, wanted)

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def inputs(self) -> list[Case]:
        """The same on every call, smallest first."""
        cases = self.cases(np.random.default_rng(0)) if self.cases else [()]
        return sorted(cases, key=lambda case: sum(np.size(np.asarray(argument)) for argument in case))

    def code(self) -> str:
        """The solution's own lines, as a learner would write them in the exercise's cell."""
        source = textwrap.dedent(inspect.getsource(self.solution))
        (function,) = ast.parse(source).body
        assert isinstance(function, ast.FunctionDef)
        lines = source.splitlines()[function.body[0].lineno - 1 :]
        # An array of the module's, such as SALARIES, is written out above.
        named = inspect.getclosurevars(self.solution).globals.items()
        given = [
            f"{name} = np.array({each.tolist()})" for name, each in named if isinstance(each, np.ndarray)
        ]
        if self.cases:
            return "\n".join([*given, f"def {self.name}({', '.join(self.parameters)}):", *lines])
        working, _, result = textwrap.dedent("\n".join(lines)).rpartition("return ")
        return "\n".join([*given, f"{working}{self.name} = {result}"])
