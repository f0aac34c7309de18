"""Lesson 5's tree and its errors at each depth, for the penguins or for a learner's own data."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from lessons_lib import inputs, trees
from lessons_lib.colours import ERROR, MODEL
from lessons_lib.drawing.panels import short
from lessons_lib.drawing.parts import key, padded, stroke
from lessons_lib.drawing.readouts import apart
from lessons_lib.drawing.trees import can_be_read, draw_regions, draw_tree, regions_panel, tree_panel
from lessons_lib.inputs import BadInput
from lessons_lib.live import LiveFigure, Piece, Readout, State
from lessons_lib.own_data.columns import choose, drawable, sample

type Table = Mapping[str, NDArray[Any]]
TRAINING, HELD_OUT = {"color": MODEL}, {"color": ERROR, "ls": "--"}
MOST_CATEGORIES, DEEPEST, FEWEST_TO_HOLD_OUT = 40, 8, 15


def own_tree(
    data: Any,
    features: Sequence[Any] | str | None = None,
    target: Any = None,
    categorical: Collection[str] = (),
) -> LiveFigure:
    """A tree grown on all the rows. By default the target is the last column, and the rest are features."""
    words = [categorical] if isinstance(categorical, str) else categorical
    chosen = choose(data, features, target, target_is_category=True, categorical=words)
    table = {
        name: _few(name, column, "If it is an ID, leave it out with features=[…].")
        if column.dtype == object
        else drawable(name, column, must_vary=False)
        for name, column in chosen.features.items()
    }
    labels = _few(
        chosen.target, chosen.values, "A tree predicts categories: name another column with target=…."
    )
    tree = _grown(table, labels)
    note = [
        (
            f"This tree predicts {short(chosen.target)} from "
            f"{'' if chosen.notes else 'all '}{len(labels):,} rows."
        ),
        *chosen.notes,
    ]
    held_errors = None
    if len(labels) >= FEWEST_TO_HOLD_OUT:
        held_out = np.random.default_rng(0).permutation(len(labels)) % 3 == 0
        held_errors = _errors(
            _grown(*_rows(table, labels, ~held_out)), tree.depth, *_rows(table, labels, held_out)
        )
        note[0] += " The held-out error is from a refit on two thirds."
    asked = {node.feature for _, _, node in tree.walk()}
    if ids := [name for name, column in table.items() if name in asked and _like_an_id(column)]:
        note.append(
            f"If {short(ids[0])} is only an ID, leave it out with features=[…]: it flatters the tree."
        )
    figure = _by_depth(tree, table, labels, held_errors, note)
    figure.fold("The whole tree, as text", repr(tree))
    return figure


def _grown(table: Table, labels: NDArray[Any], deepest: int = DEEPEST) -> trees.Tree:
    try:
        return trees.grow(table, labels, deepest, [name for name in table if table[name].dtype == object])
    except trees.Overgrown:
        return _grown(table, labels, deepest // 2)


def depth(table: Any, labels: Any, held_out: Any) -> LiveFigure:
    """A tree grown in full on the rows that are not `held_out`, and tested on those that are."""
    labels = _few("labels", labels, "A tree predicts categories.")
    table = {
        name: inputs.vector(name, column, len(labels), "label")
        for name, column in inputs.table("table", table).items()
    }
    held_out = inputs.vector("held_out", held_out, len(labels), "label") != 0
    training = _rows(table, labels, ~held_out)
    tree = trees.grow(*training)
    return _by_depth(tree, *training, _errors(tree, tree.depth, *_rows(table, labels, held_out)), [])


def _by_depth(
    tree: trees.Tree, table: Table, labels: NDArray[Any], held_errors: list[float] | None, note: list[str]
) -> LiveFigure:
    classes, grown = list(tree.counts), [tree.cut_at(level) for level in range(tree.depth + 1)]
    errors = [
        100 - 100 * sum(leaf.counts[leaf.label] for leaf in each.leaves()) / len(labels) for each in grown
    ]
    mapped = _has_a_map(tree, table)
    parts = ", its regions," if mapped else ""
    figure = LiveFigure(
        f"A tree of a chosen depth{parts} and its error at each depth.",
        (1, 1.25, 0.8) if mapped else (3.2, 1),
        height=320,
    )
    *_, drawing, curves = figure.axes
    if mapped:
        drawn, sampled = sample(len(labels))
        regions_panel(figure.axes[0], table, labels, classes, drawn)
        note = [*note, *sampled]
    tree_panel(drawing, "The tree")
    scores = {"training": (errors, TRAINING)} | ({"held-out": (held_errors, HELD_OUT)} if held_errors else {})
    highest = max(*errors, *(held_errors or []), 1)
    curves.set(
        title="Error",
        xlabel="tree depth",
        ylabel="% wrong",
        xlim=padded([0, tree.depth]),
        ylim=(-0.05 * highest, 1.3 * highest),
    )
    curves.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    key(curves, {name: style for name, (_, style) in scores.items()}, loc="upper right")
    if tree.depth:
        figure.prepare({})  # what can be read depends on the panel's final size
        opening = 2 if note and tree.depth > 1 and can_be_read(drawing, grown[2]) else 1
        figure.number("depth", 0, tree.depth, opening, step=1, label="tree depth")
        figure.choice("whole", "show every depth")
        figure.mapped_handle(
            curves, "depth", lambda s: (s["depth"], errors[s["depth"]]), lambda s, x, _: {"depth": x}
        )
        figure.play("depth", seconds=8)
        if held_errors:
            figure.preset("Best on held-out rows", {"depth": int(np.argmin(held_errors)), "whole": True})

    @figure.draw
    def draw(state: State) -> Readout:
        level = state.get("depth", 0)
        if mapped:
            draw_regions(figure.axes[0], grown[level], list(table), classes)
        draw_tree(drawing, grown[level], classes)
        pieces: list[Piece] = [f"tree depth {level}", f"leaves {len(grown[level].leaves())}"]
        for name, (values, style) in scores.items():
            shown = values if state.get("whole") else values[: level + 1]
            stroke(curves, range(len(shown)), shown, **style)
            stroke(curves, level, values[level], marker="o", color=style["color"], ms=9)
            pieces.append((style["color"], f"{name} error {values[level]:.1f}%"))
        return [apart(*pieces), *note]

    return figure


def _has_a_map(tree: trees.Tree, table: Table) -> bool:
    """Whether it has two features that are numbers, and classes that a short legend can name."""
    is_plane = len(table) == 2 and all(
        column.dtype == float and np.ptp(column) > 0 for column in table.values()
    )
    return is_plane and len(tree.counts) <= 3 and sum(len(str(name)) for name in tree.counts) <= 30


def _few(name: str, values: Any, advice: str) -> NDArray[Any]:
    found, codes = inputs.categories(name, values)
    if len(found) > MOST_CATEGORIES:
        raise BadInput(
            f"{name} has {len(found):,} different values, and {MOST_CATEGORIES} can be drawn. {advice}"
        )
    return np.asarray(np.fromiter(found, object)[codes])


def _like_an_id(column: NDArray[Any]) -> bool:
    """Row numbers, or a different word in every row."""
    counts_up = column.dtype == float and np.all(np.diff(np.sort(column)) == 1)
    return len(column) > 4 and bool(counts_up or (column.dtype == object and len(set(column)) == len(column)))


def _rows(table: Table, labels: NDArray[Any], chosen: NDArray[np.bool_]) -> tuple[Table, NDArray[Any]]:
    return {name: column[chosen] for name, column in table.items()}, labels[chosen]


def _errors(tree: trees.Tree, deepest: int, table: Table, labels: NDArray[Any]) -> list[float]:
    return [100 * float(np.mean(tree.cut_at(level).predict(table) != labels)) for level in range(deepest + 1)]
