#!/usr/bin/env python3
"""Sets Blockfall up, builds it if need be, and opens the page."""

import argparse
import sys


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="default 8000, or the next free one; 0 picks any")
    parser.add_argument("--no-open", action="store_true", help="don't open a browser")
    parser.add_argument("--cpp", action="store_true", help="add the C and C++ compiler for the Check view (27 MB)")
    options = parser.parse_args()
    if tuple(sys.version_info) < (3, 11):
        sys.exit("Blockfall needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")

    # Imported late: an older Python could not parse them.
    from scripts import setup

    sys.path.insert(0, str(setup.ROOT / "pyengine"))
    from blockfall.server import serve

    try:
        setup.build_site(cpp=options.cpp)
    except setup.SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return serve(setup.DIST, options.port, not options.no_open)


if __name__ == "__main__":
    sys.exit(main())
