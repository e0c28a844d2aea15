#!/usr/bin/env python3
"""Sets Blockfall up, builds it if need be, and opens the page."""

import os
import sys


def main() -> int:
    if tuple(sys.version_info) < (3, 11):
        sys.exit("Blockfall needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")

    # Imported late: an older Python could not parse them.
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "pyengine"))
    from blockfall.site.server import serve
    from blockfall.system import terminal
    from scripts import setup

    lang = terminal.default_language()
    terminal.open_streams()
    terminal.choose_encoding(lang)
    parser = terminal.Parser(description=__doc__)
    parser.add_argument("--port", type=int, help="default 8000, or the next free one; 0 picks any")
    parser.add_argument("--no-open", action="store_true", help="don't open a browser")
    parser.add_argument("--cpp", action="store_true", help="add the C and C++ compiler for the Check view (27 MB)")
    options = parser.parse_args()
    try:
        setup.build_site(cpp=options.cpp)
    except setup.SetupError as error:
        terminal.tell(str(error))
        return 2
    return serve(setup.DIST, options.port, not options.no_open, lang)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
