"""Where to look when the board is right and only its layout is wrong."""

import re
from collections.abc import Sequence

from ...check.program import Attempt
from ...check.source_files import Source
from .roles import PRINTS, Statement, mentions

STRING = re.compile(r"""(["'])((?:\\.|(?!\1).)+)\1""")
NOT_WORDS = re.compile(r"\\.|%[-\d.l]*[a-z]|\{[^}]*\}|\s")


def printing_lines(source: Source, statements: Sequence[Statement], failure: Attempt) -> list[int]:
    """Those whose own words are in the output; or else those that print, the likeliest first."""
    simple = [each for each in statements if each.node.kind in ("simple", "declare")]
    prints = [each for each in simple if mentions(each.node, PRINTS)]
    prompts = [each for each in simple if mentions(each.node, {"input"})]
    texts, output, expected = source.lines, failure.run.output, failure.test.expected

    def strays(line: int) -> bool:
        words = (word for found in STRING.finditer(texts[line - 1]) for word in NOT_WORDS.split(found[2]))
        return any(word in output and word not in expected for word in words)

    if lines := sorted({each.line for each in prints + prompts if strays(each.line)}):
        return lines
    extra = len(output.split()) > len(expected.split())
    # The board is printed last, so too many words come from an earlier line.
    last = [each for each in prints if each.role == "prints" and each.holder][-3:]
    others = [each for each in prints if each not in last]
    with_values = sorted(last, key=lambda each: not any(part.kind == "index" for part in each.node.walk()))
    return [each.line for each in (others + with_values if extra else with_values + others)]
