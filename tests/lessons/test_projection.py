"""Lesson 3's values, the claims of its notes, and its figures at their extremes."""

import itertools
import re

import numpy as np
import pytest
from matplotlib.patches import PathPatch

from lessons_lib import least_squares
from lessons_lib.datasets import SALARIES, YEARS
from lessons_lib.figures import projection
from lessons_lib.inputs import BadInput
from tests.course import cells, edited, expected, lesson, practice_of
from tests.states import ends, presets, states

approx = pytest.approx


def names(wanted):
    return [lesson("03").names[name] for name in wanted.split()]


def figure(name):
    return lesson("03").figures[name]


def shown(name, pattern, **state):
    return float(re.search(pattern, figure(name).frame(**state).text)[1].replace("−", "-"))


def drawn_points(ax):
    lines = [line.get_xydata() for line in ax.lines]
    paths = [path for each in ax.collections for path in each.get_paths()]
    paths += [each.get_path() for each in ax.patches if isinstance(each, PathPatch)]
    points = np.vstack([*lines, *(path.vertices for path in paths)])
    return points[np.isfinite(points).all(axis=1)]


def assert_inside(picture, state):
    with picture.drawn(state) as frame:
        assert frame.error == ""
        for ax in picture.axes:
            low, high = ax.viewLim.get_points()
            points = drawn_points(ax)
            assert np.all((low - 1e-9 <= points) & (points <= high + 1e-9)), state


def corners(picture):
    return [
        dict(zip(picture.variables, values, strict=True))
        for values in itertools.product(*map(ends, picture.variables.values()))
    ]


def test_the_three_points():
    y, y_hat, r = names("y y_hat r")
    assert y_hat == approx([2, 3, 4])
    assert [y @ y, y_hat @ y_hat, r @ r] == approx([35, 29, 6])
    text = figure("column_space").frame(w0=1, w1=1).text
    assert re.search(r"Xᵀr = \(0\.00, 0\.00\) +r meets the plane at 90\.0°", text)


def test_the_salaries():
    salaries, X_years, projector, X_months, sine, cosine = names(
        "salaries X_years projector X_months sine cosine"
    )
    assert salaries == approx(SALARIES)
    assert np.degrees(np.arcsin(sine)) < 2
    assert cosine**2 == approx(np.corrcoef(YEARS, SALARIES)[0, 1] ** 2) == approx(0.99529, abs=5e-6)
    assert np.diag(projector(X_years)) == approx([0.6, 0.3, 0.2, 0.3, 0.6])
    for w in (least_squares.fit(X_months, salaries), *names("w_shortest")):
        assert w == approx([-512.5, 14.983, 179.793], abs=5e-4)


@pytest.mark.parametrize(("rows", "rank", "columns"), [(6, 3, 3), (6, 2, 4), (2, 2, 5), (3, 1, 5)])
def test_the_pseudoinverse_and_ridge_at_any_shape_and_rank(rows, rank, columns):
    pseudoinverse, ridge = names("pseudoinverse ridge")
    rng = np.random.default_rng(0)
    X = rng.integers(-5, 6, (rows, rank)) @ rng.integers(-5, 6, (rank, columns))
    y = rng.normal(size=rows)
    assert pseudoinverse(X) == approx(np.linalg.pinv(X))
    assert ridge(X, y, 3) == approx(np.linalg.solve(X.T @ X + 3 * np.eye(columns), X.T @ y))


def test_ridge_halves_the_slope():
    ridge, X_centred, centred_salaries = names("ridge X_centred centred_salaries")
    assert ridge(X_centred, centred_salaries, 10) == approx([1086.25])


def test_only_qr_survives_a_shift_of_a_hundred_million():
    solvers, X_shifted = names("solvers X_shifted")
    assert solvers["pinv"](X_shifted, SALARIES)[1] == approx(0, abs=0.01)
    assert np.linalg.lstsq(X_shifted, SALARIES)[0][1] == approx(0, abs=0.01)
    assert solvers["QR"](X_shifted, SALARIES)[1] == approx(2172.5)
    assert shown("correct_digits", r"pinv (\d+)", power=8) == 0
    assert shown("correct_digits", r"QR (\d+)", power=8) >= 6


def test_no_control_beats_the_nearest_point():
    picture = figure("column_space")
    for tried in (presets(picture), states(picture, 30)):
        assert min(shown("column_space", r"‖r‖² = ([\d.]+)", **state) for state in tried) == 6


def test_play_alone_reaches_the_nearest_point_which_is_not_where_it_opens():
    assert figure("column_space").sweep[0] == "w1"
    assert shown("column_space", r"‖r‖² = ([\d.]+)") > 10
    assert shown("column_space", r"‖r‖² = ([\d.]+)", w1=1) == 6


def test_the_nearest_point_comes_from_the_learners_residual():
    picture = edited("03", "return X @ w - y", "return X @ w - y - 1", until="column_space")
    best = picture.presets["Nearest point"](picture.opening)
    assert [best["w0"], best["w1"]] == approx([2, 1], abs=1e-5)


def test_the_central_check_agrees_with_the_readout():
    text = figure("column_space").frame(w0=-1.5, w1=0.3).text.replace("−", "-")
    expected("03").check_central([float(each) for each in re.findall(r"-?\d+\.\d+", text)], [-1.5, 0.3])


@pytest.mark.parametrize("name", ["column_space", "leverage", "circle_to_ellipse"])
def test_nothing_leaves_its_panel(name):
    picture = figure(name)
    if name == "leverage":  # its zero line is in the panel's own coordinates
        picture = projection.leverage(*names("X_years salaries projector"))
        picture.axes[1].lines[0].remove()
    for state in [*corners(picture), *states(picture, 20)]:
        assert_inside(picture, state)


def test_dragging_the_tip_of_xw_moves_it_with_the_pointer():
    picture = figure("column_space")
    state = picture.opening | {"w1": 0.8}
    before = picture.frame(**state).handles[2]
    after = picture.frame(**state | picture.dragged(state, 2, -12, 6)).handles[2]
    assert np.subtract(after, before)[:2] == approx([-12, 6], abs=2)


def test_the_end_salaries_pull_hardest():
    for year, share in zip(range(1, 6), [0.6, 0.3, 0.2, 0.3, 0.6], strict=True):
        followed = re.findall(r"\((.*)\)", figure("leverage").frame(moved=year, by=1000).text)[1]
        assert float(followed.split(", ")[year - 1]) == approx(1000 * share)


def test_closing_columns_move_the_weights_and_not_the_projection():
    for angle in (90, 40, 1):
        frame = figure("closing_columns").frame(angle=angle)
        assert "= (0.50, 0.80, 0.00)" in frame.text
        assert ("outside the picture" in frame.svg) == (angle == 1)
    assert shown("closing_columns", r"ŷ = (\S+)", angle=1) == approx(
        0.5 - 0.8 / np.tan(np.radians(1)), abs=0.005
    )


@pytest.mark.parametrize(
    ("name", "variable"),
    [("closing_columns", "angle"), ("correct_digits", "power"), ("ridge_path", "penalty")],
)
def test_dragging_draws_the_curve_that_answers_the_question(name, variable):
    picture = figure(name)
    start, control = picture.opening[variable], picture.variables[variable]
    with picture.drawn(picture.opening):
        drawn = drawn_points(picture.axes[-1])[:, 0]
    assert start in (drawn.min(), drawn.max())
    assert np.ptp(drawn) < 0.2 * (control.high - control.low)


def test_the_ellipses_axes_are_the_most_and_least_stretched_directions():
    lengths = [shown("circle_to_ellipse", r"‖Xw‖ = ([\d.]+)", direction=each) for each in range(0, 180, 3)]
    assert "singular" not in figure("circle_to_ellipse").frame().text
    assert f"({max(lengths):.2f}, {min(lengths):.2f})" in figure("circle_to_ellipse").frame(axes=True).text
    assert (
        ", 0.00)"
        in figure("circle_to_ellipse").frame(**presets(figure("circle_to_ellipse"))[0] | {"axes": True}).text
    )


def test_ridge_quarters_the_weights_for_a_tenth_more_error():
    length, error = r"‖w‖ = ([\d.]+)", r"‖r‖² = ([\d.]+)"
    assert [shown("ridge_path", length), shown("ridge_path", error)] == approx([4, 1], abs=0.06)
    assert shown("ridge_path", length, penalty=0.0365) == approx(1, abs=0.03)
    assert shown("ridge_path", error, penalty=0.0365) == approx(1.1, abs=0.02)


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("return X @ w - y", "return y - X @ w", "column_space"),
        ("return X @ np.linalg.solve(X.T @ X, X.T)", "return X @ X.T / 100", "leverage"),
        ("solve(X.T @ X, X.T @ y)", "solve(X.T @ X, 2 * X.T @ y)", "closing_columns"),
        ("np.sqrt(penalty) * np.eye(d)", "penalty * np.eye(d)", "ridge_path"),
        ("solve(R, Q.T @ y)", "solve(R.T, Q.T @ y)", "correct_digits"),
    ],
)
def test_editing_a_function_changes_its_figure(old, new, name):
    assert edited("03", old, new, until=name).frame().text != figure(name).frame().text


def test_editing_the_residual_changes_no_other_figure():
    calls = [cell.source for cell in cells("03", "code") if cell.source.startswith("figures.")]
    assert [call for call in calls if "residual" in call] == ["figures.column_space(X, y, residual)"]


def test_no_solver_is_left_out_in_silence():
    X_years, fit = names("X_years fit")
    with pytest.raises(BadInput, match="room for 4 solvers"):
        projection.correct_digits(X_years, SALARIES, dict.fromkeys("abcde", fit))


def test_a_projection_that_is_right_only_for_positive_whole_numbers_is_refused():
    for change in (np.abs, np.round):
        assert not practice_of("03").check("project", lambda X, y, f=change: f(X) @ np.linalg.pinv(f(X)) @ y)
        assert not practice_of("03").check(
            "leverages", lambda X, f=change: np.diag(f(X) @ np.linalg.pinv(f(X)))
        )


def test_a_badly_rounded_shortest_vector_is_not_called_longer():
    assert "not the shortest" not in practice_of("03").check("shortest", (-512.5, 434, 869.4)).message


def test_the_angle_is_held_back_until_the_line_moves():
    assert "meets the plane" not in figure("column_space").frame().text
    assert "meets the plane" in figure("column_space").frame(w1=1.5).text


def test_the_ridge_cost_has_a_term_for_each_direction():
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2)
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    alpha, beta = Vt @ w, U.T @ y
    by_direction = np.sum((s * alpha - beta) ** 2 + 3 * alpha**2) + np.sum((y - U @ beta) ** 2)
    assert np.sum((X @ w - y) ** 2) + 3 * w @ w == approx(by_direction)
