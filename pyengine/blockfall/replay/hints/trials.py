"""A trial is one run of a program with some edits switched on."""

import json
import marshal
import re
import warnings
from abc import ABC, abstractmethod
from binascii import b2a_base64
from collections.abc import Sequence
from types import CodeType
from typing import Any, NamedTuple

from ...check.run import Limits
from ...check.source_files import File, Source
from ...check.suite import TestCase
from ...problems.format import Format
from ..jobs import Job, Working, run_all
from . import guest
from .edits import Editor
from .sites import PYTHON, C, Edit, Site
from .switched import c_header, switched_c, switched_python
from .syntax import Tree

LIMITS = Limits(seconds=0.5, output=2**18)
MOST_BUILDS = 3
MOST_STALLS = 8
"""Steps end nearly every endless loop. After so many runs have met the time limit all the same, trials stop."""

DRIVER = '''\
import binascii, json, marshal
guest, program = marshal.loads(binascii.a2b_base64({packed!r}))
exec(guest, names := {{"__name__": "guest"}})
names["main"](program, {sites}, {answer!r})
# A runner reads a program's text for its imports and its command line.
"""
{text}
"""
'''


class Trial(NamedTuple):
    edits: tuple[Edit, ...]
    test: TestCase

    @property
    def switches(self) -> list[tuple[int, int]]:
        return [(edit.site, edit.value) for edit in self.edits]


class Trials(ABC):
    edits: Sequence[Edit]
    budgets: Sequence[int]
    """Numbers of steps to try, for each thousand characters of input."""
    stalls = 0

    @abstractmethod
    def run(self, trials: Sequence[Trial], steps: int) -> Working[list[str | None]]:
        """What the first so many printed; None for one that crashed."""


def trials_of(source: Source, trees: Sequence[Tree], format: Format) -> Trials:
    return PythonTrials(source, trees, format) if source.language == "python" else CTrials(source, trees, format)


class CTrials(Trials):
    budgets = (10_000, 100_000, 2_000_000)

    def __init__(self, source: Source, trees: Sequence[Tree], format: Format) -> None:
        editor = Editor(trees, C, format.size)
        self._language, self._trees, self._sites, self.edits = source.language, trees, editor.sites, editor.edits
        self._count, self._builds = len(editor.sites), 0
        self._source = self._switched()

    def _switched(self) -> Source:
        self._builds += 1
        files = [
            File(tree.name, switched_c(tree, [each for each in self._sites if each.file == tree.name], self._count))
            for tree in self._trees
        ]
        return Source.joined(self._language, files)

    def run(self, trials: Sequence[Trial], steps: int) -> Working[list[str | None]]:
        inputs = [c_header(trial.switches, steps) + trial.test.text for trial in trials]
        outputs: list[str | None] = []
        while len(outputs) < len(inputs) and self.stalls < MOST_STALLS and self.edits:
            answers = yield Job(self._source, inputs[len(outputs) : len(outputs) + 256], LIMITS)
            if answers[0].run.fault == "compile-error":
                self._retreat(answers[0].run.line)
                continue
            self.stalls += sum(done.run.fault == "time-limit" for done in answers)
            outputs += [None if done.run.fault else done.run.output for done in answers]
        return outputs

    def _retreat(self, line: int | None) -> None:
        """Give up the sites on the line of the error, then all that depend on a guess at a type, and then all."""
        blamed = _sites_on(self._source.lines, line)
        self._sites = [each for each in self._sites if each.number not in blamed and self._builds < MOST_BUILDS]
        if self._builds > 1 or not blamed:
            self._builds = max(self._builds, MOST_BUILDS - 1)
            exits = {edit.site for edit in self.edits if edit.kind == "leave"}
            self._sites = [
                each
                for each in self._sites
                if each.number in exits or (each.form, each.node.kind) == ("shift", "number")
            ]
        kept = {each.number for each in self._sites}
        self.edits = [edit for edit in self.edits if edit.site in kept]
        self._source = self._switched()


class PythonTrials(Trials):
    budgets = (500, 1500, 5000, 20_000)

    def __init__(self, source: Source, trees: Sequence[Tree], format: Format) -> None:
        editor, program = Editor(trees, PYTHON, format.size), {}
        dropped: set[int] = set()
        for tree in trees:
            name = "__main__" if tree is trees[0] else tree.name.removesuffix(".py")
            program[name] = _compiled(tree, [each for each in editor.sites if each.file == tree.name], dropped)
        self.edits = [edit for edit in editor.edits if edit.site not in dropped]
        module: Any = guest
        driver = DRIVER.format(
            packed=b2a_base64(marshal.dumps((module.__loader__.get_code(module.__name__), program))),
            sites=len(editor.sites),
            answer=format.files and format.files.output,
            text=source.text.replace("\\", " ").replace('"', "'"),
        )
        self._source = Source("python", driver)

    def run(self, trials: Sequence[Trial], steps: int) -> Working[list[str | None]]:
        size = max(1, min(100_000 // steps, 48))
        return (yield from self._groups([trials[at : at + size] for at in range(0, len(trials), size)], steps))

    def _groups(self, groups: Sequence[Sequence[Trial]], steps: int) -> Working[list[str | None]]:
        outputs: list[str | None] = []
        answers = yield from run_all(Job(self._source, [_order(group, steps) for group in groups], LIMITS))
        for group, done in zip(groups, answers, strict=True):
            if (printed := _printed(done.run.output)) and len(printed) == len(group):
                outputs += printed
                continue
            # One trial has spoilt the run, or the machine is slow.
            self.stalls += 1
            if len(group) > 1 and self.stalls < MOST_STALLS:
                size = -(-len(group) // 4)
                outputs += yield from self._groups([group[at : at + size] for at in range(0, len(group), size)], steps)
            else:
                outputs += [None] * len(group)
        return outputs


def _compiled(tree: Tree, sites: Sequence[Site], dropped: set[int], builds: int = MOST_BUILDS) -> CodeType:
    """The sites on a line that Python refuses are added to `dropped`."""
    text = switched_python(tree, [each for each in sites if each.number not in dropped])
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(text, "program.py", "exec", dont_inherit=True, optimize=0)
    except SyntaxError as error:
        if builds == 1:
            raise
        dropped |= _sites_on(text.split("\n"), error.lineno)
        return _compiled(tree, sites, dropped, builds - 1)


def _sites_on(lines: Sequence[str], line: int | None) -> set[int]:
    return {*map(int, re.findall(r"_bf_on\[(\d+)\]", "".join(lines[line - 1 : line])))} if line else set()


def _order(trials: Sequence[Trial], steps: int) -> str:
    texts = [*dict.fromkeys(trial.test.text for trial in trials)]
    return json.dumps([steps, texts, [(texts.index(trial.test.text), trial.switches) for trial in trials]])


def _printed(output: str) -> list[str | None]:
    try:
        found = json.loads(output.rstrip().rpartition("\n")[2])
    except ValueError:
        return []
    return found if isinstance(found, list) else []
