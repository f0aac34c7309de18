"""Predictions and exercises for lesson 5."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib import trees
from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Practice, Slip

PASSED = [1, 1, 1, 0, 0, 0]
practice = Practice()

practice.prediction(
    "worse branch",
    Choice(
        "The mean rises too: information was lost.",
        "It rose for one answer. Before you ask, you do not know which answer you will get, so both count.",
    ),
    Choice(
        "The mean rises if that group is large enough.",
        "The sizes matter to how much you gain, but no sizes can make it a loss. The lesson proves this.",
    ),
    Choice(
        "The mean never rises: the other group makes up for it.",
        "Weighted by their sizes, the groups never have more entropy than the whole. The lesson proves this.",
        right=True,
    ),
)

practice.prediction(
    "zero gain",
    Choice(
        "No: it says nothing about the label.",
        "It says nothing alone. Whether two switches differ cannot be told from either, but can from both.",
    ),
    Choice(
        "Yes: it may gain a lot after another question.",
        "Whether two switches differ cannot be told from either. Once you know one, the other tells all.",
        right=True,
    ),
    Choice(
        "Yes, because a gain is never exactly zero.",
        "It is exactly zero when every branch has the same shares of the labels.",
    ),
)

practice.prediction(
    "ID column",
    Choice(
        "No gain, and no use.",
        "It is of no use, but gain cannot see that. Each branch holds one row, and one row is pure.",
    ),
    Choice(
        "The highest gain, and so the best question.",
        "Its gain is the highest on these rows. But a new row has a new number, and matches no branch.",
    ),
    Choice(
        "The highest gain, and no use.",
        "Each branch holds one row, so none has any entropy. But a new row matches no branch.",
        right=True,
    ),
)


@practice.exercise(
    hints=(
        "The three surprises are whole numbers of bits.",
        "Weight each surprise by its probability, and add.",
    ),
    reasoning="The surprises are 1, 2 and 2 bits, so the mean is ½ × 1 + ¼ × 2 + ¼ × 2.",
    slips=[
        Slip("That is in nats, from the natural logarithm. Bits need base 2.", lambda: 1.5 * np.log(2)),
        Slip("That logarithm has base 10. Bits need base 2.", lambda: 1.5 * np.log10(2)),
        Slip("Entropy is never negative: the minus sign is missing.", lambda: -1.5),
        Slip("You have added the surprises without weighting them.", lambda: 5),
        Slip("That is the entropy of three equally likely outcomes.", lambda: np.log2(3)),
        Slip("You have weighted the surprises equally, but one outcome is likelier.", lambda: 5 / 3),
    ],
)
def bits() -> Any:
    p = np.array([1 / 2, 1 / 4, 1 / 4])
    return -np.sum(p * np.log2(p))


def _counts(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    for counts in ([4, 1], [3, 0], [5], [2, 0, 6], rng.integers(1, 9, 3), rng.integers(1, 30, 6)):
        yield (np.array(counts),)


def _entropy(counts: Floats) -> float:
    return trees.entropy(np.repeat(np.arange(len(counts)), counts.astype(int)))


NATS = "That is in nats, from the natural logarithm. Bits need base 2."
PURE = "A count of 0 gives you NaN, from 0 × log 0. An outcome that never happens should add nothing."


@practice.exercise(
    hints=("Turn the counts into shares first.", "Leave out the zeros before you take logarithms."),
    reasoning="p log p falls to 0 with p, so a class with no rows can be left out. A pure node "
    "has entropy 0.",
    cases=_counts,
    slips=[
        Slip(NATS, lambda counts: _entropy(counts) * np.log(2)),
        Slip("Entropy is never negative: the minus sign is missing.", lambda counts: -_entropy(counts)),
        Slip(
            "You have used the counts as if they were probabilities.",
            lambda counts: -np.nansum(counts * np.log2(counts)),
        ),
        Slip("`H` takes a column of labels. These are counts already.", trees.entropy),
        Slip(PURE, spots=lambda answer, counts: np.isnan(answer) and not counts.all()),
    ],
)
def count_entropy(counts: Floats) -> Any:
    p = counts[counts > 0] / counts.sum()
    return -np.sum(p * np.log2(p))


def _tables(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    # The five students, a question that gains nothing, and one that gains everything.
    for table in ([[2, 1], [2, 0]], [[1, 2], [2, 4]], [[3, 0], [0, 1]]):
        yield (np.array(table),)
    for shape in [(2, 2), (3, 2), (2, 3), (4, 3)]:
        yield (rng.integers(1, 12, shape),)


def _before(counts: Floats) -> Any:
    return _entropy(counts.sum(axis=0))


def _gain(counts: Floats) -> Any:
    return _before(counts) - np.average(_branches(counts), weights=counts.sum(axis=1))


def _branches(counts: Floats) -> Floats:
    return np.array([_entropy(branch) for branch in counts])


@practice.exercise(
    hints=(
        "`counts.sum(axis=0)` counts the labels before the split. Each row of `counts` is a branch after it.",
        "From the entropy before, subtract each branch's entropy times its share of the total count.",
    ),
    reasoning="The gain is the entropy before, minus the mean entropy after, in which a large branch counts "
    "for more.",
    cases=_tables,
    slips=[
        Slip(
            "The branches count equally. Weight each by its share of the total count.",
            lambda counts: _before(counts) - _branches(counts).mean(),
        ),
        Slip(
            "The branches are added up whole. Weight each by its share of the total count.",
            lambda counts: _before(counts) - _branches(counts).sum(),
        ),
        Slip(
            "That is the entropy that remains. The gain is what the question removes.",
            lambda counts: _before(counts) - _gain(counts),
        ),
        Slip(
            "You have subtracted the entropies of the two columns. That ignores how they go together.",
            lambda counts: _before(counts.T) - _before(counts),
        ),
        Slip(
            "You have subtracted the question's own entropy. Subtract what is left in its branches.",
            lambda counts: _before(counts) - _before(counts.T),
        ),
        Slip(NATS, lambda counts: _gain(counts) * np.log(2)),
        Slip(
            "A gain is never negative: the subtraction is the wrong way round.",
            lambda counts: -_gain(counts),
        ),
        Slip(PURE, spots=lambda answer, counts: np.isnan(answer) and not counts.all()),
    ],
)
def split_gain(counts: Floats) -> Any:
    p = counts.sum(axis=0) / counts.sum()
    before, after = -np.sum(p[p > 0] * np.log2(p[p > 0])), 0
    for branch in counts:
        p = branch[branch > 0] / branch.sum()
        after += branch.sum() / counts.sum() * -np.sum(p * np.log2(p))
    return before - after


@practice.exercise(
    hints=(
        "More than 1 bit of entropy needs at least three different answers.",
        "For less than all the gain, some answer must be shared by a pass and a fail.",
    ),
    reasoning="Three equally common answers have 1.585 bits of entropy. Each branch holds a pass and a fail, "
    "so the gain is 0. The rule would pick this column over the perfect one.",
    accepts=lambda column: trees.entropy(column) > 1 + 1e-9 > 2e-9 + trees.information_gain(column, PASSED),
    slips=[
        Slip(
            "An ID column cannot refute the rule: it has the most entropy, and all the gain too.",
            spots=lambda column: len(set(column)) == 6,
        ),
        Slip(
            "That column has no more than 1 bit of entropy.",
            spots=lambda column: trees.entropy(column) <= 1 + 1e-9,
        ),
        Slip(
            "That has more entropy, but every branch is pure, so it has all the gain.",
            spots=lambda column: np.isfinite(column).all(),
        ),
    ],
)
def misleading() -> Any:
    return [0, 1, 2, 0, 1, 2]
