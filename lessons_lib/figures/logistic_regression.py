"""Figures for lesson 4."""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from lessons_lib import inputs, logistic
from lessons_lib.colours import CLASSES, COST, DATA, ERROR, FAINT, MODEL, RIVAL
from lessons_lib.descent import Descend, rises
from lessons_lib.drawing.lines import line_data
from lessons_lib.drawing.parts import (
    OfWeights,
    boundary,
    by_class,
    contours,
    key,
    padded,
    pair,
    segments,
    stroke,
    unpair,
)
from lessons_lib.drawing.readouts import apart, fixed, listed, signed
from lessons_lib.drawing.surface import Range, Surface, lowest
from lessons_lib.inputs import BadInput, Floats
from lessons_lib.live import LiveFigure, Readout, State
from lessons_lib.own_data.classes import classify as classify
from lessons_lib.own_data.classes import own_classes as own_classes

type Sigmoid = Callable[[Any], Any]
type Loss = Callable[[Floats, Floats], Floats]
type Point = tuple[float, float]

STEPS, NEWTON_STEPS, SEPARATION_STEPS = 200, 12, 500
TALLEST_BAR, HIGHEST_COST, LONGEST_WEIGHTS = 6, 2, 10
DASHED: dict[str, Any] = {"color": RIVAL, "ls": "--", "lw": 1.5}


def confidence(X: Floats, y: Floats, sigmoid: Sigmoid, loss: Loss) -> LiveFigure:
    X, y = line_data(*inputs.labelled_design(X, y))
    x, best = X[:, 1], _optimum(X, y, lambda X, y, w: np.mean(loss(X @ w, y)))
    figure = LiveFigure(
        "A sigmoid curve over the students' results, with its boundary, and a bar for each student's loss.",
        panels=(1.3, 1),
        height=280,
    )
    data, bars = figure.axes
    _results_panel(data, x, y, "hours of study")
    bars.set(title="Each student's loss", xlabel="hours of study", ylabel="loss ℓ")
    bars.set(xlim=data.get_xlim(), ylim=(0, TALLEST_BAR))
    figure.number("w0", *_widened((-10, 4), best[0]), -2, step=0.02, label="intercept w₀")
    figure.number("w1", *_widened((-1, 2), best[1]), 0.6, step=0.01, label="slope w₁")
    figure.number("scale", 0.1, 10, 1, label="scale of both", log=True)
    figure.mapped_handle(
        data,
        "boundary",
        lambda state: (-state["w0"] / state["w1"], 0.5) if state["w1"] else None,
        lambda state, place, _: {"w0": -state["w1"] * place},
    )
    figure.preset("Best weights", unpair("w", best) | {"scale": 1})
    figure.play("scale")

    @figure.draw
    def draw(state: State) -> Readout:
        w = state["scale"] * pair(state, "w")
        losses = loss(X @ w, y)
        segments(data, x, y, x, sigmoid(X @ w), color=ERROR, lw=1.2)
        _curve(data, sigmoid, w)
        segments(bars, x, 0, x, np.minimum(losses, TALLEST_BAR), color=COST, lw=14, solid_capstyle="butt")
        too_tall = _mark_exits(bars, np.c_[x, np.maximum(losses, 0)])
        model = f"p = σ({fixed(w[0], 2)} {signed(w[1], 2)} × hours)"
        return [
            apart((MODEL, model), _where(w), _score(X, y, w)),
            apart(
                (COST, f"C = mean of the bars = {fixed(losses.mean(), 4)}"),
                (COST, f"tallest bar: {fixed(losses.max(), 2)}"),
                (ERROR, "× marks a bar that is cut off") if too_tall else "",
            ),
        ]

    return figure


class _Valley:
    """The cost over the weights of one feature, which is either raw or standardised."""

    def __init__(self, X: Floats, y: Floats, cost: OfWeights, standardise: bool) -> None:
        mean, spread = (X[:, 1].mean(), X[:, 1].std()) if standardise else (0.0, 1.0)
        self.to_raw = np.array([[1, -mean / spread], [0, 1 / spread]])  # turns these weights into raw ones
        self.from_raw = np.array([[1, mean], [0, spread]])
        self.X = X @ self.to_raw
        self.cost = partial(cost, self.X, y)
        self.best = _optimum(self.X, y, cost)
        self.least = self.cost(self.best)
        across, up = ((-5, 5), (-3, 6)) if standardise else ((-7, 2), (-1, 2))
        self.surface = Surface(self.cost, _widened(across, self.best[0]), _widened(up, self.best[1]))

    def draw_map(self, ax: Axes, title: str) -> None:
        contours(ax, self.surface)
        ax.set_title(title)
        ax.locator_params(integer=True)
        ax.plot(*self.best, "+", color=RIVAL, ms=13, mew=2.5, zorder=3)


class _Walk:
    """A path of weights. The cost at a step is worked out when it is first shown."""

    def __init__(self, valley: _Valley, path: Floats) -> None:
        self.valley, self.path = valley, np.asarray(path)
        self._costs: list[float] = []

    def costs(self, step: int) -> Floats:
        self._costs += map(self.valley.cost, self.path[len(self._costs) : step + 1])
        return np.array(self._costs[: step + 1])


def descent(X: Floats, y: Floats, sigmoid: Sigmoid, cost: OfWeights, descend: Descend) -> LiveFigure:
    X, y = line_data(*inputs.labelled_design(X, y))
    valleys = {standardise: _Valley(X, y, cost, standardise) for standardise in (False, True)}
    descend = inspect.unwrap(descend)  # the readout reports divergence, so the watcher need not print it
    figure = LiveFigure(
        "The path of gradient descent on the contours of the cost, the sigmoid curve and boundary "
        "at one step, and the cost at every step.",
        panels=(1.15, 1, 1),
        height=290,
    )
    plane, data, history = figure.axes
    _results_panel(data, X[:, 1], y, "hours of study")
    history.set(title="Cost by step", xlabel="step", ylabel="cost C")
    history.set(xlim=(-6, STEPS + 6), ylim=(0, HIGHEST_COST), yticks=range(HIGHEST_COST + 1))
    _descent_controls(figure, valleys)

    @lru_cache(maxsize=1)
    def walk_from(start: Point, rate: float, valley: _Valley) -> _Walk:
        return _Walk(valley, descend(valley.X, y, valley.from_raw @ start, rate, STEPS))

    @figure.draw
    def draw(state: State) -> Readout:
        step, valley = state["step"], valleys[state["standardise"]]
        walk = walk_from((state["start0"], state["start1"]), state["rate"], valley)
        path, costs = walk.path[: step + 1], walk.costs(step)
        w = valley.to_raw @ path[-1]
        off_map = _trail(plane, path, MODEL)
        _curve(data, sigmoid, w)
        off_chart = _trail(history, np.c_[np.arange(step + 1), costs], COST)
        return [
            apart(f"step {step}:", (MODEL, f"w = {listed(path[-1], 3)}"), _where(w), _score(X, y, w)),
            apart(
                (COST, f"C = {fixed(costs[-1], 4)}"),
                (RIVAL, f"at the optimum, C = {fixed(valley.least, 4)}"),
                (ERROR, "the cost rises") if rises(costs[step // 2 :]) else "",
                (ERROR, "× off the panel") if off_map or off_chart else "",
            ),
        ]

    return figure


def _descent_controls(figure: LiveFigure, valleys: dict[bool, _Valley]) -> None:
    """The start is kept in raw weights, so that standardising begins from the same curve."""
    plane, _, history = figure.axes

    def backdrop(state: State) -> None:
        valley = valleys[state["standardise"]]
        valley.draw_map(plane, "The path")
        history.axhline(valley.least, **DASHED)

    def start(state: State) -> Point:
        w0, w1 = valleys[state["standardise"]].from_raw @ pair(state, "start")
        return w0, w1

    def start_at(state: State, *w: float) -> State:
        return unpair("start", valleys[state["standardise"]].to_raw @ w)

    def at_optimum(state: State) -> State:
        return start_at(state, *valleys[state["standardise"]].best) | {"rate": 0.1, "step": STEPS}

    best = valleys[False].best
    figure.number("start0", *_widened((-20, 20), best[0]), 1, step=0.01)
    figure.number("start1", *_widened((-2, 3), best[1]), -0.4, step=0.002)
    figure.number("rate", 0.01, 20, 0.1, label="rate η", log=True)
    figure.number("step", 0, STEPS, 40, step=1, label="step")
    figure.choice("standardise", "standardise")
    figure.backdrop(backdrop, "standardise")
    figure.mapped_handle(plane, "starting weights", start, start_at, DATA)
    figure.play("step", seconds=7)
    figure.preset("Rate 0.6", {"rate": 0.6, "step": STEPS, "standardise": False})
    figure.preset("Rate 0.6, standardised", {"rate": 0.6, "step": STEPS, "standardise": True})
    figure.preset("Start at the optimum", at_optimum)


def training(X: Floats, y: Floats, path: Floats, cost: OfWeights, new_point: Floats) -> LiveFigure:
    X, y = (array.copy() for array in inputs.labelled_design(X, y))
    path = inputs.matrix("path", path).copy()
    new_point = inputs.vector("new_point", new_point, 3, "column of X").copy()
    if X.shape[1] != 3 or path.shape[1] != 3 or len(path) < 2:
        raise BadInput("X and path must each have three columns, and path at least one step.")
    best, costs, last = _optimum(X, y, cost), [cost(X, y, w) for w in path], len(path) - 1
    least = cost(X, y, best)
    figure = LiveFigure(
        "Two classes of points with the boundary at one step of descent, and the cost by step.", (1.25, 1)
    )
    data, history = figure.axes
    _cloud_panel(data, X, y, new_point)
    history.plot(costs, color=COST)
    history.set(title="Cost by step", xlabel="step", ylabel="cost C", ylim=(0, 1.06 * max(costs)))
    figure.number("step", 0, last, last, step=1, label="step")
    figure.mapped_handle(
        history, "step", lambda state: (state["step"], costs[state["step"]]), lambda state, x, _: {"step": x}
    )
    figure.choice("optimum", "show the optimum")
    figure.play("step", seconds=8)

    def report(name: str, w: Floats, height: float, colour: str) -> Any:
        weights = colour, f"{name}: w = {listed(w, 2)}"
        verdict = f"new point: class {int(new_point @ w > 0)}"
        return apart(weights, (COST, f"C = {fixed(height, 4)}"), _score(X, y, w), verdict)

    @figure.draw
    def draw(state: State) -> Readout:
        step = state["step"]
        if state["optimum"]:
            boundary(data, best, **DASHED)
            stroke(history, history.get_xlim(), [least, least], **DASHED)
        boundary(data, path[step], color=MODEL, lw=1.2)
        return [
            report(f"step {step}", path[step], costs[step], MODEL),
            report("optimum", best, least, RIVAL) if state["optimum"] else (RIVAL, "optimum: hidden"),
        ]

    return figure


def _cloud_panel(ax: Axes, X: Floats, y: Floats, new_point: Floats) -> None:
    shown = np.vstack([X, new_point])
    ax.set(title="The boundary", xlabel="feature 1", ylabel="feature 2")
    ax.set(xlim=padded(shown[:, 1]), ylim=padded(shown[:, 2]))
    by_class(ax, X[:, 1], X[:, 2], y, ["class 0", "class 1"], ms=6)
    ax.plot(*new_point[1:], "*", color=DATA, ms=22, mew=0.8, mfc="none", label="new")
    ax.plot(*new_point[1:], "o", color=DATA, ms=2.5, mew=0, zorder=3)
    ax.plot([], [], color=MODEL, label="descent")
    ax.plot([], [], label="optimum", **DASHED)
    ax.legend(loc="upper left", bbox_to_anchor=(1.05, 1), labelspacing=0.8)


def separation(sigmoid: Sigmoid, gradient: OfWeights) -> LiveFigure:
    others, y = np.array([-3.0, -2, 1, 2, 3]), np.array([0.0, 0, 0, 1, 1, 1])  # y[0] is the point that moves
    first_of_class_1 = others[y[1:] == 1].min()
    figure = LiveFigure(
        "Six points, of which one can be dragged, the sigmoid that descent reaches, "
        "and the length of the weights by step.",
        panels=(1.2, 1),
        height=280,
    )
    data, growth = figure.axes
    _results_panel(data, others, y[1:], "feature")
    growth.set(title="Length of the weights", xlabel="step (logarithmic axis)", ylabel="‖w‖")
    growth.set(xscale="log", xlim=(1, 1.2 * SEPARATION_STEPS), ylim=(0, LONGEST_WEIGHTS))
    growth.xaxis.set_major_formatter("{x:g}")
    figure.number("x", -3, 3, 2.5, step=0.05, label="black point", colour=DATA)
    figure.number("penalty", 0, 0.1, 0, step=0.001, label="penalty λ")
    figure.handle(data, "a point of class 0", "x", 0, DATA)
    figure.preset("Separate", {"x": 0, "penalty": 0})
    figure.preset("Separate, with a penalty", {"x": 0, "penalty": 0.02})

    @figure.draw
    def draw(state: State) -> Readout:
        X, shrink, path = np.c_[np.ones(6), [state["x"], *others]], 1 - state["penalty"], [np.zeros(2)]
        for _ in range(SEPARATION_STEPS):
            path.append(shrink * path[-1] - gradient(X, y, path[-1]))
        lengths = np.linalg.norm(path, axis=1)
        _curve(data, sigmoid, path[-1])
        off_chart = _trail(growth, np.c_[np.arange(len(path), dtype=float), lengths][1:], MODEL)
        separable = round(state["x"], 9) <= first_of_class_1
        return [
            apart(
                *(
                    (MODEL, f"‖w‖ at step {step}: {fixed(lengths[step], 2)}")
                    for step in (5, 50, SEPARATION_STEPS)
                )
            ),
            apart(
                "the classes are separable" if separable else "the classes overlap",
                f"the last 100 steps added {fixed(lengths[-1] - lengths[-101], 3)}",
                (ERROR, "× off the panel") if off_chart else "",
            ),
        ]

    return figure


def newton(
    X: Floats, y: Floats, cost: OfWeights, descend: Descend, newton_step: OfWeights, rate: float
) -> LiveFigure:
    X, y = line_data(*inputs.labelled_design(X, y))
    valley, descend = _Valley(X, y, cost, standardise=False), inspect.unwrap(descend)
    figure = LiveFigure(
        "The paths of Newton's method and of gradient descent from one start, on the contours of the cost."
    )
    (plane,) = figure.axes
    valley.draw_map(plane, "Two searches from one start")
    colours = {"descent": MODEL, "Newton": DATA}
    styles = {name: {"color": colour, "marker": "o", "ms": 4, "lw": 1.3} for name, colour in colours.items()}
    key(plane, styles, loc="upper left", bbox_to_anchor=(1, 1))
    for name, limits, opening in zip(("start0", "start1"), valley.surface.ranges, (1, -0.2), strict=True):
        figure.number(name, *limits, opening, step=0.01)
    figure.number("step", 0, NEWTON_STEPS, 0, step=1, label="step")
    figure.handle(plane, "starting weights", "start0", "start1", DATA)
    figure.play("step", seconds=6)
    figure.preset("A start that is sure and wrong", {"start0": 1, "start1": 0.5, "step": 3})

    @figure.draw
    def draw(state: State) -> Readout:
        start, steps = pair(state, "start"), state["step"]
        paths = {
            "descent": descend(X, y, start, rate, steps),
            "Newton": _newton_path(partial(newton_step, X, y), start, steps),
        }
        lines = []
        for name, path in paths.items():
            off_map = _trail(plane, path, colours[name], marker="o", ms=4)
            lines.append(
                apart(
                    (colours[name], f"{name}, step {len(path) - 1}: w = {listed(path[-1], 3)}"),
                    (COST, f"C = {fixed(valley.cost(path[-1]), 4)}"),
                    (ERROR, "× off the panel") if off_map else "",
                    (ERROR, "no next step") if len(path) <= steps else "",
                )
            )
        return [*lines, (RIVAL, f"optimum: w = {listed(valley.best, 3)}, C = {fixed(valley.least, 4)}")]

    return figure


def _newton_path(step_from: Callable[[Floats], Floats], start: Floats, steps: int) -> Floats:
    """It ends early where the cost is so flat that the Hessian has no inverse."""
    path = [start]
    for _ in range(steps):
        try:
            with np.errstate(all="ignore"):
                following = step_from(path[-1])
        except np.linalg.LinAlgError:
            break
        if not np.all(np.abs(following) < 1e300):
            break
        path.append(following)
    return np.array(path)


def three_classes(
    X: Floats, species: Any, W: Floats, softmax: Callable[[Floats], Floats], features: Sequence[str]
) -> LiveFigure:
    """W has a row of weights for each class, in alphabetical order."""
    X, W = inputs.matrix("X", X).copy(), inputs.matrix("W", W).copy()
    names, codes = np.unique(species, return_inverse=True)
    if W.shape != (3, 3) or len(names) != 3 or X.shape != (len(codes), 3):
        raise BadInput("This figure needs three classes, a column of ones and two features, and a 3 by 3 W.")
    figure = LiveFigure(
        "Three classes, the region where each is likeliest, and the probability of each at a new point.",
        panels=(1.5, 1),
    )
    data, bars = figure.axes
    data.set(title="The likeliest class", xlabel=features[0], ylabel=features[1])
    data.set(xlim=padded(X[:, 1]), ylim=padded(X[:, 2]))
    _regions(data, lambda x: softmax(W @ x))
    by_class(data, X[:, 1], X[:, 2], codes, names.tolist(), ms=5)
    bars.set(title="The new penguin", ylabel="probability p", xlim=(-0.6, 2.6), ylim=(0, 1))
    bars.set_xticks(range(3), names)
    for j, limits in enumerate([data.get_xlim(), data.get_ylim()]):
        figure.number(f"x{j}", *limits, np.quantile(X[:, j + 1], 0.2), label=features[j], colour=DATA)
    figure.handle(data, "a new penguin", "x0", "x1", DATA, "?")

    @figure.draw
    def draw(state: State) -> Readout:
        z = W @ [1, *pair(state, "x")]
        p = softmax(z)
        for k in range(3):
            stroke(bars, [k, k], [0, p[k]], color=CLASSES[k], lw=40, solid_capstyle="butt")
        return [apart(f"z = {listed(z, 1)}", (MODEL, f"p = {listed(p, 3)}"), f"sum = {fixed(p.sum(), 3)}")]

    return figure


def _regions(ax: Axes, chances: Callable[[Floats], Floats]) -> None:
    """Tints the part of the panel where each class leads."""
    across, up = np.linspace(*ax.get_xlim(), 80), np.linspace(*ax.get_ylim(), 80)
    p = np.array([[chances(np.array([1, x1, x2])) for x1 in across] for x2 in up])
    # The logarithms vary evenly between grid points, so the edges come out smooth.
    scores = np.log(np.maximum(p, 1e-300))
    tints = [0.85 + 0.15 * np.array(to_rgb(colour)) for colour in CLASSES]
    # Each class paints over those before it wherever it beats them all, so no gap is left between regions.
    ax.set_facecolor(tuple(tints[0]))
    for k in range(1, p.shape[2]):
        lead = scores[:, :, k] - scores[:, :, :k].max(axis=2)
        ax.contourf(across, up, lead, [0, 1000], colors=[tints[k]])


def _optimum(X: Floats, y: Floats, cost: OfWeights) -> Floats:
    """The lowest point of the given cost. The course's own solver supplies only the first guess."""
    return lowest(partial(cost, X, y), logistic.fit(X, y))


def _widened(limits: Range, value: float) -> Range:
    return min(limits[0], float(np.floor(value - 0.5))), max(limits[1], float(np.ceil(value + 0.5)))


def _trail(ax: Axes, points: Floats, colour: str, **style: Any) -> bool:
    """A line through the points, with a dot on the last. Returns whether any is outside the panel."""
    stroke(ax, points[:, 0], points[:, 1], color=colour, lw=1.3, **style)
    stroke(ax, *points[-1], color=colour, marker="o")
    return _mark_exits(ax, points)


def _mark_exits(ax: Axes, points: Floats) -> bool:
    """Puts a × on the panel's edge, nearest to each point outside it. Returns whether there are any."""
    low, high = ax.viewLim.get_points()
    nearest = np.clip(points, low, high)
    exits = nearest[np.any(nearest != points, axis=1)]
    if len(exits):
        # Marks that would cover one another are drawn once.
        _, distinct = np.unique(np.round(12 * (exits - low) / (high - low)) @ [1, 13], return_index=True)
        stroke(ax, *exits[distinct].T, color=ERROR, marker="x", mew=2, ls="", clip_on=False)
    return bool(len(exits))


def _results_panel(ax: Axes, x: Floats, y: Floats, xlabel: str) -> None:
    ax.set(title="The model", xlabel=xlabel, ylabel="label y, probability p")
    ax.set(xlim=padded(x, 0.1), ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
    by_class(ax, x, y, y, [0, 1], ms=9)


def _curve(ax: Axes, sigmoid: Sigmoid, w: Floats) -> None:
    """The probability across the panel, and the boundary."""
    x = np.linspace(*ax.get_xlim(), 130)  # from 128 points, matplotlib leaves out those that change nothing
    stroke(ax, x, sigmoid(w[0] + w[1] * x), color=MODEL)
    if w[1]:
        stroke(ax, [-w[0] / w[1]] * 2, ax.get_ylim(), color=FAINT, lw=1.2, ls="--")


def _where(w: Floats) -> str:
    return f"boundary at {fixed(-w[0] / w[1], 2)}" if w[1] else "no boundary"


def _score(X: Floats, y: Floats, w: Floats) -> str:
    return f"{np.sum((X @ w > 0) == y)} of {len(y)} right"
