"""The problems that can be checked, in the registry's order, as `Checked` in problems.ts."""

import json

from blockfall import InputError, read
from blockfall.bridge.check import by_hand
from blockfall.check.suite import checkable
from blockfall.problems import FORMATS, ccf


def is_detected(name: str, text: str) -> bool:
    try:
        return read(text).format.name == name
    except InputError:
        return False


problems = {}
for name in checkable():
    inputs, files = by_hand(name), FORMATS[name].files
    detected = all(is_detected(name, text) for text in inputs)
    problems[name] = {"inputs": inputs, "detected": detected, "files": files and files._asdict()}
print(json.dumps({"problems": problems, "example": ccf.FORMAT.name}))
