"""One HTML file that works alone: offline, from an upload or as an attachment."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..cells import Cell
from ..site.assets import inline_scripts
from .document import Document, document, replay_document
from .making import make_figure

if TYPE_CHECKING:
    from ..replay.replayer import Replay


def one_file(
    text: str,
    *,
    format: str | None = None,
    case: int = 1,
    lang: str | None = None,
    outline: Sequence[Cell] = (),
    editable: bool = False,
    solutions: bool = True,
    **more: object,
) -> str:
    """The page's text. `more` takes the other `Options`, such as `step`, `caption` and `theme`.

    Python is put inside if the page is `editable`, or cannot work without it. Raises `InputError` for a bad input or
    option, and `NotBuilt` (an `OSError`) in a checkout whose site has not been built.
    """
    options = {"format": format, "case": case, "lang": lang, "outline": outline, **more}
    return filled(document(make_figure(text, options), editable=editable, solutions=solutions))


def replay_page(made: "Replay", *, lang: str | None = None) -> str:
    """A replay's page, with no Python inside. Raises `NotBuilt` as `one_file` does."""
    return filled(replay_document(made.test.text, made.steps, lang))


def filled(page: Document) -> str:
    return page.before + inline_scripts(page.scripts) + page.after
