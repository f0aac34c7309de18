"""A formula as it was written. It is held as a Python syntax tree, and is never run as code."""

import ast
import re
from typing import Any


def noted[Node: ast.AST](node: Node, **notes: Any) -> Node:
    """Keeps what Python's tree has no place for, such as the sign that was typed."""
    vars(node).update(notes)
    return node


def note(node: ast.AST, name: str) -> Any:
    return vars(node).get(name)


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments), [])


def subscripts(place: ast.expr) -> list[ast.expr]:
    return place.elts if isinstance(place, ast.Tuple) else [place]


def is_zero(node: ast.expr) -> bool:
    """A bare 0 stands for a zero of any shape."""
    return isinstance(node, ast.Constant) and node.value == 0


def names_in(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


def names_in_subscripts(node: ast.AST) -> list[str]:
    return [
        name for each in ast.walk(node) if isinstance(each, ast.Subscript) for name in names_in(each.slice)
    ]


def written(node: ast.AST) -> str:
    """The formula as plain text, for a message."""
    text = ast.unparse(node).replace(" @ ", " ").replace(" ** ", "^").replace(".T", "^T")
    return re.sub(r" in every\(\)|one_to", "", text)


def is_entrywise(node: ast.AST) -> bool:
    """Whether this product or power has been read as entry by entry."""
    return bool(note(node, "reading") == "entrywise")
