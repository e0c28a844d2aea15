"""What each problem's switches make of its rules, as `Variants` in problem-form.ts."""

import json
from itertools import product

from blockfall.problems import FORMATS
from blockfall.problems.format import Format
from blockfall.problems.sentence import rules_sentence
from blockfall.rules import Rules


def effect(format: Format) -> Rules:
    return format.rules._replace(clears_first=format.rules.clear_saves)


def variant(format: Format, switches: dict[str, int]) -> dict[str, object]:
    chosen = format.with_values(switches)
    idle = [name for name, on in switches.items() if effect(chosen.with_values({name: 1 - on})) == effect(chosen)]
    return {"sentence": rules_sentence(chosen)._asdict(), "idle": idle}


def variants(format: Format) -> dict[str, object]:
    switches = [each.name for each in format.settings if not each.numbers]
    return {
        "".join(map(str, values)): variant(format, dict(zip(switches, values, strict=True)))
        for values in product((0, 1), repeat=len(switches))
    }


print(json.dumps({name: variants(format) for name, format in FORMATS.items()}))
