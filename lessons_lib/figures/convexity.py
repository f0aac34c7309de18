"""Figures for lesson 2."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from lessons_lib import least_squares
from lessons_lib.colours import COST, DATA, ERROR, FAINT, MODEL, RIVAL
from lessons_lib.drawing.labels import label
from lessons_lib.drawing.lines import best_line, line_data, weight_ranges
from lessons_lib.drawing.parts import (
    SHADES,
    OfWeights,
    arrow,
    contours,
    padded,
    pair,
    segments,
    straight,
    stroke,
    unpair,
)
from lessons_lib.drawing.readouts import apart, fixed, listed, significant
from lessons_lib.drawing.surface import Surface
from lessons_lib.inputs import BadInput, Floats, vector
from lessons_lib.live import LiveFigure, Piece, Readout, State

type OfWeight = Callable[[float], float]
ROUNDING = 1e-13  # as a share of the greatest value: a smaller difference means nothing


def chord_test(X: Floats, y: Floats, cost: OfWeights, a: Floats, b: Floats) -> LiveFigure:
    X, y = line_data(X, y)
    ends = {"a": vector("a", a, 2, "weight"), "b": vector("b", b, 2, "weight")}
    figure = LiveFigure(
        "Two weight vectors on the contours of the cost, and the cost along the segment between them, "
        "with its chord.",
        panels=(1, 1.1),
    )
    plane, along = figure.axes
    surface, best = _cost_map(plane, X, y, cost, *ends.values())
    along.set(title="Cost along the segment", xlabel="t", ylabel="cost, rescaled to fit")
    along.set(xlim=(-0.05, 1.05), ylim=(-0.03, 1.06), yticks=[])
    along.set_xticks([0, 0.5, 1], ["0, at a", "0.5", "1, at b"])
    for name, start in ends.items():
        figure.number(f"{name}0", *surface.ranges[0], start[0])
        figure.number(f"{name}1", *surface.ranges[1], start[1])
        figure.handle(plane, f"weights {name}", f"{name}0", f"{name}1", RIVAL, name)
    figure.number("t", 0, 1, 0.2, step=0.01, label="t")
    figure.play("t", seconds=4)
    figure.choice("formula", "show the formula for squares")
    low_corner, high_corner = np.transpose(surface.ranges)
    figure.preset("Across the valley", unpair("a", low_corner) | unpair("b", high_corner))
    if best is not None:
        figure.preset("a at the best line", unpair("a", best))
    shares = np.linspace(0, 1, surface.affordable(201))

    @lru_cache(maxsize=1)  # sliding t leaves the curve as it is
    def curve_between(a: tuple[float, ...], b: tuple[float, ...]) -> Floats:
        return surface.at(*(np.outer(a, 1 - shares) + np.outer(b, shares)))

    @figure.draw
    def draw(state: State) -> Readout:
        a, b, t = pair(state, "a"), pair(state, "b"), state["t"]
        w = (1 - t) * a + t * b
        curve = curve_between(tuple(a), tuple(b))
        on_chord, on_curve = (1 - t) * curve[0] + t * curve[-1], cost(X, y, w)
        stroke(plane, [a[0], b[0]], [a[1], b[1]], color=RIVAL)
        stroke(plane, w[0], w[1], marker="o", color=MODEL)
        _curve_and_chord(along, shares, curve, t, on_curve)
        measured, formula = _two_gaps(on_chord, on_curve, t, np.sum((X @ (a - b)) ** 2))
        return [
            apart(
                (RIVAL, f"a = {listed(a, 1)}"), (RIVAL, f"b = {listed(b, 1)}"), (MODEL, f"w = {listed(w, 1)}")
            ),
            measured,
            formula if state["formula"] else "formula for squares: hidden",
        ]

    return figure


def _cost_map(
    ax: Axes, X: Floats, y: Floats, cost: OfWeights, *ends: Floats
) -> tuple[Surface, Floats | None]:
    """Draws contours that take in the ends and the best line. A cost that falls for ever has no best line."""
    surface = Surface(partial(cost, X, y), *weight_ranges(X, y, *ends))
    with np.errstate(all="ignore"):
        best = best_line(X, y, surface)
    is_near = np.all(abs(best - np.mean(surface.ranges, axis=1)) < 100 * np.ptp(surface.ranges, axis=1))
    if is_near and (wider := weight_ranges(X, y, *ends, best)) != surface.ranges:
        surface = Surface(surface.cost, *wider)
    contours(ax, surface)
    ax.set_title("Cost of every line")
    return surface, best if is_near else None


def _curve_and_chord(ax: Axes, shares: Floats, curve: Floats, t: float, on_curve: float) -> None:
    # The point at t joins the curve, so that no bump can be measured and not drawn.
    place = np.searchsorted(shares, t)
    heights = np.insert(curve, place, on_curve)
    heights -= min(heights.min(), 0)
    heights /= heights.max() or 1
    on_chord = (1 - t) * heights[0] + t * heights[-1]
    stroke(ax, np.insert(shares, place, t), heights, color=COST)
    stroke(ax, [0, 1], heights[[0, -1]], marker="o", color=RIVAL)
    stroke(ax, [t, t], [heights[place], on_chord], color=ERROR, lw=3)
    stroke(ax, t, heights[place], marker="o", color=MODEL)


def _two_gaps(on_chord: float, on_curve: float, t: float, squared_length: float) -> list[list[Piece]]:
    return [
        [
            "measured: ",
            (RIVAL, f"chord {fixed(on_chord)}"),
            " − ",
            (COST, f"curve {fixed(on_curve)}"),
            " = ",
            (ERROR, f"gap {fixed(on_chord - on_curve)}"),
        ],
        [
            "formula for squares: t(1 − t) ‖X(a − b)‖² = ",
            f"{fixed(t * (1 - t), 4)} × {fixed(squared_length)} = ",
            (ERROR, fixed(t * (1 - t) * squared_length)),
        ],
    ]


def tangent_test(f: OfWeight, reach: float = 2) -> LiveFigure:
    """A function from −reach to reach with one tangent, and its slope as far as the tangent has come."""
    figure = LiveFigure(
        "A curve with its tangent at one point, and a graph of the curve's slope up to that point.",
        panels=(1.2, 1),
        height=280,
    )
    curve, graph = figure.axes
    weights = np.linspace(-reach, reach, 201)
    heights, slopes, _ = np.transpose([_derivatives(f, w) for w in weights])
    curve.plot(weights, heights, color=COST)
    curve.set(title="The curve and a tangent", xlabel="w", ylabel="f(w)", ylim=padded(heights, 0.2))
    graph.axhline(0, color=FAINT, lw=0.8)
    graph.set(title="The tangent's slope", xlabel="w", ylabel="f′(w)", ylim=padded([0, *slopes]))
    for ax in figure.axes:
        ax.set_xlim(padded(weights, 0.04))
        ax.locator_params(nbins=5)
    figure.number("w", -reach, reach, -0.8 * reach, label="w")
    figure.mapped_handle(curve, "point of contact", partial(_on_curve, f, "w"), partial(_along, "w"))
    figure.play("w", seconds=8)

    @figure.draw
    def draw(state: State) -> Readout:
        w = state["w"]
        height, slope, bend = _derivatives(f, w)
        tangent = height + slope * (weights - w)
        dips = tangent - heights > 1e-7 * np.abs(heights).max()  # the slope is only a close estimate
        straight(curve, np.array([height - slope * w, slope]), lw=1.6)
        stroke(curve, weights, np.where(dips, heights, np.nan), color=ERROR, lw=5, solid_capstyle="butt")
        passed = weights < w
        stroke(
            graph, [*weights[passed], w], [*slopes[passed], slope], marker="o", markevery=[-1], color=MODEL
        )
        return [
            apart((MODEL, f"slope f′ = {fixed(slope, 2)}"), f"second derivative f″ = {fixed(bend, 2)}"),
            (ERROR, "The thick part of the curve is under this tangent.")
            if dips.any()
            else "No part of the curve shown is under this tangent.",
        ]

    return figure


def _derivatives(f: OfWeight, w: float, step: float = 1e-4) -> tuple[float, float, float]:
    """f, f′ and f″, from the heights a small step to either side."""
    left, middle, right = f(w - step), f(w), f(w + step)
    return middle, (right - left) / (2 * step), (right - 2 * middle + left) / step**2


def _on_curve(f: OfWeight, name: str, state: State) -> tuple[float, float]:
    return state[name], f(state[name])


def _along(name: str, state: State, x: float, y: float) -> State:
    return {name: x}


class SampledLoss:
    """A loss of one weight, and how far it rises above a chord."""

    WEIGHTS = np.linspace(-6, 6, 481)
    # A curve may rise above a chord only just after leaving it, so the samples crowd towards both ends.
    NEAR_AN_END = 0.5 ** np.arange(1, 25)

    def __init__(self, loss: OfWeight) -> None:
        self.loss = loss
        self.heights = self.at(self.WEIGHTS)
        self.rounding = ROUNDING * np.abs(self.heights).max()

    def at(self, weights: Floats) -> Floats:
        return np.array([self.loss(w) for w in weights], dtype=float)

    def greatest_rise(self, a: float, b: float) -> tuple[float, float]:
        """Where the curve is furthest above the chord from a to b, and how far. That is 0 if it never is."""
        ends = np.sort([a, b])
        chord = partial(np.interp, xp=ends, fp=self.at(ends))
        inside = (ends[0] < self.WEIGHTS) & (ends[1] > self.WEIGHTS)
        extra = np.r_[ends, a + (b - a) * self.NEAR_AN_END, b + (a - b) * self.NEAR_AN_END]
        weights = np.r_[self.WEIGHTS[inside], extra]
        rises = np.r_[self.heights[inside], self.at(extra)] - chord(weights)
        if rises.max() <= self.rounding:
            return a, 0
        # Look again, more finely, between the samples on either side of the highest.
        peak = weights[rises.argmax()]
        closer = np.r_[peak, np.linspace(weights[weights < peak].max(), weights[weights > peak].min(), 21)]
        rises = self.at(closer) - chord(closer)
        return closer[rises.argmax()], rises.max()


def three_losses(losses: Mapping[str, OfWeight]) -> LiveFigure:
    sampled = {name: SampledLoss(loss) for name, loss in losses.items()}
    figure = LiveFigure(
        f"The same chord drawn on each of these losses: {', '.join(losses)}.",
        panels=[1] * len(losses),
        height=270,
    )
    figure.number("a", -6, 6, 0, step=0.05, label="a", colour=RIVAL)
    figure.number("b", -6, 6, 4, step=0.05, label="b", colour=RIVAL)
    for ax, (name, each) in zip(figure.axes, sampled.items(), strict=True):
        ax.plot(each.WEIGHTS, each.heights, color=COST)
        ax.set(title=name, xlabel="weight w", xlim=(-6.6, 6.6), xticks=range(-6, 7, 3))
        ax.set_ylim(padded(each.heights))
        for end in "ab":
            at, to = partial(_on_curve, each.loss, end), partial(_along, end)
            figure.mapped_handle(ax, f"{end} on {name}", at, to, RIVAL, end)

    @figure.draw
    def draw(state: State) -> Readout:
        ends = np.array([state["a"], state["b"]])
        lines: list[list[Piece]] = []
        for ax, (name, each) in zip(figure.axes, sampled.items(), strict=True):
            stroke(ax, ends, each.at(ends), color=RIVAL)
            w, rise = each.greatest_rise(*ends)
            if rise:
                stroke(ax, [w, w], each.loss(w) - np.array([0, rise]), color=ERROR, lw=3, marker="_", ms=12)
                words = f"the curve rises {significant(rise, 2)} above this chord, at w = {fixed(w, 2)}"
                lines.append([f"{name}: ", (ERROR, words)])
            else:
                lines.append([f"{name}: ", (RIVAL, "the curve is never above this chord")])
        return lines

    return figure


def trough(X: Floats, y: Floats, hessian: Callable[[Floats], Floats]) -> LiveFigure:
    X, y = line_data(X, y)
    mean, offsets = X[:, 1].mean(), X[:, 1] - X[:, 1].mean()
    slope, last = least_squares.fit(X, y)[1], int(np.argmax(offsets))
    unit = np.ptp(y) / 15 or 1  # of weight, on the map
    figure = LiveFigure(
        "Salaries whose years can be squeezed together or shifted, a fan of lines of equal cost, and the "
        "contours of the cost about its minimum, with the Hessian's two eigenvectors.",
        panels=(1.25, 1),
    )
    data, plane = figure.axes
    span = padded(np.r_[1.5 * offsets, mean + 1.5 * offsets])
    data.set(
        title="Fits that cost the same", xlabel="year", ylabel="salary y", xlim=span, ylim=padded(y, 0.2)
    )
    plane.set(title="The cost about its minimum", xlabel="change in intercept", ylabel="change in slope")
    plane.set(xlim=(-6 * unit, 6 * unit), ylim=(-5 * unit, 5 * unit), aspect="equal", facecolor=SHADES(1.0))
    plane.locator_params(nbins=4)
    figure.number("spread", 0, 1.5, 1, step=0.01, label="spread of the years", colour=DATA)
    figure.number("mean", min(0, mean), max(0, mean) or 1, mean, label="mean year", colour=DATA)
    figure.mapped_handle(
        data,
        "spread of the years",
        lambda state: (state["mean"] + state["spread"] * offsets[last], y[last]),
        lambda state, x, _: {"spread": (x - state["mean"]) / offsets[last]},
        DATA,
    )
    figure.preset("All years equal", {"spread": 0, "mean": mean})
    figure.preset("Centred", {"spread": 1, "mean": 0})

    @figure.draw
    def draw(state: State) -> Readout:
        years = state["mean"] + state["spread"] * offsets
        bowl = _Bowl(hessian(np.column_stack([X[:, 0], years])), unit)
        bowl.draw(plane)
        # Squeezing the years steepens the best line, which still passes through the mean point.
        best_slope = slope / state["spread"] if state["spread"] else 0
        best = np.array([y.mean() - best_slope * state["mean"], best_slope])
        w0, w1 = (best + bowl.steps_of_equal_cost()).T
        segments(data, span[0], w0 + w1 * span[0], span[1], w0 + w1 * span[1], color=MODEL, lw=0.8, alpha=0.6)
        stroke(data, years, y, marker="o", ls="", color=DATA)
        return bowl.readout()

    return figure


class _Bowl:
    """A quadratic cost about its minimum, where a step v adds vᵀHv / 2."""

    SIZES = np.array([20, 14, 9, 5.3, 2.7, 1])  # of the ovals, outermost first
    FILLS = SHADES(np.linspace(0.85, 0, len(SIZES)))
    NAMES, COLOURS = ("λ₁", "λ₂"), (RIVAL, ERROR)
    # A circle as four Bézier arcs: true to 0.03%, in a sixth of the points that a polygon needs.
    # Its points are complex numbers, so multiplying by 1j turns an arc through a right angle.
    ARC = np.array([1 + 0.5523j, 0.5523 + 1j, 1j])
    CIRCLE = np.r_[1, ARC, 1j * ARC, -ARC, -1j * ARC]
    CODES = np.array([Path.MOVETO, *[Path.CURVE4] * 12])

    def __init__(self, hessian: Floats, unit: float) -> None:
        self.unit = unit
        self.curvatures, directions = np.linalg.eigh(hessian)
        least, greatest = self.curvatures
        if greatest <= 0 or least < -ROUNDING * greatest:
            raise BadInput(f"A Hessian with eigenvalues {listed(self.curvatures, 3)} makes no bowl.")
        self.is_flat = least <= ROUNDING * greatest
        if self.is_flat:
            self.curvatures[0] = 0
        # Either sign gives an eigenvector. These keep the arrows from flipping during a drag.
        sides = [(1, -1), (1, 1)]  # down to the right, and up to the right
        self.directions = [v if v @ side > 0 else -v for v, side in zip(directions.T, sides, strict=True)]
        # A flat direction is drawn as an oval so long that its sides are parallel within the panel.
        self.radii = 3 * unit / np.sqrt([1e-6 * greatest if self.is_flat else least, greatest])

    def on_oval(self, circle: np.ndarray) -> Floats:
        """Points of the unit circle, given as complex numbers, stretched onto the innermost oval."""
        return np.asarray(np.column_stack([circle.real, circle.imag]) * self.radii @ self.directions)

    def steps_of_equal_cost(self) -> Floats:
        """Round the innermost oval; or in a trough, along the floor."""
        if self.is_flat:
            return np.outer(np.linspace(-18, 18, 9) * self.unit, self.directions[0])
        return self.on_oval(np.exp(2j * np.pi * np.arange(10) / 10))

    def draw(self, ax: Axes) -> None:
        oval = self.on_oval(self.CIRCLE)
        paths = [Path(size * oval, self.CODES) for size in self.SIZES]
        ax.add_collection(
            PathCollection(paths, facecolors=self.FILLS, edgecolors=COST, lw=0.7), autolim=False
        )
        for v, name, colour in zip(self.directions, self.NAMES, self.COLOURS, strict=True):
            arrow(ax, (0, 0), 3.4 * self.unit * v, color=colour)
            x, y = 4.2 * self.unit * v
            label(ax, x, y, name, colour)

    def readout(self) -> Readout:
        eigenpairs = zip(self.curvatures, self.directions, self.NAMES, self.COLOURS, strict=True)
        ratio = "infinite" if self.is_flat else fixed(self.curvatures[1] / self.curvatures[0], 2)
        return [
            apart(
                *(
                    (colour, f"{name} = {significant(value)} along {listed(v, 2)}")
                    for value, v, name, colour in eigenpairs
                )
            ),
            f"condition number: {ratio}",
        ]
