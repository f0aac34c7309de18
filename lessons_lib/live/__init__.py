"""Live figures: ordinary matplotlib, redrawn as the hand moves. docs/figures.md shows how to write one."""

from lessons_lib.live.figure import LiveFigure
from lessons_lib.live.frame import Piece, Readout, State
from lessons_lib.live.render import ANY_SCRIPT
from lessons_lib.live.renderers import text_extent

__all__ = ["ANY_SCRIPT", "LiveFigure", "Piece", "Readout", "State", "text_extent"]
