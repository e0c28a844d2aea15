"""Each reason given for a wrong answer is true of the pictures shown with it.

The claims are checked on what the front end receives, with sets of cells and none of the engine's rules.
"""

import json
import re
from collections import Counter
from functools import cache
from itertools import combinations, product

from blockfall import Board, Move, Piece, read
from blockfall.messages import catalogue
from blockfall.practise.exercises import exercises
from blockfall.practise.marking import mark
from blockfall.practise.payloads import asked, marked
from blockfall.practise.quiz import quiz
from blockfall.practise.wrong_answers import wrong_answers
from blockfall.problems import FORMATS, format_named, random_input
from blockfall.problems.problem import Case, Problem
from blockfall.problems.sequences import sequence
from blockfall.timeline import Timeline


def cells(listed):
    return {tuple(cell) for cell in listed}


def filled(rows):
    return {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."}


def moved(block, rows, columns=0):
    return {(r + rows, c + columns) for r, c in block}


def beneath(block):
    return moved(block, 1) - block


def corner(block):
    return min(r for r, _ in block), min(c for _, c in block)


def shape(block):
    top, left = corner(block)
    return moved(block, -top, -left)


def lowest_row(block):
    return {(r, c) for r, c in block if r == max(block)[0]}


class Shown:
    """A question and the verdict on a wrong answer."""

    def __init__(self, question, given):
        self.question, verdict = json.loads(
            json.dumps([asked(question), marked(question, given, mark(question, given))])
        )
        self.verdict, self.kind = verdict, question.kind
        self.yours, self.ours = verdict["yours"], verdict["picture"]
        layout = self.ours["layout"]
        self.height, self.width, self.origin = layout["height"], layout["width"], layout["origin"]
        self.board = filled(self.question["frame"]["board"])
        self.solid = self.board | {(self.height, c) for c in range(self.width)}
        self.block = cells(self.ours["frame"]["piece"])
        self.marked, self.crossed, self.right = (
            cells(self.yours["cells"]),
            cells(self.yours["wrong"]),
            cells(self.ours["cells"]),
        )
        self.given, self.answer = verdict["given"], verdict["answer"]
        # Where the learner has the block: marked, or for "it falls" drawn one row on.
        self.there = self.marked or cells(self.yours["frame"]["piece"])
        self.listed = [moved(filled(each["rows"]), 0, each["column"] - self.origin) for each in self.question["blocks"]]

    def named(self, message, name="cells"):
        pairs = re.findall(r"\((-?\d+),\s(-?\d+)\)", message["args"].get(name, ""))
        return {(int(r) - self.origin, int(c) - self.origin) for r, c in pairs}

    def rest(self, block, solid):
        while not beneath(block) & solid:
            block = moved(block, 1)
        return block

    def way(self):
        """The cells that the block passes through to get where the learner has it."""
        return set().union(*(moved(self.block, n) for n in range(corner(self.there)[0] - corner(self.block)[0] + 1)))

    def drawn(self, picture):
        return filled(picture["frame"]["board"]) | cells(picture["frame"]["placed"])

    def blocks_drawn(self, count):
        """Whether the learner's picture has as many cells as that many of the listed blocks."""
        return len(self.drawn(self.yours)) == len(self.board) + sum(map(len, self.listed[:count]))

    def next_block(self, picture, index):
        floor = self.solid - self.board
        return self.rest(moved(self.listed[index], -9), filled(picture["frame"]["board"]) | floor)


def columns(block):
    return {c for _, c in block}


def same_shape_and_column(s):
    return shape(s.marked) == shape(s.block) and columns(s.marked) == columns(s.block)


def wrong_column(s, named, args):
    return shape(s.marked) == shape(s.block) and corner(s.marked)[1] != corner(s.block)[1] == args["first"] - s.origin


def sticks_out(s, named, args):
    block = s.next_block(s.yours, s.answer)
    above = {(r, c) for r, c in block if r < 0}
    assert args == {"number": s.answer + 1, "count": len(above)}
    return s.answer < s.given and above and above == s.crossed and block <= s.drawn(s.yours)


def after_clearing(s, index):
    """Where a listed block lands in the learner's picture, how many rows it fills, and whether it then sticks out."""
    block = s.next_block(s.yours, index)
    every = filled(s.yours["frame"]["board"]) | block
    full = sum(count == s.width for count in Counter(r for r, _ in every).values())
    return block, full, min(block)[0] + full < 0


def saved(s, named, args):
    block, _, is_out = after_clearing(s, s.given)
    return args["number"] == s.given + 1 and named == s.marked == block and min(block)[0] < 0 and not is_out


def fills_a_row(s, named, args):
    return sticks_out(s, named, args) and after_clearing(s, s.answer)[1]


FAULTS = {
    "blue-swapped": lambda s, named, args: s.marked == beneath(s.block),
    "orange-swapped": lambda s, named, args: moved(s.marked, 1) == beneath(s.block),
    "no-such-column": lambda s, named, args: (
        named <= s.crossed and not columns(named) & columns(s.block) and args["columns"] == len(columns(named))
    ),
    "not-lowest": lambda s, named, args: named <= s.crossed & s.block and moved(named, 1) <= s.block,
    "not-in-block": lambda s, named, args: named <= s.crossed - s.block,
    "in-block": lambda s, named, args: named <= s.crossed & s.block,
    "not-beneath": lambda s, named, args: named <= s.crossed - moved(s.block, 1),
    "missed": lambda s, named, args: named == s.right - s.marked and not s.crossed,
    "beside": lambda s, named, args: s.given is True and (moved(s.block, 0, 1) | moved(s.block, 0, -1)) & s.board,
    "cell-count": lambda s, named, args: args["count"] == len(s.marked) != len(s.block) == args["needed"],
    "shape": lambda s, named, args: shape(s.marked) != shape(s.block),
    "column": wrong_column,
    "shift": lambda s, named, args: wrong_column(s, named, args) and args["shift"] == s.question["blocks"][0]["column"],
    "above-start": lambda s, named, args: same_shape_and_column(s) and min(s.marked) < min(s.block),
    "too-high": lambda s, named, args: (
        same_shape_and_column(s) and min(s.marked) < min(s.right) and named == beneath(s.marked) and not named & s.solid
    ),
    "overlap": lambda s, named, args: min(s.marked) > min(s.right) and named == s.marked & s.solid,
    "too-low": lambda s, named, args: same_shape_and_column(s) and named <= s.way() & s.board,
    "still-fits": lambda s, named, args: (
        args["number"] == s.given + 1 and named == s.marked == s.next_block(s.yours, s.given) and min(named)[0] >= 0
    ),
    "sticks-out": sticks_out,
    "saved": saved,
    "not-saved": lambda s, named, args: fills_a_row(s, named, args) and after_clearing(s, s.answer)[2],
    "judged-first": lambda s, named, args: (
        fills_a_row(s, named, args) and s.question["prompt"]["key"] == "ask.count-clearing"
    ),
}


def box(s):
    """The cells of the box in the learner's picture."""
    top, left, height, width = s.yours["frame"]["box"]
    return set(product(range(top, top + height), range(left, left + width)))


def through_overhang(s):
    deepest = max(
        n for n in range(s.height + 9) if max(moved(s.block, n))[0] < s.height and not moved(s.block, n) & s.board
    )
    free = moved(s.block, deepest)
    return s.way() & s.board and (s.there == free if s.kind == "land" else min(free) > min(s.there))


def lowest_row_only(s):
    if s.kind in ("blue", "orange"):
        return s.marked == lowest_row(s.right) != s.right
    fallen = corner(s.there)[0] - corner(s.block)[0]
    return s.way() & s.board and not any(moved(lowest_row(s.block), n + 1) & s.solid for n in range(fallen))


def blank_column(s):
    blank = columns(box(s)) - columns(s.block)
    if s.kind == "orange":
        return s.crossed and columns(s.crossed) <= blank
    held = columns((box(s) | beneath(box(s))) & s.board) & blank
    return held and s.there <= box(s) and not beneath(s.there) & s.solid


def no_floor(s):
    if s.kind == "orange":
        return {r for r, _ in s.right - s.marked} == {s.height}
    return s.given is False and {r for r, _ in s.crossed} == {s.height}


def top_row(s):
    highest = min(s.drawn(s.yours) | s.marked)[0]
    return s.blocks_drawn(s.given) and highest == (0 if s.given < s.answer else -1)


def drops_on(s):
    skipped, yours = s.next_block(s.ours, s.answer), s.drawn(s.yours)
    return min(skipped)[0] < 0 <= min(yours)[0] and s.drawn(s.ours) < yours and s.blocks_drawn(s.given)


def clears_rows(s):
    def full(picture):
        return sum("." not in row for row in picture["frame"]["board"])

    gone = len(s.board) + sum(map(len, s.listed[: s.given])) - len(s.drawn(s.yours))
    return full(s.ours) and not full(s.yours) and gone > 0 and gone % s.width == 0


def draws_overflow(s):
    block = s.next_block(s.ours, s.answer)
    return (
        s.drawn(s.yours) - s.drawn(s.ours) == block and min(block)[0] < 0 <= max(block)[0] and s.blocks_drawn(s.given)
    )


MISTAKES = {
    "through-overhang": through_overhang,
    "lowest-row-only": lowest_row_only,
    "blank-column": blank_column,
    "no-floor": no_floor,
    "box-floor": lambda s: s.there <= box(s) and max(box(s))[0] == s.height - 1 and not beneath(s.there) & s.solid,
    "last-step": lambda s: max(s.there)[0] == s.height - 1 and s.there & s.board,
    "trimmed-left": lambda s: corner(s.there)[1] == s.question["blocks"][0]["column"] - 1 < corner(s.block)[1],
    "column-from-0": lambda s: s.listed and corner(s.there)[1] == corner(s.block)[1] + 1,
    "top-row": top_row,
    "drops-on": drops_on,
    "clears-rows": clears_rows,
    "draws-overflow": draws_overflow,
}


def solution_holds(s, key, named, args):
    if s.kind == "count":
        ended = s.answer < len(s.listed)
        out = ended and (cells(s.ours["frame"]["placed"]) or s.next_block(s.ours, s.answer))
        return key.removesuffix("-saving") == ("count" if ended else "count-all") and (not ended or min(out)[0] < 0)
    if s.kind in ("blue", "orange"):
        return named == s.right == moved(beneath(s.block), -(s.kind == "blue"))
    if key == "falls":
        return named == beneath(s.block) and not named & s.solid
    block = s.rest(s.block, s.solid)
    on_floor = {r for r, _ in named} == {s.height}
    return named == beneath(block) & s.solid and on_floor == key.endswith("floor") and block == (s.right or s.block)


def answers(question, thorough):
    """Every choice. Of cells, each known mistake's; and if `thorough` every near miss and every place of the shape."""
    posed = asked(question)
    if posed["choices"]:
        return posed["choices"]
    layout, right, block = posed["layout"], question.answer, set(question.block.cells)
    reach = set(product(range(-layout["sky"], layout["height"] + 1), range(layout["width"])))
    found = [each.answer for each in wrong_answers(question)]
    if thorough:
        found += (
            [right ^ {cell} for cell in reach] if question.kind != "land" else [right - {min(right)} | {max(reach)}]
        )
        found += [part for size in range(1, len(right)) for part in combinations(right, size)]
        found += [moved(right, rows, across) for rows in range(-25, 25) for across in range(-2, 3)] + [block]
    return {frozenset(each) for each in found if each and reach.issuperset(each)}


def held_to_pictures(questions, thorough):
    """Counts the reasons that were given."""
    given = Counter()
    for question in questions:
        for answer in answers(question, thorough):
            if answer == question.answer:
                continue
            s = Shown(question, answer)
            fault, mistake, solution = (s.verdict[name] for name in ("fault", "mistake", "solution"))
            where = f"{question.step.board}\n{s.question['blocks'] or sorted(s.block)}\n{s.kind}: {s.given}"
            assert s.yours != s.ours, where
            assert fault or mistake or s.kind == "stop", where
            assert solution_holds(s, solution["key"].split(".")[1], s.named(solution), solution["args"]), where
            rows = {r for r, _ in s.marked | s.crossed | s.drawn(s.yours)}
            assert all(-s.yours["layout"]["sky"] <= r <= s.height for r in rows), where
            if fault:
                name = fault["key"].split(".")[1]
                assert FAULTS[name](s, s.named(fault), fault["args"]), f"{fault}\n{where}"
                given[name] += 1
            if mistake:
                assert MISTAKES[mistake["name"]](s), f"{mistake['name']}\n{where}"
                given[mistake["name"]] += 1
    return given


@cache
def in_sets():
    return sum((held_to_pictures(exercises(str(seed)), seed <= 4) for seed in range(1, 101)), Counter())


def under_every_rule(blocks):
    case = sequence(4, 4, blocks)
    settings = ("clears=no", "clears=yes,clears-first=no", "clears=yes,clears-first=yes")
    return [Problem(format_named(f"{name}:{each}"), [case]) for name in ("nthu", "nthu-ds") for each in settings]


@cache
def in_inputs():
    """Teachers' own inputs, at the start and at later steps."""
    texts = [random_input(format, seed) for format in ("ccf", "nthu", "kickstart") for seed in range(4)]
    texts += ["1\n6 4\n3 2 0\ncc\nc.\ncc\n2 3 0\nttt\n.t.\n0 0 0\n", "blockfall game 1\nseed 3\nLLX TDRX D3TLX X\n"]
    problems = [read(text) for text in texts]
    problems += [read(random_input(format, 1), format) for format in ("ccf:height=6,width=5,clears=yes", "picture")]
    # The last two blocks stick out and fill a row. That saves the first of them, and not the second.
    problems += under_every_rule("S2@1 S2@0 J2@0 I0@0 S3@2")
    given = Counter()
    for problem in problems:
        timeline = Timeline(problem.case(1), problem.format)
        given += held_to_pictures(quiz(timeline), thorough=True)
        for step in range(1, len(timeline), len(timeline) // 5 or 1):
            given += held_to_pictures(quiz(timeline, step)[2:], thorough=True)
    return given


def test_in_the_first_hundred_sets():
    assert in_sets().total() > 2000


def test_in_questions_about_an_input():
    assert in_inputs().total() > 1000


def test_of_a_block_that_was_steered_beneath_a_ledge():
    board = Board("...... ...... ...... ##.... ...... ...... ...... .#.... ...... ......")
    timeline = Timeline(Case(board, (Move(Piece("oo/o."), 2, "DDDDLLX"),)), FORMATS["game"])
    assert timeline[6].piece == ((4, 0), (4, 1), (5, 0))
    assert {"above-start", "lowest-row-only"} <= set(held_to_pictures(quiz(timeline, 6), thorough=True))


def test_every_reason_is_checked_and_was_given():
    assert {f"fault.{name}" for name in FAULTS} == {key for key in catalogue("en") if key.startswith("fault.")}
    assert set(in_sets() + in_inputs()) == {*FAULTS, *MISTAKES}


def test_a_block_wholly_above_the_field_is_shown_there():
    s = Shown(exercises("1")[10], 4)
    assert s.drawn(s.yours) - s.drawn(s.ours) == s.crossed
    assert (s.verdict["fault"]["key"], s.verdict["mistake"]) == ("fault.sticks-out", None)
