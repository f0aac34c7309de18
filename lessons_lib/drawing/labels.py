"""Short labels that move with a picture."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text

from lessons_lib.live import text_extent

BASELINE = 0.26  # font sizes below the middle of a line, in DejaVu Sans


class Label(Text):
    """One level line of plain text, centred on its point. It skips the layout that makes Text slow."""

    def set_clip_path(self, *_: Any, **__: Any) -> None:
        """It is never clipped, so its panel need not work out the outline."""

    def draw(self, renderer: Any) -> None:
        text, font = self.get_text(), self.get_fontproperties()
        x, y = self.get_transform().transform(self.get_position())
        left = x - renderer.points_to_pixels(text_extent(text, font)[0]) / 2
        baseline = y - renderer.points_to_pixels(BASELINE * font.get_size_in_points())
        if renderer.flipy():
            baseline = renderer.get_canvas_width_height()[1] - baseline
        pen = renderer.new_gc()
        pen.set_foreground(self.get_color())
        renderer.draw_text(pen, left, baseline, text, font, 0, mtext=self)


def label(ax: Axes, x: float, y: float, text: str, colour: str) -> None:
    ax.add_artist(Label(x, y, text, color=colour, horizontalalignment="center", verticalalignment="center"))
