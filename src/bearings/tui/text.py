"""Text from a file as Content: safe to draw, with its inline Markdown shown as style and never taken as markup."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from textual.content import Content

from bearings.model.display import one_line, visible
from bearings.tui.signs import CODE, MUTED

_TAB = 4
_STYLED_LENGTH = 4000
"""Past this, text is left as it is: finding pairs of marks in one enormous line would hold up a key."""

_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[\w+-]*\s*")
_HEADING = re.compile(r"#{1,6} +(.*)")
_TABLE_RULE = re.compile(r"\|[ :]*+-[-:| ]*+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")

# Underscores are left alone: in these files `__init__` is far commoner than underscored emphasis.
_INLINE = re.compile(
    r"""
      (?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>.{1,400}?)(?<!`)(?P=ticks)(?!`)
    | (?<![*/])\*\*(?P<bold>[^\s*/].{0,400}?)(?<![\s/])\*\*(?![*/])
    | (?<![\w*/.])\*(?P<italic>\w[^*\n]{0,200}?)(?<![\s/])\*(?![\w*/])
    | ~~(?P<strike>\S.{0,400}?)~~
    | (?<![\w\]])\[(?P<link>[^\[\]\n]{1,200})\]\((?P<address>[^\s()]{1,400})\)
    """,
    re.VERBOSE,
)


def literal(text: str) -> str:
    """`text` as it can be drawn: controls as signs and tabs as spaces."""
    return visible(text.replace("\r\n", "\n")).expandtabs(_TAB)


def prose(text: str) -> Content:
    """`text` with `code`, **bold**, *italics*, ~~struck words~~ and links styled."""
    text = literal(text)
    return Content.assemble(*_inline(text[:_STYLED_LENGTH]), text[_STYLED_LENGTH:])


def passage(text: str) -> Content:
    """Several lines of Markdown, packed close: blank lines and fences are left out, and what they held is styled."""
    lines, in_code = [], False
    for line in _without_tables(text.splitlines()):
        if _FENCE.fullmatch(line):
            in_code = not in_code
        elif in_code and line.strip():
            lines.append(Content.styled(literal(line), CODE))
        elif heading := _HEADING.fullmatch(line):
            lines.append(prose(heading[1]).stylize_before("bold"))
        elif line.strip():
            lines.append(prose(line))
    return Content("\n").join(lines)


def plain(text: str, style: str = "") -> Content:
    """A title, a path or a name: one line, exactly as it is written."""
    line = one_line(text[:_STYLED_LENGTH])
    return Content.styled(line, style) if style else Content(line)


def remark(text: str) -> Content:
    """Bearings' own word, set apart from what the file says."""
    return plain(text, f"italic {MUTED}")


def _without_tables(lines: list[str]) -> Iterator[str]:
    """A table does not survive wrapping, so each row becomes a line that names its columns."""
    titles: list[str] = []
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        if line.startswith("|") and _TABLE_RULE.fullmatch(following):
            titles = _cells(line)
        elif not titles or not line.startswith("|"):
            titles = []
            yield line
        elif not _TABLE_RULE.fullmatch(line):
            first, *others = _cells(line)
            named = zip_longest(titles[1:] if len(others) > 1 else (), others, fillvalue="")
            yield " · ".join(filter(None, [first, *(f"{title} {cell}".strip() for title, cell in named if cell)]))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL_BORDER.split(row.strip().removeprefix("|").removesuffix("|"))]


def _inline(text: str) -> Iterator[Content | str]:
    position = 0
    for match in _INLINE.finditer(text):
        yield text[position : match.start()]
        yield _styled(match)
        position = match.end()
    yield text[position:]


def _styled(match: re.Match[str]) -> Content:
    if match["code"]:
        return Content.styled(match["code"], CODE)
    if match["link"]:
        label = Content.assemble(*_inline(match["link"])).stylize("underline")
        same = label.plain == match["address"]
        return label if same else label + Content.styled(f" ({match['address']})", MUTED)
    style = str(match.lastgroup)
    return Content.assemble(*_inline(match[style])).stylize(style)
