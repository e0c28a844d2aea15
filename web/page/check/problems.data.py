"""The problems that can be checked, in the registry's order, as `Checked` in problems.ts."""

import json

from blockfall import InputError, read
from blockfall.bridge.check import by_hand
from blockfall.problems import FORMATS, ccf


def is_detected(name: str, text: str) -> bool:
    try:
        return read(text).format.name == name
    except InputError:
        return False


problems = {}
for name, format in FORMATS.items():
    if not format.checks():
        continue
    inputs = by_hand(name)
    detected = all(is_detected(name, text) for text in inputs)
    problems[name] = {"inputs": inputs, "detected": detected, "files": format.files and format.files._asdict()}
print(json.dumps({"problems": problems, "example": ccf.FORMAT.name}))
