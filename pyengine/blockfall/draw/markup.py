"""Writing HTML and SVG in which users' text stays text. `html.escape` would add 100 kB to the browser's runtime."""

import re

# Characters that XML forbids, and halves of surrogate pairs, which cannot be encoded.
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    return UNWRITABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def escape(text: str) -> str:
    text = writable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    # In Markdown, a blank line would end the HTML around it.
    return re.sub(r"\n(?=[ \t]*(?:\n|$))", "&#10;", text)


def tag(name: str, content: str | None = "", /, **attributes: object) -> str:
    """An element around ready markup; with `None`, one that closes itself. `_` in an attribute's name is `-`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}/>" if content is None else f"<{name}{written}>{content}</{name}>"


def inline_script(source: str) -> str:
    """Both sequences can only stand in a string or a pattern, where the escape means the same."""
    return "<script>" + re.sub(r"<(?=/script|!--)", r"\\x3c", source, flags=re.IGNORECASE) + "</script>\n"
