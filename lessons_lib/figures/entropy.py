"""Figures for lesson 5."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lessons_lib import inputs, trees
from lessons_lib.colours import COST, DATA, ERROR, MODEL, RIVAL
from lessons_lib.drawing.parts import padded, segments, stroke, unpair
from lessons_lib.drawing.readouts import apart, fixed, listed
from lessons_lib.drawing.trees import draw_regions, draw_tree, regions_panel, tree_panel
from lessons_lib.inputs import BadInput, Floats
from lessons_lib.live import LiveFigure, Readout, State
from lessons_lib.own_data.tree import depth as depth
from lessons_lib.own_data.tree import own_tree as own_tree

type Impurity = Callable[[Floats], float]  # of a list of probabilities: the lesson's entropy, or a stand-in
type Table = Mapping[str, NDArray[Any]]
type Rows = NDArray[np.bool_]
type Question = tuple[str, float]  # a feature and its threshold

OUTCOMES = "ABCD"
PARTS = 200  # a bar is a whole number of these parts of 1, so no surprise passes the top of its panel
STOP = "stop"
MENUS = {"root": "first ask", "low": "if ≤, ask", "high": "if >, ask"}
CHILDREN = {"root": ("low", "high")}
PROBES = [(1, 0), (1, 1), (1, 4), (99, 1), (2, 0, 3), (1, 2, 4), (1, 1, 1, 1), (7, 1, 0, 2), (5, 1, 2, 9)]


class _Measure:
    """The function that a figure was given. It is called entropy, in bits, only if that is what it gives."""

    def __init__(self, function: Impurity) -> None:
        self.function = function
        probes = [np.divide(counts, sum(counts)) for counts in PROBES]
        # NaN at a probability of 0 is a fault in the entropy, not another measure.
        self.is_entropy = not any(abs(self(p) - _rectangles(p)[2]) > 1e-6 for p in probes)
        self.name, self.unit = ("entropy", " bits") if self.is_entropy else ("impurity", "")

    def __call__(self, p: Floats) -> float:
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(self.function(p))

    def of_counts(self, counts: Any) -> float:
        value = self(p := np.divide(counts, sum(counts)))
        if not np.isfinite(value):
            raise BadInput(
                f"The function given to this figure returns {value} for the shares "
                f"{listed(p, 2)}. Does it take the logarithm of 0? Mend it first."
            )
        return value

    def left_in(self, branches: list[Any]) -> float:
        """The mean over the branches, each a list of counts, weighted by their rows."""
        total = sum(sum(counts) * self.of_counts(counts) for counts in branches)
        return float(total / sum(map(sum, branches)))


def probability_bars(entropy: Impurity) -> LiveFigure:
    measure = _Measure(entropy)
    figure = LiveFigure(
        "Four probabilities as bars, and the entropy as the area of four rectangles, "
        "each as wide as a probability and as tall as its surprise.",
        panels=(1, 1.2),
        height=280,
    )
    bars, areas = figure.axes
    bars.set(title="Four outcomes", ylabel="probability p", xlim=(-0.6, 3.6), ylim=(-0.04, 1.04))
    bars.set_xticks(range(4), list(OUTCOMES))
    areas.set(title="Entropy is the shaded area", xlabel="probability, end to end", ylabel="surprise in bits")
    areas.set(xlim=(0, 1), ylim=(0, np.ceil(np.log2(PARTS))))
    # With the other three equal, the first bar alone reaches both the most entropy and the least.
    for k, opening in enumerate([0.7, 0.1, 0.1, 0.1]):
        figure.number(f"p{k}", 0, 1, opening, step=1e-9)
        figure.mapped_handle(bars, f"probability of {OUTCOMES[k]}", partial(_top, k), partial(_lift, k))
    figure.preset("Certain", unpair("p", [1, 0, 0, 0]))
    figure.preset("A fair coin", unpair("p", [0.5, 0.5, 0, 0]))
    figure.preset("All equal", unpair("p", [0.25] * 4))

    @figure.draw
    def draw(state: State) -> Readout:
        p = _probabilities(state)
        segments(bars, range(4), 0, range(4), p, color=MODEL, alpha=0.5, lw=44, solid_capstyle="butt")
        widths, heights, area = _rectangles(p)
        right = np.cumsum(widths)
        left, floor = right - widths, np.zeros(len(widths))
        outline = np.c_[left, left, right, right].ravel(), np.c_[floor, heights, heights, floor].ravel()
        areas.fill(*outline, facecolor=(COST, 0.3), edgecolor=COST)
        terms = " + ".join(f"{w:.3f} × {fixed(h, 3)}" for w, h in zip(widths, heights, strict=True))
        value = fixed(measure(p), 3)
        given = f"H = {value} bits" if measure.is_entropy else f"your function gives {value}"
        return [apart((MODEL, f"p = {listed(p, 3)}"), (COST, given)), f"area = {terms} ≈ {fixed(area, 3)}"]

    return figure


def _rectangles(p: Floats) -> tuple[Floats, Floats, float]:
    """The width and the height of each possible outcome's rectangle, and their whole area."""
    widths = p[p > 0]
    heights = -np.log2(widths)
    return widths, heights, float(widths @ heights)


def _normalised(weights: Floats) -> Floats:
    return weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))


def _heights(state: State) -> Floats:
    return np.array([state[f"p{k}"] for k in range(4)], dtype=float)


def _probabilities(state: State) -> Floats:
    # Rounding the running totals keeps the sum at 1. The 0.501 sends every tie the same way.
    totals = np.floor(np.cumsum(_normalised(_heights(state))) * PARTS + 0.501)
    return np.diff(totals, prepend=0) / PARTS


def _top(k: int, state: State) -> tuple[float, float]:
    return k, _probabilities(state)[k]


def _lift(k: int, state: State, _: float, height: float) -> State:
    """The other bars keep their proportions, and make up the rest of 1."""
    height = round(min(max(height, 0), 1), 2)
    others = _normalised(np.delete(_heights(state), k))
    return unpair("p", np.insert((1 - height) * others, k, height))


class _Chord(NamedTuple):
    """One split, in the lesson's symbols: the shares, and the curve's height at each."""

    p: float
    a: float
    b: float
    t: float
    h_p: float
    h_a: float
    h_b: float

    @property
    def gain(self) -> float:
        return self.h_p - ((1 - self.t) * self.h_a + self.t * self.h_b)


def threshold(values: Floats, is_gentoo: Rows, entropy: Impurity) -> LiveFigure:
    values = inputs.vector("values", values).copy()
    gentoo = inputs.labelled_design(values[:, None], is_gentoo)[1] == 1
    distinct, measure = np.unique(values), _Measure(entropy)
    if len(distinct) < 3:
        raise BadInput("values needs three different numbers or more, to give a choice of thresholds.")
    figure = LiveFigure(
        f"Penguins split at a flipper length, the two groups as the ends of a chord under the {measure.name} "
        "curve, and the gain of each threshold up to this one.",
        panels=(1.15, 1.1, 0.9),
    )
    strip, hill, record = figure.axes
    chords = [_chord(gentoo, values > value, measure) for value in distinct[:-1]]
    gains = np.array([chord.gain for chord in chords])
    _strip_panel(strip, values, gentoo)
    curve = _hill_panel(hill, measure)
    record.set(title="The gain", xlabel="threshold (mm)", xlim=strip.get_xlim())
    record.set(ylim=padded([0, np.ptp(curve), *gains]))
    record.axhline(0, color=DATA, lw=0.5)

    step = float(np.diff(distinct).min())
    low, high, cuts = distinct[0] + step / 2, distinct[-1] - step / 2, (distinct[1:] + distinct[:-1]) / 2
    figure.number("at", low, high, cuts[len(cuts) // 4], step, label="threshold", decimals=1, colour=DATA)
    figure.choice("every", "show every threshold")
    figure.handle(strip, "threshold", "at", 0.5, DATA)
    figure.preset("Best threshold", {"at": cuts[np.argmax(gains)]})
    figure.play("at", seconds=7)

    @figure.draw
    def draw(state: State) -> Readout:
        at = state["at"]
        place = int(np.searchsorted(distinct, at, side="right")) - 1
        chord = chords[place]
        stroke(strip, [at, at], strip.get_ylim(), color=DATA, lw=1.5)
        _draw_chord(hill, chord)
        # The gain is level between one value and the next, since no row changes sides there.
        edges = distinct if state["every"] else np.r_[distinct[: place + 1], at]
        stroke(record, np.repeat(edges, 2)[1:-1], np.repeat(gains[: len(edges) - 1], 2), color=ERROR, lw=2)
        stroke(record, at, chord.gain, marker="o", color=ERROR, ms=9)
        return _chord_readout(chord, measure.unit)

    return figure


def _chord(gentoo: Rows, right: Rows, measure: _Measure) -> _Chord:
    groups = [gentoo, gentoo[~right], gentoo[right]]
    p, a, b = (float(group.mean()) for group in groups)
    h_p, h_a, h_b = (measure.of_counts([group.sum(), (~group).sum()]) for group in groups)
    return _Chord(p, a, b, float(right.mean()), h_p, h_a, h_b)


def _strip_panel(ax: Axes, values: Floats, gentoo: Rows) -> None:
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(values))
    ax.plot(values, np.where(gentoo, 1, 0) + jitter, "o", color=DATA, alpha=0.4, ms=4, mew=0)
    ax.set(title="The split", xlabel="flipper length (mm)", xlim=padded(values, 0.04), ylim=(-0.45, 1.45))
    ax.set_yticks([0, 1], ["other", "Gentoo"], rotation=90, va="center")


def _hill_panel(ax: Axes, measure: _Measure) -> list[float]:
    """Plots the curve of two classes, and returns its heights."""
    shares = np.linspace(0, 1, 201)
    curve = [measure.of_counts([share, 1 - share]) for share in shares]
    ax.plot(shares, curve, color=COST)
    ax.set(title="The chord", xlabel="share of Gentoo", xlim=(-0.07, 1.07), ylim=padded(curve))
    ax.set_ylabel("entropy h, in bits" if measure.is_entropy else "impurity h")
    return curve


def _draw_chord(ax: Axes, chord: _Chord) -> None:
    stroke(ax, [chord.a, chord.b], [chord.h_a, chord.h_b], marker="o", color=RIVAL)
    stroke(ax, [chord.p, chord.p], [chord.h_p - chord.gain, chord.h_p], color=ERROR, lw=3)
    stroke(ax, chord.p, chord.h_p, marker="s", color=MODEL, ms=8)


def _chord_readout(chord: _Chord, unit: str) -> Readout:
    p, a, b, t, h_p, h_a, h_b = (fixed(value, 3) for value in chord)
    return [
        apart(
            ["share of Gentoo: ", (MODEL, f"all p = {p}")],
            (RIVAL, f"left a = {a}"),
            (RIVAL, f"right b = {b}"),
            f"rows going right t = {t}",
        ),
        [
            (ERROR, "G"),
            " = h(p) − ((1 − t) h(a) + t h(b)) = ",
            (COST, h_p),
            " − ",
            (RIVAL, f"({fixed(1 - chord.t, 3)} × {h_a} + {t} × {h_b})"),
            " = ",
            (ERROR, fixed(chord.gain, 3) + unit),
        ],
    ]


def tree_picture(tree: trees.Tree) -> LiveFigure:
    figure = LiveFigure(f"A decision tree:\n{tree!r}", height=min(70 + 75 * tree.depth, 460))
    tree_panel(figure.axes[0], "")
    figure.draw(lambda state: draw_tree(figure.axes[0], tree, list(tree.counts)))
    return figure


class _TwoQuestions:
    """Trees of depth 2 on two columns of numbers. Their nodes are named as in MENUS."""

    def __init__(self, table: Table, labels: NDArray[Any], measure: _Measure) -> None:
        self.classes, self.codes = inputs.categories("labels", labels)
        self.table = {
            name: inputs.vector(name, column, len(self.codes), "label").copy()
            for name, column in inputs.table("table", table).items()
        }
        if len(self.table) != 2:
            raise BadInput(f"table must have two columns of numbers, not {len(self.table)}.")
        if len(self.classes) < 2 or any(np.ptp(column) == 0 for column in self.table.values()):
            raise BadInput("The labels and both columns each need two different values or more.")
        self.measure = measure

    def greedy(self) -> trees.Tree:
        return self._grown(lambda node, rows: self._best_question(rows))

    def chosen(self, state: State) -> trees.Tree:
        def question(node: str, rows: Rows) -> Question | None:
            return None if state[node] == STOP else (state[node], state[f"{node} {state[node]}"])

        return self._grown(question)

    def score(self, tree: trees.Tree) -> list[str]:
        leaves = [[leaf.counts.get(label, 0) for label in self.classes] for leaf in tree.leaves()]
        wrong = sum(sum(counts) - max(counts) for counts in leaves)
        left = f"{self.measure.name} left {fixed(self.measure.left_in(leaves), 3)}{self.measure.unit}"
        return [left, f"{wrong} of {len(self.codes)} wrong"]

    def _counts(self, rows: Rows) -> list[int]:
        return list(np.bincount(self.codes[rows], minlength=len(self.classes)).tolist())

    def _best_question(self, rows: Rows) -> Question | None:
        """It leaves the least, and so gains the most. Ties go as in `trees.grow`."""
        if np.count_nonzero(self._counts(rows)) == 1:
            return None
        best, least = None, np.inf
        for feature, column in self.table.items():
            values = np.unique(column[rows])
            for cut in (values[1:] + values[:-1]) / 2:
                branches = [self._counts(rows & (column <= cut)), self._counts(rows & (column > cut))]
                left = self.measure.left_in(branches)
                if left < least - trees.TIE:
                    best, least = (feature, float(cut)), left
        return best

    def _grown(self, ask: Callable[[str, Rows], Question | None]) -> trees.Tree:
        def grow(node: str | None, rows: Rows) -> trees.Tree:
            tree = trees.Tree(
                {label: n for label, n in zip(self.classes, self._counts(rows), strict=True) if n}
            )
            if node is None or (question := ask(node, rows)) is None:
                return tree
            feature, cut = question
            below, above = rows & (self.table[feature] <= cut), rows & (self.table[feature] > cut)
            if below.any() and above.any():
                low, high = CHILDREN.get(node, (None, None))
                tree.feature, tree.threshold = question
                tree.branches = {True: grow(low, below), False: grow(high, above)}
            return tree

        return grow("root", np.ones(len(self.codes), dtype=bool))


def build_a_tree(table: Table, labels: NDArray[Any], entropy: Impurity) -> LiveFigure:
    builder = _TwoQuestions(table, labels, _Measure(entropy))
    classes, features, greedy = builder.classes, list(builder.table), builder.greedy()
    figure = LiveFigure(
        "The penguins cut into regions by your tree, your tree, and the greedy tree.",
        (0.85, 1, 1),
        height=310,
    )
    plane, mine, theirs = figure.axes
    regions_panel(plane, builder.table, np.array(classes)[builder.codes], classes)
    tree_panel(mine, "Your tree")
    tree_panel(theirs, "The greedy tree")
    figure.prepare(figure.opening)  # the drawing needs its panel's final size
    draw_tree(theirs, greedy, classes)
    for node, quantile in {"root": 0.75, "low": 0.3, "high": 0.8}.items():
        figure.choice(node, MENUS[node], features[::-1] if node == "root" else [STOP, *features])
        for feature, values in builder.table.items():
            opening = round(np.quantile(values, quantile))
            figure.number(f"{node} {feature}", values.min(), values.max(), opening, step=0.1)
        grip, slide = partial(_grip, plane, features, node), partial(_slide, features, node)
        figure.mapped_handle(plane, f"threshold: {MENUS[node]}", grip, slide)
    figure.preset("Copy the greedy tree", _settings(greedy))
    to_beat = apart(*((RIVAL, words) for words in ["greedy tree:", *builder.score(greedy)]))

    @figure.draw
    def draw(state: State) -> Readout:
        tree = builder.chosen(state)
        draw_regions(plane, tree, features, classes)
        draw_tree(mine, tree, classes)
        return [apart(*((MODEL, words) for words in ["your tree:", *builder.score(tree)])), to_beat]

    return figure


def _settings(tree: trees.Tree) -> State:
    """The menus and thresholds that give this tree."""
    settings: State = {}
    for name, node in {"root": tree, "low": tree.branches[True], "high": tree.branches[False]}.items():
        settings[name] = node.feature or STOP
        if node.feature:
            settings[f"{name} {node.feature}"] = node.threshold
    return settings


def _grip(plane: Axes, features: list[str], node: str, state: State) -> tuple[float, float] | None:
    """On the node's cut, within the part of the plane that the node divides."""
    if state[node] == STOP:
        return None
    spans = dict(zip(features, [plane.get_xlim(), plane.get_ylim()], strict=True))
    if node != "root":
        first = state["root"]
        (low, high), cut = spans[first], state[f"root {first}"]
        spans[first] = (low, cut) if node == "low" else (cut, high)
    along = {"root": 0.08, "low": 0.3, "high": 0.7}[node]  # so that no two handles meet
    place = {name: low + along * (high - low) for name, (low, high) in spans.items()}
    place[state[node]] = state[f"{node} {state[node]}"]
    return place[features[0]], place[features[1]]


def _slide(features: list[str], node: str, state: State, *place: float) -> State:
    return {f"{node} {state[node]}": place[features.index(state[node])]}
