"""How wrong values differ from the right ones, where that is simple: by a sign, a factor, an order."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lessons_lib.inputs import Floats

type Alike = Callable[[Floats, Floats], bool]
LOGARITHMS: dict[float, str] = {
    np.log(2): "a natural logarithm were used in place of one to base 2",
    1 / np.log(2): "a logarithm to base 2 were used in place of a natural one",
    np.log10(2): "a logarithm to base 10 were used in place of one to base 2",
    1 / np.log(10): "a logarithm to base 10 were used in place of a natural one",
}


@dataclass(frozen=True)
class Sample:
    sizes: Mapping[str, int]  # such as N and d
    got: Floats
    wanted: Floats


def pattern(samples: Sequence[Sample], alike: Alike, formula: str) -> str | None:
    """What holds of every sample. The right `formula` shows whether a logarithm could be to blame."""
    for words, change in _patterns(samples):
        if "logarithm" in words and not re.search(r"ln|log", formula):
            continue
        with np.errstate(all="ignore"):
            if all(alike(*map(np.asarray, change(sample))) for sample in samples):
                return words
    return None


def _patterns(samples: Sequence[Sample]) -> Iterator[tuple[str, Callable[[Sample], tuple[object, object]]]]:
    if not samples or not any(np.any(each.wanted) and np.any(each.got) for each in samples):
        return
    if any(each.got.shape != each.wanted.shape for each in samples):
        yield "It is transposed.", lambda each: (each.got.T, each.wanted)
        yield "Those entries have still to be added up.", lambda each: (each.got.sum(), each.wanted)
        yield "Those entries have still to be averaged.", lambda each: (each.got.mean(), each.wanted)
        yield "You have added up entries that should stay apart.", lambda each: (each.got, each.wanted.sum())
        yield "You have averaged entries that should stay apart.", lambda each: (each.got, each.wanted.mean())
        return
    for words, factor in _factors(samples):
        yield words, lambda each, factor=factor: (each.got, factor(each) * each.wanted)  # type: ignore[misc]
    yield "It is transposed.", lambda each: (each.got, each.wanted.T)
    yield "The entries are in reverse order.", lambda each: (each.got, np.flip(each.wanted))
    yield "That is the square of what is wanted.", lambda each: (each.got, each.wanted**2)
    yield (
        "That is the square root of what is wanted.",
        lambda each: (each.got, np.nan_to_num(each.wanted**0.5)),
    )
    yield "That is upside down: one over what is wanted.", lambda each: (each.got, 1 / each.wanted)
    yield "The sizes are right, but some signs are not.", lambda each: (abs(each.got), abs(each.wanted))
    if len({each.wanted.sum() for each in samples}) > 2:
        first = max(samples, key=lambda each: abs(each.wanted).max())
        ratio, gap = (
            first.got.flat[abs(first.wanted).argmax()] / max(first.wanted.flat, key=abs),
            (first.got - first.wanted).flat[0],
        )
        yield "It is off by a constant factor.", lambda each: (each.got, ratio * each.wanted)
        yield (
            "It is off by a constant that is added or taken away.",
            lambda each: (each.got, each.wanted + gap),
        )
        yield (
            "That is one minus what is wanted, as if two cases were swapped.",
            lambda each: (each.got, 1 - each.wanted),
        )


def _factors(samples: Sequence[Sample]) -> Iterator[tuple[str, Callable[[Sample], float]]]:
    """The simplest first."""
    names = [name for name in samples[0].sizes if all(name in each.sizes for each in samples)]
    sizes = [("", 0), *((name, power) for name in names for power in (1, -1))]
    for number in (1, 2, 1 / 2, 4, 1 / 4, *LOGARITHMS):
        for name, power in sizes:
            for sign in (1, -1):
                if (number, power, sign) != (1, 0, 1):

                    def factor(
                        each: Sample, constant: float = sign * number, name: str = name, power: int = power
                    ) -> float:
                        return float(constant * float(each.sizes.get(name, 1)) ** power)

                    yield _in_words(sign, number, name, power), factor


def _in_words(sign: int, number: float, name: str, power: int) -> str:
    sentences = ["The sign is reversed."] if sign < 0 else []
    if number in LOGARITHMS:
        sentences.append(f"It is off by a factor, as if {LOGARITHMS[number]}.")
    elif number != 1:
        sentences.append(
            f"It is too {'large' if number > 1 else 'small'} by a factor of {max(number, 1 / number):g}."
        )
    if name:
        hint = " A sum and a mean differ by that." if name == "N" else ""
        sentences.append(
            f"It is {'also ' if sentences else ''}too {'large' if power > 0 else 'small'} by a "
            f"factor of {name}.{hint}"
        )
    return " ".join(sentences)
