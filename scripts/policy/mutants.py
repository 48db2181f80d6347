"""Prints, as JSON, the small changes within one line that can be made to the functions of the files named."""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Union

Change = tuple[str, Union[ast.expr, ast.stmt], Union[ast.AST, str]]

COMPARISONS: dict[type, ast.cmpop] = {
    ast.Lt: ast.LtE(),
    ast.LtE: ast.Lt(),
    ast.Gt: ast.GtE(),
    ast.GtE: ast.Gt(),
    ast.Eq: ast.NotEq(),
    ast.NotEq: ast.Eq(),
    ast.Is: ast.IsNot(),
    ast.IsNot: ast.Is(),
    ast.In: ast.NotIn(),
    ast.NotIn: ast.In(),
}
OPERATORS: dict[type, ast.operator] = {
    ast.Add: ast.Sub(),
    ast.Sub: ast.Add(),
    ast.Mult: ast.Add(),
    ast.Div: ast.Mult(),
    ast.FloorDiv: ast.Mult(),
    ast.Mod: ast.FloorDiv(),
    ast.LShift: ast.RShift(),
    ast.RShift: ast.LShift(),
    ast.BitAnd: ast.BitOr(),
    ast.BitOr: ast.BitAnd(),
}


def changes_of(node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Compare):
        changed = [COMPARISONS[type(node.ops[0])], *node.ops[1:]]
        yield "comparison", node, ast.Compare(node.left, changed, node.comparators)
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield "constant", node, ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        yield "operator", node, ast.BinOp(node.left, OPERATORS[type(node.op)], node.right)
    elif isinstance(node, ast.BoolOp):
        yield "operator", node, ast.BoolOp(ast.Or() if isinstance(node.op, ast.And) else ast.And(), node.values)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "negation", node, node.operand
    elif isinstance(node, ast.Call) and len(node.args) > 1:
        yield "swap", node, ast.Call(node.func, [node.args[1], node.args[0], *node.args[2:]], node.keywords)
    elif isinstance(node, ast.stmt) and is_only_an_effect(node):
        yield "dropped", node, "pass"


def is_only_an_effect(node: ast.stmt) -> bool:
    """Without any other statement a name would be unbound, which is too easy a fault."""
    if isinstance(node, ast.Assign):
        return all(isinstance(target, (ast.Attribute, ast.Subscript)) for target in node.targets)
    return isinstance(node, ast.AugAssign) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))


def mutants_of(file: str) -> Iterator[dict[str, object]]:
    source = Path(file).read_bytes()
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    nodes = dict.fromkeys(node for function in functions for part in function.body for node in ast.walk(part))
    for kind, node, new in (change for original in nodes for change in changes_of(original)):
        if node.lineno == node.end_lineno:
            line = lines[node.lineno - 1]
            written = new if isinstance(new, str) else f"({ast.unparse(new)})"
            text = line[: node.col_offset].decode() + written + line[node.end_col_offset :].decode()
            yield {"file": file, "line": node.lineno, "kind": kind, "text": text}


json.dump([mutant for file in sys.argv[1:] for mutant in mutants_of(file)], sys.stdout)
