"""The text between two headings as blocks: list items, paragraphs, table rows and code."""

import re
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Literal, NamedTuple

from bearings.reader.marks import starts_with_mark
from bearings.reader.paths import is_command

_MOST_COLUMNS = 64

FENCE = re.compile(r"[ \t]*+(`{3,}+(?=[^`]*+$)|~{3,}+)")
_BULLET = re.compile(
    r"(?:[-*+–—]|\(?\d{1,3}[.)]|[a-z][.)]|\d{1,2}\.\d{1,2}\.)(?:[ \t]++|$|(?=\[.\]))"
    r"|(?:[•◦▪▸►‣●・·①-⑳]|\d{1,3}[、）．]|\d️?⃣)[ \t]*+"
)
_RULE = re.compile(r"(?>(?:[-*_=─━═][ \t]*+){3,})")
_TABLE_RULE = re.compile(r"\|?+(?>(?:[ \t]*+:?+-++:?+[ \t]*+\|?+)+)")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_QUOTE = re.compile(r"(?>(?:>[ \t]?+)+)")
_LABEL = re.compile(
    r"[^\w*`\[(<]{0,6}+(?:(?P<bold>\*\*|__)(?P<strong>[^*\n]{1,80}?)(?:[:：][ ]?(?P=bold)|(?P=bold)[ ]?[:：])"
    r"|[*_]{0,2}+(?P<plain>\w[^:：`*.,|(\n]{0,40}+(?:\([^()\n]{0,40}+\)[ ]?)?)(?::(?=[\s*]|$)|：))"
)
_ALL_BOLD = re.compile(r"[^\w*]{0,6}+\*\*([^*]{1,80}+)\*\*(?:[ ]?\([^()]{0,60}+\))?[^\w*]{0,4}+")


class Label(NamedTuple):
    name: str
    value: str


@dataclass(slots=True)
class Block:
    kind: Literal["item", "paragraph", "row", "code"]
    text: str
    """On one line, without its bullet. For code, the lines inside the fence."""
    lines: list[str]
    """As written."""
    below: list[str] = field(default_factory=list)
    """What is indented under an item."""
    cells: dict[str, str] = field(default_factory=dict)
    """A row's cells, by the titles of their columns."""

    @property
    def label(self) -> Label | None:
        """What `**Branch:** main`, `- Branch: main` and `| Branch | main |` have in common."""
        if self.kind == "row":
            return Label(*self.cells.values()) if len(self.cells) == 2 else None
        return None if self.kind == "code" else split_label(self.text)

    @property
    def caption(self) -> str | None:
        """The title, if this paragraph only introduces what follows it."""
        if self.kind != "paragraph":
            return None
        if bold := _ALL_BOLD.fullmatch(self.text):
            return None if bold[1].endswith((".", "。")) or ": " in bold[1] else self.text
        return self.text if self.text.rstrip("*_").endswith((":", "：")) else None


def split_label(text: str) -> Label | None:
    match = _LABEL.match(text)
    if not match:
        return None
    value = text[match.end() :].strip()
    if match["plain"] and text[0] in "*_":
        value = value.replace("**", "", 1).strip("*_ ")
    return Label((match["strong"] or match["plain"]).strip(), value)


def fence_end(lines: list[str], start: int) -> int:
    """The index of the line that closes the fence opened at `start`; `len(lines)` if none does."""
    opening = FENCE.match(lines[start])
    mark = opening[1] if opening else "```"
    for index in range(start + 1, len(lines)):
        line = lines[index].strip()
        if line.startswith(mark) and not line.strip(mark[0]):
            return index
    return len(lines)


def parse_blocks(lines: list[str]) -> list[Block]:
    source, lines = lines, [line[quote.end() :] if (quote := _QUOTE.match(line)) else line for line in lines]
    blocks: list[Block] = []
    index = 0
    while index < len(lines):
        line = lines[index].strip()
        if not line or _RULE.fullmatch(line):
            index += 1
            continue
        if _starts_table(lines, index):
            index = _table(lines, index, blocks)
            continue
        read = _code if FENCE.match(line) else _item if _BULLET.match(line) else _paragraph
        block, end = read(lines, index)
        block.lines = source[index:end]
        blocks.append(block)
        index = end
    return blocks


def _code(lines: list[str], start: int) -> tuple[Block, int]:
    end = fence_end(lines, start)
    return Block("code", dedent("\n".join(lines[start + 1 : end])), []), end + 1


def _item(lines: list[str], start: int) -> tuple[Block, int]:
    margin, first = _indent(lines[start]), lines[start].strip()
    bullet = _BULLET.match(first)
    text, index = _wrapped(first[bullet.end() if bullet else 0 :], lines, start + 1, margin + 1)
    end = index
    for following in range(index, len(lines)):
        if lines[following].strip():
            if _indent(lines[following]) < margin + 2:
                break
            end = following + 1
    below = dedent("\n".join(lines[index:end]).expandtabs(4)).strip("\n").split("\n") if end > index else []
    return Block("item", text, [], below), end


def _paragraph(lines: list[str], start: int) -> tuple[Block, int]:
    first = lines[start].strip()
    if _ALL_BOLD.fullmatch(first):
        return Block("paragraph", first, []), start + 1
    if starts_with_mark(first):
        return _item(lines, start)
    text, end = _wrapped(first, lines, start + 1, 0)
    return Block("paragraph", text, []), end


def _wrapped(first: str, lines: list[str], index: int, margin: int) -> tuple[str, int]:
    """`first` joined with the lines that only continue it."""
    parts = [first]
    while index < len(lines) and (line := lines[index].strip()):
        continues = line[0].islower() and len(parts[-1]) > 60 and parts[-1][-1] != "."
        leads_in = parts[-1].endswith((":", ":**", "：")) and (not continues or is_command(line))
        if (_indent(lines[index]) < margin and not continues) or leads_in:
            break
        both_bold = line.startswith("**") and first.startswith("**") and not margin
        if both_bold or (is_command(first) and is_command(line)):
            break
        if _starts_block(line) or _starts_table(lines, index) or (not continues and _LABEL.match(line)):
            break
        parts.append(line)
        index += 1
    return " ".join(parts), index


def _starts_block(line: str) -> bool:
    starters = (_BULLET.match, FENCE.match, _RULE.fullmatch, _ALL_BOLD.fullmatch, starts_with_mark)
    return any(starts(line) for starts in starters)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _starts_table(lines: list[str], index: int) -> bool:
    if "|" not in lines[index] or index + 1 == len(lines):
        return False
    return "|" in lines[index + 1] and bool(_TABLE_RULE.fullmatch(lines[index + 1].strip()))


def _table(lines: list[str], start: int, blocks: list[Block]) -> int:
    titles = [title.strip("*_")[:60] for title in _cells(lines[start])]
    index = start + 2
    while index < len(lines) and "|" in lines[index]:
        cells: dict[str, str] = {}
        for column, cell in enumerate(_cells(lines[index])):
            title = titles[column] if column < len(titles) else ""
            cells[title if title and title not in cells else f"#{column + 1}"] = cell
        written = lines[start if index == start + 2 else index : index + 1]
        blocks.append(Block("row", " — ".join(filter(None, cells.values())), written, cells=cells))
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
