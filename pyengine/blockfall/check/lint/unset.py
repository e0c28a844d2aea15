"""Local variables that may be read before they are set. These are guesses, for a run to confirm."""

import re
from collections.abc import Iterable

from .c_code import Code, Variable

READ_FIRST, SET_SOMETIMES, SET_FIRST = range(3)
CONDITION = re.compile(r"\b(?:if\s*\(|else\b|switch\s*\()")


def unset_variables(code: Code) -> list[Variable]:
    """The numbers and arrays of numbers that are declared with no value, the most doubtful first."""
    variables = [each for each in code.variables if each.number and each.unset_until and _uses(code, each)]
    return sorted(variables, key=lambda each: (_first_use(code, each), -each.dimensions))


def doubtful_variables(code: Code) -> list[Variable]:
    return [each for each in unset_variables(code) if _first_use(code, each) != SET_FIRST]


def with_filled(code: Code, variables: Iterable[Variable], byte: int) -> str:
    """The text, with each of these filled with that byte once it is declared. Its lines stay the same."""
    text = code.text
    for each in sorted(variables, key=lambda each: -(each.unset_until or 0)):
        fill = f" __builtin_memset(&{each.name}, {byte}, sizeof {each.name});"
        text = text[: each.unset_until] + fill + text[each.unset_until :]
    return text


def _uses(code: Code, variable: Variable) -> list[int]:
    name = re.compile(rf"(?<![\w.])(?<!->){variable.name}\b")
    return [found.start() for found in name.finditer(code.code, variable.start + 1, variable.scope.stop)]


def _first_use(code: Code, variable: Variable) -> int:
    text, (first, *later) = code.code, _uses(code, variable)
    pairs = code.subscripts(first + len(variable.name))
    after, before = pairs[-1][1] + 1 if pairs else first + len(variable.name), text[max(first - 40, 0) : first]
    if re.compile(r"\s*=(?!=)").match(text, after):
        if later and after < later[0] < code.next_of(";,", after):  # as in `top = max(top, r)`
            return READ_FIRST
    elif len(pairs) >= variable.dimensions and not re.search(r"(?:>>|[(,]\s*&\s*\(?|\bsizeof\s*\(?)\s*\Z", before):
        return READ_FIRST
    if re.search(r"\bfor\s*\(\s*\Z", before):
        return SET_FIRST
    for found in CONDITION.finditer(text, variable.start, first):
        start = code.closing.get(found.end() - 1, found.end() - 1) + 1
        stop = code.next_of(";{", start)
        if start <= first < (end := code.closing.get(stop, stop)) and later and later[-1] > end:
            return SET_SOMETIMES
    return SET_FIRST
