"""The known mistakes, and what a program with one of them gives.

    for mistake in mistakes(format):
        for outcome in mistake.outcomes(format, case):   # only those that differ from the right one
            outcome.board, outcome.blocks, outcome.dropped
        mistake.title, mistake.explanation               # messages; their keys are `mistake.NAME` and `….why`

The explanations speak of the mistake and not of "your program", so they also suit a learner's own wrong answer.
"""

from typing import NamedTuple

from ..messages import Message, message
from ..problems.format import Format
from ..problems.problem import Case
from .variants import Outcome, Variant, simulate


class Mistake(NamedTuple):
    name: str
    formats: tuple[str, ...]
    variants: tuple[Variant, ...]
    """The ways to write it, the most usual first."""

    @property
    def title(self) -> Message:
        return message(f"mistake.{self.name}")

    @property
    def explanation(self) -> Message:
        """Two sentences: what goes wrong, and the rule."""
        return message(f"mistake.{self.name}.why")

    def outcomes(self, format: Format, case: Case) -> list[Outcome]:
        """Each wrong result that this mistake can give for a case; none if it does not show there."""
        (right,) = simulate(format, [case], ())
        found = dict.fromkeys(simulate(format, [case], (variant,))[0] for variant in self.variants)
        return [each for each in found if (each.board, each.blocks) != (right.board, right.blocks)]


CCF, NTHU, BOTH = ("ccf",), ("nthu",), ("ccf", "nthu")

UNREAD_REST = Mistake("unread-rest", NTHU, ())
"""It has no model, since what follows is garbage: `diagnose` tests for it by experiment."""

MISTAKES = (
    Mistake("through-overhang", BOTH, (Variant.LOWEST_FREE,)),
    Mistake("box-floor", CCF, (Variant.BOX_FLOOR,)),
    # In a field that starts empty every block would be lost, which looks like any other broken program.
    Mistake("no-floor", CCF, (Variant.NO_FLOOR, Variant.NO_FLOOR_STAYS_UP)),
    Mistake("last-step", BOTH, (Variant.LAST_STEP_UNTESTED, Variant.BOTTOM_ROW_UNTESTED)),
    Mistake("lowest-row-only", BOTH, (Variant.LOWEST_ROW_ONLY,)),
    Mistake(
        "blank-column",
        CCF,
        (
            Variant.BLANK_LOW_1,
            Variant.BLANK_UNDER_BLOCK,
            Variant.BLANK_UNDER_BOX,
            Variant.BLANK_UNDER_BOX_FLOOR,
            Variant.BLANK_LOW_0,
            Variant.BLANK_LOW_2,
        ),
    ),
    Mistake("trimmed-left", CCF, (Variant.TRIMS_LEFT,)),
    Mistake("column-from-0", CCF, (Variant.ONE_RIGHT,)),
    Mistake("column-from-1", NTHU, (Variant.ONE_LEFT,)),
    Mistake("erases-board", BOTH, (Variant.ERASES,)),
    Mistake("clears-rows", BOTH, (Variant.CLEARS_ROWS, Variant.CLEARS_NEW_ROWS, Variant.BLANKS_ROWS)),
    Mistake("top-row", NTHU, (Variant.TOP_ROW_REFUSED, Variant.TOP_ROW_ENDS, Variant.ONE_ABOVE_ALLOWED)),
    Mistake("draws-overflow", NTHU, (Variant.DRAWS_OVERFLOW,)),
    Mistake("drops-on", NTHU, (Variant.DROPS_ON,)),
    Mistake("starts-inside", NTHU, (Variant.STARTS_INSIDE,)),
    Mistake("stale-end", NTHU, (Variant.KEEPS_END,)),
    Mistake("stale-field", NTHU, (Variant.KEEPS_FIELD,)),
    UNREAD_REST,
)


def mistakes(format: Format) -> list[Mistake]:
    return [mistake for mistake in MISTAKES if format.name in mistake.formats]
