"""Lesson 4's values, the claims of its notes, and its figures."""

import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, softmax
from sklearn.datasets import load_diabetes

from lessons_lib import datasets, logistic
from lessons_lib.figures import logistic_regression as figures
from lessons_lib.practice.logistic_regression import practice
from tests.course import cells, edited, lesson
from tests.expected.logistic_regression import forgets_its_count
from tests.references import unpenalised_logistic
from tests.states import presets, states


@pytest.fixture(scope="module")
def the():
    return SimpleNamespace(**lesson("04").names)


def figure(name):
    return lesson("04").figures[name]


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def test_the_lessons_functions_agree_with_the_library(the):
    for w in np.array([[0, 0], [1000, 0], [0, -100]]):
        assert the.cost(the.X, the.y, w) == pytest.approx(logistic.loss(the.X, the.y, w))
        assert the.gradient(the.X, the.y, w) == pytest.approx(logistic.gradient(the.X, the.y, w))
    assert the.gradient(the.X_four, the.y_four, np.zeros(2)) == pytest.approx([0, -0.5])


def test_the_penguins_weights(the):
    for w in (the.w_bills, logistic.fit(the.X_bills, the.chinstrap)):
        assert w == pytest.approx([-24.0945, 2.20095, -3.97873], rel=3e-6)


def test_each_hour_multiplies_the_odds_by_the_same_number(the):
    p = expit(the.X @ the.w_hours)
    odds = p / (1 - p)
    assert odds[1:] / odds[:-1] == pytest.approx([1.967] * 9, abs=5e-4)


def test_the_bound_on_the_curvature_is_reached_and_rates_under_it_descend(the):
    for X, limit in [(the.X, 0.204), (the.standardise(the.X), 8)]:
        L = the.most_curvature(X)
        assert pytest.approx(limit, abs=5e-4) == 2 / L
        hessian_at_0 = np.array([the.gradient(X, the.y, step) for step in 1e-6 * np.eye(2)])
        hessian_at_0 = (hessian_at_0 - the.gradient(X, the.y, np.zeros(2))) / 1e-6
        assert np.linalg.norm(hessian_at_0, 2) == pytest.approx(L, rel=1e-5)
        for w in np.random.default_rng(0).normal(0, 1, (50, 2)):
            g = the.gradient(X, the.y, w)
            for rate in np.array([0.5, 1, 1.99]) / L:
                fall = the.cost(X, the.y, w) - the.cost(X, the.y, w - rate * g)
                assert fall >= rate * (1 - rate * L / 2) * (g @ g) > 0


def diabetes():
    features, progress = load_diabetes(return_X_y=True)
    return features, progress > np.median(progress)


def three_correlated():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(200, 1)) + 0.1 * rng.normal(size=(200, 3))
    return features, rng.random(200) < expit(features.sum(axis=1) / 4)


@pytest.mark.parametrize("data", [diabetes, three_correlated])
def test_fit_converges_on_correlated_features(the, data):
    features, y = data()
    X = np.c_[np.ones(len(y)), features]
    reference = unpenalised_logistic().set_params(tol=1e-13)
    assert the.fit(X, y) == pytest.approx(reference.fit(X, y).coef_[0], rel=1e-5, abs=1e-6)


def test_the_textbook_recipe_falls_slowly_and_stops_half_way(the):
    costs = np.array([the.cost(the.X_cloud, the.y_cloud, w) for w in the.path])
    assert np.all(np.diff(costs) < 0)
    assert costs[-501] - costs[-1] < 0.01
    assert the.path[-1] / the.w_cloud == pytest.approx([0.5] * 3, abs=0.05)


def test_the_rates_that_the_note_quotes(the):
    def rises(rate):
        path = the.descend(the.X, the.y, np.array([1, -0.4]), rate, 200)
        return np.diff([the.cost(the.X, the.y, w) for w in path]).max() > 0

    def arrives(**changes):
        return "\nC = 0.4335" in figure("descent").frame(step=200, **changes).text

    assert (rises(0.2), rises(0.3)) == (False, True)
    for rate in (1, 3, 10):
        for start in [{}, {"start0": -7, "start1": -1}, {"start0": 2, "start1": 2}]:
            assert arrives(rate=rate, standardise=True, **start)
    assert not any(arrives(rate=rate) for rate in np.geomspace(0.01, 20, 60))
    nudged = {"start0": the.w_hours[0], "start1": the.w_hours[1] + 1e-9}
    assert (arrives(rate=0.1, **nudged), arrives(rate=0.6, **nudged)) == (True, False)


def test_a_nudge_at_too_large_a_rate_bounces_within_the_panel(the):
    path = the.descend(the.X, the.y, the.w_hours + 0.001, 0.6, 2000)
    assert np.all((path > [-7, -1]) & (path < [2, 2]))
    slope_steps = np.diff(path[-20:, 1])
    assert np.all(slope_steps[1:] * slope_steps[:-1] < -0.01)


def test_what_leaves_a_panel_is_marked():
    assert "× off" in figure("descent").frame(rate=20).text
    assert "× off" not in figure("descent").frame(step=200).text
    assert "cut off" in figure("confidence").frame(scale=10).text
    assert "cut off" not in figure("confidence").frame().text


def test_the_optimum_is_that_of_a_cost_with_a_penalty(the):
    def cost(X, y, w):
        return the.cost(X, y, w) + 0.05 * w @ w

    def descend(X, y, w, rate, steps):
        path = [w]
        for _ in range(steps):
            path.append(path[-1] - rate * (the.gradient(X, y, path[-1]) + 0.1 * path[-1]))
        return np.array(path)

    def least(X, y):
        return f"{minimize(lambda w: cost(X, y, w), np.zeros(X.shape[1])).fun:.4f}"

    descent = figures.descent(the.X, the.y, the.sigmoid, cost, descend)
    for standardise, X in [(False, the.X), (True, the.standardise(the.X))]:
        state = descent.opening | {"standardise": standardise}
        text = descent.frame(**state | descent.presets["Start at the optimum"](state)).text
        assert re.findall(r"C = ([\d.]+)", text) == [least(X, the.y)] * 2
    training = figures.training(the.X_cloud, the.y_cloud, the.path[:9], cost, the.new_point)
    assert f"C = {least(the.X_cloud, the.y_cloud)}" in training.frame(optimum=True).text
    newton = figures.newton(the.X, the.y, cost, descend, the.newton_step, 0.1)
    assert newton.frame().text.endswith(f"C = {least(the.X, the.y)}")


@pytest.mark.parametrize("name", ["confidence", "descent"])
def test_editing_the_loss_changes_a_figure_and_its_optimum(the, name):
    changed = edited("04", "np.logaddexp(0, z) - y * z", "(sigmoid(z) - y) ** 2", until=name)
    least = minimize(lambda w: np.mean((expit(the.X @ w) - the.y) ** 2), the.w_hours).fun
    assert changed.frame().text != figure(name).frame().text
    assert f"= {least:.4f}" in changed.frame(**presets(changed)[0]).text


def test_editing_the_loss_changes_the_textbook_recipes_figure(the):
    def cost(X, y, w):
        return np.mean((expit(X @ w) - y) ** 2)

    changed = figures.training(the.X_cloud, the.y_cloud, the.path, cost, the.new_point)
    assert changed.frame().text != figure("training").frame().text


def test_scrubbing_the_steps_does_not_rerun_the_descent(the):
    runs = []

    def descend(*arguments):
        runs.append(arguments)
        return the.descend(*arguments)

    descent = figures.descent(the.X, the.y, the.sigmoid, the.cost, descend)
    assert len({descent.frame(step=step).text for step in range(20)}) == 20
    assert len(runs) == 1


@pytest.mark.parametrize(
    ("name", "pattern"), [("confidence", r"bars = ([\d.]+)"), ("descent", r"^C = ([\d.]+)")]
)
def test_no_control_beats_the_optimum(name, pattern):
    def shown(state):
        return float(re.search(pattern, figure(name).frame(**state).text, re.M)[1])

    assert min(map(shown, presets(figure(name)))) == 0.4335
    assert min(map(shown, states(figure(name), 30))) == 0.4335


def test_the_optimum_that_answers_a_prediction_waits_for_its_tick_box():
    hidden, shown = figure("training").frame(), figure("training").frame(optimum=True)
    assert re.findall(r"class (\d)", hidden.text) == ["0"]
    assert re.findall(r"class (\d)", shown.text) == ["0", "1"]
    assert ["dasharray" in frame.svg for frame in (hidden, shown)] == [False, True]


def test_the_weights_grow_only_for_separable_classes_with_no_penalty():
    frames = [
        figure("separation").frame(x=x, penalty=penalty) for x, penalty in [(2.5, 0), (0, 0), (0, 0.02)]
    ]
    assert [numbers(frame.text)[-1] > 0 for frame in frames] == [False, True, False]
    assert ["separable" in figure("separation").frame(x=x).text for x in (0.95, 1, 1.05)] == [
        True,
        True,
        False,
    ]


def test_a_lower_cost_gets_fewer_right(the):
    timid, steep = np.array([-3.7, 0.58]), np.array([-55, 10])
    assert [round(logistic.loss(the.X, the.y, w), 2) for w in (timid, steep)] == [0.46, 3]
    assert [np.sum((the.X @ w > 0) == the.y) for w in (timid, steep)] == [7, 8]


def test_newton_arrives_in_four_steps_or_is_thrown_out():
    newton = figure("newton")
    assert [newton.frame(step=step).text.count("(−3.722, 0.677)") for step in (3, 4)] == [1, 2]
    thrown = newton.frame(**presets(newton)[0]).text
    assert "× off" in thrown
    assert "no next step" in thrown


def test_the_softmax_weights_are_best_and_the_three_regions_meet_in_the_panel(the):
    one_hot = the.flock["species"][:, None] == ["Adelie", "Chinstrap", "Gentoo"]
    best = unpenalised_logistic().fit(the.X_flock, the.flock["species"]).coef_
    assert (softmax(the.X_flock @ best.T, axis=1) - one_hot).T @ the.X_flock == pytest.approx(0, abs=1e-5)
    assert pytest.approx(best, abs=5e-5) == the.W
    assert the.softmax(np.array([1000.0, 999, -1000])) == pytest.approx(softmax([1000, 999, -1000]))
    differences = the.W[1:] - the.W[0]
    length, depth = np.linalg.solve(differences[:, 1:], -differences[:, 0])
    assert "p = (0.333, 0.333, 0.333)" in figure("three_classes").frame(x0=length, x1=depth).text


def test_the_slips_come_to_the_known_values_on_the_lessons_data(the):
    slips = practice.exercises["mean_gradient"].slips
    computed = [list(np.ravel(slip.computes(the.X_four, the.y_four, np.zeros(2)))) for slip in slips]
    assert pytest.approx([0, -2]) in computed
    assert pytest.approx([0, -0.125]) in computed


def test_the_lessons_own_functions_are_no_answer(the):
    assert not practice.check("mean_gradient", the.gradient)
    assert not practice.check("safe_cost", the.cost)


@pytest.mark.parametrize("count", [lambda y: y.sum(), lambda y: np.inf])
def test_a_pocket_that_forgets_its_count_is_told_of_the_count(count):
    reply = practice.check("pocket", lambda X, y, passes: forgets_its_count(X, y, passes, count(y)))
    assert "count" in reply.message
    assert "-=" not in reply.message


def test_the_quoted_lines_are_those_of_the_example_file():
    quoted = "".join(Path(datasets.EXAMS).read_text(encoding="utf-8").splitlines(True)[:3])
    assert any(quoted in cell.source for cell in cells("04", "markdown"))
