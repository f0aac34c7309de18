"""Pieces of drawing that several lessons share."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lessons_lib import colours
from lessons_lib.drawing.surface import Range, Surface
from lessons_lib.inputs import BadInput, Floats
from lessons_lib.live import ANY_SCRIPT, State

type OfWeights = Callable[[Floats, Floats, Floats], Any]  # a lesson's f(X, y, w)
SHADES = LinearSegmentedColormap.from_list("cost", ["#FFFFFF", "#E3BCD2"])


def plain(name: object) -> str:
    """A learner's text for matplotlib, which would read $…$ as maths. SVG cannot hold control characters."""
    return re.sub(r"[\x00-\x1f]", " ", str(name)).replace("$", r"\$")


def padded(values: ArrayLike, margin: float = 0.08) -> Range:
    low, high = float(np.min(np.asarray(values))), float(np.max(np.asarray(values)))
    if not np.isfinite([low, high]).all():
        raise BadInput(
            "A function given to this figure returns NaN or infinity, as 0 × log 0 does. Mend it first."
        )
    room = margin * (high - low or 1)
    return low - room, high + room


def contours(ax: Axes, cost: Surface) -> None:
    """A map of the cost over both weights, palest where it is lowest."""
    ax.set(xlim=cost.ranges[0], ylim=cost.ranges[1], xlabel="intercept w₀", ylabel="slope w₁")
    ax.locator_params(nbins=4)
    across, up, heights = cost.grid
    # Levels by share of the area give evenly spread rings, whatever the cost's scale.
    levels = np.unique(np.nanquantile(heights, [0, 0.006, 0.03, 0.09, 0.2, 0.36, 0.55, 0.75, 0.9, 1]))
    if len(levels) > 2:
        ax.contourf(across, up, heights, levels, colors=SHADES(np.linspace(0, 1, len(levels) - 1)))
        ax.contour(across, up, heights, levels[1:-1], colors=colours.COST, linewidths=0.6, linestyles="-")


def stroke(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """As ax.plot, in half the time: it parses no format and updates no limits."""
    ax.add_artist(Line2D(np.atleast_1d(x), np.atleast_1d(y), **style))


def segments(ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any) -> None:
    """Many separate strokes as one line, which draws far faster than a line for each."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    stroke(ax, np.ravel([x0, x1, gap], "F"), np.ravel([y0, y1, gap], "F"), **style)


def straight(ax: Axes, w: Floats, **style: Any) -> None:
    """The line w₀ + w₁x, across the panel."""
    ends = np.array(ax.get_xlim())
    style.setdefault("color", colours.MODEL)
    stroke(ax, ends, w[0] + w[1] * ends, **style)


def key(ax: Axes, entries: dict[str, dict[str, Any]], **placing: Any) -> None:
    """A legend for things that move, made from their styles."""
    ax.legend([ax.plot([], [], **style)[0] for style in entries.values()], list(entries), **placing)


def legend(ax: Axes, **placing: Any) -> Legend:
    """Unlike matplotlib's own, it keeps a label that starts with an underscore."""
    named = [line for line in ax.lines if not str(line.get_label()).startswith("_child")]
    return ax.legend(named, [str(line.get_label()) for line in named], prop={"family": ANY_SCRIPT}, **placing)


def by_class(ax: Axes, x: Floats, y: Floats, codes: ArrayLike, names: Sequence[Any], **style: Any) -> None:
    """`codes` gives each point's place in `names`."""
    for code, name in enumerate(names):
        chosen = np.asarray(codes) == code
        ax.plot(x[chosen], y[chosen], label=plain(name), **colours.class_style(code), **style)


def boundary(ax: Axes, w: Floats, **style: Any) -> None:
    """The line w₀ + w₁x₁ + w₂x₂ = 0, solved for the better-determined coordinate: it may be vertical."""
    across, up = np.array(ax.get_xlim()), np.array(ax.get_ylim())
    if abs(w[1]) * np.ptp(across) > abs(w[2]) * np.ptp(up):
        ax.plot(-(w[0] + w[2] * up) / w[1], up, **style)
    elif w[2]:
        ax.plot(across, -(w[0] + w[1] * across) / w[2], **style)


def per_unit(ax: Axes) -> Floats:
    """Picture units to one data unit, across and up."""
    return np.divide(ax.bbox.size, ax.viewLim.size)


def pair(state: State, name: str) -> Floats:
    """The vector held in two variables, such as w0 and w1."""
    return np.array([state[f"{name}0"], state[f"{name}1"]], dtype=float)


def unpair(name: str, vector: ArrayLike) -> State:
    return {f"{name}{index}": float(value) for index, value in enumerate(np.ravel(vector))}


def arrow(ax: Axes, tail: ArrayLike, tip: ArrayLike, short_by: float = 0, **style: Any) -> None:
    """An arrow drawn as one line, on a panel with equal scales. It can stop short, to clear a handle."""
    start, end = complex(*np.ravel(tail)), complex(*np.ravel(tip))
    pixels = max(abs(start - end) * per_unit(ax)[0], 20)
    back = (start - end) / pixels
    neck = end + short_by * back
    points = np.array([end, start, neck, neck + back * (9 + 4j), neck, neck + back * (9 - 4j)])
    stroke(ax, points.real, points.imag, **style)


def blank(ax: Axes, title: str, across: Range, up: Range) -> None:
    """A panel for geometry: no axes, and one scale in both directions."""
    ax.set(title=title, xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()
