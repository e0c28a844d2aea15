"""Builds real MkDocs and Sphinx projects, with this checkout's plugin but nothing installed."""

import os
import subprocess
import sys
import tomllib
from textwrap import indent

from tests.helpers import ROOT


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def run_module(folder, *arguments, path=None):
    """`path` is where an installed Blockfall is; otherwise the checkout stands in, with its entry points."""
    if path is None:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        plugin = project["entry-points"]["mkdocs.plugins"]["blockfall"]
        metadata = {"METADATA": "Name: blockfall\n", "entry_points.txt": f"[mkdocs.plugins]\nblockfall = {plugin}\n"}
        write_files(folder / "installed" / "blockfall-0.dist-info", metadata)
        path = os.pathsep.join([str(ROOT / "pyengine"), str(folder / "installed")])
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(path), "PYTHONUTF8": "1", "NO_COLOR": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )


def mkdocs(folder, pages, settings="plugins: [blockfall]", out="site", path=None):
    write_files(folder, {"mkdocs.yml": f"site_name: Notes\n{settings}\n"})
    write_files(folder / "docs", pages)
    return run_module(folder, "mkdocs", "build", "--strict", "-d", out, path=path)


def sphinx(folder, pages, *arguments, builder="html", settings="", path=None):
    conf = f'project = "notes"\nextensions = ["myst_parser", "blockfall.sphinx"]\n{settings}\n'
    write_files(folder / "source", {"conf.py": conf, **pages} if pages else {})
    return run_module(folder, "sphinx", "-b", builder, *arguments, "source", builder, path=path)


def fenced(text, info="", name="blockfall"):
    return f"~~~{name} {info}\n{text}~~~\n\n"


def myst(text, **options):
    return fenced("".join(f":{name}: {value}\n" for name, value in options.items()) + "\n" + text, name="{blockfall}")


def rst(text, **options):
    body = "".join(f":{name}: {value}\n" for name, value in options.items()) + "\n" + text
    return f".. blockfall::\n{indent(body, '   ')}\n"
