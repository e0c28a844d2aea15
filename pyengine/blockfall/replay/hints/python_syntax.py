"""Reading Python. The program is laid out anew, so that each statement has lines of its own."""

import ast
import warnings
from collections.abc import Iterable

from ...check.source_files import File
from .syntax import Kind, Node, Tree

OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.And: "and", ast.Or: "or"},
    **{ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
JUMPS = {ast.Break: "break", ast.Continue: "continue", ast.Return: "return"}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)


def read_python(file: File) -> Tree:
    """Raises `SyntaxError`, `ValueError` or `RecursionError`."""
    with warnings.catch_warnings(action="ignore"):
        given = ast.parse(file.text)
        text = ast.unparse(given) + "\n"
        module = ast.parse(text)
    return Tree(file.name, text, [_Reader(text, module, given, file.first_line).function(module)])


class _Reader:
    def __init__(self, text: str, module: ast.Module, given: ast.Module, first_line: int) -> None:
        self._rows = [row.encode() for row in text.split("\n")]
        self._starts = [0]
        for row in text.split("\n"):
            self._starts.append(self._starts[-1] + len(row) + 1)
        self._text = text
        self._lines = {
            new: getattr(old, "lineno", 1) + first_line - 1
            for new, old in zip(_placed(module), _placed(given), strict=True)
        }
        self._depths = _depths(module)
        self._scope: dict[str, int] = {}
        for statement in module.body:
            if isinstance(statement, ast.Assign):
                self._bind(statement)
        self._globals, self._scope = self._scope, {}
        stored = (each for each in ast.walk(module) if isinstance(each, ast.Attribute) and type(each.ctx) is ast.Store)
        self._fields = {f"self.{each.attr}": self._depths[each.attr] for each in stored if each.attr in self._depths}

    def function(self, node: ast.Module | ast.FunctionDef) -> Node:
        outer = self._scope
        if isinstance(node, ast.FunctionDef):
            fields = self._fields if node.args.args[:1] and node.args.args[0].arg == "self" else {}
            used = {getattr(each, "id", "") for each in ast.walk(node)}
            self._scope = dict(sorted({**self._globals, **outer}.items(), key=lambda each: each[0] in used)) | fields
            self._bind(node.args)
        body = self._block(node.body)
        self._scope = outer
        gives = "" if isinstance(node, ast.Module) else "0" if any(map(_gives, ast.walk(node))) else "void"
        return Node("function", body.start, body.end, self._lines.get(node, 1), [body], gives)

    def _bind(self, target: ast.AST) -> None:
        for each in ast.walk(target):
            stored = isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
            if (name := getattr(each, "id" if stored else "arg", None)) in self._depths:
                self._scope = {key: depth for key, depth in self._scope.items() if key != name}
                self._scope[name] = self._depths[name]

    def _block(self, body: list[ast.stmt]) -> Node:
        parts = [self._statement(each) for each in body]
        if not parts:
            return Node("other", 0, 0, 1)
        return Node("block", parts[0].start, parts[-1].end, parts[0].line, parts)

    def _statement(self, node: ast.stmt) -> Node:
        scope = self._scope
        match node:
            case ast.FunctionDef():
                made = self._node("other", node, [self.function(node)])
            case ast.If(test, body, orelse):
                made = self._node("if", node, [self._test(test), *map(self._block, filter(None, (body, orelse)))])
                made = made._replace(word="elif" * self._text.startswith("elif", made.start))
            case ast.While(test, body, orelse):
                made = self._node("loop", node, [self._test(test), self._block(body), *self._rest(orelse)])
            case ast.For(target, source, body, orelse):
                heading = self._expression(source)
                self._bind(target)
                variable = next((each.id for each in ast.walk(target) if isinstance(each, ast.Name)), "")
                made = self._node("loop", node, [heading, self._block(body), *self._rest(orelse)], variable)
            case ast.Assign([*_, target], value) | ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, value):
                word = OPERATORS.get(type(node.op), "?") if isinstance(node, ast.AugAssign) else ""
                assign = self._node("assign", node, self._all([target, value]), f"{word}=")
                made = self._node("simple", node, [assign])
                self._bind(node)
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                made = self._node("simple", node, [self._expression(value)])
            case ast.Break() | ast.Continue() | ast.Return():
                made = self._node("jump", node, self._all([getattr(node, "value", None)]), JUMPS[type(node)])
            case _:
                handlers = [each.body for each in getattr(node, "handlers", ())]
                bodies = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")] + handlers
                made = self._node("other", node, [self._block(body) for body in bodies if body])
        return made._replace(scope=scope)

    def _rest(self, orelse: list[ast.stmt]) -> list[Node]:
        """A loop's `else` is not within the loop."""
        return [self._node("other", orelse[0], [self._block(orelse)])] if orelse else []

    def _test(self, node: ast.expr) -> Node:
        return self._node("test", node, [self._expression(node)])

    def _all(self, nodes: Iterable[ast.expr | None]) -> list[Node]:
        return [self._expression(each) for each in nodes if each]

    def _expression(self, node: ast.expr) -> Node:
        match node:
            case ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
                return self._node("number", node, integer=True)
            case ast.Name(name):
                return self._node("name", node, word=name, integer=self._depths.get(name) == 0)
            case ast.Attribute(value, name):
                return self._node("other", node, self._all([value]), name, self._depths.get(name) == 0)
            case ast.Subscript(value, index, use):
                word = "" if isinstance(use, ast.Load) else "="
                return self._node("index", node, self._all([value, index]), word, not isinstance(index, ast.Slice))
            case ast.Call(called, arguments, keywords):
                name = getattr(called, "id", None) or getattr(called, "attr", "")
                parts = self._all([called, *arguments, *(each.value for each in keywords)])
                return self._node("call", node, parts, name, name in ("int", "len", "min", "max", "sum", "index"))
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return self._node("arithmetic", node, self._all([left, right]), OPERATORS[type(op)], True)
            case ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
                return self._node("compare", node, self._all([left, right]), OPERATORS[type(op)])
            case ast.Compare(left, _, others):
                return self._node("values", node, self._all([left, *others]))
            case ast.BoolOp(op, values):
                return self._node("logic", node, self._all(values), OPERATORS[type(op)])
            case ast.UnaryOp(ast.Not(), value):
                return self._node("not", node, self._all([value]))
            case ast.IfExp(test, one, other):
                return self._node("choice", node, self._all([test, one, other]))
            case ast.Slice(lower, upper):
                return self._node("values", node, self._all([lower, upper]))
            case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()) | ast.Set(items) if len(items) <= 4:
                return self._node("values", node, self._all(items))
            case ast.JoinedStr():
                return self._node("other", node)
        if isinstance(node, COMPREHENSIONS):
            return self._comprehension(node)
        inner = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return self._node("other", node, self._all(inner))

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Node:
        outer, parts = self._scope, []
        for each in node.generators:
            parts += [self._expression(each.iter), *map(self._test, each.ifs)]
            self._bind(each.target)
        items = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        parts.append(self._node("values", items[0], self._all(items)))
        scope, self._scope = self._scope, outer
        return self._node("other", node, parts, "for")._replace(scope=scope)

    def _node(
        self, kind: Kind, node: ast.stmt | ast.expr, parts: Iterable[Node] = (), word: str = "", integer: bool = False
    ) -> Node:
        decorators = getattr(node, "decorator_list", ())
        start = self._offset(decorators[0].lineno if decorators else node.lineno, node.col_offset)
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return Node(kind, start, end, self._lines.get(node, 1), [*parts], word, integer)

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + len(self._rows[line - 1][:column].decode())


def _placed(node: ast.AST) -> Iterable[ast.AST]:
    """The nodes in order, but for those within an f-string, which may be read back otherwise."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.JoinedStr):
            yield from _placed(child)


def _gives(node: ast.AST) -> bool:
    return isinstance(node, ast.Return) and node.value is not None


def _depths(module: ast.Module) -> dict[str, int]:
    """How many dimensions each name seems to have, from its uses. A wrong guess only wastes an edit."""
    depths: dict[str, int] = {}

    def note(node: ast.AST | None, depth: int) -> None:
        while isinstance(node, ast.Subscript):
            depth += not isinstance(node.slice, ast.Slice)
            node = node.value
        if name := getattr(node, "id", None) or getattr(node, "attr", None):
            depths[name] = max(depth, depths.get(name, 0))

    for node in ast.walk(module):
        numbers: list[ast.expr | None] = []
        match node:
            case ast.Subscript(_, index):
                note(node, 0)
                numbers = [index.lower, index.upper] if isinstance(index, ast.Slice) else [index]
            case ast.BinOp(left, _, right) | ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                numbers = [left, right]
            case ast.Call(ast.Name("range"), arguments) | ast.Tuple(arguments, ast.Load()):
                numbers = [*arguments]
            case ast.For(target, ast.Call(ast.Name("range"))) | ast.Assign([target], ast.Constant(int()) | ast.BinOp()):
                numbers = [target]
            case ast.For(_, source) | ast.comprehension(_, source):
                note(source, 1)
        for each in numbers:
            note(each, 0)
    return depths
