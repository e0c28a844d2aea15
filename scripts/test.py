"""`npm test`: sets everything up, then runs the linters, the type checkers and the tests.

Arguments go to pytest, and skip the linters: `npm test -- tests/engine -k stop`.
"""

import subprocess
import sys

from . import setup
from .setup import VENV_PYTHON


def prepare() -> None:
    try:
        setup.install_packages()
        setup.install_test_environment()
        setup.build_site()
        setup.run(VENV_PYTHON, "-m", "scripts.browser", failure="There is no browser to test with.")
    except setup.SetupError as error:
        sys.exit(str(error))


def main(arguments: list[str]) -> int:
    prepare()
    python, npx = [str(VENV_PYTHON), "-m"], [setup.npm(), "exec", "--no", "--"]
    checks = {
        "ruff": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "mypy": [*python, "mypy"],
        "biome": [*npx, "biome", "ci", "--error-on-warnings"],
        "tsc": [*npx, "tsc"],
        "pytest": [*python, "pytest", "-q", "-n", "2", "--dist", "loadfile"],
    }
    if arguments:
        checks = {"pytest": [*python, "pytest", *arguments]}
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.run(command, cwd=setup.ROOT, check=False).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
