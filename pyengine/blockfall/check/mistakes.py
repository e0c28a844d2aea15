"""The known mistakes, and what a program with one of them gives.

    for mistake in mistakes(format):
        for outcome in mistake.outcomes(format, case):   # only those that differ from the right one
            outcome.board, outcome.blocks, outcome.dropped
        mistake.title, mistake.explanation               # messages; their keys are `mistake.NAME` and `….why`

The explanations speak of the mistake and not of "your program", so they also suit a learner's own wrong answer.
"""

from typing import NamedTuple

from ..messages import Message, message
from ..problem import Case, Format
from .habits import Habit, Outcome, simulate


class Mistake(NamedTuple):
    name: str
    formats: tuple[str, ...]
    habits: tuple[Habit, ...]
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
        found = dict.fromkeys(simulate(format, [case], (habit,))[0] for habit in self.habits)
        return [each for each in found if (each.board, each.blocks) != (right.board, right.blocks)]


CCF, NTHU, BOTH = ("ccf",), ("nthu",), ("ccf", "nthu")

UNREAD_REST = Mistake("unread-rest", NTHU, ())
"""It has no model, since what follows is garbage: `evidence` tests for it by experiment."""

MISTAKES = (
    Mistake("through-overhang", BOTH, (Habit.LOWEST_FREE,)),
    Mistake("box-floor", CCF, (Habit.BOX_FLOOR,)),
    # In a field that starts empty every block would be lost, which looks like any other broken program.
    Mistake("no-floor", CCF, (Habit.NO_FLOOR, Habit.NO_FLOOR_STAYS_UP)),
    Mistake("last-step", BOTH, (Habit.LAST_STEP_UNTESTED, Habit.BOTTOM_ROW_UNTESTED)),
    Mistake("lowest-row-only", BOTH, (Habit.LOWEST_ROW_ONLY,)),
    Mistake(
        "blank-column",
        CCF,
        (
            Habit.BLANK_LOW_1,
            Habit.BLANK_UNDER_BLOCK,
            Habit.BLANK_UNDER_BOX,
            Habit.BLANK_UNDER_BOX_FLOOR,
            Habit.BLANK_LOW_0,
            Habit.BLANK_LOW_2,
        ),
    ),
    Mistake("trimmed-left", CCF, (Habit.TRIMS_LEFT,)),
    Mistake("column-from-0", CCF, (Habit.ONE_RIGHT,)),
    Mistake("column-from-1", NTHU, (Habit.ONE_LEFT,)),
    Mistake("erases-board", BOTH, (Habit.ERASES,)),
    Mistake("clears-rows", BOTH, (Habit.CLEARS_ROWS, Habit.CLEARS_NEW_ROWS, Habit.BLANKS_ROWS)),
    Mistake("top-row", NTHU, (Habit.TOP_ROW_REFUSED, Habit.TOP_ROW_ENDS, Habit.ONE_ABOVE_ALLOWED)),
    Mistake("draws-overflow", NTHU, (Habit.DRAWS_OVERFLOW,)),
    Mistake("drops-on", NTHU, (Habit.DROPS_ON,)),
    Mistake("starts-inside", NTHU, (Habit.STARTS_INSIDE,)),
    Mistake("stale-end", NTHU, (Habit.KEEPS_END,)),
    Mistake("stale-field", NTHU, (Habit.KEEPS_FIELD,)),
    UNREAD_REST,
)


def mistakes(format: Format) -> list[Mistake]:
    return [mistake for mistake in MISTAKES if format.name in mistake.formats]
