"""The named examples with their steps, so that they can be stepped before Python has loaded."""

import json

from blockfall import read
from blockfall.examples import named
from blockfall.reel import stored


def example(name: str, text: str) -> dict[str, str]:
    problem = read(text)
    return {"name": name, "input": text, "steps": stored(text, problem, 1, range(2, len(problem.cases) + 1))}


print(json.dumps([example(name, text) for name, text in named().items()]))
