"""The named examples. The first has its steps, unpacked, so that the page's first paint already shows them."""

import json

from blockfall import read
from blockfall.draw.frames import case_steps
from blockfall.problems import examples
from blockfall.timeline import Timeline

first, *others = ({"name": name, "input": text} for name, text in examples().items())
problem = read(first["input"])
timeline = Timeline(problem.case(1), problem.format)
print(json.dumps([{**first, "steps": case_steps(problem, 1, timeline, timeline)}, *others]))
