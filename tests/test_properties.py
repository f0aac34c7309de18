"""What must hold for any data, tried on seeded random cases."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from lessons_lib import least_squares, logistic, trees
from tests.course import lesson


@pytest.fixture(params=range(15))
def rng(request):
    return np.random.default_rng(request.param)


def design(rng, rows):
    return np.c_[np.ones(rows), rng.normal(size=(rows, rng.integers(1, 5)))]


def test_the_residual_is_orthogonal_and_no_weights_beat_the_fit(rng):
    X = design(rng, rng.integers(2, 40))
    X = np.c_[X, X[:, -1:] * rng.integers(2)] * 10.0 ** rng.integers(-8, 9, X.shape[1] + 1)
    y = rng.normal(size=len(X))
    w, lengths = least_squares.fit(X, y), np.linalg.norm(X, axis=0)
    assert np.all(np.abs(X.T @ (X @ w - y)) <= 1e-9 * lengths)
    rivals = w * (1 + rng.normal(size=(50, len(w))) * 10.0 ** rng.integers(-6, 1, (50, 1)))
    assert np.sum((rivals @ X.T - y) ** 2, axis=1).min() >= np.sum((X @ w - y) ** 2) - 1e-12


def test_no_weights_beat_the_logistic_fit(rng):
    X, y = design(rng, 80), rng.integers(2, size=80)
    w = logistic.fit(X, y)
    rivals = w + rng.normal(size=(30, len(w))) * 10.0 ** rng.integers(-5, 1, (30, 1))
    assert min(logistic.loss(X, y, rival) for rival in rivals) >= logistic.loss(X, y, w)


@pytest.mark.parametrize("number", ["01", "04", None])
def test_gradients_match_differences(rng, number):
    names = lesson(number).names if number else {"cost": logistic.loss, "gradient": logistic.gradient}
    X, y = design(rng, 12), rng.integers(2, size=12)
    w = rng.normal(size=X.shape[1])
    differences = approx_fprime(w, lambda v: names["cost"](X, y, v))
    assert names["gradient"](X, y, w) == pytest.approx(differences, rel=1e-5, abs=1e-5)


def test_gain_lies_between_zero_and_either_entropy(rng):
    feature, labels = rng.integers(rng.integers(1, 9, (2, 1)), size=(2, rng.integers(1, 50)))
    gain = trees.information_gain(feature, labels)
    assert 0 <= gain <= min(trees.entropy(labels), trees.entropy(feature)) + 1e-12
    assert trees.information_gain(labels, labels) == pytest.approx(trees.entropy(labels))
    order = rng.permutation(len(labels))
    assert trees.information_gain(-feature[order], labels[order].astype(str)) == pytest.approx(
        gain, abs=1e-12
    )


@pytest.mark.parametrize("fit", [least_squares.fit, logistic.fit])
def test_row_order_units_and_offsets_change_no_prediction(rng, fit):
    X, y, order = design(rng, 80), rng.integers(2, size=80), rng.permutation(80)
    offsets = np.r_[0, 10.0 ** rng.integers(0, 7, X.shape[1] - 1)]
    other = (X + offsets) * 10.0 ** rng.integers(-20, 21, X.shape[1])
    assert other @ fit(other[order], y[order]) == pytest.approx(X @ fit(X, y), abs=1e-7)


def test_row_order_and_units_change_no_tree(rng):
    X, y, order = rng.integers(9, size=(50, 3)), rng.integers(3, size=50), rng.permutation(50)
    other = (X + 1000) * 10.0 ** rng.integers(-9, 10, 3)
    first, second = trees.grow(X, y, 4), trees.grow(other[order], y[order], 4)
    assert [leaf.counts for leaf in first.leaves()] == [leaf.counts for leaf in second.leaves()]
    assert first.predict(X).tolist() == second.predict(other).tolist()
