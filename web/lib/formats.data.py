"""The registry, as `Registry` in formats.ts."""

import json
from itertools import product

from blockfall.problems import FORMATS, game
from blockfall.problems.format import Format
from blockfall.problems.sentence import rules_sentence
from blockfall.problems.settings import NO, YES
from blockfall.rules import Rules


def effect(format: Format) -> Rules:
    return format.rules._replace(clears_first=format.rules.clear_saves)


def variant(format: Format, switches: dict[str, int]) -> dict[str, object]:
    chosen = format.with_values(switches)
    idle = [name for name, on in switches.items() if effect(chosen.with_values({name: 1 - on})) == effect(chosen)]
    return {"sentence": rules_sentence(chosen)._asdict(), "idle": idle}


def problem(format: Format) -> dict[str, object]:
    switches = [each.name for each in format.settings if not each.numbers]
    return {
        "name": format.name,
        "settings": [
            {"name": name, "usual": format.values[name], "range": numbers and [numbers[0], numbers[-1]]}
            for name, numbers in format.settings
        ],
        "variants": {
            "".join(map(str, values)): variant(format, dict(zip(switches, values, strict=True)))
            for values in product((0, 1), repeat=len(switches))
        },
    }


problems = [problem(format) for format in FORMATS.values()]
print(json.dumps({"problems": problems, "record": game.FORMAT.name, "switchWords": [NO, YES]}))
