"""The text between two headings as blocks: list items, paragraphs, table rows and code. Each knows its line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from textwrap import dedent
from typing import Literal, NamedTuple

_MOST_COLUMNS = 64
_FULL_LINE = 60
"""A line this long may have been wrapped."""

FENCE = re.compile(r"[ \t]*+(`{3,}+(?=[^`]*+$)|~{3,}+)")
# A check box or a sign starts an item as a bullet does, but stays in its text.
_BULLET = re.compile(
    r"(?:[-*+–—]|\(?\d{1,3}[.)]|[a-z][.)]|\d{1,2}\.\d{1,2}\.)(?:[ \t]++|$|(?=\[.\]))"
    r"|(?:[•◦▪▸►‣●・·①-⑳]|\d{1,3}[、）．]|\d️?⃣)[ \t]*+"
    r"|(?=\[(?:.|->)?\] |[✅✓✔☑☒⬜☐🔲◻□❌✗✘⏳🔄🚧⛔🚫⏸🔜])"
)
_RULE = re.compile(r"(?>(?:[-*_=─━═][ \t]*+){3,})")
_TABLE_RULE = re.compile(r"\|?+(?>(?:[ \t]*+:?+-++:?+[ \t]*+\|?+)+)")
_CALLOUT = re.compile(r"(?m)^([ >]*+)\[!([A-Za-z]++)\][-+]? *+(.*)")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_LABEL = re.compile(
    r"[^\w*`\[(<]{0,6}+(?:(?P<bold>\*\*|__)(?P<strong>[^*\n]{1,80}?)(?:[:：][ ]?(?P=bold)|(?P=bold)[ ]?[:：])"
    r"|[*_]{0,2}+(?P<plain>\w[^:：`*.,|(\n]{0,40}+(?:\([^()\n]{0,40}+\)[ ]?)?)(?::(?=[\s*]|$)|：))"
)
_ALL_BOLD = re.compile(r"[^\w*]{0,6}+\*\*([^*]{1,100}+)\*\*(?:[ ]?\([^()]{0,60}+\))?[^\w*]{0,4}+")


class Label(NamedTuple):
    name: str
    value: str


@dataclass(slots=True)
class Block:
    kind: Literal["item", "paragraph", "row", "code"]
    text: str
    """On one line, without its bullet. For code, the lines inside the fence."""
    lines: list[str]
    """As written. A table's first row comes with the table's head."""
    line: int = 0
    """Where its text starts in the file, counted from 1; 0 if it stands in none."""
    below: list[str] = field(default_factory=list)
    """What is indented under an item, without the indent. These are the last of its lines."""
    cells: dict[str, str] = field(default_factory=dict)
    """A row's cells, by the titles of their columns."""
    _children: list["Block"] | None = field(default=None, repr=False, compare=False)

    @property
    def children(self) -> list["Block"]:
        """The blocks that are indented under it."""
        if self._children is None:
            self._children = parse_blocks(self.below, self.line and self.line + len(self.lines) - len(self.below))
        return self._children

    def holding(self, children: list["Block"]) -> "Block":
        """A copy with these blocks under it, wherever they stood."""
        below = written(children).split("\n") if children else []
        return Block(self.kind, self.text, self.lines, self.line, below, self.cells, children)

    def saying(self, text: str) -> "Block":
        """A copy as an item with other words, such as its value without its label."""
        return Block("item", text, self.lines, self.line, self.below, {}, self._children)

    @property
    def label(self) -> Label | None:
        """What `**Branch:** main`, `- Branch: main` and `| Branch | main |` have in common."""
        if self.kind == "row":
            return Label(*self.cells.values()) if len(self.cells) == 2 else None
        return None if self.kind == "code" else split_label(self.text)

    @property
    def caption(self) -> bool:
        """Whether it is a paragraph that only introduces what follows it."""
        if self.kind == "paragraph" and "**" in self.text and (bold := _ALL_BOLD.fullmatch(self.text)):
            return not bold[1].endswith((".", "。", "!"))
        return self.kind == "paragraph" and self.text.rstrip("*_").endswith((":", "："))

    @property
    def is_numbered(self) -> bool:
        return self.kind == "item" and bool(self.lines) and self.lines[0].lstrip(" \t>(")[:1].isdigit()


def paragraph(text: str, line: int = 0, *, is_title: bool = False) -> Block:
    """One that no file has as such. A title is written in bold."""
    return Block("paragraph", text, [f"**{text.replace('**', '')}**" if is_title else text], line)


@lru_cache(maxsize=256)  # Each block is asked several times.
def split_label(text: str) -> Label | None:
    match = _LABEL.match(text) if ":" in text or "：" in text else None
    if not match:
        return None
    value = text[match.end() :].strip()
    if match["plain"] and text[: match.start("plain")].endswith(("*", "_")):
        value = value.replace("**", "", 1).strip("*_ ")
    return Label((match["strong"] or match["plain"]).strip(), value)


def with_descendants(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if block.below:
            yield from with_descendants(block.children)


def written(blocks: Iterable[Block]) -> str:
    """The blocks as Markdown."""
    lines: list[str] = []
    above: Block | None = None
    for block in blocks:
        is_run = above and above.kind == block.kind and (block.kind == "item" or len(block.lines) == 1)
        if above and not above.caption and (not is_run or block.kind == "paragraph"):
            lines.append("")
        if block.kind == "row" and not is_run and len(block.lines) == 1 and block.lines[0].lstrip().startswith("|"):
            titles = ("" if title.startswith("#") else title for title in block.cells)  # Its table's head is elsewhere.
            lines += [f"| {' | '.join(titles)} |", "|" + "-|" * len(block.cells)]
        lines += block.lines
        above = block
    return "\n".join(lines)


def fence_end(lines: list[str], start: int) -> int:
    """The index of the line that closes the fence opened at `start`; `len(lines)` if none does."""
    opening = FENCE.match(lines[start])
    mark = opening[1] if opening else "```"
    for index in range(start + 1, len(lines)):
        line = lines[index].strip()
        if line.startswith(mark) and not line.strip(mark[0]):
            return index
    return len(lines)


def parse_blocks(source: list[str], first_line: int = 0) -> list[Block]:
    """`first_line` is the number of the first of the lines, if they stand in a file."""
    lines = [_unquoted(line) if line.startswith(">") else line for line in source]
    blocks: list[Block] = []
    index = 0
    while index < len(lines):
        line = lines[index].strip()
        if not line or _RULE.fullmatch(line):
            index += 1
        elif "|" in line and _starts_table(lines, index):
            index = _table(lines, index, first_line, blocks)
        else:
            block, end = _block(lines, index, line)
            block.lines, block.line = source[index:end], first_line and first_line + index
            blocks.append(block)
            index = end
    return blocks


def _unquoted(line: str) -> str:
    depth = len(line) - len(line.lstrip("> "))
    return without_callouts(line[line.rfind(">", 0, depth) + 1 :].removeprefix(" "))


def without_callouts(text: str) -> str:
    """GitHub's and Obsidian's `[!NOTE]` as a label in bold. The title of any but a warning stands in its place."""

    def label(callout: re.Match[str]) -> str:
        margin, kind, title = callout.groups()
        is_title = title and len(title) < _FULL_LINE and not title.endswith(".") and "*" not in title
        is_title = is_title and kind.lower() not in ("warning", "caution", "danger")
        return margin + (f"**{title.rstrip()}**" if is_title else f"**{kind.capitalize()}:** {title}".rstrip())

    return _CALLOUT.sub(label, text) if "[!" in text else text


def _block(lines: list[str], start: int, first: str) -> tuple[Block, int]:
    if (bullet := _BULLET.match(first)) and (bullet.end() or not _ALL_BOLD.fullmatch(first)):
        return _item(lines, start, first[bullet.end() :])
    if FENCE.match(first):
        end = fence_end(lines, start)
        return Block("code", dedent("\n".join(lines[start + 1 : end])), []), end + 1
    text, end = (first, start + 1) if _ALL_BOLD.fullmatch(first) else _wrapped(first, lines, start + 1, 0)
    return Block("paragraph", text, []), end


def _item(lines: list[str], start: int, first: str) -> tuple[Block, int]:
    margin = _indent(lines[start])
    text, index = _wrapped(first, lines, start + 1, margin + 1)
    end = index
    for following in range(index, len(lines)):
        if lines[following].strip():
            if _indent(lines[following]) < margin + 2:
                break
            end = following + 1
    below = dedent("\n".join(lines[index:end]).expandtabs(4)).lstrip("\n").split("\n") if end > index else []
    return Block("item", text, [], below=below), end


def _wrapped(first: str, lines: list[str], index: int, margin: int) -> tuple[str, int]:
    """`first` joined with the lines that only continue it."""
    parts = [first]
    while index < len(lines) and (line := lines[index].strip()) and not _starts_block(lines, index, line):
        above = parts[-1]
        runs_on = line[0].islower() and len(above) > _FULL_LINE and above[-1] != "."
        # A shell's comment ends its line, and two lines that both start in bold are two statements.
        is_apart = "  #" in above or "  #" in line or (not margin and line[:2] == first[:2] == "**")
        leads_in = above.endswith((":", ":**", "："))
        if is_apart or (not runs_on and (leads_in or _indent(lines[index]) < margin or _LABEL.match(line))):
            break
        parts.append(line)
        index += 1
    return " ".join(parts), index


def _starts_block(lines: list[str], index: int, line: str) -> bool:
    starts = _BULLET.match(line) or FENCE.match(line) or _RULE.fullmatch(line) or _ALL_BOLD.fullmatch(line)
    return bool(starts) or ("|" in line and _starts_table(lines, index))


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def is_table_rule(line: str) -> bool:
    """Whether it is the `|---|---|` under a table's titles."""
    return "|" in line and bool(_TABLE_RULE.fullmatch(line.strip()))


def _starts_table(lines: list[str], index: int) -> bool:
    return index + 1 < len(lines) and is_table_rule(lines[index + 1])


def _table(lines: list[str], start: int, first_line: int, blocks: list[Block]) -> int:
    titles = [title.strip("*_")[:60] for title in _cells(lines[start])]
    index = start + 2
    while index < len(lines) and "|" in lines[index]:
        cells: dict[str, str] = {}
        for column, cell in enumerate(_cells(lines[index])):
            title = titles[column] if column < len(titles) else ""
            cells[title if title and title not in cells else f"#{column + 1}"] = cell
        own = lines[start if index == start + 2 else index : index + 1]
        text = " — ".join(filter(None, cells.values()))
        blocks.append(Block("row", text, own, first_line and first_line + index, cells=cells))
        index += 1
    return index


def _cells(line: str) -> list[str]:
    cells: list[list[str]] = []
    in_code = False
    balanced = line.count("`") % 2 == 0
    for piece in _CELL_BORDER.split(line.strip().removeprefix("|").removesuffix("|"), _MOST_COLUMNS):
        # A pipe inside backticks belongs to a shell command.
        if in_code:
            cells[-1].append(piece)
        else:
            cells.append([piece])
        in_code ^= balanced and piece.count("`") % 2 == 1
    return ["|".join(pieces).replace("\\|", "|").strip() for pieces in cells]
