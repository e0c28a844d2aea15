"""`npm test`: sets everything up, then runs the linters, the type checkers and the tests.

Arguments go to pytest, and skip the linters: `npm test -- tests/engine -k stop`.
"""

import subprocess
import sys
from pathlib import Path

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


def web_scripts() -> list[Path]:
    """Not the Check view's example, which is a student's program; the solutions are checked with the engine."""
    found = sorted((setup.ROOT / "web").rglob("*.py"))
    return [path for path in found if path.parent.name not in ("solutions", "check") and setup.DIST not in path.parents]


def main(arguments: list[str]) -> int:
    prepare()
    python, npx = [str(VENV_PYTHON), "-m"], [setup.npm(), "exec", "--no", "--"]
    checks = {
        "ruff": [*python, "ruff", "check"],
        "ruff format": [*python, "ruff", "format", "--check"],
        "mypy": [*python, "mypy"],
        # What runs inside Pyodide, or at build time, is a script of its own each.
        **{f"mypy {path.name}": [*python, "mypy", "--python-version", "3.14", str(path)] for path in web_scripts()},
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
