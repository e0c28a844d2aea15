"""The lesson's figures with their steps, so that the lesson needs no Python. The boards are small, to keep it short."""

import json
from typing import NamedTuple

from blockfall.board import Board
from blockfall.cells import Cell
from blockfall.check.mistakes import MISTAKES
from blockfall.draw.frames import frame, stored
from blockfall.piece import Move, Piece
from blockfall.problems import ccf, nthu
from blockfall.problems.format import Format
from blockfall.problems.problem import Case, Problem
from blockfall.problems.sequences import sequence
from blockfall.timeline import Timeline

HEIGHT = 8


class Scene(NamedTuple):
    case: Case
    step: int = 0
    """A negative one counts from the end."""
    format: Format = ccf.FORMAT
    key: str = ""
    """Its button's words: a key of the catalogue, or else `text`, which is the same in every language."""
    text: str = ""
    outline: tuple[Cell, ...] = ()


def drop(lower_rows: str, pattern: str, shift: int) -> Case:
    rows = lower_rows.split()
    return Case(Board(["." * len(rows[0])] * (HEIGHT - len(rows)) + rows), (Move(Piece(pattern), shift - 1),))


def trap(name: str, case: Case) -> Scene:
    """The block at rest, with an outline where the checker's model of the mistake puts it."""
    mistake = next(mistake for mistake in MISTAKES if mistake.name == name)
    (block,) = mistake.outcomes(ccf.FORMAT, case)[0].blocks
    return Scene(case, AT_REST, key=f"learn.trap.{name}", outline=block.cells)


def payload(scene: Scene) -> dict[str, object]:
    """The `Scene` of figure.ts."""
    text, timeline = scene.format.write_input([scene.case]), Timeline(scene.case, scene.format)
    return {
        "input": text,
        "steps": stored(text, Problem(scene.format, [scene.case])),
        "step": scene.step % len(timeline),
        "outline": " ".join(f"{r},{c}" for r, c in scene.outline),
        "lastTable": frame(timeline[-2], scene.format)["table"],
    } | ({"key": scene.key} if scene.key else {"text": scene.text})


AT_REST = -3
STAIRS = "....#.. ...##.# #..##.#"
SHAPES = {
    "T": "..../###./.#../....",
    "S": "..../.##./##../....",
    "L": "#.../#.../##../....",
    "I": "..../####/..../....",
}

FIGURES = {
    "box": [Scene(drop("......# #.....# ##..###", "..../.###/...#/....", 1))],
    "shift": [
        Scene(drop("###.### ###.### ###.###", "..#./..#./..#./..#.", shift), text=f"shift = {shift}")
        for shift in (1, 2, 3)
    ],
    "rule": [Scene(drop(STAIRS, pattern, 3), 1, text=name) for name, pattern in SHAPES.items()],
    "lowest": [Scene(drop("#...... #..#..# #..#.##", ".##./..#./..#./....", 1), 1)],
    "sentinel": [
        Scene(drop("#...... #.....#", "##../.##./..../....", 3), AT_REST, key="learn.sentinel.high"),
        Scene(drop("#...... #.....#", "..../..../##../.##.", 3), AT_REST, key="learn.sentinel.low"),
    ],
    "paint": [Scene(drop("...#... #..#..# #.###.#", "..../.##./.#../.#..", 2), AT_REST)],
    "traps": [
        trap("through-overhang", drop("..###.. ....#.. ....#.. #...#.#", "..../.##./.##./....", 1)),
        trap("lowest-row-only", drop("...#... ...#... #..#..#", "..../.###/.#../....", 1)),
        trap("blank-column", drop("..#.... ..#.... #.#...#", "..../..../.##./.##.", 3)),
        trap("box-floor", drop("#.....# #.....#", "###./.#../..../....", 3)),
        trap("trimmed-left", drop("......# #.....#", "..../..#./..#./..##", 3)),
    ],
    "many": [Scene(sequence(4, 6, "I0@0 O0@4 J0@0 T0@2 O0@4"), 12, nthu.FORMAT)],
}

print(json.dumps({name: list(map(payload, scenes)) for name, scenes in FIGURES.items()}))
