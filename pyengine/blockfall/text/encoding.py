"""Files as people save them."""

import codecs
import re
from collections.abc import Iterator

from ..errors import refuse
from . import limits

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
SIGNATURES = (b"PK\3\4", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
"""How pictures, archives and documents start, which might pass for UTF-16."""
PDF = "%PDF-"
"""Such a file may be all ASCII."""
CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")
PADDING = re.compile(r"[\0\n]*+\Z")


def decode(data: str | bytes) -> str:
    """Text with `\\n` line ends, from any encoding that Windows or a Chinese editor is likely to write.

    Raises `InputError` for a file that is not text.
    """
    text = decode_anything(data)
    if "\0" in text:
        if not PADDING.match(text, end := text.index("\0")):
            raise refuse("input.not-text")
        text = text[:end]
    if text.startswith(PDF) or (not isinstance(data, str) and (data.startswith(SIGNATURES) or _is_noise(text[:4000]))):
        raise refuse("input.not-text")
    return text


def decode_anything(data: str | bytes) -> str:
    """As `decode`, for a program's output, which may hold any character."""
    if len(data) > limits.TEXT:
        raise refuse("input.too-long", limit=limits.TEXT // 2**20)
    text = data if isinstance(data, str) else _decoded(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")


def _is_noise(text: str) -> bool:
    """A tenth of random bytes are control characters."""
    return len(CONTROL.findall(text)) > max(3, len(text) // 25)


def _decoded(data: bytes) -> str:
    for mark, name in MARKS:
        if data.startswith(mark):
            return data.decode(name, "replace")
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 8 > min(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    for name in _likely(data):
        try:
            return data.decode(name)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _likely(data: bytes) -> Iterator[str]:
    yield "utf-8"
    # Nearly any Big5 passes for GBK and much GBK for Big5. But GBK text keeps mostly to its common part, GB2312.
    wide = "".join(mark for mark in data[:100_000].decode("gbk", "replace") if mark > "\x7f")
    rare = wide.encode("gb2312", "replace").count(b"?")
    yield from ("gbk", "cp950") if rare * 5 <= len(wide) else ("cp950", "gbk")
    yield "cp1252"
