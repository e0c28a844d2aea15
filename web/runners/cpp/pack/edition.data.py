import json

from blockfall.site.cpp_pack import EDITION

print(json.dumps(EDITION))
