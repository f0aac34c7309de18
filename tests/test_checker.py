"""The checker, on exercises made for the purpose."""

import functools
import linecache
import re
import time

import numpy as np
import pytest

from lessons_lib.checking import attempt
from lessons_lib.checking.reply import Verdict
from lessons_lib.practice import Practice, Slip, start_here

practice = Practice()
HELP = {"hints": ("First.", "Second."), "reasoning": "Because."}


@practice.exercise(
    **HELP,
    cases=lambda rng: [(rng.normal(size=size),) for size in (6, 2, 4, 3)],
    slips=[Slip("You have tripled it.", lambda v: 3 * v)],
)
def double(v):
    return 2 * v


@practice.exercise(**HELP)
def third():
    return 10 / 3


@practice.exercise(**HELP)
def pair():
    return -50, -3600


def _rows(rng):
    return [
        (rng.normal(size=(N, d)), rng.random(N), rng.normal(size=d))
        for N, d in [(1, 2), (3, 2), (5, 3), (4, 3)]
    ]


@practice.exercise(**HELP, cases=_rows, without=["gradient"])
def slopes(X, y, w):
    return X.T @ (1 / (1 + np.exp(-X @ w)) - y) / len(y)


def typed(source):
    """The function `double`, as if typed in a cell."""
    linecache.cache["<cell>"] = len(source), None, source.splitlines(True), "<cell>"
    names = {"np": np}
    exec(compile(source, "<cell>", "exec"), names)
    return names["double"]


@pytest.mark.parametrize(
    "answer",
    [
        lambda v: list(2 * v),
        lambda v: 2 * v[:, None],
        lambda v: np.round(2 * v, 3),
        lambda v: np.float32(v + v),
    ],
)
def test_any_container_and_sensible_rounding_pass(answer):
    assert practice.check("double", answer).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("answer", "right"), [(3.3, True), (3.333, True), ([10 / 3], True), (3, False), (3.5, False)]
)
def test_a_number_by_hand_may_be_rounded(answer, right):
    assert (practice.check("third", answer).verdict is Verdict.RIGHT) == right


def test_a_wrong_number_does_not_give_away_the_right_one():
    assert "3.3" not in practice.check("third", 7)._repr_html_()


def test_a_slip_is_known_by_what_it_computes():
    reply = practice.check("double", lambda v: v + v + v)
    assert (reply.message, reply.verbatim) == ("You have tripled it.", "")


def test_an_unknown_mistake_shows_the_smallest_input_that_fails():
    reply = practice.check("double", lambda v: 2 * v if len(v) < 3 else 0 * v + 1)
    given, got, wanted = (line.partition(": ")[2] for line in reply.verbatim.splitlines())
    assert got == "[1, 1, 1]"
    assert eval(wanted) == pytest.approx(2 * np.array(eval(given)), rel=1e-6)


def test_an_exception_names_the_learners_line_and_none_of_ours():
    reply = practice.check("double", typed("def double(v):\n    u = v\n    return np.linalg.inv(u)"))
    assert reply.verbatim.startswith("line 3: return np.linalg.inv(u)\nLinAlgError")
    assert ".py" not in repr(reply)
    assert len(repr(reply).splitlines()) == 4


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n        v = v + 1", "Does its loop always end?"),
        ("while True: pass", "Does its loop always end?"),
        ("while True:\n        try:\n            while True: v = v\n        except: pass", "always end?"),
        ("return double(v)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("2 * v", "`return` missing"),
    ],
)
def test_code_that_never_answers_gets_a_reply(monkeypatch, body, words):
    monkeypatch.setattr(attempt, "PATIENCE", 0.3)
    assert words in repr(practice.check("double", typed(f"def double(v):\n    {body}")))


def test_changing_an_argument_spoils_no_check():
    def in_place(v):
        v *= 2
        return v

    def wipes(v):
        v[:] = 0
        return v

    verdicts = [practice.check("double", answer).verdict for answer in (wipes, in_place, wipes, in_place)]
    assert verdicts == [Verdict.WRONG, Verdict.RIGHT] * 2


@pytest.mark.parametrize("body", ["return '<script>&'", "raise ValueError('<script>&')"])
def test_a_learners_text_stays_text(body):
    html = practice.check("double", typed(f"def double(v):\n    {body}"))._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;&amp;" in html


def test_the_solution_comes_only_after_both_hints_and_on_request():
    html = practice.check("double", lambda v: v)._repr_html_()
    assert html.index("First.") < html.index("Second.") < html.index("practice.solution")
    assert "2 * v" not in html
    assert practice.solution("double").verbatim == "def double(v):\n    return 2 * v"


def test_a_reply_is_true_only_when_the_answer_is_right():
    assert practice.check("third", 10 / 3)
    assert not any([practice.check("third", 1), practice.check("third", ...), practice.solution("third")])


def test_an_exercise_that_has_gone_gets_a_reply():
    for reply in (practice.check("quarter", 1), practice.solution("quarter"), practice.predict("quarter")):
        assert not reply
        assert "earlier version" in reply.message


def test_an_endless_loop_prints_little_and_then_stops(monkeypatch, capsys):
    monkeypatch.setattr(attempt, "PATIENCE", 0.2)
    function = typed("laps = [0]\ndef double(v):\n    while True: print(v); laps[0] += 1")
    practice.check("double", function)
    time.sleep(0.1)
    laps = function.__globals__["laps"][0]
    time.sleep(0.1)
    assert function.__globals__["laps"][0] == laps
    assert len(capsys.readouterr().out) < 2000


def test_an_error_in_another_function_is_not_quoted_as_the_learners_line():
    reply = practice.check(
        "double", typed("def fit(v):\n    return v.nope\n\ndef double(v):\n    return fit(v)")
    )
    assert reply.verbatim.startswith("line 5: return fit(v)\n")
    assert "(within fit)" in reply.verbatim


def test_a_whole_number_that_is_near_is_not_told_to_keep_digits():
    assert "entry 2" in practice.check("pair", (-50, -3550)).message
    assert "more digits" in practice.check("third", 3.37).message


def test_a_tiny_guard_in_the_arithmetic_passes():
    assert practice.check("slopes", lambda X, y, w: X.T @ (1 / (1 + 1e-9 + np.exp(-X @ w)) - y) / len(y))


def test_the_lessons_own_function_is_no_answer():
    def gradient(X, y, w):
        return slopes(X, y, w)

    assert "without `gradient`" in practice.check("slopes", gradient).message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("-X.T @ (s(X @ w) - y) / len(y)", "The sign is reversed."),
        ("X.T @ (s(X @ w) - y)", "too large by a factor of N"),
        ("X.T @ (s(X @ w) - y) / (2 * len(y))", "too small by a factor of 2"),
        (
            "X.T @ (y - s(X @ w)) / 2",
            "sign is reversed. It is too small by a factor of 2. It is also too large",
        ),
        ("X.T @ (s(X @ w) - y) / len(y) / np.log(2)", "base 2"),
        ("X.T @ (1 / (1 + np.exp(X @ w)) - y) / len(y)", "sign in the exponential"),
        ("X.T @ (s(-X @ w) - y) / len(y)", "Check the signs"),
        ("X.T @ (1 / 1 + np.exp(-X @ w) - y) / len(y)", "Brackets are missing"),
        ("(X.T @ s(X @ w) + 0 * sum(y)) / len(y)", "a term is left out"),
        ("X.T @ (s(X @ w) - labels[: len(X)]) / len(X)", "never uses its argument `y`. It reads `labels`"),
        ("X.T @ (s(X @ w) - y) / len(y) if len(X) > 1 else w * 7", "where `X` has only one row"),
        ("X.T @ (s(X * w) - y) / len(y)", "differ in shape|`\\*`"),
        ("X.T @ (s(X @ w) - y) / sum(y)", "what you divide by"),
        ("X.T @ (s(X @ w) - y) ^ 1", "not a power"),
        ("X.T @ (math.exp(X @ w) - y)", "whole array"),
    ],
)
def test_a_mistake_that_nobody_listed_is_worked_out(body, words):
    source = (
        "import math\nlabels = np.ones(9)\ns = lambda z: "
        f"1 / (1 + np.exp(-z))\ndef double(X, y, w):\n    return {body}"
    )
    assert re.search(words, practice.check("slopes", typed(source)).message)


def test_a_slip_is_not_named_just_because_the_answers_total_matches_it():
    reply = start_here.practice.check("dot", np.outer)
    assert reply.verdict is Verdict.WRONG
    assert "before multiplying" not in repr(reply)


def test_a_wrong_function_inside_a_wrapper_gets_a_reply():
    def odd(v):
        return v**3 + 1

    wrapped = functools.update_wrapper(functools.partial(odd), odd)
    assert practice.check("double", wrapped).verdict is Verdict.WRONG
