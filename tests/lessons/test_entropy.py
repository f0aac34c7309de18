"""Lesson 5's values, the claims of its notes, and its figures."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from lessons_lib import trees
from lessons_lib.figures import entropy as figures
from lessons_lib.inputs import BadInput
from lessons_lib.practice.entropy import practice
from tests.course import edited, lesson
from tests.expected.entropy import ON_THE_LESSONS_DATA, check_central, h, left
from tests.states import presets, states

GINI = "-np.sum(p * np.log2(p))", "1 - np.sum(p**2)"


def names(words):
    return [lesson("05").names[name] for name in words.split()]


def figure(name):
    return lesson("05").figures[name]


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", text.replace("−0", "-0"))]


def left_by(tree, matrix):
    leaves = tree.apply(matrix)
    return tree.tree_.impurity[leaves].mean()


def test_the_five_students():
    H, remaining, gain, gender, result = names("H remaining gain gender result")
    values = [
        H(gender),
        H(result),
        H(result[gender == "male"]),
        remaining(gender, result),
        gain(gender, result),
    ]
    assert values == pytest.approx([0.970951, 0.721928, 0.918296, 0.550978, 0.170951], abs=1e-6)
    assert trees.information_gain(gender, result) == pytest.approx(0.170951, abs=1e-6)
    assert gain(gender, result) == pytest.approx(mutual_info_score(gender, result) / np.log(2))
    assert gain(result, gender) == pytest.approx(gain(gender, result))


def test_the_copy_the_id_column_and_xor():
    H, gain, gender, result, copy, ids, switches, lamp = names("H gain gender result copy ids switches lamp")
    assert H(copy) < H(gender)
    assert gain(copy, result) == gain(ids, result) == H(result)
    assert gain(ids, result) / H(ids) > gain(gender, result) / H(gender)
    assert [gain(column, lamp) for column in switches.values()] == [0, 0]
    assert list(trees.grow(switches, lamp).predict(switches)) == list(lamp)


def test_every_trap_holds_the_logarithm():
    (printed,) = (seen for seen in lesson("05").seen if seen.startswith("m = 1:"))
    traps = [numbers(line) for line in printed.splitlines()[:4]]
    assert traps[1] == [5, 1.4, 1.6]
    assert 2**7 < 3**5 == 243 < 2**8
    for m, low, high in traps:
        assert low < np.log2(3) < high
        assert high - low == pytest.approx(1 / m)


def test_the_bars_show_the_entropy_and_stay_in_their_panel():
    bars = figure("probability_bars")
    for state in [*states(bars, 20), {"p0": 1, "p1": 1e-4, "p2": 0.004, "p3": 0.001}]:
        *p, shown = numbers(bars.frame(**state).text.splitlines()[0])
        assert sum(p) == pytest.approx(1)
        assert shown == pytest.approx(stats.entropy(p, base=2), abs=6e-4)
        assert 0 <= shown <= np.log2(4)
        assert -np.log2(min(share for share in p if share)) <= bars.axes[1].get_ylim()[1]


def test_the_first_bar_alone_reaches_the_most_and_the_least():
    bars = figure("probability_bars")
    for height, words in [(0.25, "H = 2.000 bits"), (1, "H = 0.000 bits")]:
        assert words in bars.frame(**bars.handles[0].to(bars.opening, 0, height)).text
    assert "H = 2.000" not in bars.frame().text


def test_every_threshold_gains_its_mutual_information_and_none_beats_the_best():
    split, gains = figure("threshold"), {}
    for at in np.arange(172.5, 231).tolist():
        gains[at] = numbers(split.frame(at=at).text)[-1]
        check_central([gains[at]], [at])
    assert min(gains.values()) >= 0
    assert max(gains, key=gains.get) == presets(split)[0]["at"] == 206.5


def test_the_gain_is_traced_only_as_far_as_the_threshold():
    split = figure("threshold")

    def reach(**changes):
        with split.drawn(split.opening | changes):
            return max(line.get_xdata()[-1] for line in split.axes[2].lines)

    assert reach() == split.opening["at"] < 200
    assert reach(at=210.5) == 210.5
    assert reach(every=True) == 231


def test_gini_has_the_same_best_threshold_and_is_not_in_bits():
    split = figure("threshold again")
    penguins, species = names("penguins species")
    stump = DecisionTreeClassifier(max_depth=1).fit(penguins["flipper length"][:, None], species == "Gentoo")
    best = presets(split)[0]
    assert best["at"] == stump.tree_.threshold[0] == 206.5
    gain = stump.tree_.impurity[0] - left_by(stump, penguins["flipper length"][:, None])
    assert numbers(split.frame(**best).text)[-1] == pytest.approx(gain, abs=6e-4)
    assert split.axes[1].get_ylabel() == "impurity h"


def test_a_negative_gain_stays_in_its_panel():
    penguins, species = names("penguins species")
    split = figures.threshold(penguins["flipper length"], species == "Gentoo", lambda p: np.sum(p**2))
    assert split.axes[2].get_ylim()[0] < numbers(split.frame(at=206.5).text)[-1] < -0.3


def test_the_greedy_tree_can_be_copied_and_beaten():
    builder = figure("build_a_tree")
    copy = builder.frame(**presets(builder)[0])
    assert len(re.findall(r"entropy left 0.290 bits +22 of 342 wrong", copy.text)) == 2
    questions = {"root": "bill depth", "low": "bill length", "high": "bill length"}
    thresholds = {"root bill depth": 16.3, "low bill length": 39.3, "high bill length": 44.2}
    assert re.match(r"your tree: +entropy left 0.273 bits", builder.frame(**questions, **thresholds).text)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_the_greedy_tree_comes_from_the_function_given(criterion):
    bills, species, impurity = names(f"bills species {criterion}")
    matrix = np.column_stack(list(bills.values()))
    builder = figures.build_a_tree(bills, species, impurity)
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=2).fit(matrix, species)
    copy = presets(builder)[0]
    cuts = [copy[f"{node} {copy[node]}"] for node in ("root", "low", "high")]
    assert cuts == pytest.approx(theirs.tree_.threshold[theirs.tree_.feature >= 0])
    for line in builder.frame(**copy).text.splitlines():
        assert numbers(line)[0] == pytest.approx(left_by(theirs, matrix), abs=6e-4)


def test_another_impurity_gives_another_greedy_tree():
    """Gini happens to agree with entropy on the bills, so this one is the share of wrong answers."""
    bills, species = names("bills species")
    builder = edited("05", GINI[0], "1 - p.max()", until="build_a_tree")
    copy = presets(builder)[0]
    assert copy != presets(figure("build_a_tree"))[0]

    def right_answers(low):
        return sum(max(Counter(species[rows]).values(), default=0) for rows in (low, ~low))

    most = max(right_answers(column <= cut) for column in bills.values() for cut in np.unique(column))
    assert right_answers(bills[copy["root"]] <= copy[f"root {copy['root']}"]) == most


@pytest.mark.parametrize("name", ["probability_bars", "threshold", "build_a_tree"])
def test_editing_entropy_changes_its_figures_and_their_words(name):
    before, after = figure(name), edited("05", *GINI, until=name)
    assert "bits" in before.frame().text
    assert numbers(before.frame().text) != numbers(after.frame().text)
    assert not re.search("bits|entropy|H =", after.frame().text)


@pytest.mark.parametrize("name", ["threshold", "build_a_tree"])
def test_the_logarithm_of_zero_gets_a_plain_message(name):
    with pytest.raises(BadInput, match="logarithm of 0"):
        edited("05", "p = p[p != 0]", "pass", until=name)


def test_a_table_that_offers_no_question_is_refused():
    with pytest.raises(BadInput, match="two different values"):
        figures.build_a_tree({"u": [1, 2], "v": [3, 4]}, ["same", "same"], *names("entropy"))


def test_the_deep_tree_overfits():
    depth = figure("depth")
    levels = range(depth.variables["depth"].high + 1)
    errors = [re.findall(r"([\d.]+)%", depth.frame(depth=level).text) for level in levels]
    training, held_out = np.array(errors, dtype=float).T
    assert training[-1] < 2
    assert list(np.flatnonzero(held_out == held_out.min())) == list(range(2, 9))
    assert held_out.min() < held_out[-1]
    assert (np.diff(training) <= 0).all()


def test_close_thresholds_are_different_questions():
    (grow,) = names("grow")
    tree = grow({"u": np.array([1000001, 1000002, 1000003])}, np.array(["a", "b", "b"]), depth=1)
    assert tree == {"u ≤ 1000001.5?": {True: "a", False: "b"}}


def test_the_lessons_grow_and_the_librarys_agree():
    grow, table, species, tree = names("grow table species tree")

    def nested(node):
        if not node.branches:
            return node.label
        words = node.feature if node.threshold is None else f"{node.feature} ≤ {node.threshold:g}"
        return {f"{words}?": {answer: nested(child) for answer, child in node.branches.items()}}

    assert grow(table, species, depth=2) == nested(tree)


def test_the_slips_come_to_the_known_values_on_the_lessons_data():
    for name, counts in {"count_entropy": [4, 1], "split_gain": [[2, 1], [2, 0]]}.items():
        computed = [
            slip.computes(np.array(counts)) for slip in practice.exercises[name].slips if slip.computes
        ]
        for value in ON_THE_LESSONS_DATA[name]:
            assert any(np.isclose(each, value, 2e-3) for each in computed)


@pytest.mark.parametrize(
    "branch_entropy",
    [
        lambda row: h(row) if row.all() else 0,
        lambda row: h(row) if row[0] else 0,
        lambda row: h(row) if row[-1] else 0,
        lambda row: h(row) if row.max() < 0.99 * row.sum() else 0,
        lambda row: h(np.unique(row)),
        lambda row: h(row[:4]),
    ],
)
def test_an_entropy_that_is_wrong_on_one_kind_of_branch_is_refused(branch_entropy):
    assert practice.exercises["split_gain"].solution(np.array([[2, 2, 0], [0, 0, 4]])) == 1
    assert not practice.check("count_entropy", branch_entropy)
    assert not practice.check("split_gain", lambda counts: h(counts.sum(0)) - left(counts, branch_entropy))
