"""The steps of every case of each named example."""

import json

from blockfall import read
from blockfall.draw.frames import stored
from blockfall.problems import examples

steps = {}
for name, text in examples().items():
    problem = read(text)
    steps[name] = stored(text, problem, 1, range(2, len(problem.cases) + 1))
print(json.dumps(steps))
