"""What passes from a figure to its viewers."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lessons_lib import colours

type State = dict[str, Any]
type Piece = str | tuple[str, str]  # text, or (colour, text)
# The lines under the picture: each a piece, or a list of them.
type Readout = str | Sequence[Piece | Sequence[Piece]]
type Lines = list[list[tuple[str, str]]]
type Box = tuple[float, float, float, float]  # left, top, width, height, in picture units


@dataclass(frozen=True)
class Frame:
    svg: str
    readout: Lines
    handles: list[Box | None]
    error: str = ""

    @property
    def text(self) -> str:
        return self.error or "\n".join("".join(text for _, text in line) for line in self.readout)


def as_lines(readout: Readout | None) -> Lines:
    lines = readout.splitlines() if isinstance(readout, str) else readout or []
    return [
        [
            (colours.DATA, piece) if isinstance(piece, str) else (piece[0], str(piece[1]))
            for piece in ([line] if isinstance(line, str | tuple) else line)
        ]
        for line in lines
    ]


def describe(error: Exception) -> str:
    return textwrap.shorten(f"Cannot draw this. {type(error).__name__}: {error}", 200, placeholder=" …")
