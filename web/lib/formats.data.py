"""The registry, as `Registry` in formats.ts."""

import json

from blockfall.problems import FORMATS, game
from blockfall.problems.format import Format
from blockfall.problems.settings import NO, YES


def settings(format: Format) -> list[dict[str, object]]:
    return [
        {"name": name, "usual": format.values[name], "range": numbers and [numbers[0], numbers[-1]]}
        for name, numbers in format.settings
    ]


problems = [{"name": name, "editor": format.editor, "settings": settings(format)} for name, format in FORMATS.items()]
print(json.dumps({"problems": problems, "record": game.FORMAT.name, "switchWords": [NO, YES]}))
