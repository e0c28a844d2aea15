"""The named examples. The first has its steps, so that the page opens ready to step."""

import json

from blockfall import read
from blockfall.examples import named
from blockfall.reel import stored

examples = [{"name": name, "input": text} for name, text in named().items()]
examples[0]["steps"] = stored(examples[0]["input"], read(examples[0]["input"]))
print(json.dumps(examples))
