"""Markdown as an outline: front matter, then parts under headings and tags.

This scans lines itself because a Markdown parser takes `<remaining_work>` for HTML and swallows the list inside it.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bearings.formats.blocks import FENCE, Block, Label, fence_end, parse_blocks
from bearings.formats.data import unfenced
from bearings.formats.front_matter import split_front_matter
from bearings.formats.tree import MAX_DEPTH, Tree, too_deep
from bearings.reader.words import name_of

_WRAPPERS = ("", "markdown", "md", "text", "txt", "yaml", "yml")
_TAG_LEVEL = 2

# Pasted from a terminal, a line may have a colour code in front of its bullet or its hashes.
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_COLOURED_LINE = re.compile(rf"^(?>(?:{_COLOUR.pattern})+)[ \t]*+[-*#|\d].*", re.MULTILINE)
_HEADING = re.compile(r" {0,3}+(#{1,6}+)(?:[ \t]++|(?<=##)|(?=[^\x00-\x7f]))(?=\S)")
_UNDERLINE = re.compile(r"(={3,}+|-{3,}+)\s*+")
_PLAIN_TITLE = re.compile(r"[^\s\-*+|<>`\d][^|]{0,80}(?<![.。:])")
_TAG = re.compile(r"\s*+(?:#{1,6}+ )?<(/?)([A-Za-z][\w-]{1,40}+)(?: [^<>]{0,200}+)?>")
_CLOSING_TAG = re.compile(r"</([A-Za-z][\w-]{1,40}+)>")
_HTML = re.compile("details|div|span|br|hr|img|table|t[rdh]|[uo]l|li|em|strong|code|pre|su[bp]|kbd|center")
_DEEPEST_TAGS = 4
_MAY_BE_DEEP = re.compile(rf"^[ \t>]{{{MAX_DEPTH}}}", re.MULTILINE)
_NESTING = re.compile(r"^((?>(?:> ?+)*))([ \t]*+)([-*+] |\d{1,3}[.)] )?", re.MULTILINE)


@dataclass
class Part:
    """A heading or tag with what stands under it."""

    title: str
    level: int
    lines: list[str] = field(default_factory=list)
    """Its own text, without that of its `parts`."""
    parts: list["Part"] = field(default_factory=list)
    tag: str | None = None

    @cached_property
    def blocks(self) -> list[Block]:
        return parse_blocks(self.lines)

    @property
    def text(self) -> str:
        """All that is under it, as Markdown."""
        below = (f"\n{'#' * max(part.level, 3)} {part.title}\n{part.text}" for part in self.parts)
        return "\n".join([*self.lines, *below]).strip("\n").rstrip()

    def walk(self) -> Iterator["Part"]:
        """Itself and every part under it, in order."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def find(self, *titles: str) -> "Part | None":
        """The first part with one of these titles, whatever its level, case and decoration."""
        wanted = set(map(name_of, titles))
        return next((part for part in self.walk() if name_of(part.title) in wanted), None)

    def labels(self) -> Iterator[Label]:
        """Every `Name: value` line in it or under it."""
        return (label for part in self.walk() for block in part.blocks if (label := block.label))

    def label(self, *names: str) -> str | None:
        """The value of the first label with one of these names."""
        wanted = set(map(name_of, names))
        return next((value for name, value in self.labels() if value and name_of(name) in wanted), None)


@dataclass
class Outline:
    front: dict[str, Tree]
    body: Part
    """Untitled. Its own lines are those above the first heading."""
    lost: str | None = None
    """What damage has cost, in words."""


def parse_outline(text: str, path: str | os.PathLike[str] = "") -> Outline:
    """Raises `Unreadable`, naming `path`, only past a limit."""
    text = _COLOURED_LINE.sub(lambda line: _COLOUR.sub("", line[0]), text.replace("\N{NO-BREAK SPACE}", " "))
    if _MAY_BE_DEEP.search(text) and _is_too_deep(text):
        raise too_deep(path)
    text = unfenced(text, _WRAPPERS)
    front, lines, lost = split_front_matter(text.split("\n"), path)
    return Outline(front, _Scanner(lines, set(_CLOSING_TAG.findall(text))).scan(), lost)


def _is_too_deep(text: str) -> bool:
    margins: list[int] = []
    for quotes, indent, bullet in _NESTING.findall(text):
        while bullet and margins and margins[-1] >= len(indent):
            margins.pop()
        margins += [len(indent)] if bullet else []
        if max(len(margins), quotes.count(">")) > MAX_DEPTH:
            return True
    return False


class _Scanner:
    def __init__(self, lines: list[str], closed_tags: set[str]) -> None:
        self.lines = lines
        self.closed_tags = closed_tags
        self.open = [Part("", 0)]
        self.fences_close = True
        self.comments_close = True

    def scan(self) -> Part:
        index = 0
        while index < len(self.lines):
            if self._is_text(index):
                self.open[-1].lines.append(self.lines[index])
                index += 1
                continue
            index = self._fence(index) or self._comment(index) or self._underlined(index) or self._line(index)
        return self.open[0]

    def _is_text(self, index: int) -> bool:
        """Most lines are, and this is quicker to tell than what else a line may be."""
        line = self.lines[index]
        return not line or (line.startswith(("- ", "* ", "|", "**", "  - ")) and "<" not in line)

    def _fence(self, index: int) -> int | None:
        if not FENCE.match(self.lines[index]):
            return None
        end = fence_end(self.lines, index) if self.fences_close else len(self.lines)
        if end == len(self.lines):
            # A fence left open would swallow every later heading.
            self.fences_close = False
            return index + 1
        self.open[-1].lines += self.lines[index : end + 1]
        return end + 1

    def _comment(self, index: int) -> int | None:
        before, opening, _ = self.lines[index].partition("<!--")
        if not opening or "`" in before or not self.comments_close:
            return None
        for end in range(index, len(self.lines)):
            if "-->" in self.lines[end]:
                self.lines[end] = before + self.lines[end].rpartition("-->")[2]
                return self._line(end)
        self.comments_close = False
        return None

    def _underlined(self, index: int) -> int | None:
        underline = index + 1 < len(self.lines) and _UNDERLINE.fullmatch(self.lines[index + 1])
        title = self.lines[index].rstrip()
        if not underline or title.startswith("#") or not _PLAIN_TITLE.fullmatch(title):
            return None
        if underline[1][0] == "-" and (": " in title or (index and self.lines[index - 1].strip())):
            return None
        self._open_heading(title, 1 if underline[1][0] == "=" else 2)
        return index + 2

    def _line(self, index: int) -> int:
        line = self.lines[index]
        if (tag := _TAG.match(line)) and self._tag(tag[2], closing=bool(tag[1])):
            line = line[tag.end() :].strip()
        if heading := _HEADING.match(line):
            title = line[heading.end() :].strip()
            self._open_heading(title.removesuffix(f" {heading[1]}"), len(heading[1]))
        elif (start := line.rfind("</")) >= 0 and (closing := _CLOSING_TAG.fullmatch(line[start:].rstrip())):
            self.open[-1].lines.append(line[:start] if self._is_open(closing[1]) else line)
            self._tag(closing[1], closing=True)
        else:
            self.open[-1].lines.append(line)
        return index + 1

    def _tag(self, name: str, *, closing: bool) -> bool:
        """Whether it is a tag at all, rather than a `<placeholder>`."""
        if _HTML.fullmatch(name):
            return True
        if closing:
            while self._is_open(name):
                self.open.pop()
            return True
        if name not in self.closed_tags and "_" not in name and name not in ("blockers", "context"):
            return False
        self._tag(name, closing=True)
        while len(self.open) > 1 and (self.open[-1].tag not in self.closed_tags or len(self.open) > _DEEPEST_TAGS):
            self.open.pop()
        self._open(Part(name.replace("_", " ").replace("-", " ").capitalize(), _TAG_LEVEL, tag=name))
        return True

    def _is_open(self, tag: str) -> bool:
        return any(part.tag == tag for part in self.open)

    def _open_heading(self, title: str, level: int) -> None:
        while self.open[-1].level >= level and self.open[-1].tag not in self.closed_tags:
            self.open.pop()
        self._open(Part(title, level))

    def _open(self, part: Part) -> None:
        self.open[-1].parts.append(part)
        self.open.append(part)
