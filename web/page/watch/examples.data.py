"""The named examples with their steps, so that they can be stepped before Python has loaded."""

import json

from blockfall import read
from blockfall.examples import named
from blockfall.reel import stored

print(json.dumps([{"name": name, "input": text, "steps": stored(text, read(text))} for name, text in named().items()]))
