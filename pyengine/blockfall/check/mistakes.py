"""The known mistakes, and what a program with one of them gives.

    for mistake in mistakes(format):
        for outcome in mistake.outcomes(format, case):   # only those that differ from the right one
            outcome.board, outcome.blocks, outcome.dropped
        mistake.title, mistake.explanation               # messages; their keys are `mistake.NAME` and `….why`

The explanations speak of the mistake and not of "your program", so they also suit a learner's own wrong answer.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..messages import Message, message
from ..problems.format import Format
from ..problems.problem import Case
from .model import FIXED_DEPTHS, Outcome, simulate
from .variants import Variant


class Mistake(NamedTuple):
    name: str
    variants: tuple[Variant, ...]
    """The ways to write it, the most usual first."""
    possible: Callable[[Format], bool] = lambda format: True
    """Whether a problem's rules leave room for it."""
    common: bool = True
    """If not, it is a mistake only of the problems that list it."""
    rare: tuple[Variant, ...] = ()
    """More ways to write it, which only a program would: the checker knows them, and exercises do not use them."""
    wider: Variant | None = None
    """Another mistake that gives the same outputs wherever this one shows, and so must be ruled out."""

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


def _from_above(format: Format) -> bool:
    return format.rules.entry == "above"


def _clears(format: Format) -> bool:
    return format.rules.clears


UNREAD_REST = Mistake("unread-rest", (), common=False)
"""It has no model, since what follows is garbage: `diagnose` tests for it by experiment."""
NO_FLOOR = Mistake(
    "no-floor",
    (Variant.NO_FLOOR, Variant.NO_FLOOR_STAYS_UP),
    common=False,  # in a field that starts empty every block would be lost, which looks like any other broken program
    rare=(Variant.NO_FLOOR_STAYS_ABOVE, *FIXED_DEPTHS),
)

MISTAKES = (
    Mistake("through-overhang", (Variant.LOWEST_FREE,)),
    Mistake("box-floor", (Variant.BOX_FLOOR,), common=False),
    NO_FLOOR,
    Mistake(
        "last-step", (Variant.LAST_STEP_UNTESTED, Variant.BOTTOM_ROW_UNTESTED), wider=Variant.LAST_TWO_STEPS_UNTESTED
    ),
    Mistake("lowest-row-only", (Variant.LOWEST_ROW_ONLY,)),
    Mistake(
        "blank-column",
        (
            Variant.BLANK_LOW_1,
            Variant.BLANK_UNDER_BLOCK,
            Variant.BLANK_UNDER_BOX,
            Variant.BLANK_UNDER_BOX_FLOOR,
            Variant.BLANK_LOW_0,
            Variant.BLANK_LOW_2,
        ),
        common=False,
    ),
    Mistake("trimmed-left", (Variant.TRIMS_LEFT,), common=False),
    Mistake("column-from-0", (Variant.ONE_RIGHT,), lambda format: format.origin == 1),
    Mistake("column-from-1", (Variant.ONE_LEFT,), lambda format: format.origin == 0),
    Mistake(
        "erases-board",
        (Variant.ERASES,),
        rare=(Variant.ERASES_DOWN_TO_BLOCK, Variant.ERASES_OWN_ROWS, Variant.ERASES_TRIMMED),
    ),
    Mistake(
        "clears-rows",
        (Variant.CLEARS_ROWS, Variant.CLEARS_NEW_ROWS, Variant.BLANKS_ROWS),
        lambda format: not format.rules.clears,
    ),
    Mistake("keeps-rows", (Variant.KEEPS_ROWS,), _clears),
    Mistake("keeps-old-rows", (Variant.CLEARS_NEW_ROWS,), _clears, common=False),
    Mistake("one-row-only", (Variant.LOWEST_ROW_GOES, Variant.HIGHEST_ROW_GOES), _clears),
    Mistake("skips-row", (Variant.SKIPS_ROW_ABOVE, Variant.SKIPS_ROW_BELOW), _clears),
    Mistake("blanks-rows", (Variant.BLANKS_ROWS,), _clears),
    Mistake("top-row-copied", (Variant.TOP_ROW_COPIED,), _clears),
    Mistake("cells-fall", (Variant.CELLS_ABOVE_FALL, Variant.CELLS_FILL_ROW, Variant.ALL_CELLS_FALL), _clears),
    Mistake(
        "overflow-too-early",
        (Variant.JUDGES_FIRST, Variant.JUDGES_FIRST_THEN_CLEARS, Variant.JUDGES_FIRST_LOSES_CELLS),
        lambda format: format.rules.clear_saves,
    ),
    Mistake(
        "overflow-too-late",
        (Variant.CLEARS_FIRST,),
        lambda format: _from_above(format) and _clears(format) and not format.rules.clears_first,
    ),
    Mistake("top-row", (Variant.TOP_ROW_REFUSED, Variant.TOP_ROW_ENDS, Variant.ONE_ABOVE_ALLOWED), _from_above),
    Mistake(
        "draws-overflow",
        (Variant.DRAWS_OVERFLOW,),
        lambda format: _from_above(format) and not (format.rules.draws_overflow or format.game_over),
    ),
    Mistake("omits-overflow", (Variant.OMITS_OVERFLOW,), lambda format: format.rules.draws_overflow),
    Mistake("drops-on", (Variant.DROPS_ON,), _from_above),
    Mistake("starts-inside", (Variant.STARTS_INSIDE,), _from_above),
    Mistake("stale-end", (Variant.KEEPS_END,), common=False),
    Mistake("stale-field", (Variant.KEEPS_FIELD,), common=False),
    UNREAD_REST,
)


def mistakes(format: Format) -> list[Mistake]:
    """Those that a program for this problem, with its settings, can make."""
    return [each for each in MISTAKES if (each.common or each.name in format.mistakes) and each.possible(format)]
