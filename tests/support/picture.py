"""A screen as an SVG picture that needs no particular font.

Textual's own export fetches a font from the network, and without it wide characters and borders leave their cells.
Here every word is pinned to its cells, and borders and blocks are drawn as shapes.
"""

import re
from collections import defaultdict
from html import escape

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.style import Style

WIDE, HIGH, MARGIN, BASELINE = 9, 20, 14, 15
FONTS = "ui-monospace,SFMono-Regular,Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace"
_WORD = re.compile(r"[!-~]+(?: [!-~]+)*|\S")
# Left, top, width and height, in eighths of a cell.
_BLOCKS = {
    **{char: (0, 7 - step, 8, step + 1) for step, char in enumerate("▁▂▃▄▅▆▇█")},
    **{char: (0, 0, step + 1, 8) for step, char in enumerate("▏▎▍▌▋▊▉")},
    "▔": (0, 0, 8, 1),
}
# The sides of its cell that a line joins: north, east, south, west.
_LIGHT = dict(zip("─│╭╮╰╯┌┐└┘", ["we", "ns", "se", "sw", "ne", "nw", "se", "sw", "ne", "nw"], strict=True))
_HEAVY = dict(zip("━┃┏┓┗┛", ["we", "ns", "se", "sw", "ne", "nw"], strict=True))
_SIDES = {"n": (WIDE / 2, 0), "e": (WIDE, HIGH / 2), "s": (WIDE / 2, HIGH), "w": (0, HIGH / 2)}


def picture(lines, title, foreground, background):
    """`lines` are lists of Rich segments. The two colours are the terminal's own."""
    ink, paper = (Color.parse(colour).get_truecolor() for colour in (foreground, background))
    grounds, strokes, marks = defaultdict(str), defaultdict(str), []
    for row, line in enumerate(lines):
        x, y = 0, row * HIGH
        for text, style, _ in line:
            style = style or Style()
            front, back = _colours(style, ink, paper)
            width = cell_len(text) * WIDE
            if back != paper.hex:
                grounds[back] += f"M{x} {y}h{width}v{HIGH}h-{width}z"
            for word in _WORD.finditer(text):
                left = x + cell_len(text[: word.start()]) * WIDE
                if sides := _LIGHT.get(word[0]) or _HEAVY.get(word[0]):
                    strokes[front, 3 if word[0] in _HEAVY else 1] += _line(sides, left, y)
                else:
                    marks.append(_mark(word[0], left, y, front, style))
            x += width
    width, height = x + 2 * MARGIN, len(lines) * HIGH + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="10" fill="{paper.hex}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="14.95">',
            *(f'<path fill="{colour}" shape-rendering="crispEdges" d="{path}"/>' for colour, path in grounds.items()),
            *(
                f'<path fill="none" stroke="{colour}" stroke-width="{weight}" d="{path}"/>'
                for (colour, weight), path in strokes.items()
            ),
            *marks,
            "</g></svg>\n",
        ]
    )


def _colours(style, ink, paper):
    front = style.color.get_truecolor() if style.color and not style.color.is_default else ink
    back = style.bgcolor.get_truecolor() if style.bgcolor and not style.bgcolor.is_default else paper
    if style.dim:
        front = blend_rgb(front, back, 0.4)
    return (back.hex, front.hex) if style.reverse else (front.hex, back.hex)


def _line(sides, x, y):
    start, end = (f"{x + _SIDES[side][0]:g} {y + _SIDES[side][1]:g}" for side in sides)
    return f"M{start}Q{x + WIDE / 2:g} {y + HIGH / 2:g} {end}"


def _mark(word, x, y, colour, style):
    if word in _BLOCKS:
        left, top, width, height = (
            eighths * size / 8 for eighths, size in zip(_BLOCKS[word], (WIDE, HIGH) * 2, strict=True)
        )
        return f'<rect x="{x + left:g}" y="{y + top:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'
    width = cell_len(word) * WIDE
    place = f'x="{x}" textLength="{width}"' if word.isascii() else f'x="{x + width / 2:g}" text-anchor="middle"'
    manner = {
        'font-weight="bold"': style.bold,
        'font-style="italic"': style.italic,
        'text-decoration="underline"': style.underline,
    }
    attributes = " ".join([place, f'y="{y + BASELINE}" fill="{colour}"', *filter(manner.get, manner)])
    return f"<text {attributes}>{escape(word)}</text>"
