import base64
import gzip
import json
import os
import shutil
import subprocess
import sys

import pytest

from blockfall.site import cpp_pack
from blockfall.site.cpp_pack import PackError, add_to
from tests.helpers import DIST, ROOT


def provided(path):
    return json.loads(path.read_text().removeprefix(f'Blockfall.provide("cpp/{path.stem}",').removesuffix(");\n"))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return add_to(tmp_path_factory.mktemp("site"))


def whole(folder, name):
    slices = [each for each in provided(folder / "pack.js")["slices"] if each.startswith(name)]
    return b"".join(gzip.decompress(base64.b64decode(provided(folder / f"{each}.js"))) for each in slices)


def test_it_lists_its_slices_and_none_is_too_big_for_a_static_host(files):
    folder = files[0].parent
    assert folder.name == "cpp" and sorted(files) == sorted(folder.iterdir())
    sizes = {path.stem: path.stat().st_size for path in files if path.name not in ("pack.js", "LICENCES.txt")}
    assert provided(folder / "pack.js") == {"edition": cpp_pack.EDITION, "slices": sizes}
    assert max(sizes.values()) < 20_000_000


def test_it_holds_the_compiler_its_library_and_their_licences(files):
    folder = files[0].parent
    assert whole(folder, "compiler").startswith(b"\0asm")
    line, _, contents = whole(folder, "library").partition(b"\n")
    index = json.loads(line)
    assert sum(index.values()) == len(contents)
    assert {"include/c++/v1/iostream", "include/stddef.h", "lib/wasm32-wasip1/libc.a"} <= set(index)
    licences = (folder / "LICENCES.txt").read_text(encoding="utf-8")
    for words in ("This package is covered by", "END OF TERMS AND CONDITIONS", "LLVM Exceptions", "Rich Felker"):
        assert words in licences
    assert licences.endswith((DIST / cpp_pack.NOTICES).read_text(encoding="utf-8"))


def test_adding_it_again_mends_it_and_leaves_other_files_alone(tmp_path):
    first, second, *_ = add_to(tmp_path)
    right, untouched = first.read_bytes(), second.stat().st_mtime_ns
    first.write_text("damaged")
    for name in ("compiler-99.js", "mine.js"):
        (tmp_path / "cpp" / name).write_text("")
    written = add_to(tmp_path)
    assert (first.read_bytes(), second.stat().st_mtime_ns) == (right, untouched)
    assert set((tmp_path / "cpp").iterdir()) - set(written) == {tmp_path / "cpp" / "mine.js"}


def test_it_is_made_outside_a_checkout_and_without_npm_from_a_saved_package(files, tmp_path):
    shutil.copytree(ROOT / "pyengine" / "blockfall", tmp_path / "lib" / "blockfall")
    shutil.copytree(
        DIST, tmp_path / "lib" / "blockfall" / "_site", ignore=shutil.ignore_patterns("cpp")
    )  # as in a wheel
    cache = tmp_path / "cache" / "blockfall" / "cpp"
    environment = {**os.environ, "PATH": "", "PYTHONPATH": str(tmp_path / "lib"), "BLOCKFALL_CACHE": ""}
    environment |= dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path / "cache"))

    def build():
        command = [sys.executable, "-S", "-m", "blockfall.site.cpp_pack", "site"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    refused = build()
    assert refused.returncode == 2 and "npm, which was not found" in refused.stderr and str(cache) in refused.stderr
    shutil.copy(next(cpp_pack.cache_folder().glob("*.tgz")), cache)
    assert build().returncode == 0
    assert all((tmp_path / "site" / "cpp" / path.name).read_bytes() == path.read_bytes() for path in files)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "advice"), [("echo other > other.tgz", "checksum differs"), ("echo no route >&2; exit 1", "no route")]
)
def test_a_bad_download_is_refused_with_advice(tmp_path, monkeypatch, npm, advice):
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("BLOCKFALL_CACHE", str(tmp_path / "cache"))
    with pytest.raises(PackError, match=advice):
        add_to(tmp_path / "site")
    assert not (tmp_path / "site").exists() and not list((tmp_path / "cache" / "cpp").iterdir())


def test_a_folder_that_cannot_be_written_is_an_error_with_its_name(tmp_path):
    (tmp_path / "cpp").write_text("")
    with pytest.raises(PackError, match=r"could not be written.*cpp"):
        add_to(tmp_path)
