"""Reading an input: finding its data, and telling which problem it belongs to."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import InputError, Remark, refuse
from ..messages import message
from ..text.encoding import decode
from ..text.line import SURE, Doubt
from ..text.progress import Progress, quiet
from ..text.reading import DATA_LINE, Reading
from ..text.typed import CHUNK, Versions, is_plain
from . import FORMATS, format_named
from .format import Format
from .problem import Problem
from .settings import HEIGHT, WIDTH

LOOK_AHEAD = 800
"""Lines of data. No reader's error depends on what comes further after it than this."""
BOARD_CHUNKS = 16
"""Enough of a text to hold the largest board."""


class Found(NamedTuple):
    problem: Problem
    version: Doubt | None
    """None for the text as it is."""


class Failure(NamedTuple):
    remark: Remark
    format: Format
    likeness: float
    version: Doubt | None
    reached: int
    """The place at which the reader gave up, which the line that it blames may lie far before."""


def read(data: str | bytes, format: str | None = None, progress: Progress = quiet) -> Problem:
    """The problem that a text holds. Its format is detected unless named."""
    return _find(decode(data), format, progress).problem


def read_with_text(text: str, format: str | None = None, progress: Progress = quiet) -> tuple[Problem, str]:
    """The problem, and the version of the decoded text that it was read from."""
    problem, version = _find(text, format, progress)
    return problem, text if version is None else Versions(text).text(version)


def _find(text: str, spec: str | None, progress: Progress, offers: bool = True) -> Found:
    format = format_named(spec) if spec else None
    if not text or text.isspace():
        raise refuse("input.empty")
    format = format or next((each for each in FORMATS.values() if each.claims(text)), None)
    if format and not format.sifted:
        return Found(_problem(format, Reading(text, text, progress)), None)
    formats = [format] if format else [each for each in FORMATS.values() if each.sifted]
    versions = Versions(text)
    attempts = _attempts(text, None, text, formats, progress) if is_plain(text) else []  # it needs no sifting
    if not any(isinstance(each, Found) for each in attempts):
        attempts = [
            attempt
            for version in versions
            for attempt in _early_failures(versions, version, text, formats)
            or _attempts(versions.text(version), version, text, formats, progress)
        ]
    if found := [each for each in attempts if isinstance(each, Found)]:
        return _only(found, versions)
    if not format and (meant := next((each for each in FORMATS.values() if each.resembles(text)), None)):
        return _find(text, meant.name, progress)
    failure = _likeliest([each for each in attempts if isinstance(each, Failure)])
    if not format and not failure.likeness:
        raise refuse("input.unrecognised", formats=", ".join(FORMATS))
    raise InputError(_with_other_size(failure, versions, text) if offers else failure.remark)


def _with_other_size(failure: Failure, versions: Versions, text: str) -> Remark:
    """The failure's remark, which offers the same format at another size if that reads the text."""
    format, remark = failure.format, failure.remark
    if not format.size or remark.message.key == "input.not-data":  # at a smaller size the slip would pass for prose
        return remark
    data = text if failure.version is None else versions.text(failure.version, chunks=BOARD_CHUNKS)
    size, line = format.size_drawn(Reading(data, text)) or (format.size, 0)
    if size == format.size or remark.line < line:  # so would a slip in the first row
        return remark
    other = format.with_values({HEIGHT.name: size.height, WIDTH.name: size.width}).spec
    try:
        _find(text, other, quiet, offers=False)
    except InputError:
        return remark
    key, args = remark.message
    offer = message("input.other-size", **args, cause=key, format=other, rows=size.height, columns=size.width)
    return remark._replace(message=offer)


def _problem(format: Format, reading: Reading) -> Problem:
    cases = format.read(reading)
    if format.rules.clears_first and not format.original.rules.clears_first and not format.rules.clear_saves:
        reading.warn(0, "warning.clears-first")
    return Problem(format, cases, tuple(reading.warnings.values()))


def _attempts(
    data: str, version: Doubt | None, source: str, formats: list[Format], progress: Progress
) -> list[Found | Failure]:
    """What each format's reader makes of one version."""
    attempts: list[Found | Failure] = []
    opening = [line[0][:2000].split() for line in islice(DATA_LINE.finditer(data), 60)]
    for format in formats:
        reading = Reading(data, source, progress)
        try:
            attempts.append(Found(_problem(format, reading), version))
        except InputError as error:
            likeness = format.likeness(opening) if opening else 0
            attempts.append(Failure(error.remark, format, likeness, version, reading.reached))
    return attempts


def _early_failures(versions: Versions, version: Doubt, source: str, formats: list[Format]) -> list[Found | Failure]:
    """The failures of a long text's version, if its first chunk shows them all, so that the rest needs no sifting."""
    if not 0 <= source.find("\n", CHUNK) < len(source) // 2:
        return []
    head = versions.text(version, chunks=1)
    attempts = _attempts(head, version, source, formats, quiet)
    lines = [line.start() for line in DATA_LINE.finditer(head)][:-LOOK_AHEAD]
    early = lines and all(isinstance(each, Failure) and each.reached <= lines[-1] for each in attempts)
    return attempts if early else []


def _likeliest(failures: Sequence[Failure]) -> Failure:
    """Of the format that the text is most like, the version that got furthest; then the one that kept most."""
    best = max(failures, key=lambda failure: (round(failure.likeness, 1), failure.remark.line))

    def merit(failure: Failure) -> tuple[int, bool, bool]:
        version = failure.version or SURE
        return failure.remark.line, Doubt.WORDED in version, Doubt.COMMENTED not in version

    alike = (each for each in failures if each.format == best.format and each.likeness >= best.likeness / 2)
    return max(alike, key=merit)


def _only(found: list[Found], versions: Versions) -> Found:
    """Never guess between two readings."""
    first = found[0]
    for other in found[1:]:
        if other.problem.format != first.problem.format:
            raise refuse("input.two-formats", first=first.problem.format.name, second=other.problem.format.name)
        if other.problem.cases != first.problem.cases:
            texts = (versions.text(each.version or SURE).split("\n") for each in (first, other))
            pairs = enumerate(zip(*texts, strict=True), 1)
            line = next(number for number, (one, two) in pairs if one.split() != two.split())
            raise InputError(Remark(message("input.ambiguous"), line))
    return first
