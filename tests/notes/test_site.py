import base64
import gzip
import json
import re

import pytest

from blockfall.cli import main
from blockfall.site import assets, cpp_pack
from blockfall.site.folder import LIST, InTheWay, write_site
from tests.helpers import ROOT, cli
from tests.notes.builders import write_files

pytestmark = pytest.mark.usefixtures("built")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_writes_beside_other_files_and_again_over_its_own(tmp_path):
    write_files(tmp_path, {"notes.html": "mine", "lang/mine.txt": "mine"})
    for _ in range(2):
        done = cli("site", tmp_path)
        assert done.returncode == 0 and "index.html" in done.stdout
    found = contents(tmp_path)
    assert found["notes.html"] == found["lang/mine.txt"] == b"mine"
    assert {"index.html", "embed.html", "blockfall.js", "runtime/core.js", "NOTICES.txt"} <= found.keys()


@pytest.mark.parametrize("name", ["index.html", "runtime", "blockfall.js/inner.txt", LIST])
def test_it_writes_nothing_if_a_file_is_in_the_way(tmp_path, name):
    write_files(tmp_path, {name: "mine"})
    done = cli("site", tmp_path)
    assert done.returncode == 2 and name.split("/")[0] in done.stderr and "Traceback" not in done.stderr
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_the_folder_cannot_be_a_file(tmp_path):
    write_files(tmp_path, {"notes": "mine"})
    assert cli("site", tmp_path / "notes").returncode == 2
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_new_release_replaces_and_removes_only_what_is_unchanged(tmp_path):
    write_site(tmp_path, {"a.js": b"1", "old/b.js": b"1", "c.js": b"1"})
    (tmp_path / "c.js").write_bytes(b"edited")
    with pytest.raises(InTheWay):
        write_site(tmp_path, {"a.js": b"2", "c.js": b"2"})
    write_site(tmp_path, {"a.js": b"2"})
    assert contents(tmp_path) == {"a.js": b"2", "c.js": b"edited"} and not (tmp_path / "old").exists()


def test_it_never_reaches_outside_the_folder(tmp_path):
    site, other = tmp_path / "site", tmp_path / "other"
    write_site(other, {"a.js": b"1"})
    sums = json.loads((other / LIST).read_text())["blockfall"]["a.js"]
    write_files(site, {LIST: json.dumps({"blockfall": {"../other/a.js": sums, str(other / "a.js"): sums}})})
    write_site(site, {})
    (site / "linked").symlink_to(other)
    with pytest.raises(InTheWay):
        write_site(site, {"linked/a.js": b"2"})
    assert contents(other) == {"a.js": b"1"}


def programs_in(folder):
    """Which complete programs are there, also within the packed runtime."""
    found = contents(folder)
    packed = gzip.decompress(base64.b64decode(found["runtime/engine.js"].split(b'"')[3]))
    text = re.sub(rb"\\+n|\\+u003c|\\+x3c|[^A-Za-z0-9]", b"", b"".join([*found.values(), packed]))
    names = []
    solutions = sorted((ROOT / "pyengine" / "blockfall" / "problems").glob("*/solutions/*"))
    for path in [*solutions, *(ROOT / "examples").iterdir()]:
        if path.suffix in (".py", ".cpp"):
            lines = [re.sub(rb"(#|//) @.*|[^A-Za-z0-9]", b"", line) for line in path.read_bytes().splitlines()]
            telling = [line for line in lines if len(line) > 12]
            names += [path.name] * (sum(line in text for line in telling) > 0.7 * len(telling))
    return names


def test_no_solutions_leaves_no_program_anywhere(tmp_path):
    assert cli("site", tmp_path).returncode == 0
    assert programs_in(tmp_path) == ["ccf.cpp", "ccf.py", "nthu.cpp", "nthu.py"]
    assert cli("site", tmp_path, "--no-solutions").returncode == 0
    assert programs_in(tmp_path) == []


def test_the_compiler_pack_comes_only_when_asked_for(tmp_path, monkeypatch, capsys):
    built, site = tmp_path / "built", tmp_path / "site"
    write_files(built, {"blockfall.js": "1", "cpp/pack.js": "built earlier"})
    monkeypatch.setattr(assets, "PLACES", [built])

    def add_to(folder):
        write_files(folder, {"cpp/pack.js": "pack"})
        return [folder / "cpp" / "pack.js"]

    def refuse(folder):
        raise cpp_pack.PackError("Install Node.js.")

    monkeypatch.setattr(cpp_pack, "add_to", add_to)
    assert main(["site", str(site), "--cpp"]) == 0
    assert contents(site) == {"blockfall.js": b"1", "cpp/pack.js": b"pack"}
    assert main(["site", str(site)]) == 0
    assert contents(site) == {"blockfall.js": b"1"}
    monkeypatch.setattr(cpp_pack, "add_to", refuse)
    assert main(["site", str(site), "--cpp"]) == 2
    assert "Install Node.js." in capsys.readouterr().err


@pytest.mark.parametrize(
    "command", [["site", "out"], ["serve", "--no-open"], ["render", "--mode=play", "-o", "x.html"]]
)
def test_an_unbuilt_checkout_says_what_to_run(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(assets, "PLACES", [tmp_path])
    assert main(command) == 2
    assert "npm run build" in capsys.readouterr().err and contents(tmp_path) == {}
