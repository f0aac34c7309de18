"""Turns matplotlib artists into the still layer, the moving layer and the stored picture."""

import io
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.offsetbox import AnchoredOffsetbox, HPacker, TextArea, VPacker
from matplotlib.rcsetup import cycler
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lessons_lib import colours
from lessons_lib.live.frame import Box, Frame
from lessons_lib.live.handles import Handle, Pad
from lessons_lib.live.renderers import Vectors

# Some hosts call widgets back on a second thread, and matplotlib's settings and fonts are shared.
LOCK = threading.RLock()
STYLE = Path(__file__).with_name("course.mplstyle")
# Font families for text in any script. A browser finds its own, but matplotlib must be told of them.
# The last comes with matplotlib; named here, it draws a box for a missing letter with no warning.
FALLBACKS = {
    "Noto Sans CJK SC",
    "PingFang SC",
    "Microsoft YaHei",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
}
ANY_SCRIPT = [
    "sans-serif",
    *sorted(FALLBACKS & set(fontManager.get_font_names())),
    *{"Last Resort High-Efficiency"} & set(fontManager.get_font_names()),
]
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+|\n")
NO_TURN = re.compile(r' transform="rotate\(-?0 [-\d. ]*\)">')  # on level text, where it slows the browser
STILL = "A still picture. It moves once the lesson is started."
LINE_HEIGHT = 21


@contextmanager
def additions(figure: Figure) -> Iterator[list[Artist]]:
    """Collects the artists that the block adds to the panels, even if it raises."""
    added: list[Artist] = []
    before = {artist for ax in figure.axes for artist in ax.get_children()}
    try:
        yield added
    finally:
        for ax in figure.axes:
            added += [artist for artist in ax.get_children() if artist not in before]
            ax.containers.clear()


def remove(artists: Iterable[Artist]) -> None:
    for artist in artists:
        artist.remove()


def use_style() -> None:
    matplotlib.style.use([STYLE, {"axes.prop_cycle": cycler(color=colours.LINES)}])


@contextmanager
def _for_browser(salt: str) -> Iterator[None]:
    """As matplotlib.rc_context, which would copy every setting for each frame."""
    settings = {"svg.fonttype": "none", "svg.hashsalt": salt}
    before = {name: matplotlib.rcParams[name] for name in settings}  # type: ignore[index]
    matplotlib.rcParams.update(settings)  # type: ignore[arg-type]
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)  # type: ignore[arg-type]


def _svg(figure: Figure, artists: Iterable[Artist], salt: str) -> str:
    text = io.StringIO()
    with _for_browser(salt):
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        renderer = Vectors(*figure.bbox.size, text, metadata=metadata)  # type: ignore[no-untyped-call]
        for artist in sorted(artists, key=lambda artist: artist.zorder):
            artist.draw(renderer)
        renderer.finalize()  # type: ignore[no-untyped-call]
    # A hundredth of a pixel is enough for an outline.
    compact = re.sub(r'<path d="[^"]*"', lambda path: SPARE_DIGITS.sub("", path[0]), text.getvalue())
    return NO_TURN.sub(">", compact)


def still_svg(figure: Figure) -> str:
    return _svg(figure, [figure], "still")


def moving_svg(figure: Figure, artists: Iterable[Artist], salt: str) -> str:
    """The artists alone, as the inside of an <svg> element. Its stylesheet would apply to the whole page."""
    return _svg(figure, artists, salt).partition("</defs>")[2].rpartition("</svg>")[0]


def png(figure: Figure, frame: Frame, handles: Sequence[Handle | Pad], note: str = STILL) -> bytes:
    """The figure as it stands, with the handles and the readout that the browser would add."""
    lines = [[(colours.ERROR, frame.error)]] if frame.error else frame.readout
    if handles and note:
        lines = [*lines, [(colours.FAINT, note)]]
    extras = [
        _dot(figure, handle, box)
        for handle, box in zip(handles, frame.handles, strict=True)
        if box and isinstance(handle, Handle)
    ]
    if lines:
        rows: list[Artist] = [
            HPacker(
                children=[
                    TextArea(text, textprops={"color": c, "parse_math": False, "family": _fonts(text)})
                    for c, text in line
                ]
            )
            for line in lines
            if line
        ]
        readout = VPacker(children=rows, sep=6)
        anchor = (0.01, 0.0)
        extras.append(
            AnchoredOffsetbox(
                "upper left",
                child=readout,
                frameon=False,
                pad=0,
                bbox_to_anchor=anchor,
                bbox_transform=figure.transFigure,
            )
        )
    width, height = figure.get_size_inches()
    for extra in extras:
        figure.add_artist(extra)
    try:
        margin = (LINE_HEIGHT * len(lines) + 8) / 72
        box = Bbox([[0, -margin], [width, height]])
        figure.savefig(image := io.BytesIO(), format="png", dpi=108, bbox_inches=box)
    finally:
        remove(extras)
    return image.getvalue()


def _fonts(text: str) -> list[str]:
    """The fallbacks are slow to find and load, so they wait until a letter needs them."""
    usual = get_font(findfont(FontProperties()))
    return ANY_SCRIPT[:1] if all(usual.get_char_index(ord(letter)) for letter in text) else ANY_SCRIPT


def _dot(figure: Figure, handle: Handle, box: Box) -> Artist:
    return Text(
        box[0] / figure.bbox.width,
        1 - box[1] / figure.bbox.height,
        handle.mark or "  ",
        size=10,
        color="white",
        weight="bold",
        ha="center",
        va="center",
        bbox={"boxstyle": "circle,pad=0.2", "facecolor": handle.colour, "edgecolor": "white"},
    )
