"""Figures for lesson 1."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import EngFormatter

from lessons_lib import least_squares
from lessons_lib.colours import COST, DATA, ERROR, FAINT, MODEL, RIVAL
from lessons_lib.drawing.lines import least_absolute, line_data, line_handles, weight_map, weight_ranges
from lessons_lib.drawing.parts import (
    OfWeights,
    arrow,
    contours,
    key,
    padded,
    pair,
    per_unit,
    segments,
    straight,
    stroke,
    unpair,
)
from lessons_lib.drawing.readouts import apart, fixed, listed, signed
from lessons_lib.drawing.surface import Range, Surface, lowest
from lessons_lib.inputs import Floats, design, vector
from lessons_lib.live import LiveFigure, Piece, Readout, State
from lessons_lib.own_data.line import own_line as own_line

type Fit = Callable[[Floats, Floats], Floats]
type Gradient = Callable[[Floats], Floats]
FURTHEST = 20  # in widths of the map; a point beyond that is too far to widen the map for
SAMPLES = 200


def line_and_cost(X: Floats, y: Floats, cost: OfWeights) -> LiveFigure:
    X, y = line_data(X, y)
    years = X[:, 1]
    figure = LiveFigure(
        "A line through the salaries with its residuals, the same line as a dot on the contours of the cost, "
        "and the cost against the slope.",
        panels=(1.25, 1, 0.85),
    )
    data, plane, cut = figure.axes
    _salary_panel(data, years, y, "The line")
    data.plot(years, y, "o", color=DATA)
    surface, best = _map_with_lowest(plane, X, y, cost)
    _two_weights(figure, plane)
    slopes = np.linspace(*plane.get_ylim(), surface.affordable(41))
    slice_at = lru_cache(maxsize=1)(partial(surface.at, w1=slopes))
    _slice_panel(cut, surface)
    line_handles(figure, data, years.min() - np.ptp(years) / 8, years.max() - np.ptp(years) / 8)
    if best is not None:
        figure.preset("Best line", unpair("w", best))
    figure.play("w1")

    @figure.draw
    def draw(state: State) -> Readout:
        w = pair(state, "w")
        predictions, total = X @ w, cost(X, y, w)
        residuals = predictions - y
        squared = math.isclose(total, residuals @ residuals)
        corners = _squares(data, years, y, residuals) if squared else np.c_[years, predictions]
        segments(data, years, y, years, predictions, color=ERROR)
        straight(data, w)
        stroke(plane, [w[0], w[0]], slopes[[0, -1]], color=COST, lw=1.2, ls="--")
        stroke(cut, slopes, slice_at(w[0]), color=COST)
        stroke(cut, w[1], total, marker="o", color=MODEL, ms=9)
        working = _added_squares(residuals) if squared else _added_terms(X, y, w, cost)
        warning: list[Piece] = [] if _holds(data, corners) else [(FAINT, "partly off the panel")]
        return [
            apart((MODEL, _equation(w)), (ERROR, f"r = {listed(residuals, 1)}"), warning),
            [(COST, "C"), " = ", *working, (COST, fixed(total, 1))],
        ]

    return figure


def _map_with_lowest(ax: Axes, X: Floats, y: Floats, cost: OfWeights) -> tuple[Surface, Floats | None]:
    """Contours that take in the cost's lowest point. A plain sum of residuals has none."""
    surface = Surface(partial(cost, X, y), *weight_ranges(X, y))
    with np.errstate(all="ignore"):
        best = surface.lowest(least_squares.fit(X, y), least_absolute(X, y))
    found = _is_near(best, surface.ranges)
    if found and (wider := weight_ranges(X, y, best)) != surface.ranges:
        surface = Surface(surface.cost, *wider)
    contours(ax, surface)
    ax.set_title("Cost of every line" if found else "No lowest point near here")
    return surface, best if found else None


def _slice_panel(ax: Axes, surface: Surface) -> None:
    heights = surface.grid[2]
    low, high = padded([0, *heights[np.isfinite(heights)]], 0.04)
    ax.set(title="Slice of the cost", xlabel="slope w₁", ylabel="cost C")
    ax.set(xlim=surface.ranges[1], ylim=(low, high))
    ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    ax.locator_params(nbins=4)


def _squares(ax: Axes, years: Floats, y: Floats, residuals: Floats) -> Floats:
    """A square on each residual, true on the screen, on the side away from the line. Returns the corners."""
    across, up = per_unit(ax)
    far, top = years + residuals * up / across, y + residuals
    corners = np.stack([np.c_[years, years, far, far], np.c_[y, top, top, y]], axis=-1)
    ax.add_artist(PathPatch(Path.make_compound_path_from_polys(corners), color=ERROR, alpha=0.25, lw=0))
    return corners.reshape(-1, 2)


def _added_squares(residuals: Floats) -> list[Piece]:
    return _written_sum([f"{fixed(abs(residual), 1)}²" for residual in residuals])


def _added_terms(X: Floats, y: Floats, w: Floats, cost: OfWeights) -> list[Piece]:
    """Each example's own cost, if those do add up to the whole."""
    terms = [cost(X[[i]], y[[i]], w) for i in range(len(y))]
    adds_up = math.isclose(sum(terms), cost(X, y, w))
    return _written_sum([fixed(term, 1) for term in terms]) if adds_up else []


def _written_sum(terms: list[str]) -> list[Piece]:
    return [(ERROR, " + ".join(terms)), " = "] if len(terms) < 8 else []


def steepest_step(X: Floats, y: Floats, cost: OfWeights, gradient: OfWeights) -> LiveFigure:
    X, y = line_data(X, y)
    figure = LiveFigure(
        "The contours of the cost, with the gradient's arrow and a step that can be turned; "
        "and how fast the cost changes, against the direction of the step.",
        panels=(1.45, 1),
    )
    plane, graph = figure.axes
    length, room = _true_angle_map(figure, plane, X, y, cost)
    figure.number("angle", 0, 360, 10, step=1, label="direction of v", colour=RIVAL)
    figure.mapped_handle(plane, "the step", partial(_tip, length), _turn, RIVAL)
    figure.play("angle", seconds=8)

    def rate(w: Floats, angle: float) -> float:
        """Measured from the cost alone, so that it is a test of the gradient."""
        step = 1e-4 * length
        return float(cost(X, y, w + step * _unit(angle)) - cost(X, y, w - step * _unit(angle))) / (2 * step)

    places = product(*(np.linspace(*ends, 3) for ends in room))
    _rate_panel(graph, max(math.hypot(rate(np.array(w), 0), rate(np.array(w), 90)) for w in places))
    points = Surface(partial(cost, X, y), *room).affordable(72) // 2  # each rate takes two calls

    @figure.draw
    def draw(state: State) -> Readout:
        w, angle = pair(state, "w"), state["angle"]
        angles = [*np.arange(0, angle, 360 / points), angle]
        rates = [rate(w, each) for each in angles]
        stroke(graph, angles, rates, color=RIVAL, marker="o", markevery=[-1])
        arrow(plane, w, _tip(length, state), short_by=9, color=RIVAL)
        uphill = np.ravel(gradient(X, y, w))
        size, bearing = math.hypot(*uphill), _bearing(uphill)
        has_direction = round(size) > 0
        if has_direction:
            arrow(plane, w, w + 1.3 * length * uphill / size, color=COST, lw=3)
        pointing = f"points at {fixed(bearing)}°" if has_direction else "points nowhere"
        return [
            (RIVAL, f"v points at {angle}°, where C changes by {fixed(rates[-1])} for each unit of length"),
            (COST, f"∇C = {listed(uphill)} {pointing}, and has length {fixed(size)}"),
        ]

    return figure


def _true_angle_map(
    figure: LiveFigure, ax: Axes, X: Floats, y: Floats, cost: OfWeights
) -> tuple[float, list[Range]]:
    """Contours on equal scales, so that angles are true. Returns an arrow's length, and the dot's ranges."""
    intercepts, slopes = weight_ranges(X, y)
    middle = np.mean([intercepts, slopes], axis=1)
    reach = np.ptp(slopes) / 2 * np.array([1.75, 1])
    length = reach[1] / 3
    low, high = middle - reach, middle + reach
    contours(ax, Surface(partial(cost, X, y), (low[0], high[0]), (low[1], high[1])))
    ax.set(title="Cost of every line", aspect="equal")
    ax.locator_params(nbins=5)
    key(ax, {"gradient ∇C": {"color": COST, "lw": 3}, "step v": {"color": RIVAL}}, loc="lower left")
    margin = 1.35 * length  # so that both arrows stay on the panel
    room = list(zip(low + margin, high - margin, strict=True))
    for j, start in enumerate(middle + reach * [0.45, 0.3]):
        figure.number(f"w{j}", *room[j], start)
    figure.handle(ax, "both weights", "w0", "w1")
    return float(length), room


def _rate_panel(ax: Axes, steepest: float) -> None:
    ax.set(
        title="How fast C changes", xlabel="direction of v (degrees)", ylabel="change in C per unit length"
    )
    ax.set(xlim=(-10, 370), xticks=range(0, 361, 90), ylim=padded([-steepest, steepest], 0.02))
    ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    ax.axhline(0, color=FAINT, lw=1)


def _unit(degrees: float) -> Floats:
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def _bearing(direction: Floats) -> float:
    return math.degrees(math.atan2(direction[1], direction[0])) % 360


def _tip(length: float, state: State) -> tuple[float, float]:
    across, up = pair(state, "w") + length * _unit(state["angle"])
    return across, up


def _turn(state: State, across: float, up: float) -> State:
    return {"angle": _bearing(np.array([across, up]) - pair(state, "w"))}


def gradient_bars(X: Floats, y: Floats, cost: OfWeights, gradient: OfWeights) -> LiveFigure:
    X, y = line_data(X, y)
    figure = LiveFigure(
        "The contours of the cost, crossed by the two lines on which one partial derivative is zero, "
        "and a bar for each partial derivative.",
        panels=(1.2, 1),
    )
    plane, bars = figure.axes

    def derivatives(w: Floats) -> Floats:
        return np.ravel(gradient(X, y, w)).astype(float)

    surface = weight_map(plane, X, y, cost, *_landing_places(X, y, derivatives))
    _two_weights(figure, plane)
    height_of = _bar_panel(bars, _zero_lines(plane, surface, derivatives))

    def move(which: list[int], state: State) -> State:
        w = _zeroed(derivatives, pair(state, "w"), which)
        if w is None:
            raise ValueError("No zero was found from here, so the dot has not moved.")
        if not _holds(plane, w):
            raise ValueError(f"The zero at w = {listed(w, 1)} is off the map, so the dot has not moved.")
        return unpair("w", w)

    figure.preset("Zero the left bar", partial(move, [0]))
    figure.preset("Zero the right bar", partial(move, [1]))
    figure.preset("Zero both", partial(move, [0, 1]))

    @figure.draw
    def draw(state: State) -> Readout:
        w = pair(state, "w")
        uphill, residuals = derivatives(w), X @ w - y
        segments(bars, [0, 1], 0, [0, 1], height_of(uphill), color=COST, lw=70, solid_capstyle="butt")
        formula = f" = {listed(2 * X.T @ residuals, 1)}"
        return [
            apart([(COST, "∇C"), f" = {listed(uphill, 1)}"], (COST, f"C = {fixed(cost(X, y, w), 1)}")),
            apart(["2Xᵀ", (ERROR, "r"), formula], (ERROR, f"r = {listed(residuals, 1)}")),
        ]

    return figure


def _zeroed(derivatives: Gradient, w: Floats, which: list[int]) -> Floats | None:
    """Moves only these weights, to where their own derivatives are zero. None if no such place is found."""

    def moved(values: Floats) -> Floats:
        place = w.copy()
        place[which] = values
        return place

    def left_over(values: Floats) -> Floats:
        return derivatives(moved(values))[which]

    start = w[which]
    changes = np.transpose([left_over(start + step) - left_over(start) for step in np.eye(len(which))])
    if not np.isfinite(changes).all():
        return None
    # One step of Newton's method is exact for the squared cost. Any other needs a search as well.
    guess = start - np.linalg.lstsq(changes, left_over(start))[0]
    found = lowest(lambda values: np.sum(left_over(values) ** 2), guess)
    is_zero = np.abs(left_over(found)).max() <= 1e-6 * max(np.abs(left_over(start)).max(), 1)
    return moved(found) if is_zero else None


def _landing_places(X: Floats, y: Floats, derivatives: Gradient) -> list[Floats]:
    """Where the buttons lead from the map's corners. A wider map has new corners, so this repeats."""
    places: list[Floats] = []
    first = weight_ranges(X, y)
    for _ in range(5):
        ranges = weight_ranges(X, y, *places)
        for corner, which in product(product(*ranges), ([0], [1], [0, 1])):
            w = _zeroed(derivatives, np.array(corner), which)
            if w is not None and _is_near(w, first):
                places.append(w)
        if weight_ranges(X, y, *places) == ranges:
            break
    return places


def _zero_lines(ax: Axes, surface: Surface, derivatives: Gradient) -> float:
    """Draws where each partial derivative is zero, and returns the largest size that either has."""
    across, up = (np.linspace(*ends, 21) for ends in surface.ranges)
    values = np.array([[derivatives(np.array([w0, w1])) for w0 in across] for w1 in up])
    dashes = {"∂C/∂w₀ = 0": "--", "∂C/∂w₁ = 0": "-"}
    for j, dash in enumerate(dashes.values()):
        ax.contour(across, up, values[..., j], [0], colors=DATA, linestyles=dash, linewidths=1.2)
    key(
        ax, {name: {"color": DATA, "ls": dash, "lw": 1.2} for name, dash in dashes.items()}, loc="upper right"
    )
    return padded(np.abs(values), 0)[1] or 1.0


def _bar_panel(ax: Axes, largest: float) -> Callable[[Floats], Floats]:
    """Returns the height for a value. The scale is compressed, so that small and large bars both show."""
    powers = 10.0 ** (np.floor(np.log10(largest)) - np.array([2, 1, 0]))

    def height_of(values: Floats) -> Floats:
        return np.asarray(np.arcsinh(2 * values / powers[0]))

    ticks = np.r_[-powers[::-1], 0, powers]
    ax.set(title="The gradient", ylabel="compressed scale", xlim=(-0.6, 1.6))
    ax.set_xticks([0, 1], ["∂C/∂w₀", "∂C/∂w₁"])
    ax.set_yticks(height_of(ticks), map(EngFormatter(sep=""), ticks))
    ax.set_ylim(padded(height_of(np.array([-largest, largest])), 0.02))
    ax.axhline(0, color=FAINT, lw=1)
    return height_of


def outlier(X: Floats, y: Floats, fit: Fit) -> LiveFigure:
    X, y = line_data(X, y)
    years, following = X[:, 1], X[:, 1].max() + 1
    figure = LiveFigure(
        "Salaries that can be dragged, with the lines of least squares and of least absolute cost."
    )
    (ax,) = figure.axes
    _salary_panel(ax, years, y, "Two ways to fit")
    bonus = 2 * y[-2]
    low, high = padded([*y, bonus], 0.14)
    ax.set(xlim=(ax.get_xlim()[0], following + 0.3), ylim=(low, high))
    styles = {"least squares": {"color": MODEL}, "least absolute cost": {"color": RIVAL, "ls": "--"}}
    key(ax, styles, loc="upper left")
    names = [f"y{i}" for i in range(len(y))]
    step = 1.0 if np.ptp(y) > 300 else None
    for name, year, salary in zip(names, years, y, strict=True):
        label = f"salary in year {year:g}"
        slider = {"label": label, "colour": DATA} if name == names[-2] else {}
        figure.number(name, np.ceil(low) if step else low, high, salary, step, **slider)
        figure.handle(ax, label, year, name, DATA)
    figure.preset(f"A bonus in year {years[-2]:g}", figure.opening | {names[-2]: bonus})

    @figure.draw
    def draw(state: State) -> Readout:
        salaries = np.array([state[name] for name in names], dtype=float)
        fits = fit(X, salaries), least_absolute(X, salaries)
        lines = []
        for (name, style), w in zip(styles.items(), fits, strict=True):
            straight(ax, w, **style)
            forecast = f"year {following:g} pays {fixed(w[0] + w[1] * following, 1)}"
            lines.append(apart((style["color"], f"{name}: {_equation(w)}"), (style["color"], forecast)))
        return lines

    return figure


def penguin_line(X: Floats, y: Floats, w: Floats) -> LiveFigure:
    X, y = design(X, y)
    w, lengths = vector("w", w, 2, "column of X").copy(), X[:, -1].copy()
    figure = LiveFigure(
        "Body mass against flipper length for the penguins, with the fitted line.", height=280
    )
    (ax,) = figure.axes
    measured = np.array([lengths.min(), lengths.max()])
    ends = np.array([min(80, measured[0]), max(260, measured[1])])
    ax.set(xlim=ends, ylim=padded([0, *y, *(w[0] + w[1] * ends)], 0.04))
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
    ax.axhline(0, color=FAINT, lw=1)
    ax.plot(lengths, y, "o", color=DATA, ms=4, alpha=0.4, mew=0)
    ax.plot(measured, w[0] + w[1] * measured, color=MODEL)
    figure.number("length", 85, 255, 200, step=1, label="flipper length")
    figure.mapped_handle(
        ax,
        "flipper length",
        lambda state: (state["length"], w[0] + w[1] * state["length"]),
        lambda state, length, _: {"length": length},
    )

    @figure.draw
    def draw(state: State) -> Readout:
        length = state["length"]
        mass = w[0] + w[1] * length
        nearest = np.clip(length, *measured)
        stroke(ax, [nearest, length], [w[0] + w[1] * nearest, mass], color=MODEL, ls="--")
        stroke(ax, [length, length, ends[0]], [ax.get_ylim()[0], mass, mass], color=MODEL, lw=1, ls=":")
        prediction = f"ŷ = {fixed(w[0], 1)} {signed(w[1], 3)} × {length:g} = {fixed(mass)} g"
        return [
            apart((MODEL, prediction), f"{'within' if nearest == length else 'outside'} the measured lengths")
        ]

    return figure


def new_noise(X: Floats, y: Floats, fit: Fit) -> LiveFigure:
    """Takes the fitted line to be the truth, and fits again to that line plus new Gaussian noise."""
    X, y = line_data(X, y)
    years, truth = X[:, 1], np.ravel(fit(X, y))
    on_line = X @ truth
    usual = math.sqrt(np.sum((on_line - y) ** 2) / max(len(y) - 2, 1)) or 1.0
    noise = np.random.default_rng(4).normal(size=(SAMPLES, len(y)))
    figure = LiveFigure(
        "Salaries made from a true line and new noise, the line fitted to them, "
        "and a histogram of the slopes fitted so far.",
        panels=(1.2, 1),
    )
    data, tally = figure.axes

    @lru_cache(maxsize=16 * SAMPLES)
    def fitted(sigma: float, sample: int) -> Floats:
        return np.ravel(fit(X, on_line + sigma * noise[sample]))

    def slopes_at(sigma: float, count: int = SAMPLES) -> Floats:
        return np.array([fitted(sigma, sample)[1] for sample in range(count)])

    quietest, loudest = usual / 2, 1.5 * usual
    _noise_panel(data, years, loudest * np.abs(noise).max())
    edges = _tally_panel(tally, truth[1], [slopes_at(sigma) for sigma in (quietest, loudest)])
    figure.number("count", 1, SAMPLES, 1, step=1, label="samples", colour=DATA)
    figure.number("sigma", quietest, loudest, usual, usual / 10, label="noise σ", decimals=1, colour=ERROR)
    figure.preset("New noise", lambda state: {"count": state["count"] % SAMPLES + 1})
    figure.play("count", seconds=12)

    @figure.draw
    def draw(state: State) -> Readout:
        sigma, count = state["sigma"], state["count"]
        w, slopes, latest = fitted(sigma, count - 1), slopes_at(sigma, count), sigma * noise[count - 1]
        segments(data, years, 0, years, latest, color=ERROR, lw=1.5)
        stroke(data, years, latest, marker="o", ls="", color=DATA)
        straight(data, w - truth)
        heights = np.histogram(slopes, edges)[0]
        stroke(tally, np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0], color=MODEL)
        stroke(tally, w[1], 0.95 * tally.get_ylim()[1], marker="v", color=MODEL, ms=11, clip_on=False)
        spread = fixed(slopes.std(ddof=1), 1) if count > 1 else "not known from one sample"
        return [
            apart((RIVAL, f"true slope: {fixed(truth[1], 1)}"), (MODEL, f"sample {count}: {_equation(w)}")),
            f"standard deviation of the slopes so far: {spread}",
        ]

    return figure


def _noise_panel(ax: Axes, years: Floats, largest: float) -> None:
    ax.set(title="One sample, seen close up", xlabel="year t", ylabel="salary minus the true line")
    ax.set(xlim=padded(years, 0.1), ylim=padded([-largest, largest], 0.04), xticks=np.unique(years))
    ax.axhline(0, color=RIVAL, ls="--", lw=1.5)
    key(
        ax,
        {"true line": {"color": RIVAL, "ls": "--"}, "fitted line": {"color": MODEL}},
        ncols=2,
        loc="upper left",
    )


def _tally_panel(ax: Axes, true_slope: float, runs: list[Floats]) -> Floats:
    """Returns the edges of bins that hold all these runs' slopes. The middle bin is about the true slope."""
    reach = 1.02 * np.abs(np.array(runs) - true_slope).max() or 1.0
    edges = true_slope + np.linspace(-reach, reach, 26)
    tallest = max(np.histogram(slopes, edges)[0].max() for slopes in runs)
    ax.set(title="The slopes so far", xlabel="fitted slope", ylabel="samples")
    ax.set(xlim=edges[[0, -1]], ylim=(0, 1.15 * tallest))
    ax.locator_params(nbins=5)
    ax.axvline(true_slope, color=RIVAL, ls="--", lw=1.5)
    return edges


def _two_weights(figure: LiveFigure, plane: Axes) -> None:
    """A dot to drag on the contours, and a slider for each weight. It opens on a poor line."""
    intercepts, slopes = plane.get_xlim(), plane.get_ylim()
    figure.number("w0", *intercepts, np.average(intercepts, weights=(2, 5)), label="intercept w₀", decimals=1)
    figure.number("w1", *slopes, np.average(slopes, weights=(21, 4)), label="slope w₁", decimals=1)
    figure.handle(plane, "both weights", "w0", "w1")


def _salary_panel(ax: Axes, years: Floats, y: Floats, title: str) -> None:
    ax.set(title=title, xlim=padded(years, 0.25), ylim=padded(y, 0.2))
    ax.set(xlabel="year t", ylabel="salary y (yuan)")


def _equation(w: Floats) -> str:
    return f"ŷ = {fixed(w[0], 1)} {signed(w[1], 1)} t"


def _holds(ax: Axes, points: Floats) -> bool:
    low, high = ax.viewLim.get_points()
    return bool(np.all(low <= points) and np.all(points <= high))


def _is_near(w: Floats, ranges: Sequence[Range]) -> bool:
    return bool(np.all(np.abs(w - np.mean(ranges, axis=1)) < FURTHEST * np.ptp(ranges, axis=1)))
