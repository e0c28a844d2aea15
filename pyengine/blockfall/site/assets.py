"""The built site: inside an installed package, or in the checkout's web/dist/."""

import zlib
from pathlib import Path

from ..draw.markup import inline_script
from ..messages import message
from ..notes.document import NO_SOLUTIONS

PACKAGE = Path(__file__).resolve().parent.parent
PLACES = (PACKAGE / "_site", PACKAGE.parent.parent / "web" / "dist")


class NotBuilt(OSError):
    """Its text says what to do."""


def folder() -> Path:
    for place in PLACES:
        if (place / "blockfall.js").is_file():
            return place
    raise NotBuilt(message("notes.not-built").say())


def stamp() -> str:
    """For the address of blockfall.js, so that a browser's cache never mixes two releases."""
    return f"{zlib.crc32((folder() / 'blockfall.js').read_bytes()):08x}"


def site_files(solutions: bool = True) -> dict[str, Path | bytes]:
    """Each file of the site by its path there, without the optional compiler pack."""
    root = folder()
    paths = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.is_file()}
    files: dict[str, Path | bytes] = {name: path for name, path in paths.items() if not name.startswith("cpp/")}
    if not solutions:
        files["solutions.js"] = NO_SOLUTIONS.encode()
    return files


def notices() -> str:
    return (folder() / "NOTICES.txt").read_text(encoding="utf-8")


def content(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def inline_scripts(names: list[str]) -> str:
    """Script elements that hold these scripts of the site. `*` in a name stands for any ending."""
    written = []
    for name in names:
        paths = sorted(folder().glob(f"{name}.js"))
        if not paths:
            raise NotBuilt(message("notes.not-built").say())
        written += [inline_script(path.read_text(encoding="utf-8")) for path in paths]
    return "".join(written)
