"""The `blockfall` command. Exit status: 0 fine, 1 a check failed, 2 bad input or usage.

Each command is a module here with `configure(parser)` and `run(options) -> int`. Only the one asked for is imported.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from ..errors import InputError
from .common import UsageError, default_language

COMMANDS = {
    "solve": "print the judge's output for an input",
    "render": "draw an input as an SVG, or as one HTML file that works alone",
    "check": "run a program on many inputs, and show the smallest one that it gets wrong",
    "serve": "open the page from this computer",
    "site": "write the static site into a folder, ready to upload",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack some characters
    parser = argparse.ArgumentParser(prog="blockfall", description="The falling-block problem, step by step.")
    parser.add_argument("--version", action="version", version=f"blockfall {__version__}")
    commands = parser.add_subparsers(dest="name", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.add_argument("--lang", default=default_language(), help="en, zh-CN or zh-TW (default: the locale)")
            command.set_defaults(run=module.run)
    options = parser.parse_args(words)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except InputError as error:
        return _fail(error.remark.say(options.lang))
    except UsageError as error:
        return _fail(str(error))
    except BrokenPipeError:  # as in `blockfall solve | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130


def _fail(text: str) -> int:
    print(f"blockfall: {text}", file=sys.stderr)
    return 2
