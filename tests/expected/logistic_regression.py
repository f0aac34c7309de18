import numpy as np
import pytest
from scipy.special import expit, log_expit


def textbook(X, y, w, log=np.log, least=0):
    p = np.clip(expit(X @ w), least, 1 - least)
    return -np.mean(y * log(p) + (1 - y) * log(1 - p))


def stable(X, y, w):
    return -np.mean(log_expit((2 * y - 1) * (X @ w)))


def wander(X, y, passes):
    w = np.zeros(X.shape[1])
    yield w
    for step in range(passes * len(y)):
        x, label = X[step % len(y)], y[step % len(y)]
        if (x @ w > 0) != label:
            w = w + x if label else w - x
        yield w


def fewest_mistakes(candidates, X, y):
    return min(candidates, key=lambda w: np.mean((X @ w > 0) != y))


def forgets_its_count(X, y, passes, to_beat):
    best = np.zeros(X.shape[1])
    for w in wander(X, y, passes):
        if np.sum((X @ w > 0) != y) < to_beat:
            best = w
    return best


def z_when_large(X, y, w):
    return np.mean([z if z > 700 else np.log1p(np.exp(z)) - t * z for z, t in zip(X @ w, y, strict=True)])


def step_in_place(w, x, label):
    w += (label - np.heaviside(x @ w, 0)) * x
    return w


RIGHT = {
    "one_loss": [1.6, 1.61, 1.609, np.log(5)],
    "boundary_hours": [8],
    "mean_gradient": [
        lambda X, y, w: np.mean(X * (expit(X @ w) - y)[:, None], axis=0),
        lambda X, y, w: [sum((expit(X @ w) - y) * column) / len(y) for column in X.T],
    ],
    "safe_cost": [
        stable,
        lambda X, y, w: np.mean(np.maximum(X @ w, 0) - X @ w * y + np.log1p(np.exp(-abs(X @ w)))),
    ],
    "perceptron": [
        step_in_place,
        lambda w, x, label: w if (w @ x > 0) == label else w + (x if label else -x),
    ],
    "pocket": [
        lambda X, y, passes: fewest_mistakes(wander(X, y, passes), X, y),
        lambda X, y, passes: list(fewest_mistakes([*wander(X, y, passes)][::-1], X, y)),
    ],
    "mirror": [
        "sigma(-z) = 1/(1+exp(z)) = (1 + exp(z) - exp(z))/(1+exp(z)) = 1 - exp(z)/(1+exp(z)) = 1 - sigma(z)",
        "1 - σ(z) = e^-z/(1 + e^-z)\n= 1/(e^z + 1)\n= σ(-z)",
        r"\sigma(-z) = \frac{1}{1+e^{z}} = \frac{e^{-z}}{1+e^{-z}} = 1-\sigma(z)",
    ],
    "no_overflow": [
        "ln(1 + e^z) = ln(e^z) + ln(1 + e^-z)",
        "log(exp(z) * (1 + exp(-z)))",
        "ln(1 + e^z) = z + ln((1 + e^z)/e^z)",
    ],
    "quarter": [
        "1/4 - p(1-p) = (1 - 2p)^2 / 4 >= 0",
        "= 0.25 - p + p**2\n= (0.5 - p)**2",
        "1/4 - p(1 - p) = (4p² - 4p + 1)/4 = (2p - 1)²/4 ≥ 0",
    ],
    "signed_slope": [
        "dℓ/dz = -t/(1 + e^(tz))",
        "ell'(z) = 1/(1 + exp(-t*z)) * (-t) * exp(-t*z)",
        "d/dz ln(1 + e^(-tz)) = t(σ(tz) - 1)",
        "d/dz ell(z) = σ(z) - (t + 1)/2",
    ],
    "penalty_gradient": [
        "∇J = X^T(p - y)/N + λw",
        "grad J = X.T @ (sigmoid(X @ w) - y) / N + lambda * w",
        "dJ/dw = 1/N sum_i (σ(w^T x_i) - y_i) x_i + λ/2 * 2w",
    ],
    "softmax_slope": [
        "∂ell/∂z_k = p_k - y_k",
        "dℓ/dz_k = -y_k + p_k sum_j y_j = p_k - y_k",
        r"\frac{\partial \ell}{\partial z_k} = \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k",
    ],
}
WRONG = {
    "one_loss": [
        (2.32, "base 2"),
        (0.699, "base 10"),
        (-1.609, "minus"),
        (0.223, "failed"),
        (0.64, "squared"),
        (1.171, "log-odds"),
        (0.2, "probability of the fail"),
        (0.8, "gap"),
        (1.833, "added the losses"),
        (0.322, "multiply the logarithm"),
        (-0.5, "never negative"),
        (0.5, "too small"),
        (1.62, "close"),
        (1.7, "cannot tell which slip"),
    ],
    "boundary_hours": [
        (9, "z to 0.5"),
        (-8, "sign"),
        (1 / 8, "swapped"),
        (2, "multiplied"),
        (4, "Now divide"),
        (10, "z to 1"),
        (7, "still under"),
        (12, "already over"),
    ],
    "mean_gradient": [
        (lambda X, y, w: (expit(X @ w) - y) @ X, "sum"),
        (lambda X, y, w: ((expit(X @ w) - y) * expit(X @ w) * expit(-X @ w)) @ X / len(y), "extra σ′"),
        (lambda X, y, w: (y - expit(X @ w)) @ X / len(y), "sign"),
        (lambda X, y, w: (X @ w - y) @ X / len(y), "sigmoid is missing"),
        (lambda X, y, w: np.mean((expit(X @ w) - y) @ X), "over the weights"),
    ],
    "safe_cost": [
        (lambda X, y, w: textbook(X, y, w, np.log2), "base 2"),
        (lambda X, y, w: -textbook(X, y, w), "sign is reversed"),
        (lambda X, y, w: -stable(X, y, w), "minus"),
        (lambda X, y, w: stable(X, y, w) / np.log(2), "base 2"),
        (lambda X, y, w: stable(X, y, w) * len(y), "sum"),
        (lambda X, y, w: textbook(X, y, w) * len(y), "sum"),
        (textbook, "NaN or infinite"),
        (lambda X, y, w: textbook(X, y, w, least=1e-15), "Clipping"),
        (lambda X, y, w: textbook(X, y, w, least=1e-7), "Clipping"),
        (lambda X, y, w: textbook(X, y, w, lambda p: np.log(p + 1e-9)), "Clipping"),
        (lambda X, y, w: textbook(X, y, w, np.log2, 1e-12), "base 2"),
        (lambda X, y, w: np.mean(np.log(1 + np.exp(X @ w)) - y * (X @ w)), "NaN or infinite"),
        (z_when_large, "only if y = 0"),
    ],
    "perceptron": [
        (lambda w, x, label: w - (label - np.heaviside(x @ w, 0)) * x, "uphill"),
        (lambda w, x, label: w + (label - np.heaviside(x @ w, 1)) * x, "z = 0"),
        (lambda w, x, label: w + (label - expit(x @ w)) * x, "sigmoid"),
        (lambda w, x, label: w + x if label else w - x, "even when"),
        (lambda w, x, label: w + (label - (w @ x > 0.5)) * x, "threshold for p"),
        (lambda w, x, label: w + (label - 1.0 * (w * x > 0)) * x, "each entry"),
        (lambda w, x, label: w + (label - int(expit(w @ x) > 0)) * x, "always 1"),
    ],
    "pocket": [
        (lambda X, y, passes: [*wander(X, y, passes)][-1], "last weights"),
        (lambda X, y, passes: fewest_mistakes(wander(X, y, passes + 1), X, y), "smallest input"),
        (lambda X, y, passes: fewest_mistakes([*wander(X, y, passes)][:: len(y)], X, y), "end of a pass"),
        (lambda X, y, passes: fewest_mistakes([*wander(X, y, passes)][1:], X, y), "starting zeros"),
        (lambda X, y, passes: fewest_mistakes([*wander(X, y, passes)][:-1], X, y), "very last step"),
        (lambda X, y, passes: forgets_its_count(X, y, passes, y.sum()), "count to beat"),
        (lambda X, y, passes: forgets_its_count(X, y, passes, np.inf), "count of mistakes"),
    ],
    "mirror": [
        ("σ(-z) = 1 - σ(z)", "Restating"),
        ("σ(-z) = 1/(1 + e^z)", "Carry on"),
        ("σ(-z) = -σ(z)", "false"),
        ("σ(-z) = 1/(1 - e^z) = 1 - σ(z)", "false"),
    ],
    "no_overflow": [
        ("ln(1 + e^z) = ln(1) + ln(e^z)", "false"),
        ("ln(1 + e^z) = ln(1 + e^-z) + z", "a copy"),
        ("ln(1 + e^z) = ln(e^z (1 + e^z))", "false"),
    ],
    "quarter": [
        ("1/4 - p(1 - p) >= 0", "Restating"),
        ("1/4 - p(1 - p) = p^2 - p + 1/4 >= 0", "not yet evident"),
        ("1/4 - p(1 - p) = (p + 1/2)^2", "false"),
    ],
    "signed_slope": [
        ("d/dz ell(z) = t σ(-t z)", "sign"),
        ("d/dz ell(z) = 1/(1 + e^(-t z))", "false"),
        ("d/dz ell(z) = σ(z) - t", "false"),
        ("d/dz ell(z) = d/dz (-ln(σ(t z)))", "still holds a derivative"),
    ],
    "penalty_gradient": [
        ("∇J = ∇C + λw", "still holds a derivative"),
        ("∇J = X^T(p - y)/N + 2λw", "false"),
        ("∇J = X^T(p - y) + λw", "false"),
        ("∇J = X(p - y)/N + λw", "shapes"),
    ],
    "softmax_slope": [
        ("∂ell/∂z_k = y_k - p_k", "sign"),
        ("∂ell/∂z_k = -y_k (1 - p_k)", "false"),
        ("∂ell/∂z_k = -y_k / p_k", "false"),
        ("ell = ln(sum_j e^(z_j)) - y^T z", "none carries on"),
    ],
}
NOT_PRINTED = {"0.58", "1.5", "1.10", "200"}
WEAKER_BOUNDS = {"in (24), $p_i(1 - p_i)$ is at most $1/4$"}  # the lesson's own tests show that it is reached
HARMLESS = {
    "mean_gradient": {"X.T @ (p - y) / len(y) -> X.T @ ((p - y) / len(y))", "y -> X", "y -> p"},  # in len(y)
    "safe_cost": {"np.mean(np.logaddexp(0, z) - y * z) -> np.mean(np.logaddexp(0, z)) - np.mean(y * z)"},
    "perceptron": {"w @ x -> x @ w"},
    "pocket": {
        "w @ x -> x @ w",
        "int(w @ x > 0) - label -> int((w @ x > 0) - label)",
        "np.sum((X @ w > 0) != y) < np.sum((X @ best > 0) != y) -> "
        "np.sum((X @ w > 0) != y) <= np.sum((X @ best > 0) != y)",
    },
}
CENTRAL = "descent"


def check_central(shown, sliders):
    hours, passed = np.c_[np.ones(10), 1:11], np.array([0, 0, 0, 1, 0, 1, 0, 1, 1, 1])
    p = 1 / (1 + np.exp(-hours @ shown[1:3]))
    assert shown[0] == sliders[1]
    assert shown[-2] == pytest.approx(-np.mean(np.log(np.where(passed, p, 1 - p))), abs=0.005)
