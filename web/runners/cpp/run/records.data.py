import json

from blockfall.replay.c import records

print(json.dumps({name: value for name, value in vars(records).items() if name.isupper() and isinstance(value, int)}))
