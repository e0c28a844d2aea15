"""A figure: an input and its options, checked, from which each kind of export is made."""

from base64 import b64encode

from ..board import Board
from ..errors import InputError
from ..formats import read, record
from ..formats.encoding import decode
from ..messages import message
from ..problem import Case, Problem
from ..timeline import Timeline
from .cargo import Cargo, pack
from .markup import escape, tag, writable
from .options import LAST, OptionError, Options
from .still import Still, in_characters, key_steps, still
from .svg import svg

GAME_BOARD = Board.empty(15, 10)


class Figure:
    """Raises `InputError` if the text cannot be read or the options do not suit it."""

    def __init__(self, text: str | bytes, options: Options, problem: Problem | None = None) -> None:
        """Give `problem` if the text has been read already."""
        self.text, self.options = decode(text), options
        if options.mode != "watch" and not self.text.strip():
            # The game and the exercises make their own boards; in print an empty one stands in.
            self.text, problem = "", Problem(record.FORMAT, [Case(GAME_BOARD, ())])
        self.problem = problem or read(self.text, options.format)
        if options.mode == "play" and self.problem.format is not record.FORMAT:
            raise OptionError("notes.not-a-record")
        try:
            self.timeline = Timeline(self.problem.case(options.case), self.problem.format)
        except InputError as error:
            raise OptionError(error.remark.message.key, **error.remark.message.args) from None
        last = len(self.timeline) - 1
        if options.step > last:
            raise OptionError("notes.no-such-step", wanted=options.step, last=last)
        self.step = last if options.step == LAST or options.mode == "play" else options.step

    def still(self, lang: str = "en", *, captioned: bool = False, sentences: bool = True) -> Still:
        """`lang` is the host's language, which the figure's own overrides."""
        options = self.options
        marks = options.mode == "watch"
        return still(
            self.timeline,
            key_steps(self.timeline) if options.strip and marks else [self.step],
            lang=options.lang or lang,
            theme=options.theme,
            outline=options.outline,
            caption=options.caption if captioned else "",
            marks=marks,
            sentences=sentences,
        )

    def svg(self) -> str:
        """A file of its own."""
        return svg(self.still(captioned=True)) + "\n"

    def sentence(self, lang: str = "en") -> str:
        watched = self.options.mode == "watch"
        said = self.timeline[self.step].message if watched else message("notes.interactive")
        return said.say(self.options.lang or lang)

    def plain(self, lang: str = "en") -> str:
        """For a terminal or a manual page."""
        step = self.timeline[self.step]
        return f"{in_characters(step, self.options.mode == 'watch')}\n\n{self.sentence(lang)}"

    def cargo(self, *, python: bool, whole: bool = False) -> Cargo:
        """See `pack`."""
        text = writable(self.text).rstrip().lstrip("\n") + "\n" if self.text else ""
        if self.options.mode != "watch":
            return Cargo(text, self.options.case)
        return pack(text, self.problem, self.options.case, python=python, whole=whole)

    def attributes(self, cargo: Cargo) -> dict[str, str]:
        return self.options._replace(case=cargo.case).attributes() | ({"steps": cargo.steps} if cargo.steps else {})

    def element(self, cargo: Cargo, lang: str = "en", *, image: bool = False, **more: str) -> str:
        """`<block-fall>`, holding the still for where scripts don't run: inline, or as an `image` for sanitisers."""
        picture = self.still(lang)
        if image:
            source = "data:image/svg+xml;base64," + b64encode(svg(picture).encode()).decode()
            fallback = tag("img", None, src=source, alt=f"{picture.title}. {self.sentence(lang)}")
        else:
            fallback = svg(picture, fluid=True)
        # Minifiers keep the lines of a <pre>, and themes that restyle <pre> leave a <div> hidden.
        # The parser drops the first line end, and the element puts back the last.
        lines = "\n" + escape(cargo.text.removesuffix("\n"))
        # Sanitisers drop `hidden` but keep the style, which elsewhere a CSP might refuse.
        unseen = tag("div", tag("pre", lines), hidden="", style="display:none" if image else None)
        return tag("block-fall", unseen + fallback, **self.attributes(cargo), **more)

    def captioned(self, element: str) -> str:
        caption = self.options.caption
        return tag("figure", element + tag("figcaption", escape(caption)), class_="blockfall") if caption else element
