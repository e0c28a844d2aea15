"""Each shape's picture after no, one, two and three turns."""

import json

from blockfall import TETROMINOES
from blockfall.problems.sequences import lettered

print(json.dumps({name: [lettered(name, turns).rows for turns in range(4)] for name in TETROMINOES}))
