"""The lesson's figures with their steps, so that the lesson needs no Python. The boards are small, to keep it short."""

import json

from blockfall.board import Board
from blockfall.check.mistakes import MISTAKES
from blockfall.examples import sequence
from blockfall.formats import ccf, nthu
from blockfall.piece import Move, Piece
from blockfall.problem import Case, Format, Problem
from blockfall.reel import Json, stored
from blockfall.timeline import Timeline

HEIGHT = 8


def drop(lower_rows: str, pattern: str, shift: int) -> Case:
    rows = lower_rows.split()
    return Case(Board(["." * len(rows[0])] * (HEIGHT - len(rows)) + rows), (Move(Piece(pattern), shift - 1),))


def scene(case: Case, step: int = 0, format: Format = ccf.FORMAT, **label: str) -> Json:
    """A negative step counts from the end. The label of its button is a `key` of the catalogue, or plain `text`."""
    text = format.write_input([case])
    steps = stored(text, Problem(format, [case]))
    return {"input": text, "steps": steps, "step": step % len(Timeline(case, format)), **label}


def trap(name: str, case: Case) -> Json:
    """The block at rest, with an outline where the checker's model of the mistake puts it."""
    mistake = next(mistake for mistake in MISTAKES if mistake.name == name)
    (block,) = mistake.outcomes(ccf.FORMAT, case)[0].blocks
    outline = " ".join(f"{r},{c}" for r, c in block.cells)
    return {**scene(case, AT_REST, key=f"learn.trap.{name}"), "outline": outline}


AT_REST = -3
STAIRS = "....#.. ...##.# #..##.#"
SHAPES = {
    "T": "..../###./.#../....",
    "S": "..../.##./##../....",
    "L": "#.../#.../##../....",
    "I": "..../####/..../....",
}

FIGURES = {
    "box": [scene(drop("......# #.....# ##..###", "..../.###/...#/....", 1))],
    "shift": [
        scene(drop("###.### ###.### ###.###", "..#./..#./..#./..#.", shift), text=f"shift = {shift}")
        for shift in (1, 2, 3)
    ],
    "rule": [scene(drop(STAIRS, pattern, 3), 1, text=name) for name, pattern in SHAPES.items()],
    "lowest": [scene(drop("#...... #..#..# #..#.##", ".##./..#./..#./....", 1), 1)],
    "sentinel": [
        scene(drop("#...... #.....#", "##../.##./..../....", 3), AT_REST, key="learn.sentinel.high"),
        scene(drop("#...... #.....#", "..../..../##../.##.", 3), AT_REST, key="learn.sentinel.low"),
    ],
    "paint": [scene(drop("...#... #..#..# #.###.#", "..../.##./.#../.#..", 2), AT_REST)],
    "traps": [
        trap("through-overhang", drop("..###.. ....#.. ....#.. #...#.#", "..../.##./.##./....", 1)),
        trap("lowest-row-only", drop("...#... ...#... #..#..#", "..../.###/.#../....", 1)),
        trap("blank-column", drop("..#.... ..#.... #.#...#", "..../.##./.##./....", 3)),
        trap("box-floor", drop("#.....# #.....#", "###./.#../..../....", 3)),
        trap("trimmed-left", drop("......# #.....#", "..../..#./..#./..##", 3)),
    ],
    "many": [scene(sequence(4, 6, "I0@0 O0@4 J0@0 T0@2 O0@4"), 12, nthu.FORMAT)],
}

print(json.dumps(FIGURES))
