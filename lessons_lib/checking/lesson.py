"""One lesson's predictions and exercises, by name."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from lessons_lib.checking import checker
from lessons_lib.checking.exercise import Exercise
from lessons_lib.checking.goals import Goal
from lessons_lib.checking.prediction import Choice, Prediction
from lessons_lib.checking.reply import Reply, Verdict
from lessons_lib.checking.working import Derivation
from lessons_lib.derivation import Worksheet


class Practice:
    def __init__(self) -> None:
        self.exercises: dict[str, Exercise | Derivation] = {}
        self.predictions: dict[str, Prediction] = {}

    def exercise[Solution: Callable[..., object]](self, **parts: Any) -> Callable[[Solution], Solution]:
        """Decorates a solution, whose name becomes the exercise's. `Exercise` lists the parts."""

        def add(solution: Solution) -> Solution:
            self.exercises[solution.__name__] = Exercise(solution, **parts)
            return solution

        return add

    def derivation(self, name: str, sheet: Worksheet, goal: Goal, given: str = "", **parts: Any) -> None:
        """`given` holds the definitions that the question makes. `Derivation` lists the other parts."""
        self.exercises[name] = Derivation(name, sheet, given, goal, **parts)

    def prediction(self, name: str, *choices: Choice) -> None:
        self.predictions[name] = Prediction(choices)

    def predict(self, name: str) -> Prediction | Reply:
        """Shows the choices."""
        return self.predictions.get(name) or _unknown("prediction", name, list(self.predictions))

    def check(self, name: str, answer: object) -> Reply:
        """Says whether the answer is right, and if it is not, why."""
        if not isinstance(name, str) or name not in self.exercises:
            return _unknown("exercise", name, list(self.exercises))
        exercise = self.exercises[name]
        reply = (
            exercise.check(answer) if isinstance(exercise, Derivation) else checker.check(exercise, answer)
        )
        if reply:
            return replace(reply, folded=(("Worked solution", exercise.reasoning, exercise.code()),))
        first, second = exercise.hints
        last = (
            "Still stuck?",
            "For the worked solution, run this in a new cell.",
            f'practice.solution("{name}")',
        )
        return replace(reply, folded=(("Hint 1", first, ""), ("Hint 2", second, ""), last))

    def solution(self, name: str) -> Reply:
        """The reasoning, and an answer that passes."""
        if not isinstance(name, str) or name not in self.exercises:
            return _unknown("exercise", name, list(self.exercises))
        exercise = self.exercises[name]
        working = exercise.worked if isinstance(exercise, Derivation) else None
        return Reply(Verdict.SOLUTION, exercise.reasoning, exercise.code(), working=working)


def _unknown(kind: str, name: object, names: list[str]) -> Reply:
    if not isinstance(name, str):
        return Reply(
            Verdict.UNKNOWN, f"The first argument must be the {kind}'s name, in quotes.", ", ".join(names)
        )
    near = "".join(f" The nearest name is `{each}`." for each in get_close_matches(name, names, 1))
    message = (
        f"This lesson has no {kind} of this name.{near} If you have not changed the name, your "
        "notebook is from "
        f"an earlier version, whose {kind} has been replaced. "
        "Your answer is kept, and `lessons --update` puts "
        "the new lesson beside yours."
    )
    return Reply(Verdict.UNKNOWN, message, name[:200])
