"""Which editor each problem has."""

import json

from blockfall.problems import FORMATS

print(json.dumps({name: format.editor for name, format in FORMATS.items()}))
