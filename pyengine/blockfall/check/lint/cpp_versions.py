"""The features of C++17 and later that a text uses."""

import re
from collections.abc import Iterator

from .c_code import Code

CONTAINERS = "vector|array|pair|tuple|set|map|deque|list|queue|stack|unordered_set|unordered_map|function|greater|less"
SYNTAX = (
    (r"\bauto\s*(?:const\s*)?&{0,2}\s*\[", "auto [a, b]", "17"),
    (r"\bif\s+constexpr\b", "if constexpr", "17"),
    (r"\bnamespace\s+\w+::\w+", "namespace a::b", "17"),
    (r"\binline\s+(?![^;{=]*\boperator\b)[\w\s:<>,*&]+(?:\[[^\]]*\]\s*)*[=;]", "inline int x", "17"),
    (r"\(\s*\.\.\.\s*[-+*&|,<]|(?:[-+*]|&&|\|\|)\s*\.\.\.\s*\)", "(args + ...)", "17"),
    (r"<=>", "<=>", "20"),
    (r"\b(?:consteval|constinit)\b", "consteval", "20"),
)
LIBRARY = {
    "17": "gcd lcm clamp size data empty optional nullopt make_optional variant any string_view byte apply invoke "
    "as_const reduce transform_reduce inclusive_scan exclusive_scan for_each_n sample from_chars to_chars filesystem",
    "20": "ranges views span ssize format erase erase_if popcount countl_zero countr_zero bit_width midpoint to_array",
    "23": "print println",
}
METHODS = {"17": "try_emplace insert_or_assign", "20": "contains starts_with ends_with"}


def cpp_features(code: Code) -> Iterator[tuple[int, str, str]]:
    """Each use: its line, the feature as code, and the standard that brought it."""
    text = code.code
    for pattern, feature, since in SYNTAX:
        yield from ((code.line(found.start()), feature, since) for found in re.finditer(pattern, text))
    for found in re.finditer(r"\b(if|switch)\s*\(", text):
        if text.startswith(";", code.next_of(";", found.end())):
            yield code.line(found.start()), f"{found[1]} (…; …)", "17"
    for found in _standard(code, CONTAINERS, r"(?:\s+\w+\s*[({=]|\s*[({])"):
        if not re.search(r"\b(?:struct|class)\s+\Z", text[max(found.start() - 20, 0) : found.start()]):
            yield code.line(found.start()), f"std::{found[1]}(…)", "17"
    for since, names in LIBRARY.items():
        for found in _standard(
            code, names.replace(" ", "|"), r"(?:\s*(?:\(|::|<[\w\s:,<>]+>)|\s+[A-Za-z_]\w*\s*[=,;)])"
        ):
            yield code.line(found.start()), f"std::{found[1]}", since
    for since, names in METHODS.items():
        for found in re.finditer(rf"(?:\.|->)({names.replace(' ', '|')})\s*\(", text):
            if not _is_own(code, found[1]):
                yield code.line(found.start()), f".{found[1]}()", since


def _standard(code: Code, names: str, follows: str) -> Iterator[re.Match[str]]:
    """The uses of these names of the library. Without `std::`, a name must be no name of the program's own."""
    bare = re.search(r"\busing\s+namespace\s+std\b", code.code)
    for found in re.finditer(rf"(?:\bstd\s*::\s*|(?<![\w.:])(?<!->))({names})\b(?={follows})", code.code):
        if found[0] != found[1] or (bare and not _is_own(code, found[1])):
            yield found


def _is_own(code: Code, name: str) -> bool:
    mine = [each.name for each in code.functions] + [each.name for each in code.variables]
    return name in mine or bool(
        re.search(
            rf"\b(?:define|struct|class|using|namespace)\s+{name}\b|\btypedef\b[^;]*\s{name}\s*;", code.with_directives
        )
    )
