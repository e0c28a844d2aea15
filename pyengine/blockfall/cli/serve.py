"""`blockfall serve`: the page, from an installed package or a built checkout."""

import argparse
import tempfile
from pathlib import Path

from ..site import assets
from ..site.server import DEFAULT_PORT, serve
from . import site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default {DEFAULT_PORT}, or the next free one; 0 picks any")
    parser.add_argument("--no-open", action="store_true", help="don't open a browser")
    site.add_choices(parser)


def run(options: argparse.Namespace) -> int:
    if not (options.cpp or options.no_solutions):
        return serve(assets.folder(), options.port, not options.no_open, options.lang)
    with tempfile.TemporaryDirectory(prefix="blockfall-") as folder:  # an installed package may be read-only
        site.write(Path(folder), options)
        return serve(Path(folder), options.port, not options.no_open, options.lang)
