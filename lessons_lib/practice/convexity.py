"""Predictions and exercises for lesson 2."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.datasets import SALARIES, YEARS
from lessons_lib.derivation import Worksheet, nonzero, positive, real, share
from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Find, Gap, Practice, Sign, Slip

practice = Practice()

practice.prediction(
    "each axis",
    Choice(
        "Yes: every move is a mixture of those two.",
        "Every move is, but the weights can interact. A term such as −3w₀w₁ is straight along either axis, "
        "and bends downwards along the diagonal.",
    ),
    Choice(
        "Only if the cost is smooth.",
        "w₀² + w₁² − 3w₀w₁ is smooth, and a parabola in each weight. Along the diagonal it is −w², a hill.",
    ),
    Choice(
        "No: a diagonal chord can still fail.",
        "w₀² + w₁² − 3w₀w₁ is a parabola in each weight, and a hill along the diagonal.",
        right=True,
    ),
)

practice.prediction(
    "one minimiser",
    Choice(
        "No: that is what convex means.",
        "Convex means only that no chord dips under the graph. A chord may lie on it, as along the flat "
        "floor of a gutter.",
    ),
    Choice(
        "Yes: there may be a whole line of them.",
        "The floor can be flat. If two weight vectors are best, so is every one between them.",
        right=True,
    ),
    Choice(
        "Yes: there may be two, with a ridge between.",
        "The ridge would rise above the chord that joins them. If two are best, so is every point between.",
    ),
)

practice.prediction(
    "not convex",
    Choice(
        "The absolute loss, because it has a corner.",
        "A V never rises above a chord. Convex does not mean smooth.",
    ),
    Choice(
        "The third, although it is a smooth square.",
        "Going left, it rises and then levels off under 1. A convex function that rises "
        "can never level off again.",
        right=True,
    ),
    Choice(
        "None: a square or an absolute value is always convex.",
        "That holds for the square or absolute value of something linear in the weights. The sigmoid is "
        "not linear.",
    ),
)


_X = np.c_[np.ones(5), YEARS]
_STEP, _T = np.array([100.0, 2000]) - np.array([-300, 2200]), 0.2  # a − b, and t


def _gap(changes: Floats | float = _X @ _STEP, factor: float = _T * (1 - _T)) -> float:
    return float(factor * np.sum(changes**2))


@practice.exercise(
    hints=(
        "You do not need the salaries: use the formula for the gap.",
        "a − b = (400, −200). Multiply by X to get five numbers, then square and add them.",
    ),
    reasoning="X(a − b) = (200, 0, −200, −400, −600), whose squares add to 600000. Multiply that by "
    "t(1 − t) = 0.16.",
    slips=[
        Slip("That is ‖X(a − b)‖². The factor that depends on t is missing.", lambda: _gap(factor=1)),
        Slip("That is the gap at the midpoint. Here t is not a half.", lambda: _gap(factor=0.5 * 0.5)),
        Slip("You have multiplied by t, and not by 1 − t as well.", lambda: _gap(factor=_T)),
        Slip("You have multiplied by 1 − t, and not by t as well.", lambda: _gap(factor=1 - _T)),
        Slip("That is the curve minus the chord. The gap is the other way round.", lambda: -_gap()),
        Slip("The length of X(a − b) should be squared.", lambda: _T * (1 - _T) * np.linalg.norm(_X @ _STEP)),
        Slip("You have measured a − b itself, and not the change in the predictions.", lambda: _gap(_STEP)),
        Slip("The intercepts differ too: X has a column of ones.", lambda: _gap(YEARS * _STEP[1])),
        Slip("Square each of the five numbers before you add them.", lambda: _gap(np.sum(_X @ _STEP))),
        Slip(
            "Check the first entry of a − b: subtracting −300 adds 300.",
            lambda: _gap(_X @ [100 - 300, _STEP[1]]),
        ),
        Slip("The weights are swapped: the intercept comes first.", lambda: _gap(_X @ _STEP[::-1])),
        Slip("You have averaged the five squares. This cost adds them.", lambda: _gap() / len(YEARS)),
        Slip("The squared cost is convex, so its gap cannot be negative.", spots=lambda gap: gap < 0),
    ],
)
def chord_gap() -> Any:
    X = np.c_[np.ones(5), YEARS]
    a, b, t = np.array([100, 2000]), np.array([-300, 2200]), 0.2
    return t * (1 - t) * np.sum((X @ (a - b)) ** 2)


@practice.exercise(
    hints=(
        "A true line keeps its units. If y is in yuan, every term of a cost is in yuan squared.",
        "Three lines expand the same kind of square. Compare their middle terms.",
    ),
    reasoning="The middle term of (u − y)² is −2uy, but line 6 has −2uy². The conclusion is true all the "
    "same: a right result does not make a right proof. Change `draft` to `prove` for a counterexample.",
    slips=[
        Slip("That line is a definition, so it cannot be false.", spots=lambda line: line in (1, 3)),
        Slip("Line 2 holds: it is (u − y)² = u² − 2uy + y².", lambda: 2),
        Slip("Line 4 holds: a dot product is linear in the weights.", lambda: 4),
        Slip("Line 5 holds. Its factor 2 has cancelled the half in line 4.", lambda: 5),
        Slip("Line 7 is true, but would not follow from the lines above as they stand. Why not?", lambda: 7),
        Slip("Line 8 holds: put in line 4, and collect the terms.", lambda: 8),
        Slip("The lines are numbered from 1 to 8.", spots=lambda line: line not in range(1, 9)),
    ],
)
def false_line() -> Any:
    return 6


_TURN = -np.log(2)  # (σ(w) − 1)² bends downwards to the left of this weight, and upwards to the right


def _refutes(ends: Floats) -> bool:
    """Whether the curve is anywhere above the chord. Across the turn, it must leave the left end above it."""
    a, b = np.sort(ends)
    if not np.isfinite(ends).all() or a == b or a >= _TURN:
        return False
    if b <= _TURN:
        return True
    # One minus the loss is σ(2 − σ), which keeps its digits far to the left.
    left, right = 1 / (1 + np.exp([-a, -b]))
    # The curve leaves the left end above the chord if its tangent there falls less than the chord does.
    fall_of_tangent = 2 * left * (1 - left) ** 2 * (b - a)
    fall_of_chord = right * (2 - right) - left * (2 - left)
    return bool(fall_of_tangent < fall_of_chord)


@practice.exercise(
    hints=(
        "Look for the part of the curve that bends downwards, in the figure of the three losses.",
        "Far to the left the loss levels off at 1. Start a chord there.",
    ),
    reasoning="The loss is 0.995 at −6 and 0.25 at 0, so the chord's midpoint is at 0.62. The curve there, "
    "at −3, is at 0.91. One such chord is enough.",
    accepts=_refutes,
    slips=[
        Slip("Each end must be a finite number.", spots=lambda ends: not np.isfinite(ends).all()),
        Slip("Both ends are the same point, so there is no chord.", spots=lambda ends: ends[0] == ends[1]),
        Slip("Between those two the curve only bends upwards.", spots=lambda ends: min(ends) >= _TURN),
        Slip(
            "One end is where the curve bends downwards, but the curve still stays under that chord.",
            spots=lambda ends: min(ends) < _TURN,
        ),
    ],
)
def bad_chord() -> Any:
    return -6, 0


def _predicts(w: Floats, salary: float, within: float = 0.16) -> bool:
    """In year 3. A slope that is rounded to one decimal can be out by 0.15 there."""
    return bool(abs(w[0] + 3 * w[1] - salary) <= within)


@practice.exercise(
    hints=(
        "All five predictions are now the same number. Which number has the least squared cost?",
        "That number is the mean salary, 6005. Make w₀ + 3w₁ equal to it.",
    ),
    reasoning="Every line predicts one number, w₀ + 3w₁, for all five, and the mean is the best such number. "
    "The slope is free: these lines are the floor of the trough.",
    accepts=lambda w: _predicts(w, SALARIES.mean()),
    slips=[
        Slip(
            "That predicts the median salary, which is best for the absolute cost.",
            spots=lambda w: _predicts(w, np.median(SALARIES)),
        ),
        Slip(
            "The weights are swapped: the intercept comes first.",
            spots=lambda w: _predicts(w[::-1], SALARIES.mean()),
        ),
        Slip(
            "That is close, but another prediction costs less. Check your arithmetic, and any rounding.",
            spots=lambda w: _predicts(w, SALARIES.mean(), within=10),
        ),
        Slip("That predicts the total of the salaries.", spots=lambda w: _predicts(w, SALARIES.sum())),
        Slip(
            "That predicts the mean salary in year 0. In year 3, three times the slope is added.",
            spots=lambda w: _predicts(w * [1, 0], SALARIES.mean()),
        ),
        Slip(
            "That predicts the mean salary in year 1. The slope must be multiplied by the year.",
            spots=lambda w: _predicts(w * [1, 1 / 3], SALARIES.mean()),
        ),
        Slip(
            "That predicts too much in year 3: a lower line would cost less.",
            spots=lambda w: w @ [1, 3] > SALARIES.mean(),
        ),
        Slip(
            "That predicts too little in year 3: a higher line would cost less.",
            spots=lambda w: w @ [1, 3] < SALARIES.mean(),
        ),
    ],
)
def tied_weights() -> Any:
    mean, slope = np.mean(SALARIES), 1000
    return mean - 3 * slope, slope


def _directions(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    yield np.array([[1.0, 3], [1, 3]]), np.array([3.0, -1])  # the floor of a trough
    yield np.array([[1.0, 1], [1, 2]]), np.array([0.0, 1])
    for rows, columns in [(3, 2), (2, 3), (6, 3)]:
        yield rng.integers(1, 6, (rows, columns)).astype(float), rng.integers(1, 5, columns).astype(float)
    yield np.array([[2.0], [-1]]), np.array([-0.5])
    yield rng.normal(size=(7, 4)).round(1), np.array([0.1, -0.3, 0.2, -0.1])  # shorter than 1


@practice.exercise(
    hints=(
        "Divide `v` by its length first.",
        "For a direction of length 1, the curvature is that direction on both sides of the Hessian.",
    ),
    reasoning="With u = v/‖v‖, the curvature is uᵀ(2XᵀX)u = 2‖Xu‖². It is zero exactly when Xv = 0.",
    cases=_directions,
    slips=[
        Slip("The Hessian has a factor that you have dropped.", lambda X, v: np.sum((X @ v) ** 2) / (v @ v)),
        Slip("`v` has not been scaled to length 1.", lambda X, v: 2 * np.sum((X @ v) ** 2)),
        Slip(
            "`v` occurs twice, and you have scaled it once.",
            lambda X, v: 2 * np.sum((X @ v) ** 2) / np.sqrt(v @ v),
        ),
        Slip("`v` is not scaled, and the Hessian's factor is missing.", lambda X, v: np.sum((X @ v) ** 2)),
        Slip(
            "You have divided `v` by its squared length. Its length is the square root of that.",
            lambda X, v: 2 * np.sum((X @ v) ** 2) / (v @ v) ** 2,
        ),
        Slip(
            "`*` multiplies entry by entry, and leaves a matrix. The matrix product is `@`.",
            lambda X, v: v * (2 * X.T @ X) * v / (v @ v),
        ),
    ],
)
def curvature(X: Floats, v: Floats) -> Any:
    u = v / np.linalg.norm(v)
    return 2 * np.sum((X @ u) ** 2)


_NUMBERS = Worksheet(a=real(), b=real(), t=share())

practice.derivation(
    "above_tangent",
    _NUMBERS,
    Gap("b^2 - (a^2 + 2a(b - a))", "(b - a)^2"),
    solution="= b^2 - 2ab + a^2    # multiply out, and collect the terms in a^2",
    hints=(
        "Multiply out 2a(b − a) first.",
        "The minus sign in front of the outer bracket changes the sign of every term inside it.",
    ),
    reasoning="The bracket is a² + 2ab − 2a², or 2ab − a². Taking that from b² leaves a perfect square, so "
    "the parabola meets its tangent only at a.",
)

practice.derivation(
    "gap_of_square",
    _NUMBERS,
    Sign("G"),
    "G := (1 - t)a^2 + t b^2 - ((1 - t)a + t b)^2",
    solution="""
        G = (1 - t)a^2 + t b^2 - (1 - t)^2 a^2 - 2t(1 - t)ab - t^2 b^2    # expand the square
        = t(1 - t)a^2 - 2t(1 - t)ab + t(1 - t)b^2                         # collect terms
        = t(1 - t)(a - b)^2                                               # a perfect square
        >= 0                                                              # no factor is negative
    """,
    hints=(
        "Expand the square, and collect the terms in a², in ab and in b².",
        "All three have the factor t(1 − t). Take it out, and look at what is left.",
    ),
    reasoning="The gap is t(1 − t)(a − b)². A square is never negative, and nor are t and 1 − t.",
)

practice.derivation(
    "gap_of_sum",
    Worksheet(P_a=real(), P_b=real(), Q_a=real(), Q_b=real(), G_P=positive(), G_Q=positive(), t=share()),
    Find("G", without=("G", "P_a", "P_b", "P_t", "Q_a", "Q_b", "Q_t", "t")),
    """
        P_t := (1 - t)P_a + t P_b - G_P
        Q_t := (1 - t)Q_a + t Q_b - G_Q
        G := (1 - t)(P_a + Q_a) + t(P_b + Q_b) - (P_t + Q_t)
    """,
    solution="""
        G = ((1 - t)P_a + t P_b - P_t) + ((1 - t)Q_a + t Q_b - Q_t)    # gather each cost's terms
        = G_P + G_Q                                                    # each is a chord minus a curve
    """,
    hints=(
        "Multiply out, and put the terms in P together, and the terms in Q together.",
        "Rearrange the formula for P_t so that G_P stands alone. Do you see it among your terms?",
    ),
    reasoning="Gaps add. If neither is ever negative, nor is their sum: a sum of convex costs is convex. So "
    "to show that a cost is convex, it is enough to show it for the loss of each example.",
)

_RIDGE = Worksheet(X=real("N", "d"), y=real("N"), w=real("d"), v=nonzero("d"), mu=positive())
_RIDGE_COST = "R(w) := ||Xw - y||^2 + μ||w||^2"

practice.derivation(
    "ridge_hessian",
    _RIDGE,
    Find("∇²R"),
    _RIDGE_COST,
    solution="""
        ∇R = 2X^T X w - 2X^T y + 2μw    # the penalty is μ times the sum of the squared weights
        ∇²R = 2X^T X + 2μI              # the matrix that multiplies w, since w = Iw
    """,
    hints=(
        "Find ∇R first. The penalty is μ(w₀² + w₁² + …), so differentiate it by one weight at a time.",
        "Write ∇R as a matrix times w, plus a constant. A number times w is that number times Iw.",
    ),
    reasoning="The gradient is (2XᵀX + 2μI)w − 2Xᵀy, and the Hessian is the matrix in front of w. The "
    "penalty adds 2μ to every eigenvalue.",
)

practice.derivation(
    "ridge_curvature",
    _RIDGE,
    Sign("v^T (∇²R) v", ">"),
    _RIDGE_COST,
    solution="""
        v^T (∇²R) v = v^T (2X^T X + 2μI) v    # the Hessian
        = 2||Xv||^2 + 2μ||v||^2               # multiply out
        > 0                                   # the first term is at least 0, and the second is above 0
    """,
    hints=(
        "Put in the Hessian that you found for R, and multiply out.",
        "Each term is a number times a squared length. Which of the lengths cannot be zero?",
    ),
    reasoning="‖Xv‖² may be zero, but μ‖v‖² is not. So the ridge cost curves upwards in every direction, and "
    "has one minimiser even when X lacks full column rank.",
)
