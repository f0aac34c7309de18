"""matplotlib's renderers, made to share their measurements of text. Each would otherwise start afresh."""

from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from PIL import Image

type Extent = tuple[float, float, float]


@lru_cache(maxsize=2048)
def text_extent(text: str, font: FontProperties, ismath: Any = False) -> Extent:
    """Width, height and descent, in points."""
    return text_to_path.get_text_width_height_descent(text, font, ismath)


class Vectors(RendererSVG):
    """It writes no groups. They would add bytes, and ids that clash with other figures' on the page."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Extent:
        return text_extent(s, prop.copy(), ismath)


class _Pixels(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Extent:
        width, height, descent = map(self.points_to_pixels, text_extent(s, prop.copy(), ismath))
        return width, height, descent


@lru_cache(maxsize=1)  # a bitmap is large, so the figures take turns with one
def _bitmap(width: int, height: int, dpi: float) -> RendererAgg:
    return _Pixels(width, height, dpi)  # type: ignore[no-untyped-call]


class Canvas(FigureCanvasAgg):
    """For a figure's layout and its stored picture."""

    def get_renderer(self) -> RendererAgg:
        return _bitmap(*self.get_width_height(), self.figure.dpi)

    def print_png(self, filename_or_obj: Any, **_: Any) -> None:
        """With no transparency and little compression, which takes half the time."""
        renderer: Any = self.get_renderer()
        renderer.clear()
        self.figure.draw(renderer)
        image = Image.frombuffer("RGBA", self.get_width_height(), renderer.buffer_rgba())
        image.convert("RGB").save(filename_or_obj, "png", compress_level=1)
