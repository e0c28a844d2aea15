"""The registry: every problem, each in a folder of its own. All lists of problems come from here."""

from ..errors import refuse
from ..rng import Rng
from ..text.reading import shown
from . import ccf, game, kickstart, nthu, nthu_ds, picture, settings
from .format import Format

FORMATS: dict[str, Format] = {
    format.name: format
    for format in (
        ccf.FORMAT,
        nthu.FORMAT,
        nthu_ds.FORMAT,
        kickstart.FORMAT,
        picture.FORMAT,
        game.FORMAT,
    )
}


def format_named(spec: str) -> Format:
    """The format for a name with any settings, such as `nthu:clears=yes`. Raises `InputError` if there is none."""
    if spec in FORMATS:
        return FORMATS[spec]
    name, words = settings.split(spec)
    if name not in FORMATS:
        raise refuse("input.unknown-format", word=shown(name or spec), formats=", ".join(FORMATS))
    return FORMATS[name].with_values(settings.values(name, FORMATS[name].settings, words))


def examples() -> dict[str, str]:
    """Every problem's examples, by name."""
    return {name: text for format in FORMATS.values() for name, text in format.examples().items()}


def random_input(format: str, seed: int) -> str:
    return format_named(format).random_input(Rng(seed))
