"""The problems that can be checked, the default first, each with its inputs for a program that is run by hand."""

import json

from blockfall.check.suite import checkable, suite

print(json.dumps({format: [test.text for test in suite(format).by_hand()] for format in checkable()}))
