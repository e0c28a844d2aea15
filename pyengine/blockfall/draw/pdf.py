"""A drawing as a one-page PDF, which LaTeX can include where it would need another program to convert an SVG."""

import re
from collections.abc import Iterator

from .drawing import Drawing, Label, Placed, Shape, numbers

POINTS = 0.75
"""To a CSS pixel."""
# Helvetica, in thousandths of its size, for the few characters that a picture without sentences holds.
WIDTHS = {" ": 278, "=": 584, "f": 278, "t": 278, "i": 222, "j": 222, "l": 222, "s": 500, "z": 500, "S": 667}
USUAL_WIDTH = 556


def pdf(drawing: Drawing) -> bytes:
    """Its labels must be in Latin letters."""
    width, height = drawing.width * POINTS, drawing.height * POINTS
    content = "\n".join([f"{POINTS} 0 0 {-POINTS} 0 {numbers(height)} cm", *_drawn(drawing)])
    percents = sorted(set(re.findall(r"/A(\d+) gs", content)))
    alphas = "".join(f"/A{percent}<</ca {int(percent) / 100}/CA {int(percent) / 100}>>" for percent in percents)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {numbers(width, height)}]/Contents 4 0 R"
        f"/Resources<</Font<</F 5 0 R>>/ExtGState<<{alphas}>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    text += f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return text.encode("ascii", "replace")


def _drawn(drawing: Drawing) -> Iterator[str]:
    for part in drawing.parts:
        yield "q"
        if isinstance(part, Placed):
            yield f"1 0 0 1 {numbers(part.x, part.y)} cm"
            yield from _drawn(part.drawing)
        else:
            colour = numbers(*(int(part.colour[at : at + 2], 16) / 255 for at in (1, 3, 5)))
            yield f"{colour} rg {colour} RG"
            yield _label(part) if isinstance(part, Label) else _shape(part)
        yield "Q"


def _label(label: Label) -> str:
    width = label.size * sum(WIDTHS.get(mark, USUAL_WIDTH) for mark in label.text) / 1000
    x = label.x - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    text = re.sub(r"[()\\]", r"\\\g<0>", label.text)
    return f"BT /F {numbers(label.size)} Tf 1 0 0 -1 {numbers(x, label.baseline)} Tm ({text}) Tj ET"


def _shape(shape: Shape) -> str:
    words = [f"/A{round(100 * shape.alpha)} gs"]
    if shape.stroke:
        words.append(f"{numbers(shape.stroke)} w [{numbers(*shape.dashes)}] 0 d {int(not shape.dashes)} J")
    x = y = 0.0
    for command, written in re.findall(r"([Mhvlcz])([^Mhvlcz]*)", shape.path):
        values = [float(word) for word in written.split()]
        if command == "z":
            words.append("h")
            continue
        if command != "M":
            values = {"h": [*values, 0], "v": [0, *values]}.get(command, values)
            values = [value + (x, y)[index % 2] for index, value in enumerate(values)]
        x, y = values[-2:]
        words.append(numbers(*values) + {"M": " m", "c": " c"}.get(command, " l"))
    return "\n".join([*words, "S" if shape.stroke else "f"])
