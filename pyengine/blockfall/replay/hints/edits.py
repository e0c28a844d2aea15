"""The small edits to try on a program: those that mend slips, and those that add what is often left out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...problems.format import Size
from .roles import only_transfers
from .sites import Dialect, Edit, EditKind, Form, Site
from .syntax import Node, Tree

Choices = Iterator[tuple[EditKind, str]]

OTHER_OPERATORS = {
    **{"<": (">", "=="), "<=": (">=", "=="), ">": ("<", "=="), ">=": ("<=", "==")},
    **{"==": (">=", "<="), "!=": ("<", ">")},
    **{"+": ("-",), "-": ("+",), "/": ("%",), "//": ("%",), "&": ("|",), "|": ("&",), "^": ("|",)},
    **{"<<": (">>",), ">>": ("<<",)},
}
MOST_VARIABLES = 6


class Context(NamedTuple):
    scope: Mapping[str, int] = {}
    loops: Sequence[Node] = ()
    gives: str = ""
    """See `Node.word`."""
    plain: bool = False
    """Within reading or printing, where only bounds and indexes are worth editing."""

    def names(self, depth: int) -> list[str]:
        return [name for name, each in self.scope.items() if each == depth][::-1][:MOST_VARIABLES]


class Editor:
    """`size` is the board's, where the problem fixes it."""

    def __init__(self, trees: Sequence[Tree], dialect: Dialect, size: Size | None) -> None:
        self.sites: list[Site] = []
        self.edits: list[Edit] = []
        self._dialect, self._size = dialect, size
        self._constants = {name: line for tree in trees for name, line in tree.constants.items()}
        self._shared: dict[str, int] = {}
        marks = (mark for mark in ("'1'", "'#'") if any(mark in tree.text for tree in trees))
        self._filled = ["1", *marks]
        for self._tree in trees:
            for function in self._tree.functions:
                self._visit(function, Context())

    def _offer(self, node: Node, form: Form, choices: Iterable[tuple[EditKind, str]], line: int = 0) -> None:
        if kinds := {text: kind for kind, text in choices}:
            number = len(self.sites)
            self.sites.append(Site(self._tree.name, node, form, number, [*kinds]))
            self.edits += [Edit(number, at, line or node.line, kind) for at, kind in enumerate(kinds.values(), 1)]

    def _shift(self, node: Node, amounts: Iterable[int], line: int = 0) -> None:
        number = len(self.sites)
        self.sites.append(Site(self._tree.name, node, "shift", number))
        self.edits += [Edit(number, by, line or node.line, "by-one" if abs(by) == 1 else "bound") for by in amounts]

    def _visit(self, node: Node, at: Context) -> None:
        """Offer edits for what a node holds. Its holder has offered those for the node itself."""
        at, parts = at._replace(scope=node.scope or at.scope), node.parts
        match node.kind:
            case "function":
                self._visit(parts[0], Context(gives=node.word))
            case "block":
                for each in parts:
                    self._statement(each, at._replace(scope=each.scope, plain=at.plain or only_transfers(each)), node)
            case "loop":
                for each in parts:
                    self._visit(each, at._replace(loops=(*at.loops, node)) if each.kind != "other" else at)
            case "test" | "not" | "logic":
                for each in parts:
                    self._test(each, at)
            case "choice":
                self._test(parts[0], at)
                for each in parts[1:]:
                    self._value(each, at)
            case "compare":
                ordered = node.word not in ("==", "!=")
                self._value(parts[0], at, shifts=())
                self._value(parts[1], at, shifts=(1, -1, 2, -2, 3, -3, 4) if ordered else (1, -1), offsets=ordered)
            case "arithmetic":
                for each in parts:
                    self._value(each, at, shifts=() if node.word in "+-" else (1, -1))
            case "index":
                self._sentinel_rows(node, at)
                self._visit(parts[0], at)
                self._value(parts[1], at, offsets=True)
            case "call":
                self._visit(parts[0], at)
                for each in parts[1:]:
                    bound = node.word == "range"
                    self._value(each, at, shifts=(1, -1, 2, 3, -3, 4) if bound else (1, -1), offsets=bound)
            case "assign":
                self._assignment(node, at)
            case "values" | "jump":
                for each in parts:
                    returned = node.kind == "jump" and each.kind in ("compare", "logic", "not")
                    if node.kind == "jump" and at.gives != "0":
                        self._visit(each, at)
                    elif returned or (each.kind in ("compare", "logic") and not each.integer):
                        self._test(each, at)
                    else:
                        self._value(each, at)
            case _:
                for each in parts:
                    self._visit(each, at)

    def _assignment(self, node: Node, at: Context) -> None:
        target, *values = node.parts
        self._visit(target, at)
        for value in values:
            if target.integer and value.integer and not at.plain:
                self._offer(value, "value", self._combined(node, self._tree.spelt(target), self._tree.spelt(value)))
            first = value.kind == "number" and target.kind == "name"
            if value.kind in ("compare", "logic", "not"):
                self._test(value, at)
            else:
                self._value(value, at, shifts=(1, -1, 2, -2, 4, 15, -15) if first else (1, -1))

    def _combined(self, node: Node, old: str, new: str) -> Choices:
        choice, integer = self._dialect.choice.format, self._dialect.integer.format
        if node.word == "=":
            least, most = (choice(f"({new}) {word} {old}", new, old) for word in "<>")
            yield from (("combine", integer(each)) for each in (least, most, f"{old} + ({new})"))
        elif node.word in ("+=", "-="):
            yield "operator", integer(f"-({new})")

    def _value(self, node: Node, at: Context, shifts: Sequence[int] = (1, -1), offsets: bool = False) -> None:
        if node.integer:
            if shifts:
                self._shift(node, shifts[:2] if at.plain else shifts)
            if node.word in self._constants and node.kind == "name" and at.scope.get(node.word) == 0:
                self._constant(node)
            others = self._other_values(node, at, offsets)
            kept = (each for each in others if not at.plain or each[0] in ("swap", "term"))
            self._offer(node, "value", ((kind, self._dialect.integer.format(text)) for kind, text in kept))
        elif node.kind == "call" and node.word == "range":
            self._offer(node, "value", [("operator", f"{self._tree.spelt(node)}[::-1]")])
        self._visit(node, at)

    def _constant(self, node: Node) -> None:
        if node.word in self._shared:
            self.sites.append(Site(self._tree.name, node, "shift", self._shared[node.word]))
        else:
            self._shared[node.word] = len(self.sites)
            self._shift(node, (1, -1), self._constants[node.word])

    def _sentinel_rows(self, node: Node, at: Context) -> None:
        """One edit for all the uses of a board: the rows beneath its floor are there, and filled."""
        array = self._tree.spelt(node.parts[0])
        if self._size and self._dialect.row and at.scope.get(array) == 2 and not at.plain and node.word != "=":
            rows = [self._dialect.row.format(mark, self._size.width + 8) for mark in self._filled]
            text = self._tree.spelt(node)
            choices = [self._dialect.choice.format(test, row, text) for test in self._beneath(node)[:2] for row in rows]
            if choices and array in self._shared:
                self.sites.append(Site(self._tree.name, node, "value", self._shared[array], choices))
            elif choices:
                self._shared[array] = len(self.sites)
                self._offer(node, "value", (("sentinel", each) for each in choices))

    def _other_values(self, node: Node, at: Context, offsets: bool) -> Choices:
        text, parts = self._tree.spelt(node), [self._tree.spelt(each) for each in node.parts]
        variables = [name for name in at.names(0) if name not in self._constants and name != text]
        if node.kind == "name":
            yield from (("variable", name) for name in variables)
        elif node.kind == "arithmetic":
            yield from (("operator", each) for each in self._other_operators(node))
            yield from (("term", each) for each in parts)
        elif node.kind == "call" and node.word in ("min", "max"):
            yield "operator", text.replace(node.word, "max" if node.word == "min" else "min", 1)
        elif node.kind == "index":
            yield from self._other_cells(node, at)
        elif node.kind == "number" and self._size and text in map(str, self._size):
            yield from (("swap", str(each)) for each in self._size if str(each) != text)
        if offsets and node.kind == "name" and not at.plain:  # the column that is read counts from 1
            yield from (("offset", f"{text} + {name} - 1") for name in variables)
        if offsets and not at.plain:
            yield from (("offset", f"({text}) {word} {name}") for name in variables for word in "+-")
            yield from (("offset", name) for name in variables if node.kind == "number")

    def _other_operators(self, node: Node) -> Iterator[str]:
        left, right = map(self._tree.spelt, node.parts)
        return (f"({left}) {word} ({right})" for word in OTHER_OPERATORS.get(node.word, ()))

    def _other_cells(self, node: Node, at: Context) -> Choices:
        spelt, (base, last) = self._tree.spelt, node.parts
        if base.kind == "index" and base.parts[1].integer and last.integer:
            array, row = map(spelt, base.parts)
            yield "swap", f"{array}[{spelt(last)}][{row}]"
            yield from (("variable", f"{name}[{row}][{spelt(last)}]") for name in at.names(2) if name != array)
        filled = self._filled if base.kind == "index" else ["-1", *self._filled]  # a row may be a set of bits
        for beneath in self._beneath(node):
            yield from (("floor", self._dialect.choice.format(beneath, each, spelt(node))) for each in filled)

    def _beneath(self, node: Node) -> list[str]:
        """Ways to say that this cell is beneath the floor. Rows may count from 0 or 1, downwards or upwards."""
        if not self._size or node.kind != "index":
            return []
        (base, last), (height, width) = node.parts, self._size
        row = base.parts[1] if base.kind == "index" else last
        if not row.integer or row.kind == "number":
            return []
        limits = [f">= {height}", f"> {height}", "< 0" if base.kind == "index" else f">= {height * width}"]
        return [f"({self._tree.spelt(row)}) {limit}" for limit in limits]

    def _test(self, node: Node, at: Context) -> None:
        if not at.plain or node.kind != "compare":
            self._offer(node, "test", self._other_tests(node, at))
        if node.kind in ("index", "name") and node.integer:
            self._value(node, at, shifts=())
        else:
            self._visit(node, at)

    def _other_tests(self, node: Node, at: Context) -> Choices:
        text, dialect = self._tree.spelt(node), self._dialect
        yield from (("condition", each) for each in ("1", "0", dialect.negated.format(text)))
        if node.kind == "compare" and all(each.integer for each in node.parts):
            yield from (("operator", each) for each in self._other_operators(node))
        if node.kind == "logic":
            other = dialect.either if node.word == "and" else dialect.both
            yield "operator", other.format(*map(self._tree.spelt, (node.parts[0], node.parts[-1])))
        elif node.kind != "not" and any(each.kind == "index" for each in node.walk()):
            for guard in self._guards(node, at):
                yield "guard", dialect.both.format(guard, text)
                yield "guard", dialect.either.format(dialect.negated.format(guard), text)

    def _guards(self, node: Node, at: Context, arrays: bool = True) -> Iterator[str]:
        """Conditions that the cell or the column in hand is part of the block."""
        counters = [loop.word for loop in at.loops if at.scope.get(loop.word) == 0]
        for name in at.names(2) if arrays and len(counters) > 1 else ():
            yield from (f"{name}[{counters[-2]}][{counters[-1]}] == {mark}" for mark in self._filled)
        for name in at.names(1)[:3] if arrays and counters else ():
            yield from (f"{name}[{counters[-1]}] {test}" for test in ("> 0", ">= 0"))
        inner = {each.word for each in node.walk() if each.kind == "name"} - {*counters, *self._constants}
        for name in at.names(0):
            if name in inner:
                yield from (f"{name} {test}" for test in ("> 0", ">= 0"))

    def _statement(self, node: Node, at: Context, block: Node) -> None:
        if not at.plain and node.word != "elif":
            if node.kind in ("simple", "jump"):
                self._offer(node, "guard", self._conditions(node, at))
            if node.kind == "loop":
                steps = (f"{name} {by}" for name in self._changed(node, node) for by in ("-= 1", "+= 1"))
                following = next((each.line for each in block.parts if each.start > node.start), node.line)
                self._offer(node, "after", (("step-back", each) for each in steps), following)
                self._offer(node, "before", self._resets(node, node) if at.loops else ())
            if node is block.parts[0] and at.loops and any(block is each for each in at.loops[-1].parts):
                self._offer(node, "before", self._resets(at.loops[-1], node), at.loops[-1].line)
            if at.loops and any(block is each for each in at.loops[-1].parts) and node.kind != "other":
                self._offer(node, "skip", (("guard", each) for each in self._guards(node, at, node is block.parts[0])))
            if node.kind == "jump":
                self._offer(node, "before", self._exits(at))
            elif node.kind == "simple" and (node is block.parts[-1] or not at.loops):
                self._offer(node, "after", self._exits(at))
        self._visit(node, at)

    def _conditions(self, node: Node, at: Context) -> Choices:
        yield "dropped", "0"
        if node.kind == "simple" and (assign := node.parts[0]).kind == "assign" and at.loops:
            yield from (("guard", each) for each in self._guards(node, at))
            yield from (("floor", self._dialect.negated.format(each)) for each in self._beneath(assign.parts[0])[:2])

    def _exits(self, at: Context) -> Choices:
        yield from (("leave", self._dialect.leave.format(count)) for count in range(1, len(at.loops) + 1))
        if at.gives == "void":
            yield "leave", "return"

    def _changed(self, loop: Node, where: Node) -> list[str]:
        """The integers that a loop changes, and that are in sight at a statement."""
        targets = (each.parts[0] for each in loop.walk() if each.kind == "assign")
        names = [loop.word, *(each.word for each in targets if each.kind == "name")]
        return [name for name in dict.fromkeys(names) if where.scope.get(name) == 0][:MOST_VARIABLES]

    def _resets(self, loop: Node, where: Node) -> Choices:
        counters = {each.word for each in loop.walk() if each.kind == "loop"}
        for name in self._changed(loop, where):
            if name not in counters:
                yield from (("reset", f"{name} = {value}") for value in (0, 1, -1))
