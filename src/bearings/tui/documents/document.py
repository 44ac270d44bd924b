"""A text as the reader draws it. It is addressed by offset and never split up, so its size costs nothing."""

import re
from collections.abc import Callable, Iterator

from textual.content import Content

from bearings.tui.signs import BAD, GOOD, HEADING, MUTED, muted
from bearings.tui.text import Line, literal

PIECE = 4000
"""A longer line is taken this many characters at a time."""

Highlight = Callable[[Content], Content]

_KEY = re.compile(r"""\s*(?:- )?("(?:[^"\\]|\\.){1,80}"|\w[\w .-]{0,60})(?=:(?:\s|$))""")
_OLD_FILE, _NEW_FILE = re.compile(r"--- .*\n\+\+\+ .*\n@@"), re.compile(r"\+\+\+ .*\n@@")
_DIFF_STYLES = {"+": GOOD, "-": BAD, "@": HEADING, " ": ""}


class Document:
    """Plain text. A piece is a line, or part of an enormous one, and is named by the offset of its start."""

    hidden = ""
    """Characters of the text that are not drawn, which a search must see through."""

    def __init__(self, text: str) -> None:
        self.text = text.removesuffix("\n")

    def piece_at(self, offset: int) -> int:
        offset = min(offset, len(self.text))
        start = self.text.rfind("\n", 0, offset) + 1
        if offset > start and self.text[offset : offset + 1] in "\n":
            offset -= 1
        return offset - (offset - start) % PIECE

    def after(self, piece: int) -> int | None:
        end = self.text.find("\n", piece, piece + PIECE + 1)
        if end >= 0:
            return end + 1
        return piece + PIECE if piece + PIECE < len(self.text) else None

    def before(self, piece: int) -> int | None:
        return self.piece_at(piece - 1) if piece else None

    def pieces(self, start: int | None, step: Callable[[int], int | None]) -> Iterator[int]:
        """From `start` to one end of the text; `step` is `after` or `before`."""
        while start is not None:
            yield start
            start = step(start)

    def source(self, piece: int) -> str:
        return literal(self.text[piece : self.after(piece)].removesuffix("\n").removesuffix("\r"))

    def starts_line(self, piece: int) -> bool:
        return piece == 0 or self.text[piece - 1] == "\n"

    def rows(self, piece: int, width: int, highlight: Highlight) -> list[Content]:
        """At least one."""
        line = self.line(piece, width)
        return line._replace(body=highlight(line.body)).wrapped(width)

    def line(self, piece: int, width: int) -> Line:
        return indented(self.source(piece), Content)


class Numbered(Document):
    """The text exactly as it is written, with line numbers."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._digits = len(str(self.text.count("\n") + 1))

    def line(self, piece: int, width: int) -> Line:
        number = self.text.count("\n", 0, piece) + 1 if self.starts_line(piece) else ""
        return Line(Content(self.source(piece)), muted(f"{number:>{self._digits}}  "))


class Data(Document):
    """JSON or YAML."""

    def line(self, piece: int, width: int) -> Line:
        return indented(self.source(piece), keyed)


class Diff(Document):
    """A unified diff of one file or several."""

    def line(self, piece: int, width: int) -> Line:
        start, source = self.text.rfind("\n", 0, piece) + 1, self.source(piece)
        style = _DIFF_STYLES.get(self.text[start : start + 1], MUTED)
        if _OLD_FILE.match(self.text, start):
            style = MUTED
        elif _NEW_FILE.match(self.text, start):
            style = "bold"
        elif piece == start and source.startswith(("+", "-", " ")):
            return Line(Content.styled(source[1:], style), Content.styled(f"{source[0]} ", style))
        return Line(Content.styled(source, style))


def indented(source: str, style: Callable[[str], Content]) -> Line:
    """A line whose further rows keep its indentation."""
    body = source.lstrip(" ")
    return Line(style(body), Content.blank(len(source) - len(body)))


def keyed(source: str) -> Content:
    """`key: value`, with the key picked out."""
    key = _KEY.match(source)
    return Content(source).stylize("$text-primary", *key.span(1)) if key else Content(source)
