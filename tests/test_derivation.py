import re

import pytest

from lessons_lib.derivation import FalseStep, Worksheet, index, positive, real


def prove(text):
    symbols = {"X": real("N", "d"), "y": real("N"), "v": real("d"), "j": index("d"), "s": positive()}
    return Worksheet(**symbols, u=real(), z=real(), A=real("d", "d"), B=real("d", "d")).prove(text)


@pytest.mark.parametrize(
    ("claim", "typeset"),
    [
        ("z + u = u + z", "u + z"),
        ("z - u + 1 = z - (u - 1)", "z - (u - 1)"),
        ("z**2 = (-z)**2", "(-z)^{2}"),
        ("6 * z = 2 * 3 * z", r"2 \cdot 3 z"),
        ("z = 2 * (z / 2)", r"2 \cdot \frac{z}{2}"),
        ("-z * u = z * -u", "z (-u)"),
        ("z * ln(s) = ln(s) * z", r"(\ln s) z"),
        ("A @ B @ v = (A @ B) @ v", "(A B) v"),
        ("A @ B @ v = A @ (B @ v)", "A (B v)"),
        ("B.T @ A.T = (A @ B).T", r"(A B)^\top"),
        ("inv(A.T) = inv(A).T", r"(A^{-1})^\top"),
        ("sum(y[i] * z for i in N) = sum(y[i] for i in N) * z", r"\left(\sum_{i} y_{i}\right) z"),
        (
            "2 * sum(y[i] for i in N) * z = -sum(-2 * y[i] for i in N) * z",
            r"\left[-\sum_{i} (-2 y_{i})\right] z",
        ),
        ("(X.T @ y)[j] = sum(X[i, j] * y[i] for i in N)", r"\sum_{i} x_{i j} y_{i}"),
        ("2 * v[j] = diff(norm(v)**2, v[j])", r"\frac{\partial}{\partial v_{j}} (\lVert v \rVert^{2})"),
    ],
)
def test_the_typeset_line_keeps_the_authors_order_and_meaning(claim, typeset):
    assert f"= {typeset}\\;" in prove(f"{claim}  # why")._repr_markdown_()


@pytest.mark.parametrize(
    "claim",
    [
        "A @ B = B @ A",
        "A.T = A",
        "X @ inv(X.T @ X) @ X.T = eye(N)",
        "abs(z) = z",
        "sqrt(z**2) = z",
        "ln(z**2) = 2 * ln(z)",
        "z = z + 1 / 10**40",
        "exp(z) = exp(z) * (1 + 1 / 10**15)",
        "z**2 >= z",
        "z <= 1000",
        "z**2 - z / 10 >= 0",
        "v.T @ A @ v >= 0",
        "grad(v.T @ A @ v, v) = 2 * A @ v",
        "diff(z**3, z) = 3 * z",
        "N = 3",
        "v @ v = norm(v)**2",
        "y + 1 = 1 + y",
        "y >= 0",
        "1 / (z - z) = 1",
    ],
)
def test_a_false_or_meaningless_step_is_refused(claim):
    with pytest.raises(FalseStep, match="Step 2 is false"):
        prove(f"z = z  # fine\n{claim}  # the slip")


def test_the_counterexample_can_be_checked_by_hand():
    with pytest.raises(FalseStep) as failure:
        prove("(u + z)**2 = u**2 + z**2  # expand")
    message = str(failure.value)
    u, z = (int(re.search(rf"^ +{name} = (-?\d+)$", message, re.M)[1]) for name in "uz")
    assert f"left side is {(u + z) ** 2} but the right side is {u**2 + z**2}" in message
    assert "X =" not in message


def test_only_checked_lines_are_marked():
    proof = prove("""
        r := X @ v - y           # a definition
        suppose v: X.T @ r = 0   # an assumption
        X.T @ X @ v = X.T @ y    # a step
    """)
    assert [row.check == "✓" for row in proof.rows] == [False, False, True]


def test_an_assumption_ends_with_its_proof():
    sheet = Worksheet(v=real("d"), c=real("d"))
    sheet.prove("suppose v: v = c  # given\nc = v  # turned round")
    with pytest.raises(FalseStep):
        sheet.prove("c = v  # no longer given")


def test_the_caption_says_what_kind_of_check_it_was():
    assert "exact fractions" in prove("diff(z**2, z) = 2 * z  # why")._repr_markdown_()
    assert "25 digits" in prove("diff(z**3, z) = 3 * z**2  # why")._repr_markdown_()
    assert "25 digits" in prove("exp(z) * exp(u) = exp(z + u)  # why")._repr_markdown_()


def test_a_reason_stays_text():
    row = prove("z = z  # <img src=x> | [link](x) $z^2$")._repr_markdown_().splitlines()[2]
    assert not {"<", "["} & set(row)
    assert row.count("|") == 6
    assert "$z^2$" in row


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("z = z", "reason"),
        ("= z  # why", "left side"),
        ("z = (z  # why", "cannot read"),
        ("z = q  # why", "q is neither declared nor defined"),
        ("z = z.real  # why", "cannot use"),
        ("z := 2  # why", "new name"),
        ("f := f + 1  # why\nf = 1  # why", "in terms of itself"),
    ],
)
def test_a_malformed_proof_is_explained(text, message):
    with pytest.raises(ValueError, match=message):
        prove(text)
