"""The notices name what is really shipped, with its holders and its licence's text."""

import json
import os
import re
import subprocess

import pytest

from blockfall.site import cpp_pack
from scripts.setup import build_site
from tests.helpers import DIST, ROOT

VERSIONS = """
import _decimal, json, platform, pyexpat, pyodide, sqlite3, sys, unicodedata, zlib
from compression import zstd
json.dumps({
    "Pyodide": pyodide.__version__,
    "CPython": platform.python_version(),
    "Emscripten": ".".join(map(str, sys._emscripten_info.emscripten_version)),
    "Expat": pyexpat.EXPAT_VERSION.removeprefix("expat_"),
    "mpdecimal": _decimal.__libmpdec_version__,
    "Zstandard": zstd.zstd_version,
    "zlib": zlib.ZLIB_RUNTIME_VERSION,
    "SQLite": sqlite3.sqlite_version,
    "Unicode Character Database": unicodedata.unidata_version,
})
"""


def node(source):
    return subprocess.check_output(["node", "--input-type=module", "-e", source], cwd=ROOT, encoding="utf-8")


@pytest.fixture(scope="module")
def sections():
    """Of each file, with runs of white space as one space."""
    build_site()
    texts = {name: (DIST / name).read_text(encoding="utf-8") for name in ("NOTICES.txt", cpp_pack.NOTICES)}
    return {name: [" ".join(each.split()) for each in text.split("=" * 78)] for name, text in texts.items()}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("NOTICES.txt", ("mpdecimal", "Stefan Krah", "Redistributions in binary form")),
        ("NOTICES.txt", ("Zstandard", "Meta Platforms", "Neither the name")),
        ("NOTICES.txt", ("libffi", "Anthony Green", "Permission is hereby granted")),
        ("NOTICES.txt", ("stackframe", "error-stack-parser", "Eric Wendelin", "LZ4", "Pierre Curto")),
        ("NOTICES.txt", ("Pyodide", "Mozilla Public License Version 2.0", "3.2. Distribution of Executable Form")),
        ("NOTICES.txt", ("Pyodide changes CPython", "cpython/patches")),
        ("NOTICES.txt", ("CPython", 'i.e., "Copyright (c) 2001 Python Software Foundation; All Rights Reserved"')),
        ("NOTICES.txt", ("compiler-rt", "END OF TERMS AND CONDITIONS", "LLVM Exceptions")),
        ("NOTICES.txt", ("comlink", "END OF TERMS AND CONDITIONS")),
        (cpp_pack.NOTICES, (f"{cpp_pack.PACKAGE} {cpp_pack.VERSION}", "END OF TERMS AND CONDITIONS")),
        (cpp_pack.NOTICES, ("Clang", "LLVM Exceptions")),
        (cpp_pack.NOTICES, ("cloudlibc", "Nuxi", "Redistributions in binary form")),
    ],
)
def test_a_part_stands_with_its_holder_and_its_text(sections, name, words):
    assert any(all(each in section for each in words) for section in sections[name])


def test_no_blank_or_sample_holder_is_left(sections):
    text = " ".join(section for each in sections.values() for section in each)
    assert not re.findall(r"<(?:year|owner|copyright|related)[^>]*>|Internet S\w+ Consortium|ISC DISCLAIMS", text)


def test_the_versions_are_those_that_the_runtime_reports(sections):
    loaded = "import { loadPyodide } from 'pyodide'; const python = await loadPyodide();"
    versions = json.loads(node(f"{loaded} console.log(python.runPython({json.dumps(VERSIONS)}))"))
    text = " ".join(sections["NOTICES.txt"])
    assert [name for name, version in versions.items() if f" {name} {version} " not in text] == []
    assert f"https://github.com/pyodide/pyodide/tree/{versions['Pyodide']} " in text


def test_a_package_that_only_points_to_its_licence_gets_the_text(tmp_path):
    (tmp_path / "package.json").write_text('{"version": "1.0.0", "license": "Apache-2.0"}')
    (tmp_path / "LICENCE").write_text("Copyright 2016, The Holder\nLicensed under the Apache License, Version 2.0")
    name = json.dumps(os.path.relpath(tmp_path, ROOT / "node_modules"))
    text = node(f"import {{ packageNotice }} from './web/build/notices.mjs'; console.log(packageNotice({name}))")
    assert "Copyright 2016, The Holder" in text and "END OF TERMS AND CONDITIONS" in text
