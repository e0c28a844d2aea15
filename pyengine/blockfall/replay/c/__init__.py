"""Tracing C and C++ programs. A runner makes the records, and they are read here for the terminal and the page."""

from collections.abc import Sequence

from ...check.run import Limits
from ...check.source_files import Source
from ..jobs import Done, Job, Working, run_all
from ..trace import Trace
from .events import Decoder
from .symbols import Symbols
from .variables import Changes


def trace_c(source: Source, inputs: Sequence[str], limits: Limits) -> Working[list[Trace]]:
    """One trace for each input. Where the runner cannot trace, each has its run and no events."""
    answers = yield from run_all(Job(source, inputs, limits, traced=True))
    symbols = Symbols(next((done.symbols for done in answers if done.symbols), b""), source.lines)
    return [decode(done, symbols) for done in answers]


def decode(done: Done, symbols: Symbols) -> Trace:
    decoder = Decoder(done.records, symbols)
    decoder.read()
    cut = decoder.cut or (bool(decoder.events) and done.run.fault == "time-limit")
    return Trace(done.run, decoder.events, Changes(decoder.history, symbols), cut)
