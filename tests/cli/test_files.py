"""A file is written whole or not at all."""

import errno
import os
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest

from blockfall.system.files import NotWritten, write_file
from tests.cli.helpers import cli_process, posix
from tests.helpers import SAMPLE, cli

pytestmark = posix
COMPARE = "check", "--compare", "in.txt", "out.txt"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in.txt").write_text(SAMPLE)
    (tmp_path / "out.txt").write_text("0 0 0 0 0 0 0 0 0 0\n" * 15)
    return tmp_path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def limit_files(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize(
    ("words", "name"),
    [
        (("render", "in.txt", "-o"), "good.html"),
        (("render", "in.txt", "-o"), "good.svg"),
        ((*COMPARE, "--save-page"), "good.html"),
        ((*COMPARE, "--save-input"), "good.txt"),
    ],
)
def test_a_write_that_fails_names_the_file_and_harms_nothing(folder, words, name, exists):
    if exists:
        (folder / name).write_text("good")
    before = contents(folder)
    done = cli(*words, name, cwd=folder, preexec_fn=lambda: limit_files(100))
    assert (done.returncode, done.stderr) == (2, f"blockfall: {name} could not be written: File too large\n")
    assert contents(folder) == before


def test_a_site_that_is_cut_short_has_only_whole_files_and_can_be_finished(tmp_path):
    done = cli("site", "www", cwd=tmp_path, preexec_fn=lambda: limit_files(100_000))
    assert done.returncode == 2 and done.stderr.startswith("blockfall: www/") and "not be written" in done.stderr
    partial = contents(tmp_path)
    assert cli("site", "www", cwd=tmp_path).returncode == 0
    whole = contents(tmp_path)
    assert {path.name for path in partial if partial[path] != whole.get(path)} <= {".blockfall-site.json"}


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    link.symlink_to("target")
    write_file(link, b"first")
    (tmp_path / "plain").write_text("")
    assert target.stat().st_mode == (tmp_path / "plain").stat().st_mode
    target.chmod(0o640)
    write_file(link, b"second")
    assert link.is_symlink() and (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"second", 0o640)


def test_the_longest_name_works(tmp_path):
    write_file(tmp_path / ("n" * 255), b"data")
    assert list(contents(tmp_path).values()) == [b"data"]


@contextmanager
def as_ordinary_user():
    """Permissions do not bind root."""
    before = os.geteuid()
    os.seteuid(before or 65534)
    try:
        yield
    finally:
        os.seteuid(before)


def test_a_read_only_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.chmod(0o777)
    Path("kept").write_text("good")
    Path("kept").chmod(0o444)
    with as_ordinary_user(), pytest.raises(NotWritten) as caught:
        write_file(Path("kept"), b"new")
    assert (caught.value.errno, caught.value.filename, Path("kept").read_text()) == (errno.EACCES, "kept", "good")


def test_a_file_that_cannot_be_replaced_is_overwritten_or_put_back(tmp_path, monkeypatch):
    import resource

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("blockfall.system.files._replace", refuse)
    path = tmp_path / "file"
    path.write_bytes(b"a longer text")
    write_file(path, b"good")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    limit_files(100)
    try:
        with pytest.raises(NotWritten):
            write_file(path, b"x" * 200)
    finally:
        limit_files(before)
    assert path.read_bytes() == b"good"


def test_standard_output_can_be_named_as_a_pipe_or_as_a_log(folder):
    piped = cli(*COMPARE, "--save-input", "/dev/stdout", cwd=folder)
    assert piped.returncode == 1 and piped.stdout.startswith("Wrong answer") and piped.stdout.endswith(SAMPLE)
    (folder / "log").write_text("earlier\n")
    with open(folder / "log", "a") as log:
        assert cli_process(*COMPARE, "--save-input", "/dev/stdout", cwd=folder, stdout=log).wait(300) == 1
    assert (folder / "log").read_text() == f"earlier\n{piped.stdout}"


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(tmp_path / "pipe", b"data")
        assert reader.read() == b"data"
