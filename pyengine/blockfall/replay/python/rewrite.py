"""Rewriting a program's syntax tree so that it tells the recorder of each access. Its lines and its values stay."""

import ast
from itertools import count
from typing import TypeVar

from .log import NAME
from .recorder import CHANGING, CONSUMING, SEARCHING

Loop = TypeVar("Loop", ast.For, ast.comprehension)

OPERATORS = {ast.In: "in", ast.NotIn: "not in", ast.Eq: "==", ast.NotEq: "!=", ast.BitAnd: "&"}


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._sites = count(1)
        self._subscripted: set[ast.AST] = set()

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self._subscripted.add(node.value)
        self.generic_visit(node)
        node.value = self._hook("at", node, node.value, ast.Constant(node in self._subscripted))
        return node

    def visit_For(self, node: Loop) -> Loop:
        self.generic_visit(node)
        node.iter = self._hook("each", node.iter, node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = self._hook("each", node, node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple | ast.List):
            node.value = self._hook("each", node, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.AST]:
        self.generic_visit(node)
        match node.target:
            case _ if isinstance(node.value, ast.Constant):
                return node
            case ast.Name(name):
                target: ast.expr = ast.Name(name, ast.Load())
            case ast.Attribute(ast.Name() as owner, name):
                target = ast.Attribute(owner, name, ast.Load())
            case _:
                return node
        return [node, ast.copy_location(ast.Expr(self._hook("changed", node, target)), node)]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name(name) if name in CONSUMING:
                node.func = self._hook("consuming", node, node.func)
            case ast.Attribute(value, name) if name in CHANGING or name in SEARCHING:
                node.func = self._hook("method", node, value, ast.Constant(name))
            case ast.Attribute(_, "join") if len(node.args) == 1 and not isinstance(node.args[0], ast.Starred):
                node.args = [self._hook("whole", node, node.args[0])]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        return self._operation(node, node.ops[0], node.left, *node.comparators) if len(node.ops) == 1 else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return self._operation(node, node.op, node.left, node.right)

    def _operation(self, node: ast.expr, operator: ast.AST, left: ast.expr, right: ast.expr) -> ast.expr:
        sign = OPERATORS.get(type(operator))
        with_number = isinstance(right, ast.Constant) and isinstance(right.value, int)
        return self._hook("operate", node, left, ast.Constant(sign), right) if sign and not with_number else node

    def _hook(self, name: str, node: ast.expr | ast.stmt, *arguments: ast.expr) -> ast.expr:
        """A call of the recorder's method, whose last argument is the node's line and a number of its own."""
        site = ast.Tuple([ast.Constant(node.lineno), ast.Constant(next(self._sites))], ast.Load())
        method = ast.Attribute(ast.Name(NAME, ast.Load()), name, ast.Load())
        call = ast.Call(method, [*arguments, site], [])
        call.lineno = call.end_lineno = node.lineno
        call.col_offset = call.end_col_offset = 0
        return ast.fix_missing_locations(call)
