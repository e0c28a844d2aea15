"""C++ functions that are declared to return a number and have no `return` at all, such as `int show() { ... }`.

Older compilers let that pass, and with newer ones the program crashes. Here it returns 0, and the report says so.
"""

import re

from ...messages import Message, message
from ..source_files import Source
from .c_code import NUMBER, Code, Function, code_of

RETURNS_A_NUMBER = re.compile(rf"\b{NUMBER}\s+(?:\w+::)*\Z")


def with_returns(source: Source) -> Source:
    """The text to build. No line moves."""
    if source.language != "cpp" or not (lacking := _lacking(code := code_of(source.text))):
        return source
    text = code.text
    for function in reversed(lacking):
        text = f"{text[: function.body.stop]};return 0;{text[function.body.stop :]}"
    return source._replace(text=text)


def notes_on_returns(source: Source) -> list[Message]:
    code = code_of(source.text)
    lacking = _lacking(code) if source.language == "cpp" else []
    return [message("source.never-returns.line", name=each.name, line=code.line(each.start)) for each in lacking]


def _lacking(code: Code) -> list[Function]:
    """A macro may hold the `return`, and a function that ends the program needs none."""
    macros = re.findall(r"#\s*define\s+(\w+)(?:\\\n|[^\n])*?\breturn\b", code.with_directives)
    leaves = re.compile(rf"\b(?:{'|'.join(['return', 'exit', 'abort', 'throw', *macros])})\b")
    return [
        each
        for each in code.functions
        if each.name != "main" and each.body.stop < len(code.code)
        if RETURNS_A_NUMBER.search(code.code[max(each.start - 80, 0) : each.start])
        if not leaves.search(code.code, each.body.start, each.body.stop)
    ]
