"""What the front end calls: JSON in, JSON out.

`call("watch.open", …)` runs `open` of the module `watch` here. A module's `__all__` lists what may be called.
The build ships whatever these modules import, so import at the top of a file anything that the browser needs.
"""

import json
from collections.abc import Callable
from importlib import import_module

from ..draw.frames import remarked
from ..errors import InputError
from . import state


def call(name: str, arguments: str, report: Callable[[str, int, int], None] | None = None) -> str:
    """`{"value": …}`, or `{"error": …}` for bad input, or `{"lost": true}` for a handle that is not held."""
    module_name, _, function = name.partition(".")
    module = import_module(f"{__name__}.{module_name}")
    if function not in module.__all__:
        raise AttributeError(f"the bridge has no {name}")
    state.progress.listen(report)
    try:
        reply = {"value": getattr(module, function)(**json.loads(arguments))}
    except InputError as error:
        reply = {"error": remarked(error.remark)}
    except state.Lost:
        reply = {"lost": True}
    return json.dumps(reply, separators=(",", ":"))
