"""One program that holds all the edits, each behind a switch, so that it is built once.

The switch of site N is `_bf_on[N]`. Every loop and call takes a step, and a run has only so many.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .sites import Site
from .syntax import Node, Tree

MARGIN = 2**18
"""Spare room around the switches and the program's globals, since an edit may make it write outside its arrays."""

OPENING = re.compile(r"(?:\s*(?:#[ \t]*(?:include|pragma)[^\n]*|//[^\n]*|/\*[\s\S]*?\*/))*")
UNSYNCED = re.compile(r"(sync_with_stdio\s*\()\s*\w+\s*\)")

# It includes nothing, and says `signed` for `int`, since a student may have taken any name or redefined `int`.
# A run's input follows five numbers of seven digits: two sites, each with its value plus 100, and the steps.
# The page's own checks are turned off: on so many branches they make the compilation five times slower.
C_SUPPORT = r"""
#ifdef __wasm__
#pragma clang attribute push(__attribute__((no_sanitize("coverage", "null"))), apply_to = function)
#endif
#ifndef _BF_TEXT
#define _BF_QUOTED(name) #name
#define _BF_TEXT(name) _BF_QUOTED(name)
#if defined __GNUC__ && !defined __clang__
#pragma GCC optimize("O0")
#endif
signed _bf_get(void) __asm__(_BF_TEXT(__USER_LABEL_PREFIX__) "getchar");
void _bf_exit(signed) __asm__(_BF_TEXT(__USER_LABEL_PREFIX__) "_exit");
signed _bf_on_signal(signed, void *, void *) __asm__("sigaction");
__attribute__((weak)) signed _bf_all[2 * MARGIN + SITES];
__attribute__((used)) static signed _bf_margin[MARGIN];
#define _bf_on (_bf_all + MARGIN)
#define _bf_steps _bf_on[-1]
#define _bf_out _bf_on[-2]
static signed _bf_number(void) {
  signed _bf_n = 0, _bf_i;
  for (_bf_i = 0; _bf_i < 7; _bf_i++) _bf_n = _bf_n * 10 + _bf_get() - '0';
  return _bf_n;
}
__attribute__((constructor(102))) static void _bf_start(void) {
  signed _bf_i, _bf_site;
  if (_bf_steps) return;
#ifdef __linux__
  _bf_on_signal(11, _bf_all, 0); /* nobody asks for the line of a crash, which is slow to find */
#endif
  for (_bf_i = 0; _bf_i < 2; _bf_i++) _bf_site = _bf_number(), _bf_on[_bf_site] = _bf_number() - 100;
  _bf_steps = _bf_number();
}
static void _bf_step(void) {
  if (--_bf_steps <= 0) _bf_exit(0);
}
#endif
"""
C_END = """
#ifndef _BF_END
#define _BF_END
__attribute__((used)) static signed _bf_end[MARGIN];
#endif
#ifdef __wasm__
#pragma clang attribute pop
#endif
"""


class Wrap(NamedTuple):
    """Text to put around a span. Of two around the same span, the one of lower `depth` is outside."""

    start: int
    end: int
    depth: int
    before: str
    after: str = ""


def c_header(switches: Sequence[tuple[int, int]], steps: int) -> str:
    (one, value), (other, other_value) = [(0, 0), (0, 0), *switches][-2:]
    return "".join(f"{each:07}" for each in (one, value + 100, other, other_value + 100, steps))


def switched_c(tree: Tree, sites: Sequence[Site], count: int) -> str:
    """The opening `#include` lines stay first, since the page precompiles them."""
    wraps = [*_c_steps(tree), *(_c_site(tree, site, 10 + at) for at, site in enumerate(sites))]
    # The switches are read through C's buffer, so C++ must go on reading from that.
    text = UNSYNCED.sub(r"\1true)", _wrapped(tree.text, wraps))
    opening = found.end() if (found := OPENING.match(text)) else 0
    support = C_SUPPORT.replace("SITES", str(count + 1)).replace("MARGIN", str(MARGIN))
    return text[:opening] + support + text[opening:] + C_END.replace("MARGIN", str(MARGIN))


def _c_steps(tree: Tree) -> Iterator[Wrap]:
    for node in tree.walk():
        if node.kind == "function":
            yield Wrap(node.parts[0].start, node.end, 0, "{ _bf_step(); ", " }")
        elif node.kind == "loop":
            body = node.parts[-1]
            yield Wrap(body.start, body.end, 0, "{ _bf_step(); ", " }")
        elif node.word == "goto":
            yield Wrap(node.start, node.end, 1, "{ _bf_step(); ", " }")
    for loop, inner in _loops(tree):
        leave = "if (_bf_out && --_bf_out) break;" if inner else "_bf_out = 0;"
        yield Wrap(loop.start, loop.end, 10**6, "{ ", f" {leave} }}")


def _c_site(tree: Tree, site: Site, depth: int) -> Wrap:
    on, choices = f"_bf_on[{site.number}]", [*enumerate(site.choices, 1)]
    if site.form == "shift":
        around = "((", f") + {on})"
    elif site.form in ("value", "test"):
        truth = "!!" * (site.form == "test")
        chain = "".join(f"{on} == {value} ? {truth}({text}) : " for value, text in choices[:-1])
        around = f"(!{on} ? {truth}(", f") : {chain}{truth}({choices[-1][1]}))"
        around = (f"({around[0]}", f"{around[1]})") if truth else around
    elif site.form == "guard":
        tests = "".join(f" || ({on} == {value} && ({text}))" for value, text in choices)
        around = f"{{ if (!{on}{tests}) ", " }"
    else:
        statement = "if (!({})) continue" if site.form == "skip" else "{}"
        added = "".join(f" if ({on} == {value}) {{ {statement.format(text)}; }} " for value, text in choices)
        around = ("{ ", f"{added}}}") if site.form == "after" else (f"{{{added}", " }")
        if site.node.kind in ("declare", "other"):  # braces would hide its names
            around = added, ""
    return Wrap(site.node.start, site.node.end, _nesting(site, depth), *around)


def switched_python(tree: Tree, sites: Sequence[Site]) -> str:
    return _wrapped(tree.text, [*_python_steps(tree), *(_python_site(tree, s, 10 + at) for at, s in enumerate(sites))])


def _python_steps(tree: Tree) -> Iterator[Wrap]:
    for node in tree.walk():
        if node.kind == "loop" or (node.kind == "function" and node is not tree.functions[0]):
            first = next(each for each in node.parts if each.kind == "block").parts[0]
            yield Wrap(first.start, first.end, 0, f"_bf_step(){_new_line(tree, first)}")
    for loop, inner in _loops(tree):
        leave = "if _bf_out[0] and _bf_left(): break" if inner else "_bf_out[0] = 0"
        yield Wrap(loop.start, loop.end, 10**6, "", _new_line(tree, loop) + leave)


def _python_site(tree: Tree, site: Site, depth: int) -> Wrap:
    on, choices, node = f"_bf_on[{site.number}]", [*enumerate(site.choices, 1)], site.node
    if site.form == "shift":
        around = "((", f") if not {on} else ({tree.spelt(node)}) + {on})"
    elif site.form in ("value", "test"):
        chain = "".join(f"({text}) if {on} == {value} else " for value, text in choices[:-1])
        around = "((", f") if not {on} else {chain}({choices[-1][1]}))"
    elif site.form == "guard":
        around = f"if not {on}{''.join(f' or {on} == {value} and ({text})' for value, text in choices)}: ", ""
    else:
        line = _new_line(tree, node)
        rest = " and not ({}): continue" if site.form == "skip" else ": {}"
        added = f"if {on}:" + "".join(f"{line} if {on} == {value}{rest.format(text)}" for value, text in choices)
        around = ("", line + added) if site.form == "after" else (added + line, "")
    return Wrap(node.start, node.end, _nesting(site, depth), *around)


def _nesting(site: Site, depth: int) -> int:
    """A guard holds only its own statement, and that holds its expressions."""
    return depth + {"skip": 0, "before": 0, "after": 0, "guard": 10**5}.get(site.form, 10**7)


def _new_line(tree: Tree, statement: Node) -> str:
    return "\n" + tree.text[tree.text.rfind("\n", 0, statement.start) + 1 : statement.start]


def _loops(tree: Tree) -> Iterator[tuple[Node, bool]]:
    """Each loop, and whether it is within another."""

    def within(node: Node, inner: bool) -> Iterator[tuple[Node, bool]]:
        if node.kind == "loop":
            yield node, inner
        for part in node.parts:
            body = node.kind == "loop" and part.kind == "block"
            yield from within(part, body or (inner and part.kind != "function"))

    return (each for function in tree.functions for each in within(function, False))


def _wrapped(text: str, wraps: list[Wrap]) -> str:
    pieces, at = [], 0
    open: list[Wrap] = []
    for wrap in [*sorted(wraps, key=lambda each: (each.start, -each.end, each.depth)), Wrap(len(text), 0, 0, "")]:
        while open and open[-1].end <= wrap.start:
            pieces += [text[at : open[-1].end], open[-1].after]
            at = open.pop().end
        pieces += [text[at : wrap.start], wrap.before]
        at = wrap.start
        open.append(wrap)
    return "".join(pieces)
