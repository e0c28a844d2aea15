"""`python bootstrap.py PROGRAM` runs a Python program where a launcher cannot fork."""

import builtins
import os
import sys
from importlib import import_module


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    # Only two small files of ours are needed, so their folder stands in for the whole package.
    sys.modules["_check"] = package = type(sys)("_check")
    package.__path__ = [os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
    sys.path[0] = os.path.dirname(path)
    splitter = import_module("_check.modules")
    vars(os)["system"] = lambda command: 0  # on a judge `pause` and `chcp` do not exist, so they neither wait nor print
    sys.modules["__main__"] = program = type(sys)("__main__")
    vars(program).update(__file__=path, __builtins__=builtins)
    vars(sys)["setrecursionlimit"] = splitter.set_recursion_limit
    with open(path, encoding="utf-8") as file:
        code, modules = splitter.compiled(file.read(), path)
    os.lseek(0, 0, os.SEEK_SET)  # which tells the launcher to start the clock
    with splitter.importable(modules):
        try:
            exec(code, vars(program))
        except Exception as error:
            trace = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            sys.exit(1)


if __name__ == "__main__":
    main()
