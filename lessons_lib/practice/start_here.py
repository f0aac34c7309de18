"""The self-test of lesson 0."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Practice, Slip

practice = Practice()

practice.prediction(
    "doubling",
    Choice(
        "It halves.",
        "That would be so if only the slivers' height halved. Twice the sides make twice as many slivers, "
        "but each is half as wide and a quarter as high.",
    ),
    Choice(
        "It falls to a quarter.",
        "There are twice as many slivers, each half as wide and a quarter as high: 2 × ½ × ¼ = ¼.",
        right=True,
    ),
    Choice(
        "It falls to an eighth.", "Each sliver does shrink to an eighth, but there are twice as many of them."
    ),
)

practice.prediction(
    "pools",
    Choice(
        "Digging a pool will add that much to a house's price.",
        "The fit compares different houses, and not one house before and after. Those with pools may also be "
        "larger, or in dearer streets.",
    ),
    Choice(
        "Pools have no effect on the price.",
        "The fit cannot show that either. It does not separate the pool from all that goes with a pool.",
    ),
    Choice(
        "Knowing of a pool helps to guess a house's price.",
        "A fit shows association, which is enough to predict. It does not show cause: houses with pools may "
        "also be larger, or in dearer streets.",
        right=True,
    ),
)


@practice.exercise(
    hints=("It is a function of a function, so use the chain rule.", "The derivative of u² is 2u times u′."),
    reasoning="With u = 3w − 2, the derivative of u² is 2u × 3. Lessons 1 and 4 use the chain rule.",
    slips=[
        Slip("You have left out the derivative of what is inside the bracket.", lambda: 2 * 4),
        Slip("That is the value of the function, and not its slope.", lambda: 4**2),
        Slip("The power 2 should come down as a factor.", lambda: 4 * 3),
    ],
)
def slope() -> Any:
    w = 2
    return 2 * (3 * w - 2) * 3


@practice.exercise(
    hints=(
        "Transposing swaps the rows with the columns.",
        "A product has the rows of its first factor and the columns of its second.",
    ),
    reasoning="Xᵀ is 2 by 5 and X is 5 by 2. The two inner sizes match and are summed over.",
    slips=[
        Slip("That is the shape of XXᵀ. The order of a product matters.", lambda: (5, 5)),
        Slip("That is the shape of X alone.", lambda: (5, 2)),
        Slip("That is the shape of Xᵀ alone.", lambda: (2, 5)),
    ],
)
def shape() -> Any:
    X = np.ones((5, 2))
    return (X.T @ X).shape


@practice.exercise(
    hints=("Which power of 2 is ⅛?", "8 = 2³, and 1/2ⁿ = 2⁻ⁿ."),
    reasoning="⅛ = 2⁻³. Lessons 4 and 5 use logarithms to turn products into sums.",
    slips=[
        Slip("Check the sign: ⅛ is less than 1.", lambda: 3),
        Slip("That is the natural logarithm. This one has base 2.", lambda: np.log(1 / 8)),
        Slip("That logarithm has base 10. This one has base 2.", lambda: np.log10(1 / 8)),
    ],
)
def logarithm() -> Any:
    return np.log2(1 / 8)


def _vectors(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    yield np.array([1.0, 2, 3]), np.array([1.0, -2, 1])  # at right angles
    for size in (2, 4, 5, 7):
        yield rng.integers(1, 6, size).astype(float), rng.integers(-9, 0, size).astype(float)


@practice.exercise(
    hints=(
        "Multiply the entries in pairs, then add up.",
        "In NumPy, `*` works entry by entry, and `np.sum` adds.",
    ),
    reasoning="`@` multiplies in pairs and adds. A dot product of 0 means a right angle, as in lesson 3.",
    cases=_vectors,
    slips=[
        Slip("`*` multiplies entry by entry, and leaves a vector. One step is missing.", lambda u, v: u * v),
        Slip("You have added each vector up before multiplying.", lambda u, v: u.sum() * v.sum()),
    ],
)
def dot(u: Floats, v: Floats) -> Any:
    return u @ v
