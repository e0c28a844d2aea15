"""The Share dialog: what the command line and the plugins make, for a teacher who has only a browser."""

from ..formats import read, record
from ..notes.cargo import Cargo
from ..notes.document import document
from ..notes.drawing import DARK, LIGHT
from ..notes.fences import markdown_block, myst_block
from ..notes.figure import Figure
from ..notes.options import Options
from ..notes.still import key_steps
from ..reel import Json, frames, layout
from . import state

__all__ = ["film", "open", "page", "picture", "snippets"]

FILM_FRAMES = 200


class Shared:
    def __init__(self, text: str, format: str | None) -> None:
        self.text, self.problem = text, read(text, format, state.progress)
        self.cargoes: dict[tuple[int, str], Cargo] = {}
        """Kept, because storing steps is slow and each letter of a caption asks again."""

    def figure(self, given: Json) -> Figure:
        options = Options.of(given)
        game = options.mode == "play" and self.problem.format is not record.FORMAT
        if game or (options.mode == "predict" and options.seed is not None):
            return Figure("", options._replace(format=None, case=1, step=0, outline=()))
        return Figure(self.text, options, self.problem)


def open(handle: str, text: str, format: str | None = None) -> None:
    state.hold(handle, Shared(text, format))


def snippets(handle: str, options: Json, lang: str) -> Json:
    """The figure's parts. The front end adds the site's address. `lang` is for the still, if the figure names none."""
    shared = state.held(handle, Shared)
    figure = shared.figure(options)
    key = figure.options.case, figure.options.mode
    if key not in shared.cargoes or figure.options.mode != "watch":
        shared.cargoes[key] = figure.cargo(python=True)
    cargo = shared.cargoes[key]
    carried = figure.options._replace(case=cargo.case)
    return {
        "input": cargo.text,
        "attributes": figure.attributes(cargo),
        "cut": cargo.cut,
        "element": figure.captioned(figure.element(cargo, lang)),
        "markdown": markdown_block(cargo.text, carried),
        "myst": myst_block(cargo.text, carried),
    }


def picture(handle: str, options: Json) -> str:
    return state.held(handle, Shared).figure(options).svg()


def page(handle: str, options: Json, editable: bool, solutions: bool) -> Json:
    return document(state.held(handle, Shared).figure(options), editable=editable, solutions=solutions)._asdict()


def film(handle: str, options: Json) -> Json:
    """The frames of a GIF: every step of a short run, and the key steps of a long one."""
    figure = state.held(handle, Shared).figure({**options, "mode": "watch"})
    timeline = figure.timeline
    short = len(timeline) <= FILM_FRAMES
    steps = list(range(len(timeline))) if short else key_steps(timeline, FILM_FRAMES)
    return {
        "layout": layout(timeline),
        "colours": (DARK if figure.options.theme == "dark" else LIGHT)._asdict(),
        "outline": figure.options.outline,
        "steps": steps,
        "frames": frames(timeline, timeline if short else (timeline[number] for number in steps)),
    }
