"""The small edits that turn a right formula into a wrong one, or back. They serve code and proofs alike."""

import ast
import copy
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

# For each kind of edit: the mistake that it makes in a right answer, and what it mends in a wrong one.
WORDS = {
    "split": ("a function is split over a sum, a product or a quotient", "Check how the function is split"),
    "cross term": ("a sum is squared term by term, so that the cross term is lost", "Check the terms"),
    "reversal": (
        "a product is transposed or inverted without reversing its factors",
        "Transposing or inverting a product reverses its factors. Check the order",
    ),
    "in place": (
        "",
        "This changes an array in place, and so changes every other name for it. Make a new one",
    ),
    "entrywise inverse": ("", "`**-1` inverts each entry, and not the matrix. Check the inverse"),
    "exponent's sign": ("the sign in an exponential is wrong", "Check the sign in the exponential"),
    "inverse": ("an inverse is left out", "There is an inverse too many"),
    "* for @": ("`*` and `@` are mixed up", "`*` works entry by entry, and `@` as matrices. Check which"),
    "^": ("", "In Python `^` is not a power; `**` is. Check the power"),
    "axis": ("it is added up along the other axis, or along both", "Check the axis"),
    "sign": ("one sign is wrong", "Check the signs"),
    "* for /": ("multiplying and dividing are mixed up", "Check whether to multiply or to divide"),
    "+ for *": ("adding and multiplying are mixed up", "Check whether to add or to multiply"),
    "term": ("a term is left out", "There is a term too many"),
    "order": ("two factors are swapped, or a fraction is upside down", "Check the order"),
    "transpose": ("a transpose is left out", "There is a transpose too many"),
    "missing transpose": ("there is a transpose too many", "A transpose is missing"),
    "factor": ("a factor is left out", "There is a factor too many"),
    "divisor": ("a division is left out", "There is a division too many"),
    "power": ("a power is left out", "There is a power too many"),
    "missing power": ("there is a square too many", "A power is missing"),
    "bracket": ("a pair of brackets is left out", "Check the brackets"),
    "missing bracket": ("a pair of brackets is misplaced", "Brackets are missing or misplaced"),
    "function": (
        "a function, such as a length, a sum or a logarithm, is not applied",
        "Something is applied that should not be, such as a length, a sum or a sigmoid,",
    ),
    "base": ("the logarithm has another base", "Check the base of the logarithm"),
    "sum for mean": ("a sum and a mean are mixed up", "Check whether you need a sum or a mean"),
    "max for min": ("the largest and the smallest are mixed up", "Check whether you need the largest"),
    "number": ("one number in the formula is wrong", "Check the numbers"),
    "subscript": ("the wrong entry is taken", "Check the subscript"),
    "selection": ("entries that should be left out are kept", "Check which entries are selected"),
    "comparison": ("a comparison is turned round, or decides a tie the other way", "Check the comparison"),
    "name": ("one variable is used in place of another", "Check that you have used the right variable"),
    "wrong divisor": ("", "Check what you divide by"),
    "missing function": ("", "One more step is needed, such as a sum, a root or an absolute value,"),
    "branch": ("one case is not treated apart", "Check this condition"),
    "statement": ("one step is left out", "There is a step too many"),
}
HABITS = {"split", "cross term", "* for @", "^", "base", "missing power", "power", "exponent's sign", "axis"}
SWAPS: dict[type, list[tuple[type, str]]] = {
    ast.Add: [(ast.Sub, "sign"), (ast.Mult, "+ for *")],
    ast.Sub: [(ast.Add, "sign")],
    ast.Mult: [(ast.MatMult, "* for @"), (ast.Div, "* for /"), (ast.Add, "+ for *")],
    ast.MatMult: [(ast.Mult, "* for @")],
    ast.Div: [(ast.Mult, "* for /")],
    ast.BitXor: [(ast.Pow, "^")],
}
COMPARISONS = {
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
KINDRED = {
    "base": ("log", "ln", "log2", "log10"),
    "sum for mean": ("sum", "mean"),
    "max for min": ("max", "min"),
}


@dataclass(frozen=True)
class Edit:
    kind: str
    changes: tuple[tuple[Any, Any], ...]  # each node that it replaces, and with what

    @property
    def site(self) -> Any:
        return self.changes[0][0]

    @property
    def mistake(self) -> str:
        return WORDS[self.kind][0]

    @property
    def remedy(self) -> str:
        return WORDS[self.kind][1]

    def applied_to[Tree: ast.AST](self, tree: Tree) -> Tree:
        copies: dict[int, Any] = {}
        for site, new in reversed(self.changes):  # the innermost first
            copies[id(site)] = copy.deepcopy(new, dict(copies))
        return ast.fix_missing_locations(copy.deepcopy(tree, copies))


def edits(tree: ast.AST, names: Sequence[str] = (), guessing: bool = False) -> list[Edit]:
    """The likeliest kinds come first. Each of `names` may be mistaken for another.

    `guessing` adds what is only worth trying on a wrong answer, such as one slip made in several places.
    """
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    nodes = [node for node in ast.walk(tree) if id(node) not in called]
    found, alike = [], defaultdict(list)
    for node in (each for each in nodes if not isinstance(getattr(each, "ctx", None), ast.Store)):
        counts: Counter[str] = Counter()
        for kind, new in chain(_changes(node, names), _guesses(node, names) if guessing else ()):
            found.append(Edit(kind, ((node, new),)))
            counts[kind] += 1
            head = ast.unparse(node.func) if isinstance(node, ast.Call) else type(getattr(node, "op", node))
            alike[kind, counts[kind], head, type(getattr(new, "op", new))].append((node, new))
    if guessing:
        found += [
            Edit(key[0], tuple(changes)) for key, changes in alike.items() if key[0] in HABITS and changes[1:]
        ]
    return sorted(found, key=lambda edit: list(WORDS).index(edit.kind))


def _guesses(node: ast.AST, names: Sequence[str]) -> Iterator[tuple[str, ast.AST]]:
    def called(function: str, argument: ast.expr) -> ast.expr:
        return ast.Call(ast.parse(function, mode="eval").body, [argument], [])

    match node:
        case ast.AugAssign(ast.Name(name) as target, operator, value):
            yield "in place", ast.Assign([target], ast.BinOp(ast.Name(name, ast.Load()), operator, value))
        case ast.BinOp(base, ast.Pow(), exponent) if ast.unparse(exponent) == "-1":
            yield "entrywise inverse", called("np.linalg.inv", base)
        case ast.BinOp(_, ast.Div()):
            for total in ("np.sum", "len"):
                yield from (
                    ("wrong divisor", _with(node, right=called(total, ast.Name(name, ast.Load()))))
                    for name in names
                )
        case ast.Constant(int() as value) if value > 1:
            yield from (
                ("number", _with(node, value=other)) for other in (2 * value, value / 2, value**0.5, value**2)
            )
        case ast.Return(ast.expr() as value):
            for name in ("sum", "mean", "sqrt", "abs", "diag"):
                yield "missing function", ast.Return(called(f"np.{name}", value))
        case ast.Call(_, [ast.BinOp(left, _, right)]):
            apart = _with(node, args=[left]), _with(node, args=[right])
            for operator in (ast.Add(), ast.Sub(), ast.Mult()):
                yield "split", ast.BinOp(apart[0], operator, apart[1])
        case ast.Call(
            _, [ast.GeneratorExp(ast.BinOp(left, ast.MatMult() | ast.Mult() | ast.Div()) as term) as each]
        ):
            sums = [_with(node, args=[_with(each, elt=part)]) for part in (left, term.right)]
            yield "split", _with(term, left=sums[0], right=sums[1])
    match node:
        case ast.BinOp(
            ast.Call(ast.Name("norm"), [ast.BinOp(left, ast.Add() | ast.Sub(), right)]) as length, ast.Pow()
        ):
            squares = [_with(node, left=_with(length, args=[part])) for part in (left, right)]
            yield from (
                ("cross term", ast.BinOp(squares[0], sign, squares[1])) for sign in (ast.Add(), ast.Sub())
            )
        case ast.BinOp(ast.BinOp(left, ast.Sub(), right), ast.Pow()):
            yield "cross term", ast.BinOp(_with(node, left=left), ast.Add(), _with(node, left=right))


def _with[Tree: ast.AST](node: Tree, **fields: object) -> Tree:
    """A copy keeps the notes that a proof's parser has left on the node."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _transposed(node: ast.expr) -> ast.expr:
    return ast.Attribute(node, "T", ast.Load())


def _changes(node: ast.AST, names: Sequence[str]) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.BinOp():
            yield from _of_operation(node)
        case ast.Call():
            yield from _of_call(node)
        case ast.UnaryOp(ast.USub(), operand):
            yield "sign", operand
        case ast.Attribute(operand, "T"):
            yield "transpose", operand
            if isinstance(operand, ast.BinOp) and isinstance(operand.op, ast.MatMult):
                yield (
                    "reversal",
                    _with(operand, left=_transposed(operand.left), right=_transposed(operand.right)),
                )
        case ast.Name(name) if name in names:
            yield "missing transpose", _transposed(node)
            yield from (("name", _with(node, id=other)) for other in names if other != name)
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            others = {value + 1, value - 1} | ({0.5} if value in (0, 1, 2) else {0})
            yield from (("number", _with(node, value=other)) for other in sorted(others) if other >= 0)
        case ast.Subscript(operand, ast.Constant(0 | 1 as place)):
            yield "subscript", _with(node, slice=ast.Constant(1 - place))
        case ast.Subscript(operand, ast.Compare()):
            yield "selection", operand
        case ast.Compare(ops=[operator]):
            yield from (
                ("comparison", _with(node, ops=[other()])) for other in COMPARISONS.get(type(operator), ())
            )
        case ast.If() | ast.IfExp():
            yield from (("branch", _with(node, test=ast.Constant(always))) for always in (True, False))
        case ast.AugAssign(op=operator):
            yield from ((kind, _with(node, op=other())) for other, kind in SWAPS.get(type(operator), []))
            yield "statement", ast.Pass()
        case ast.Assign():
            yield "statement", ast.Pass()


def _of_operation(node: ast.BinOp) -> Iterator[tuple[str, ast.AST]]:
    left, operator, right = node.left, type(node.op), node.right
    yield from ((kind, _with(node, op=other())) for other, kind in SWAPS.get(operator, []))
    if operator in (ast.Add, ast.Sub):
        yield "term", left
        yield "term", right if operator is ast.Add else ast.UnaryOp(ast.USub(), right)
        if operator is ast.Sub or isinstance(left, ast.UnaryOp):
            yield "sign", ast.UnaryOp(ast.USub(), node)
        yield "missing power", ast.BinOp(node, ast.Pow(), ast.Constant(2))
    if operator in (ast.Mult, ast.MatMult):
        yield from [("factor", left), ("factor", right)]
    if operator in (ast.MatMult, ast.Div):
        are_transposed = isinstance(left, ast.Attribute) and isinstance(right, ast.Attribute)
        yield "reversal" if are_transposed else "order", _with(node, left=right, right=left)
    if operator is ast.MatMult and isinstance(left, ast.BinOp) and isinstance(left.op, ast.MatMult):
        yield "order", _with(node, left=_with(left, right=right), right=left.right)
    if operator in (ast.Div, ast.Pow):
        yield "divisor" if operator is ast.Div else "power", left
    if operator is ast.Pow and ast.unparse(right) == "-1":
        yield "inverse", left
    if operator is ast.Pow and isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub):
        yield "cross term", _with(left, left=_with(node, left=left.left), right=_with(node, left=left.right))
    # Moving a bracket turns a(b + c) into ab + c, and (a + b)c into a + bc.
    if isinstance(right, ast.BinOp):
        kind = "bracket" if isinstance(right.op, ast.Add | ast.Sub) else "missing bracket"
        yield kind, _with(right, left=_with(node, right=right.left))
    if isinstance(left, ast.BinOp):
        kind = (
            "missing bracket" if operator in (ast.Add, ast.Sub) or isinstance(left.op, ast.Div) else "bracket"
        )
        yield kind, _with(left, right=_with(node, left=left.right))
    if isinstance(left, ast.UnaryOp) and operator in (ast.Add, ast.Sub):
        yield "missing bracket", _with(left, operand=_with(node, left=left.operand))
    if isinstance(left, ast.Call) and len(left.args) == 1 and not isinstance(left.args[0], ast.GeneratorExp):
        yield "missing bracket", _with(left, args=[_with(node, left=left.args[0])])


def _of_call(node: ast.Call) -> Iterator[tuple[str, ast.AST]]:
    field = "id" if isinstance(node.func, ast.Name) else "attr"
    name = getattr(node.func, field, "")
    for kind, family in KINDRED.items():
        if name in family:
            yield from (
                (kind, _with(node, func=_with(node.func, **{field: other})))
                for other in family
                if other != name
            )
    for axis in (ast.unparse(each.value) for each in node.keywords if each.arg == "axis"):
        yield "axis", _with(node, keywords=[])
        yield "axis", _with(node, keywords=[ast.keyword("axis", ast.Constant(int(axis == "0")))])
    if len(node.args) == 1 and not isinstance(inside := node.args[0], ast.GeneratorExp):
        if name not in ("array", "asarray", "int", "float", "list", "len", "range"):
            yield "inverse" if name == "inv" else "function", inside
        if name == "exp":
            yield "exponent's sign", _with(node, args=[ast.UnaryOp(ast.USub(), inside)])
        if name in ("norm", "abs"):
            yield "missing power", ast.BinOp(node, ast.Pow(), ast.Constant(2))
        if isinstance(inside, ast.BinOp):
            yield "missing bracket", _with(inside, left=_with(node, args=[inside.left]))
            apart = _with(
                inside, left=_with(node, args=[inside.left]), right=_with(node, args=[inside.right])
            )
            yield "reversal" if name == "inv" and isinstance(inside.op, ast.MatMult) else "split", apart
    if name == "dot" and len(node.args) == 2:
        yield "order", _with(node, args=node.args[::-1])
