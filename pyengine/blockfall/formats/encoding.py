"""Files as people save them."""

import codecs

from ..errors import refuse
from . import limits

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Narrow before wide: nearly any bytes pass for GBK, so GB2312 and Big5 get their chance first.
UNMARKED = ("utf-8", "gb2312", "cp950", "gbk", "cp1252")


def decode(data: str | bytes) -> str:
    """Text with `\\n` line ends, from any encoding that Windows or a Chinese editor is likely to write."""
    if len(data) > limits.TEXT:
        raise refuse("input.too-long", limit=limits.TEXT // 2**20)
    text = data if isinstance(data, str) else _decoded(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")


def _decoded(data: bytes) -> str:
    for mark, name in MARKS:
        if data.startswith(mark):
            return data.decode(name, "replace")
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 8 > min(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    for name in UNMARKED:
        try:
            return data.decode(name)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")
