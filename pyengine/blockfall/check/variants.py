"""The ways in which the model of a program can be wrong."""

from collections.abc import Collection
from enum import Enum, auto


class Variant(Enum):
    """One way to write a mistake. Most mistakes can be written in several."""

    LOWEST_FREE = auto()
    BOX_FLOOR = auto()
    NO_FLOOR = auto()
    NO_FLOOR_STAYS_UP = auto()  # nothing stopped the block, so it is drawn where it began
    NO_FLOOR_STAYS_ABOVE = auto()  # or one row before that
    FIXED_DEPTH_3 = auto()  # the fall ends with so many rows of the box on the board, whatever is in them
    FIXED_DEPTH_2 = auto()
    FIXED_DEPTH_1 = auto()
    LAST_STEP_UNTESTED = auto()
    LAST_TWO_STEPS_UNTESTED = auto()
    BOTTOM_ROW_UNTESTED = auto()
    LOWEST_ROW_ONLY = auto()
    BLANK_LOW_0 = auto()  # a blank column keeps the value that `low[j]` began with
    BLANK_LOW_1 = auto()
    BLANK_LOW_2 = auto()
    BLANK_UNDER_BLOCK = auto()
    BLANK_UNDER_BOX = auto()
    BLANK_UNDER_BOX_FLOOR = auto()  # and the floor stops it too
    TRIMS_LEFT = auto()
    ONE_RIGHT = auto()
    ONE_LEFT = auto()
    ERASES = auto()
    ERASES_DOWN_TO_BLOCK = auto()  # the box's blank rows at the bottom are left out
    ERASES_OWN_ROWS = auto()  # those at the top too
    ERASES_TRIMMED = auto()  # and its blank columns
    CLEARS_ROWS = auto()
    CLEARS_NEW_ROWS = auto()
    BLANKS_ROWS = auto()
    KEEPS_ROWS = auto()
    LOWEST_ROW_GOES = auto()
    HIGHEST_ROW_GOES = auto()
    SKIPS_ROW_ABOVE = auto()  # going up, the row that has moved down is not tested
    SKIPS_ROW_BELOW = auto()  # going down, rows are deleted from the list that is being walked
    TOP_ROW_COPIED = auto()
    CELLS_ABOVE_FALL = auto()  # as far as they can
    CELLS_FILL_ROW = auto()  # no further than the lowest row that vanished
    ALL_CELLS_FALL = auto()
    JUDGES_FIRST = auto()
    JUDGES_FIRST_THEN_CLEARS = auto()
    JUDGES_FIRST_LOSES_CELLS = auto()  # rows vanish, but the cells above the top do not come down
    CLEARS_FIRST = auto()
    OMITS_OVERFLOW = auto()
    TOP_ROW_REFUSED = auto()
    TOP_ROW_ENDS = auto()
    ONE_ABOVE_ALLOWED = auto()
    DRAWS_OVERFLOW = auto()
    DROPS_ON = auto()
    STARTS_INSIDE = auto()
    KEEPS_END = auto()
    KEEPS_FIELD = auto()

    __hash__ = object.__hash__  # `Enum`'s own is slow, and the model looks variants up all the time


Variants = Collection[Variant]
