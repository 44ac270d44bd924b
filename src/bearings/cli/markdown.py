"""A note's Markdown as styled text, with none of its marks left. Lines are never joined or wrapped here."""

from collections.abc import Iterator

from markdown_it.token import Token
from rich.text import Span, Text

from bearings.formats.commonmark import CHECK_BOX, PARSER, flattened
from bearings.model.display import visible

_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "a": "underline", "code": "cyan", "address": "dim"}
_LONGEST_PARSED = 20_000


def inline(markdown: str) -> Text:
    """An item's headline, or any one line."""
    source = visible(markdown)
    return _inline(PARSER.parseInline(source[:_LONGEST_PARSED])[0]) + source[_LONGEST_PARSED:]


def lines(markdown: str) -> Iterator[tuple[str, Text]]:
    """Each block with its indent and bullet. A table's row is a line, and fences and rules are left out."""
    depth, bullet, cells = 0, "", list[Text]()
    tokens = PARSER.parse(visible(markdown))
    for before, token in zip([None, *tokens], tokens, strict=False):
        lead = "  " * (depth - 1) + bullet if bullet else "  " * depth
        if token.tag in ("ul", "ol"):
            depth += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "· "
        elif token.type == "fence":
            yield "  " * (depth + 1), Text(token.content.rstrip("\n"), "cyan")
        elif token.type == "tr_close":
            yield lead, Text(" · ").join(filter(None, cells))
            cells = []
        elif before and token.type == "inline" and before.tag in ("th", "td"):
            cells.append(_inline(token))
        elif before and token.type == "inline":
            text = _inline(token)
            if bullet and (box := CHECK_BOX.match(text.plain)):
                lead, text = lead.removesuffix("· ") + ("✓ " if box[1] in "xX" else "○ "), text[box.end() :]
            text.stylize("bold" if before.type == "heading_open" else "")
            yield lead, text
            bullet = ""


def _inline(parent: Token) -> Text:
    text, parts = flattened(parent, visible)
    return Text(text, spans=[Span(start, end, _STYLES[tag]) for start, end, tag in parts])
