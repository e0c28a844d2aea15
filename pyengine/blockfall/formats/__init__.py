"""Reading an input: finding its data, and telling which problem it belongs to."""

from collections.abc import Iterable
from itertools import islice

from ..errors import InputError, Remark, refuse
from ..messages import message
from ..problem import Format, Problem, Progress, quiet
from . import ccf, kickstart, nthu, record, typed
from .encoding import decode
from .reading import DATA_LINE, Reading, shown

FORMATS = {format.name: format for format in (ccf.FORMAT, nthu.FORMAT, kickstart.FORMAT, record.FORMAT)}


def read(data: str | bytes, format: str | None = None, progress: Progress = quiet) -> Problem:
    """The problem that a text holds. Its format is detected unless named."""
    return read_with_text(decode(data), format, progress)[0]


def read_with_text(text: str, format: str | None = None, progress: Progress = quiet) -> tuple[Problem, str]:
    """The problem, and the version of the decoded text that it was read from."""
    if format and format not in FORMATS:
        raise refuse("input.unknown-format", word=shown(format), formats=", ".join(FORMATS))
    if not text or text.isspace():
        raise refuse("input.empty")
    if "\0" in text.rstrip("\0\n"):
        raise refuse("input.not-text")
    if format == record.FORMAT.name or (not format and record.is_record(text)):
        return _problem(record.FORMAT, Reading(typed.normalised(text), text, progress)), text
    formats = [FORMATS[format]] if format else [each for each in FORMATS.values() if each is not record.FORMAT]
    if typed.is_plain(text):  # a clean file needs no sifting
        found, _ = _attempts([text], text, formats, progress)
        if found:
            return _only(found)
    found, failures = _attempts(typed.versions(text), text, formats, progress)
    if found:
        return _only(found)
    likeness, _, error = max(failures, key=lambda failure: failure[:2])
    raise error if format or likeness > 0 else refuse("input.unrecognised")


def _problem(format: Format, reading: Reading) -> Problem:
    cases = format.read(reading)
    return Problem(format, cases, tuple(reading.warnings.values()))


def _attempts(
    versions: Iterable[str], source: str, formats: list[Format], progress: Progress
) -> tuple[list[tuple[Problem, str]], list[tuple[float, int, InputError]]]:
    """What could be read; and each error, with how like its format the text is and how far the reader got."""
    found, failures = [], []
    for version in versions:
        opening = [line[0][:2000].split() for line in islice(DATA_LINE.finditer(version), 60)]
        for format in formats:
            try:
                found.append((_problem(format, Reading(version, source, progress)), version))
            except InputError as error:
                likeness = round(format.likeness(opening), 1) if opening else 0
                failures.append((likeness, error.line, error.with_traceback(None)))
    return found, failures


def _only(found: list[tuple[Problem, str]]) -> tuple[Problem, str]:
    """Never guess between two readings."""
    first, version = found[0]
    for other, other_version in found[1:]:
        if other.format is not first.format:
            raise refuse("input.two-formats", first=first.format.name, second=other.format.name)
        if other.cases != first.cases:
            pairs = zip(version.split("\n"), other_version.split("\n"), strict=True)
            line = next(number for number, (one, two) in enumerate(pairs, 1) if one.split() != two.split())
            raise InputError(Remark(message("input.ambiguous"), line))
    return found[0]
