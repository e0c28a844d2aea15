"""Checks each thing that a replay says against the trace, the input, the right drop and what the program printed."""

import re

from blockfall.board import Board
from blockfall.check.output import read_output
from blockfall.drop import Block, landing


def named_cells(text):
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"\((-?\d+),\s(-?\d+)\)", str(text))]


def false_claims(made):
    """What is wrong with a replay, in words. Nothing, if all is true."""
    claims = Claims(made)
    found = [*claims.of_lines()]
    if made.steps["program"]["found"]:
        found += [*claims.of_pictures(), *claims.of_sentences()]
    else:
        found += [("no cells without a board", not claims.looks and not claims.paints)]
    return [words for words, holds in found if not holds]


class Claims:
    def __init__(self, made):
        self.made, self.trace, self.frames = made, made.trace, made.frames
        self.steps = [frame["traced"] for frame in self.frames]
        self.looks = [cell for step in self.steps for cell in step["looks"]]
        self.paints = [cell for step in self.steps for cell in step["paints"]]
        self.finished = not (self.trace.cut or self.trace.run.fault)
        self.read = read_output(made.test, made.output)

    def of_lines(self):
        ran = {event.line for event in self.trace.events} | {self.trace.run.line}
        for number, step in enumerate(self.steps):
            yield f"step {number} lights only lines that ran", ran.issuperset(step["lines"])
            yield f"step {number} keeps a lit line in sight", step["line"] in (*step["lines"], None)
        for frame in self.frames:
            key, args = frame["message"]["key"], frame["message"]["args"]
            if key.endswith(".right") and ".fact." not in key:
                yield key, self.finished and self.read.right
            elif key == "replay.end.wrong":
                yield key, self.finished and not self.read.right
            elif key.startswith("replay.fact.crash"):
                yield key, bool(self.trace.run.fault) and self.trace.run.line in (args["line"] or None, None)
            elif key == "replay.fact.cut":
                yield key, self.trace.cut

    @property
    def board(self):
        return self.made.test.cases[0].board

    @property
    def stop(self):
        ((piece, column, _),) = self.made.test.cases[0].moves
        return landing(self.board, Block(piece, 0, column))

    @property
    def printed(self):
        """The filled cells of the output, if it is a board."""
        answer = self.read.answers[0] if self.finished else None
        return set(answer.cells) if isinstance(answer, Board) else None

    def inside(self, cells):
        return {(r, c) for r, c in cells if 0 <= r < self.board.height and 0 <= c < self.board.width}

    def of_pictures(self):
        if self.printed is not None:
            drawn = {*Board(self.frames[-1]["board"]).cells, *self.inside(self.steps[-1]["painted"])}
            yield "the last picture is the output", drawn == self.printed
        touched = {(event.kind, event.line) for event in self.trace.events}
        written = set()
        for number, step in enumerate(self.steps):
            for part in step["parts"]:
                key = part["message"]["key"]
                kind = "read" if part["looks"] else "write"
                yield f"{key} in step {number} is in the trace", (kind, part["line"]) in touched
                written.update(part["paints"], part["erases"])
                for cell in self.inside(part["looks"]) - written - {*step["painted"]}:
                    if len(step["parts"]) < 400 and not self.made.test.format.rules.clears:
                        yield f"{key} at {cell}", self.board.filled(*cell) == (key == "replay.look.filled")
            written.update(step["paints"], step["erases"])

    def of_sentences(self):
        for number, (frame, step) in enumerate(zip(self.frames, self.steps, strict=True)):
            key, args = frame["message"]["key"].removeprefix("replay."), frame["message"]["args"]
            cells, words = named_cells(args.get("cells", "")), f"{key} in step {number}"
            if key.startswith("fact."):
                yield (
                    f"{words} is where the replay opens",
                    self.made.steps["program"]["opens"] == number or key == "fact.cut" or "crash" in key,
                )
                yield words, self.fact_holds(number, key.removeprefix("fact."), cells, args)
            elif key.startswith("looks"):
                filled = {
                    cell
                    for part in step["parts"]
                    if part["message"]["key"] == "replay.look.filled"
                    for cell in part["looks"]
                }
                yield words, {*cells} <= {*step["looks"]} and args["count"] == len(step["looks"])
                yield words, self.inside(named_cells(args["filled"])) <= filled and (not filled or "filled" in key)
            elif key.startswith(("paints", "moves", "erases", "printed")):
                yield words, {*cells} <= {*step["paints"]} and {*named_cells(args.get("erased"))} <= {*step["erases"]}

    def fact_holds(self, number, key, cells, args):
        kind, _, then = key.partition(".")
        board, stop, step, count = self.board, self.stop, self.steps[number], args.get("count")
        hits = stop.hits(board)
        seen = [part for part in step["parts"] if part["looks"] == cells and part["line"] == args.get("line")]
        found = {part["message"]["args"]["value"] not in (0, "'0'", ord(".")) for part in seen}
        if self.read.right and self.finished:
            return False
        if then == "painted" and not self.put(count, 0):
            return False
        if then == "searched":
            later = [row for each in self.steps[number + 1 :] for row, _ in each["looks"]]
            if max(later) <= max(row for row, _ in step["looks"]):
                return False
        match kind:
            case "unseen":
                return (
                    cells[0] in self.inside(hits)
                    and cells[0] not in self.looks
                    and cells[0] in self.frames[number]["hits"]
                )
            case "passed":
                return cells[0] in self.inside(hits)
            case "floor":
                return any(row == board.height for row, _ in hits)
            case "saw-cell" | "saw-floor":
                return cells[0] in hits and True in found and (cells[0][0] == board.height) == (kind == "saw-floor")
            case "empty-floor":
                return cells[0] in hits and cells[0][0] == board.height and False in found
            case "beside":
                way = {cell for up in range(stop.top + 1) for cell in stop.moved(-up).orange}
                return True in found and cells[0] not in way and self.put(-count, 0)
            case "high":
                return self.put(-count, 0)
            case "left" | "right":
                return any(self.put(rows, count if kind == "right" else -count) for rows in range(-30, 30))
            case "erased":
                return board.filled(*cells[0]) and cells[0] in step["erases"] and cells[0] not in (self.printed or ())
            case "elsewhere":
                return {*cells} <= {*self.paints} and {*cells} != {*stop.cells}
            case "no-paint":
                return self.printed is None or self.printed <= {*board.cells}
            case "clearing" | "printing":
                return {*stop.cells} <= {*self.paints}
            case "crash-look" | "crash-paint":
                return self.trace.events[-1].value is None and (cells[0][0] >= board.height) == (then == "beneath")
        return kind in ("cut", "crash")

    def put(self, rows, columns):
        """Whether the program's block is the right one, moved so far."""
        block = set(self.stop.moved(rows, columns).cells)
        if self.printed is None or self.made.test.format.rules.clears:
            return bool(block & {*self.paints})
        return self.printed - {*self.board.cells} == self.inside(block) - {*self.board.cells}
