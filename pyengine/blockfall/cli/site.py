"""`blockfall site`: the static site, ready to upload."""

import argparse
import tempfile
from pathlib import Path

from ..messages import message
from ..site import cpp_pack
from ..site.assets import site_files
from ..site.folder import InTheWay, write_site
from ..system import terminal
from .common import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if need be; other files in it are left alone")
    add_choices(parser)


def add_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-solutions", action="store_true", help="leave out the complete programs")
    parser.add_argument("--cpp", action="store_true", help="add the C and C++ compiler for the Check view (needs npm)")


def run(options: argparse.Namespace) -> int:
    write(options.folder, options)
    terminal.say(message("notes.site-written", file=str(options.folder / "index.html")).say(options.lang))
    return 0


def write(folder: Path, options: argparse.Namespace) -> None:
    files = site_files(solutions=not options.no_solutions)
    try:
        # The pack goes by way of another folder, so that it too overwrites nothing of the user's.
        with tempfile.TemporaryDirectory() as work:
            for path in cpp_pack.add_to(Path(work)) if options.cpp else ():
                files[path.relative_to(work).as_posix()] = path
            write_site(folder, files)
    except cpp_pack.PackError as error:
        raise UsageError(str(error)) from None
    except InTheWay as error:
        raise UsageError(error.message.say(options.lang)) from None
