"""Markdown as an outline: front matter, then parts under headings and tags.

This scans lines itself because a Markdown parser takes `<remaining_work>` for HTML and swallows the list inside it.
What is no content (front matter, comments, a fence around the whole) is blanked, so every line keeps its number.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bearings.formats.blocks import FENCE, Block, Label, fence_end, parse_blocks
from bearings.formats.data import unfenced
from bearings.formats.front_matter import split_front_matter
from bearings.formats.names import name_of
from bearings.formats.tree import MAX_DEPTH, Tree, too_deep

MOST_LINES = 10_000
"""How much of a file is outlined. The longest real handoffs have about a tenth of that."""

_WRAPPERS = ("", "markdown", "md", "text", "txt", "yaml", "yml")
_TAG_LEVEL = 2
_DEEPEST_TAGS = 4
_HTML = frozenset("details div span br hr img table tr td th ul ol li em strong code pre sub sup kbd center".split())  # noqa: SIM905

_HEADING = re.compile(r" {0,3}+(#{1,6}+)(?:[ \t]++|(?<=##)|(?=[^\x00-\x7f]))(?=\S)")
_TAG = re.compile(r"\s*+(?:#{1,6}+ )?<(/?)([A-Za-z][\w-]{1,40}+)(?: [^<>]{0,200}+)?>")
_CLOSING_TAG = re.compile(r"</([A-Za-z][\w-]{1,40}+)>")
_MAY_BE_DEEP = re.compile(rf"\n[ \t>]{{{MAX_DEPTH}}}")
# These are seldom needed, so they are not compiled on import.
_COLOUR = r"\x1b\[[\d;]*+m"
_COLOURED_LINE = rf"(?m)^(?>(?:{_COLOUR})+)[ \t]*+[-*#|\d].*"
_PLAIN_TITLE = r"[^\s\-*+|<>`#\d][^|]{0,80}(?<![.。:])"
_BANNER = r"={3,}+ ([^=]{1,120}) ={3,}+\s*+"
_NESTING = r"(?m)^((?>(?:> ?+)*))([ \t]*+)([-*+] |\d{1,3}[.)] )?"


@dataclass
class Part:
    """A heading or tag with what stands under it."""

    title: str
    level: int
    line: int = 0
    """That of its heading, counted from 1."""
    tag: str | None = None
    parts: list["Part"] = field(default_factory=list)
    runs: list[tuple[int, list[str]]] = field(default_factory=list)
    """Its own lines, each run with the number of its first. There are several where a tag has closed inside it."""

    @cached_property
    def blocks(self) -> list[Block]:
        """Its own, without those of its `parts`."""
        return [block for first, lines in self.runs for block in parse_blocks(lines, first)]

    @property
    def lines(self) -> list[str]:
        return [line for _, lines in self.runs for line in lines]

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
    is_cut: bool = False
    """The file goes on beyond `MOST_LINES`."""


def parse_outline(text: str, path: str | os.PathLike[str] = "") -> Outline:
    """Raises `Unreadable`, naming `path`, only past a limit."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if "\x1b" in text:  # Pasted from a terminal, a line may have a colour code in front of its bullet or its hashes.
        text = re.sub(_COLOURED_LINE, lambda line: re.sub(_COLOUR, "", line[0]), text)
    if _MAY_BE_DEEP.search(f"\n{text}") and _is_too_deep(text):
        raise too_deep(path)
    lines = unfenced(text, _WRAPPERS).split("\n", MOST_LINES)
    is_cut = bool("".join(lines[MOST_LINES:]).strip())
    front, lines, lost = split_front_matter(lines[:MOST_LINES], path)
    return Outline(front, _Scanner(lines, set(_CLOSING_TAG.findall(text))).scan(), lost, is_cut)


def _is_too_deep(text: str) -> bool:
    margins: list[int] = []
    for quotes, indent, bullet in re.findall(_NESTING, text):
        while bullet and margins and margins[-1] >= len(indent):
            margins.pop()
        margins += [len(indent)] if bullet else []
        if max(len(margins), quotes.count(">")) > MAX_DEPTH:
            return True
    return False


class _Scanner:
    """Finds the lines that open or close a part, and hands those between them to the part that is open."""

    def __init__(self, lines: list[str], closed_tags: set[str]) -> None:
        self.lines = lines
        self.closed_tags = closed_tags
        self.open = [Part("", 0)]
        self.handed = 0
        self.fences_close = self.comments_close = True

    def scan(self) -> Part:
        resume = 0
        for index, line in enumerate(self.lines):
            # Most lines are plain text, and that is quicker to tell than what else a line may be.
            if index >= resume and ("<" in line or line.lstrip().startswith(("#", "```", "~~~", "===", "---"))):
                resume = self._fence(index) or self._underline(index) or self._line(index)
        self._hand_over(len(self.lines))
        return self.open[0]

    def _hand_over(self, end: int, skipped: int = 0) -> None:
        if end > self.handed:
            self.open[-1].runs.append((self.handed + 1, self.lines[self.handed : end]))
        self.handed = end + skipped

    def _fence(self, index: int) -> int | None:
        if not FENCE.match(self.lines[index]):
            return None
        end = fence_end(self.lines, index) if self.fences_close else len(self.lines)
        if end == len(self.lines):
            # A fence left open would swallow every later heading.
            self.fences_close, self.lines[index] = False, ""
            return index + 1
        return end + 1

    def _underline(self, index: int) -> int | None:
        rule = self.lines[index].rstrip()
        if not rule.startswith(("===", "---")):
            return None
        if rule[0] == "=" and (banner := re.fullmatch(_BANNER, rule)):
            self._open_heading(banner[1].strip(), _TAG_LEVEL, index)
            return index + 1
        title = self.lines[index - 1].rstrip() if index > self.handed else ""
        if rule.strip(rule[0]) or not title or not re.fullmatch(_PLAIN_TITLE, title):
            return None
        if rule[0] == "-" and (": " in title or (index > 1 and self.lines[index - 2].strip(" -"))):
            return None
        self._open_heading(title, 1 if rule[0] == "=" else 2, index - 1)
        self.handed += 1
        return index + 1

    def _line(self, index: int) -> int:
        if "<" in self.lines[index]:
            self._blank_comment(index)
            self._leading_tag(index)
        line = self.lines[index]
        if heading := _HEADING.match(line):
            self._open_heading(line[heading.end() :].strip().removesuffix(f" {heading[1]}"), len(heading[1]), index)
        elif (closing := _CLOSING_TAG.fullmatch(line[line.rfind("</") :].rstrip())) and self._is_open(closing[1]):
            self.lines[index] = line[: line.rfind("</")]
            self._hand_over(index + 1)
            self._close(closing[1])
        return index + 1

    def _blank_comment(self, index: int) -> None:
        before, opening, _ = self.lines[index].partition("<!--")
        if not opening or "`" in before or not self.comments_close:
            return
        end = next((end for end in range(index, len(self.lines)) if "-->" in self.lines[end]), None)
        if end is None:
            self.comments_close = False
        else:
            self.lines[index : end + 1] = [before + self.lines[end].rpartition("-->")[2], *[""] * (end - index)]

    def _leading_tag(self, index: int) -> None:
        tag = _TAG.match(self.lines[index])
        if not tag:
            return
        closing, name = tag.groups()
        is_placeholder = name not in self.closed_tags and "_" not in name and name not in ("blockers", "context")
        if name not in _HTML and is_placeholder:
            return
        self.lines[index] = self.lines[index][tag.end() :].strip()
        if name in _HTML:
            return
        self._hand_over(index)
        self._close(name)
        if not closing:
            while len(self.open) > 1 and (self.open[-1].tag not in self.closed_tags or len(self.open) > _DEEPEST_TAGS):
                self.open.pop()
            self._open(Part(name.replace("_", " ").replace("-", " ").capitalize(), _TAG_LEVEL, index + 1, name))

    def _is_open(self, tag: str) -> bool:
        return any(part.tag == tag for part in self.open)

    def _close(self, tag: str) -> None:
        while self._is_open(tag):
            self.open.pop()

    def _open_heading(self, title: str, level: int, index: int) -> None:
        self._hand_over(index, skipped=1)
        while self.open[-1].level >= level and self.open[-1].tag not in self.closed_tags:
            self.open.pop()
        self._open(Part(title, level, index + 1))

    def _open(self, part: Part) -> None:
        self.open[-1].parts.append(part)
        self.open.append(part)
