"""Markdown as styled lines, drawn from markdown-it's tokens: one line for each line of the source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from markdown_it.token import Token
from textual.content import Content, Span

from bearings.formats.commonmark import CHECK_BOX, PARSER, flattened
from bearings.tui.signs import CODE, DONE, HEADING, MUTED, TASKS, muted
from bearings.tui.text import LONGEST_LINE, Line, literal

_TAG = re.compile(r" *<(/?)([a-z][a-z_-]{2,40})> *")
_OWN_LINE = re.compile(r" *(?:\*\*|<|[^\w\s`(\"'\[] |[A-Z][\w ]{0,24}: )")
_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "a": "underline", "h1": f"underline {HEADING}"}
_STYLES |= {"h2": HEADING, "code": CODE, "address": MUTED}
_FULL_LINE = 60
"""A line of prose this long was ended by the editor's margin, and not by its writer."""
_QUOTE, _CODE_BAR = muted("▎ "), muted("│ ")


@dataclass(eq=False)
class Table:
    rows: list[list[Content]] = field(default_factory=list)
    """The head first."""


@dataclass
class Drawn:
    """A line of the source. Its `line` is empty if it is a rule or belongs to a table."""

    line: Line
    is_frame: bool = False
    """It is a rule or a fence, and holds no words."""
    table: Table | None = None
    cells: list[Content] = field(default_factory=list)
    runs_on: bool = False
    """It is the rest of the line before."""


def prose(text: str) -> Content:
    """`text` with `code`, **bold**, *italics*, ~~struck words~~ and links styled."""
    text = literal(text)
    if not any(mark in text for mark in "`*~[\\"):
        return Content(text)
    return _inline(PARSER.parseInline(text[:LONGEST_LINE])[0]) + text[LONGEST_LINE:]


def passage(text: str) -> Content:
    """Several lines of Markdown as one text."""
    return Content("\n").join(line.lead + line.body for line in packed(text))


def packed(text: str) -> list[Line]:
    """Ready to wrap anew: without blank lines, rules and fences, and with a table's rows naming their columns."""
    lines: list[Line] = []
    for drawn in draw(text):
        if drawn.table and drawn.cells and drawn.cells is not (titles := drawn.table.rows[0]):
            first, *others = drawn.cells
            named = zip_longest(titles[1:] if len(others) > 1 else (), others, fillvalue=Content())
            cells = [first, *(muted(f"{title.plain} ") + cell if title else cell for title, cell in named if cell)]
            lines.append(Line(Content(" · ").join(filter(None, cells))))
        elif drawn.runs_on and lines and len(lines[-1].body) < LONGEST_LINE:
            lines[-1] = lines[-1]._replace(body=Content.assemble(lines[-1].body.rstrip(), " ", drawn.line.body))
        elif drawn.line.body.plain.strip() and not drawn.is_frame:
            lines.append(drawn.line)
    return lines


def draw(text: str) -> list[Drawn]:
    sources = literal(text).split("\n")
    drawn = [Drawn(Line(Content())) for _ in sources]
    leads = [Content.blank(len(source) - len(source.lstrip(" "))) for source in sources]
    tokens = PARSER.parse("\n".join(source[:LONGEST_LINE] for source in sources))
    table = Table()
    for place, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        match token.type:
            case "blockquote_open":
                leads[start:end] = [lead + _QUOTE for lead in leads[start:end]]
            case "list_item_open":
                leads[start] += _bullet(token, tokens[place + 2 : place + 3])
            case "hr":
                drawn[start].is_frame = True
            case "fence":
                drawn[start:end] = list(_fence(token, leads[start]))[: end - start]
            case "table_open":
                table = drawn[start + 1].table = Table()
            case "tr_open" if "|" in sources[start]:
                table.rows.append(drawn[start].cells)
                drawn[start].table = table
            case "inline" if drawn[start].table:
                drawn[start].cells.append(_inline(token).stylize_before("bold" * (len(table.rows) == 1)))
            case "inline" if token.content:
                for number, body in enumerate(_lines(token, tokens[place - 1]), start):
                    hang = leads[number] if leads[number].plain.endswith(_QUOTE.plain) else None
                    line = Line(body + sources[number][LONGEST_LINE:], leads[number], hang)
                    drawn[number].line = _tag(sources[number]) or line
                    drawn[number].runs_on = number > start and _runs_on(sources[number - 1], sources[number])
    return drawn


def _runs_on(before: str, source: str) -> bool:
    """Lines such as `**Branch:** main` are one paragraph to Markdown, but were meant to stand apart."""
    return len(before) >= _FULL_LINE and not before.endswith(("  ", "\\")) and not _OWN_LINE.match(source)


def _tag(source: str) -> Line | None:
    """A line that is only an XML tag, as GSD writes, is a heading or the end of one."""
    tag = _TAG.fullmatch(source)
    return Line(Content.styled("" if tag[1] else re.sub("[_-]", " ", tag[2]).capitalize(), HEADING)) if tag else None


def _bullet(item: Token, first_text: Sequence[Token]) -> Content:
    """A check box is taken out of the item's text, and drawn as a sign."""
    number = muted(f"{item.info}{item.markup} " if item.info else "")
    for text in first_text:
        if text.type == "inline" and (box := CHECK_BOX.match(text.content)):
            text.content = text.content[box.end() :]
            text.children = PARSER.parseInline(text.content)[0].children
            return number + (DONE if box[1] in "xX" else TASKS["open"])()
    return number or muted("• ")


def _fence(token: Token, lead: Content) -> Iterator[Drawn]:
    indent = Content.blank(lead.cell_length)
    yield Drawn(Line(muted(token.info.strip()), lead + muted("╭╴")), is_frame=True)
    for code in token.content.removesuffix("\n").split("\n") if token.content else ():
        yield Drawn(Line(Content.styled(code, CODE), indent + _CODE_BAR, indent + _CODE_BAR))
    yield Drawn(Line(Content(), indent + muted("╰╴")), is_frame=True)


def _lines(text: Token, block: Token) -> list[Content]:
    """The lines of a paragraph or a heading."""
    sources, whole = text.content.split("\n"), _inline(text)
    if block.type == "heading_open":
        whole = whole.stylize_before(_STYLES.get(block.tag, "bold"))
    lines = whole.split("\n", allow_blank=True)
    # There are fewer if a code span or a link ran on over a line's end.
    return lines if len(lines) == len(sources) else [prose(source.strip()) for source in sources]


def _inline(parent: Token) -> Content:
    text, parts = flattened(parent, literal)
    return Content(text, [Span(start, end, _STYLES[tag]) for start, end, tag in parts])
