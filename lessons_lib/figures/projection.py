"""Figures for lesson 3."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from lessons_lib import colours, least_squares
from lessons_lib.colours import COST, DATA, ERROR, FAINT, MODEL, RIVAL
from lessons_lib.drawing.labels import label
from lessons_lib.drawing.lines import line_data, line_handles
from lessons_lib.drawing.parts import (
    OfWeights,
    arrow,
    blank,
    key,
    padded,
    pair,
    per_unit,
    segments,
    straight,
    stroke,
    unpair,
)
from lessons_lib.drawing.readouts import apart, fixed, listed, scientific, signed, significant
from lessons_lib.drawing.surface import Range, lowest
from lessons_lib.inputs import BadInput, Floats
from lessons_lib.live import LiveFigure, Piece, Readout, State

type Solver = Callable[[Floats, Floats], Floats]
DASHES = ("-", (0, (3, 1.2)), (0, (1, 1)))  # one for each coordinate of the residual
MOST_DIGITS = 12  # past this the count differs from one machine to the next
CIRCLE = np.array([np.cos(np.linspace(0, 2 * np.pi, 61)), np.sin(np.linspace(0, 2 * np.pi, 61))])
LABEL_SIDES = np.array([1j, 1, -1j, -1, 0.8 + 0.8j, 0.8 - 0.8j, -0.8 - 0.8j, -0.8 + 0.8j])


class _Sketch:
    """The lines and labels of one frame, on a panel with equal scales.

    The lines are drawn as one artist, which is several times quicker than one for each.
    A place in the panel is often held as the complex number across + up × 1j.
    """

    def __init__(self, ax: Axes) -> None:
        self.ax, self.pixel = ax, 1 / per_unit(ax)[0]
        self.lines: list[tuple[Floats, object, float, object]] = []

    def line(self, points: ArrayLike, colour: object, width: float = 2.2, dashes: object = "-") -> None:
        self.lines.append((np.asarray(points, dtype=float), colour, width, dashes))

    def arrow(self, tail: Floats, tip: Floats, colour: str, width: float = 2.2, short_by: float = 0) -> None:
        """It can stop some pixels short, to clear a handle."""
        start, end = complex(*tail), complex(*tip)
        back = (start - end) / max(abs(start - end) / self.pixel, 20)  # one pixel towards the tail
        neck = end + short_by * back
        points = np.array([start, neck, neck + back * (9 + 4j), neck, neck + back * (9 - 4j)])
        self.line(np.column_stack([points.real, points.imag]), colour, width)

    def finish(self, *labels: tuple[Floats, str, str]) -> None:
        """Draws the lines, and each (point, text, colour) on the clearest side of its point."""
        paths, line_colours, widths, dashes = zip(*self.lines, strict=True)
        self.ax.add_artist(
            LineCollection(paths, colors=line_colours, linewidths=widths, linestyles=dashes, zorder=2)
        )
        starts = np.concatenate([path[:-1] for path in paths]) @ [1, 1j]
        ends = np.concatenate([path[1:] for path in paths]) @ [1, 1j]
        ink = (starts + np.linspace(0, 1, 12)[:, None] * (ends - starts)).ravel()
        taken = [(complex(*each.get_position()), self._half_width(each.get_text())) for each in self.ax.texts]
        for point, text, colour in labels:
            half_width = self._half_width(text)
            if (place := self._clearest(complex(*point), half_width, ink, taken)) is not None:
                taken.append((place, half_width))
                label(self.ax, place.real, place.imag, text, colour)

    def _half_width(self, text: str) -> float:
        return float((4.5 * len(text) + 2) * self.pixel)

    def _clearest(
        self, point: complex, half_width: float, ink: Floats, taken: list[tuple[complex, float]]
    ) -> complex | None:
        """The place beside `point` that is furthest from the lines, and covers no other label."""
        half_height, gap = 9 * self.pixel, 11 * self.pixel
        places = point + (half_width + gap) * LABEL_SIDES.real + 1j * (half_height + gap) * LABEL_SIDES.imag
        offsets = places[:, None] - ink
        room = np.maximum(abs(offsets.real) - half_width, abs(offsets.imag) - half_height).min(axis=1)
        left, bottom, right, top = self.ax.viewLim.extents
        for place in places[np.argsort(-np.minimum(room, 5 * self.pixel), kind="stable")].tolist():
            fits_across = left + half_width <= place.real <= right - half_width
            fits_up = bottom + half_height <= place.imag <= top - half_height
            covers_another = any(
                abs(place.real - other.real) < half_width + other_half
                and abs(place.imag - other.imag) < 2 * half_height
                for other, other_half in taken
            )
            if fits_across and fits_up and not covers_another:
                return complex(place)
        return None


@dataclass(frozen=True)
class _Camera:
    axes: Floats  # two rows: the directions of right and up, scaled by the zoom
    target: Floats  # the point at the centre of the picture

    def __call__(self, points: ArrayLike) -> Floats:
        return np.asarray((np.asarray(points) - self.target) @ self.axes.T)


class _Space:
    """The space with an axis for each of three points, seen with the column space as its floor."""

    def __init__(self, ax: Axes, X: Floats, y: Floats, residual: OfWeights) -> None:
        self.ax, self.X, self.y, self.residual = ax, X, y, residual
        self.size = float(np.linalg.norm(y)) or 1.0
        self.half_panel = self.size * np.array([0.8, 0.5])
        across, up = self.half_panel
        blank(ax, "One vector (drag to turn)", (-across, across), (-up, up))
        ax.text(-across, 0.94 * up, "an axis for each point", color=FAINT, va="center")
        # Two directions in the plane, and then the one that points from the plane towards y.
        directions = np.linalg.qr(X, mode="complete")[0].T
        self.floor = directions * np.where(directions @ y < 0, -1, 1)[:, None]
        self.target = (self.floor @ y * [0.72, 0.5, 0.4]) @ self.floor
        self.landmarks = np.array([np.zeros(3), y, *X.T])

    def patch(self, fitted: Floats) -> Floats:
        """The outline of a piece of the plane that lies under y, the columns and the fitted values."""
        places = np.vstack([self.landmarks, fitted]) @ self.floor[:2].T
        margin = self.size * np.array([0.1, 0.18])
        (left, near), (right, far) = places.min(axis=0) - margin, places.max(axis=0) + margin
        corners = np.array([[left, near], [right, near], [right, far], [left, far], [left, near]])
        return np.asarray(corners @ self.floor[:2])

    def stairs(self, r: Floats) -> Floats:
        """From y to y + r, by one step along each axis."""
        return np.asarray(self.y + np.tri(4, 3, -1) * r)

    def camera(self, state: State) -> _Camera:
        """It backs away when it must, so that everything stays in the panel."""
        w = pair(state, "w")
        turn, tilt = np.radians([state["turn"], state["tilt"]])
        right = [np.cos(turn), -np.sin(turn), 0]
        up = [np.sin(tilt) * np.sin(turn), np.sin(tilt) * np.cos(turn), np.cos(tilt)]
        close = _Camera(np.array([right, up]) @ self.floor, self.target)
        everything = np.vstack([self.patch(self.X @ w), self.stairs(self.residual(self.X, self.y, w))])
        overflow = np.max(abs(close(everything)) / (0.94 * self.half_panel))
        return _Camera(close.axes / max(overflow, 1), self.target)

    def tip(self, state: State) -> tuple[float, float]:
        across, up = self.camera(state)(self.X @ pair(state, "w"))
        return across, up

    def move_tip(self, state: State, *place: float) -> State:
        w, seen, plane = pair(state, "w"), self.camera(state), self.floor[:2].T
        # Seen edge-on, the plane has no depth to drag through; rcond drops that direction.
        shift = np.linalg.pinv(seen.axes @ plane, rcond=0.05) @ (place - seen(self.X @ w))
        return unpair("w", w + np.linalg.solve(plane.T @ self.X, shift))

    def angle(self, r: Floats) -> float:
        """Between r and the plane, in degrees."""
        along, across, up = self.floor @ r
        return float(np.degrees(np.arctan2(abs(up), np.hypot(along, across))))

    def draw_key(self, sketch: _Sketch, seen: _Camera) -> None:
        """The three axes, numbered, in a corner that is clear of the arrows."""
        hub = self.half_panel * [-0.76, 0.52]
        axes = 0.11 * self.size * seen.axes.T / np.linalg.norm(seen.axes[0])
        places: list[Floats] = []
        for point, (axis, dashes) in enumerate(zip(axes, DASHES, strict=True), start=1):
            sketch.line([hub, hub + axis], FAINT, 1.5, dashes)
            # Where two axes point the same way, a number moves out, or 1 and 3 would read as 13.
            for reach in range(8, 41, 4):
                place = hub + axis + reach * sketch.pixel * axis / (np.linalg.norm(axis) or 1)
                if all(np.linalg.norm(place - other) > 15 * sketch.pixel for other in places):
                    break
            places.append(place)
            label(self.ax, place[0], place[1], str(point), FAINT)

    def draw(self, state: State, fitted: Floats, r: Floats) -> None:
        seen, sketch = self.camera(state), _Sketch(self.ax)
        origin, y_tip, ones_tip, x_tip = seen(self.landmarks)
        stairs = seen(self.stairs(r))
        self.ax.add_artist(PathPatch(Path(seen(self.patch(fitted))), color=(MODEL, 0.13)))
        self.draw_key(sketch, seen)
        for i, dashes in enumerate(DASHES):
            sketch.line(stairs[i : i + 2], ERROR, 1.2, dashes)
        sketch.arrow(origin, ones_tip, RIVAL, 1.6)
        sketch.arrow(origin, x_tip, RIVAL, 1.6)
        sketch.arrow(origin, y_tip, DATA)
        sketch.arrow(origin, seen(fitted), MODEL, short_by=7)
        sketch.arrow(y_tip, stairs[-1], ERROR, 3, short_by=7)
        if self.angle(r) > 89.95 and np.linalg.norm(r) > 1e-9:
            legs = 0.08 * self.size * np.array([self.floor[2], -self.floor[0]])
            sketch.line(seen(fitted + np.array([[1, 0], [1, 1], [0, 1]]) @ legs), DATA, 1.2)
        sketch.finish(
            (y_tip, "y", DATA),
            (seen(fitted), "Xw", MODEL),
            (seen(self.y + r / 3), "r", ERROR),
            (ones_tip, "ones", RIVAL),
            (x_tip, "x", RIVAL),
        )


def _round_range(centre: float, reach: float) -> Range:
    unit = 10 ** np.floor(np.log10(reach))
    return float(unit * np.round((centre - reach) / unit)), float(unit * np.round((centre + reach) / unit))


def _turned(state: State, right: float, up: float) -> State:
    return {"turn": (state["turn"] - 200 * right + 180) % 360 - 180, "tilt": state["tilt"] - 150 * up}


def _three_points(ax: Axes, X: Floats, y: Floats, residual: OfWeights, ranges: list[Range]) -> None:
    """The scatter plot, tall enough for every line that the sliders allow."""
    x = X[:, 1]
    left, right = padded(x, 0.3)
    extremes = [np.array(w) for w in product(*ranges)]
    line_ends = [w[0] + w[1] * end for w in extremes for end in (left, right)]
    residual_ends = np.ravel([y + residual(X, y, w) for w in extremes])
    ax.set(title="Three points", xlabel="x", ylabel="y", xlim=(left, right), xticks=x)
    ax.set_ylim(padded([*y, *line_ends, *residual_ends], 0.02))
    ax.plot(x, y, "o", color=DATA)


def column_space(X: Floats, y: Floats, residual: OfWeights) -> LiveFigure:
    X, y = line_data(X, y)
    if len(y) != 3:
        raise BadInput("Only three points can be drawn as one vector in three dimensions.")
    figure = LiveFigure(
        "A line through three points, beside a 3-D view in which the three targets are one vector, "
        "all lines form a plane, and the three residuals are one arrow.",
        panels=(1, 1.7),
        height=340,
    )
    data, x, space = figure.axes[0], X[:, 1], _Space(figure.axes[1], X, y, residual)
    best = lowest(lambda w: float(np.sum(residual(X, y, w) ** 2)), least_squares.fit(X, y))
    reaches = 0.5 * space.size / np.abs(X).max(axis=0)
    ranges = [_round_range(centre, reach) for centre, reach in zip(best, reaches, strict=True)]
    _three_points(data, X, y, residual, ranges)
    # Only the slope starts wrong, so that Play passes through the nearest point.
    figure.number("w0", *ranges[0], best[0], label="intercept w₀")
    too_steep = best[1] + float(f"{0.6 * reaches[1]:.1g}")
    figure.number("w1", *ranges[1], too_steep, step=float(np.ptp(ranges[1])) / 200, label="slope w₁")
    figure.play("w1")
    figure.number("turn", -180, 180, -10, step=1)
    figure.number("tilt", -90, 90, 28, step=1)
    line_handles(figure, data, *padded(x, 0.2))
    figure.mapped_handle(space.ax, "predictions in the plane", space.tip, space.move_tip)
    figure.pad(space.ax, "turn the view", _turned)
    figure.preset("Nearest point", unpair("w", best))
    figure.preset("View edge-on", {"tilt": 0})
    figure.preset("View from above", {"tilt": 90})

    @figure.draw
    def draw(state: State) -> Readout:
        w = pair(state, "w")
        r = residual(X, y, w)
        for i, dashes in enumerate(DASHES):
            stroke(data, [x[i], x[i]], [y[i], y[i] + r[i]], color=ERROR, ls=dashes)
        straight(data, w)
        space.draw(state, X @ w, r)
        meeting = f"r meets the plane at {space.angle(r):.1f}°" if r @ r > 1e-18 else "y lies in the plane"
        if np.allclose(w, pair(figure.opening, "w")):
            meeting = ""  # it would answer the prediction above the figure
        return [
            apart(
                (MODEL, f"Xw = {listed(X @ w, 2)}"),
                (ERROR, f"r = {listed(r, 2)}"),
                (ERROR, f"‖r‖² = {fixed(r @ r, 2)}"),
            ),
            apart(["Xᵀ", (ERROR, "r"), f" = {listed(X.T @ r, 2)}"], meeting),
        ]

    return figure


def leverage(X: Floats, y: Floats, projector: Callable[[Floats], Floats]) -> LiveFigure:
    X, y = line_data(X, y)
    x, P, reach = X[:, 1], projector(X), float(f"{0.45 * (np.ptp(y) or 1):.1g}")
    figure = LiveFigure(
        "Salaries that can be dragged, their fitted values, and a bar for the change in each.",
        panels=(1.3, 1),
    )
    data, bars = figure.axes
    fitted_reach = reach * np.abs(P).max(axis=1)
    heights = padded([y - reach, y + reach, P @ y - fitted_reach, P @ y + fitted_reach], 0.04)
    data.set(title="Salaries and fitted values", ylabel="salary", ylim=heights)
    bars.set(title="How far each has moved", ylim=np.array([-1.05, 1.05]) * max(reach, *fitted_reach))
    for ax in figure.axes:
        ax.set(xlabel="year", xlim=padded(x, 0.15), xticks=x)
    data.plot(x, P @ y, color=FAINT, lw=1, ls="--")
    bars.axhline(0, color=FAINT, lw=1)
    figure.number("moved", 1, len(y), 2, step=1, label="which salary", colour=DATA)
    figure.number("by", -reach, reach, 0.75 * reach)

    def change(state: State) -> Floats:
        return np.array([state["by"] if i == state["moved"] - 1 else 0.0 for i in range(len(y))])

    def salary_at(i: int, state: State) -> tuple[float, float]:
        return x[i], y[i] + change(state)[i]

    def move_salary(i: int, state: State, _: float, height: float) -> State:
        return {"moved": i + 1, "by": height - y[i]}

    for i, year in enumerate(x):
        figure.mapped_handle(
            data, f"salary in year {year:g}", partial(salary_at, i), partial(move_salary, i), DATA
        )

    @figure.draw
    def draw(state: State) -> Readout:
        moves, followed = change(state), P @ change(state)
        stroke(data, x, P @ y + followed, marker="o", color=MODEL)
        for side, lengths, colour in [(-1, moves, DATA), (1, followed, MODEL)]:
            beside = x + side * np.ptp(x) / 28
            segments(bars, beside, 0, beside, lengths, color=colour, lw=14, solid_capstyle="butt")
        return [
            f"change in y = {listed(moves)}",
            [(MODEL, f"change in ŷ = P × change in y = {listed(followed)}")],
        ]

    return figure


def _unit_columns(degrees: float) -> Floats:
    """Two columns of length 1 at this angle. Their plane is that of the first two coordinates."""
    angle = np.radians(degrees)
    return np.array([[1, np.cos(angle)], [0, np.sin(angle)], [0, 0]])


def _plane_from_above(ax: Axes, y: Floats) -> None:
    blank(ax, "The plane, seen from above", (-2.6, 1.4), (-0.45, 1.35))
    ax.axhspan(-1, 2, color=MODEL, alpha=0.08, lw=0)
    ax.plot(*y[:2], "o", color=DATA, ms=14, mfc="none")
    key(ax, {"directly under y": {"color": DATA, "marker": "o", "mfc": "none", "ls": ""}}, loc="upper left")


def _draw_combination(ax: Axes, X: Floats, w: Floats, name: str) -> list[Piece]:
    """Draws the columns and the path that builds Xw from them, and returns the same as a sum."""
    origin, (first, second), fitted = np.zeros(2), X[:2].T, X[:2] @ w
    corner, sketch = w[0] * first, _Sketch(ax)
    left, right = ax.get_xlim()
    sketch.line([origin, corner, fitted], MODEL, 1.5, "--")
    sketch.arrow(origin, first, RIVAL)
    sketch.arrow(origin, second, RIVAL)
    sketch.finish((fitted, name, MODEL), (first, "c₀", RIVAL), (second, "c₁", RIVAL))
    stroke(ax, *fitted, marker="o", color=MODEL, ms=9)
    if not left <= corner[0] <= right:
        ax.text(left + 0.05, -0.3, "The path turns outside the picture.", color=MODEL)
    return [
        (MODEL, f"{name} = {fixed(w[0], 2)}"),
        (RIVAL, " c₀"),
        (MODEL, f" {signed(w[1], 2)}"),
        (RIVAL, " c₁"),
        (MODEL, f" = {listed(X @ w, 2)}"),
    ]


def _trail(ax: Axes, x: ArrayLike, y: ArrayLike, **style: object) -> None:
    """A curve as far as the learner has drawn it, with a dot at its end."""
    stroke(ax, x, y, marker="o", markevery=[-1], **style)


def closing_columns(fit: Solver) -> LiveFigure:
    y = np.array([0.5, 0.8, 1.0])
    figure = LiveFigure(
        "Two columns of length one, the multiples of them that add up to the projection, "
        "and the length of the weights against the angle between the columns.",
        panels=(1.7, 1),
        height=270,
    )
    floor, growth = figure.axes
    _plane_from_above(floor, y)
    angles = np.geomspace(90, 1, 50)
    lengths = np.array([np.linalg.norm(fit(_unit_columns(angle), y)) for angle in angles])
    growth.set(title="Length of the weights", xlabel="angle in degrees", ylabel="‖w‖")
    growth.set(xlim=(-4, 94), ylim=padded([0, *lengths], 0.05), xticks=[0, 30, 60, 90])
    figure.number("angle", 1, 90, 75, step=0.5, label="angle", colour=RIVAL)
    figure.mapped_handle(
        floor,
        "second column",
        lambda state: tuple(_unit_columns(state["angle"])[:2, 1]),
        lambda state, across, up: {"angle": np.degrees(np.arctan2(up, across))},
        RIVAL,
    )
    figure.preset("Right angle", {"angle": 90})
    figure.preset("Nearly parallel", {"angle": 1})

    @figure.draw
    def draw(state: State) -> Readout:
        X, passed = _unit_columns(state["angle"]), angles > state["angle"]
        w = fit(X, y)
        _trail(growth, [*angles[passed], state["angle"]], [*lengths[passed], np.linalg.norm(w)], color=MODEL)
        return [apart(_draw_combination(floor, X, w, "ŷ"), f"y = {listed(y, 2)}")]

    return figure


def ridge_path(ridge: Callable[[Floats, Floats, float], Floats]) -> LiveFigure:
    X, y = _unit_columns(8), np.array([0.7, 0.45, 1.0])
    figure = LiveFigure(
        "Two nearly parallel columns and the multiples of them that ridge regression chooses, "
        "beside the length of the weights and the squared error against the penalty.",
        panels=(1.7, 1),
        height=270,
    )
    floor, curves = figure.axes
    _plane_from_above(floor, y)

    def length_and_error(w: Floats) -> tuple[float, float]:
        return float(np.linalg.norm(w)), float(np.sum((X @ w - y) ** 2))

    penalties = np.geomspace(1e-4, 10, 41)
    measures = np.array([length_and_error(ridge(X, y, penalty)) for penalty in penalties])
    curves.set(title="Weights and cost", xlabel="penalty λ", xscale="log", xlim=(6e-5, 16))
    curves.set_ylim(padded([0, *measures.flat], 0.05))
    curves.set_xticks([0.0001, 0.01, 1], ["0.0001", "0.01", "1"])
    curves.minorticks_off()
    key(curves, {"‖w‖": {"color": MODEL}, "‖r‖²": {"color": ERROR, "ls": "--"}}, loc="upper right")
    figure.number("penalty", 1e-4, 10, 1e-4, label="penalty λ", log=True, colour=COST)
    figure.play("penalty")

    @figure.draw
    def draw(state: State) -> Readout:
        w, passed = ridge(X, y, state["penalty"]), penalties < state["penalty"]
        length, error = length_and_error(w)
        so_far = [*penalties[passed], state["penalty"]]
        _trail(curves, so_far, [*measures[passed, 0], length], color=MODEL)
        _trail(curves, so_far, [*measures[passed, 1], error], color=ERROR, ls="--")
        return [
            apart(_draw_combination(floor, X, w, "Xw"), f"y = {listed(y, 2)}"),
            apart(
                f"λ = {significant(state['penalty'], 3)}",
                (MODEL, f"‖w‖ = {fixed(length, 2)}"),
                (ERROR, f"‖r‖² = {fixed(error, 2)}"),
            ),
        ]

    return figure


def _direction(state: State) -> Floats:
    angle = np.radians(state["direction"])
    return np.array([np.cos(angle), np.sin(angle)])


def _draw_singular_vectors(before: Axes, after: Axes, X: Floats) -> str:
    _, stretches, Vt = np.linalg.svd(X)
    for v, dashes in zip(Vt, DASHES, strict=False):
        stroke(before, *np.outer(v, [-1, 1]), color=COST, lw=1.5, ls=dashes)
        stroke(after, *np.outer(X @ v, [-1, 1]), color=COST, lw=1.5, ls=dashes)
    return f"singular values {listed(stretches, 2)}"


def circle_to_ellipse() -> LiveFigure:
    figure = LiveFigure(
        "A circle of weight vectors of length one, and the ellipse that a two-column matrix makes of it.",
        panels=(1, 1.4),
        height=320,
    )
    before, after = figure.axes
    blank(before, "Every w of length 1", (-1.5, 1.5), (-1.5, 1.5))
    blank(after, "Every Xw, in the plane of the columns", (-3.5, 3.5), (-2.5, 2.5))
    before.plot(*CIRCLE, color=MODEL, lw=1.2)
    after.plot(*CIRCLE, color=FAINT, lw=1, ls=":")
    figure.number("direction", 0, 360, 100, step=1, label="direction of w")
    figure.play("direction", seconds=8)
    figure.mapped_handle(
        before,
        "weights",
        lambda state: tuple(_direction(state)),
        lambda state, across, up: {"direction": np.degrees(np.arctan2(up, across)) % 360},
    )
    for name, (across, up) in {"first": (2, 0), "second": (1, 1.2)}.items():
        figure.number(f"{name}0", -2.2, 2.2, across, step=0.05)
        figure.number(f"{name}1", -1.6, 1.6, up, step=0.05)
        figure.handle(after, f"{name} column", f"{name}0", f"{name}1", RIVAL)
    figure.choice("axes", "Show the axes")
    figure.preset("Dependent columns", unpair("first", (2, 1)) | unpair("second", (1, 0.5)))

    @figure.draw
    def draw(state: State) -> Readout:
        X, w = np.column_stack([pair(state, "first"), pair(state, "second")]), _direction(state)
        origin, sketch = np.zeros(2), _Sketch(after)
        arrow(before, origin, w, short_by=7, color=MODEL)
        sketch.line((X @ CIRCLE).T, MODEL, 1.2)
        for column in X.T:
            sketch.arrow(origin, column, RIVAL, 1.6, short_by=7)
        sketch.arrow(origin, X @ w, MODEL)
        sketch.finish((X @ w, "Xw", MODEL), (X[:, 0], "c₀", RIVAL), (X[:, 1], "c₁", RIVAL))
        revealed = (COST, _draw_singular_vectors(before, after, X)) if state["axes"] else ""
        length = fixed(float(np.linalg.norm(X @ w)), 2)
        return [apart((MODEL, f"w = {listed(w, 2)}"), (MODEL, f"‖Xw‖ = {length}"), revealed)]

    return figure


def correct_digits(X: Floats, y: Floats, solvers: Mapping[str, Solver]) -> LiveFigure:
    X, y = line_data(X, y)
    solvers, slope = dict(solvers), least_squares.fit(X, y)[1]
    if len(solvers) > len(colours.LINES):
        raise BadInput(f"This figure has room for {len(colours.LINES)} solvers, not {len(solvers)}.")
    figure = LiveFigure(
        "The correct digits in the slope from each solver, as the years are shifted.", height=270
    )
    (ax,) = figure.axes
    looks = zip(solvers, colours.LINES, ["-", "--", ":", "-."], strict=False)
    styles = {name: {"color": colour, "ls": dashes} for name, colour, dashes in looks}
    key(ax, styles, loc="lower left", bbox_to_anchor=(0.05, 0.05))
    ax.set(xlabel="power of ten added to the years", ylabel=f"correct digits, up to {MOST_DIGITS}")
    ax.set(xlim=(-0.3, 10.3), ylim=(-0.6, 14.5), xticks=range(11), yticks=range(0, 13, 3))
    figure.number("power", 0, 10, 1, step=0.25, label="power of ten", decimals=2, colour=DATA)
    figure.handle(ax, "shift", "power", 13.5, DATA)
    # A shift loses the smaller singular value in rounding, but does not change the product of the two.
    both_values = np.prod(np.linalg.svd(X, compute_uv=False))

    def shifted(power: float) -> Floats:
        return np.asarray(X + np.array([0, round(10**power)]))

    @cache
    def digits(name: str, power: float) -> float:
        try:
            error = abs(solvers[name](shifted(power), y)[1] - slope) / (abs(slope) or 1)
        except np.linalg.LinAlgError:
            return 0
        return float(np.clip(-np.log10(np.nan_to_num(error, nan=1) + 1e-300), 0, MOST_DIGITS))

    @figure.draw
    def draw(state: State) -> Readout:
        power = state["power"]
        so_far = [*np.arange(0, power, 0.25), power]
        fewest = min((digits(name, power) for name in styles), default=0)
        stroke(ax, [power, power], [fewest, 13.5], color=DATA, lw=1)
        for name, style in styles.items():
            _trail(ax, so_far, [digits(name, each) for each in so_far], **style)
        kappa = np.linalg.svd(shifted(power), compute_uv=False)[0] ** 2 / both_values
        counts = [(style["color"], f"{name} {digits(name, power):.0f}") for name, style in styles.items()]
        return [
            apart(
                f"shift {round(10**power)}", f"κ(X) = {scientific(kappa)}", f"κ(XᵀX) = {scientific(kappa**2)}"
            ),
            apart("correct digits:", *counts),
        ]

    return figure
