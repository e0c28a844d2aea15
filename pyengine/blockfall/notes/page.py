"""One HTML file that works alone: offline, from an upload or as an attachment."""

from collections.abc import Sequence

from ..cells import Cell
from ..site.assets import inline_scripts
from .document import Document, document
from .figure import Figure
from .options import Options


def one_file(
    text: str,
    *,
    format: str | None = None,
    case: int = 1,
    step: int = 0,
    lang: str | None = None,
    outline: Sequence[Cell] = (),
    editable: bool = False,
    solutions: bool = True,
    **more: object,
) -> str:
    """The page's text. `more` takes the other `Options`, such as `caption`, `detail` and `theme`.

    Python is put inside if the page is `editable`, or cannot work without it. Raises `InputError` for a bad input or
    option, and `NotBuilt` (an `OSError`) in a checkout whose site has not been built.
    """
    options = Options.of({"format": format, "case": case, "step": step, "lang": lang, "outline": outline, **more})
    return filled(document(Figure(text, options), editable=editable, solutions=solutions))


def filled(page: Document) -> str:
    return page.before + inline_scripts(page.scripts) + page.after
