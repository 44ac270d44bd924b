"""markdown-it, set up for showing notes about code. The app and the commands draw from its tokens."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bearings.formats.blocks import is_table_rule, without_callouts

CHECK_BOX = re.compile(r"\[([ xX~/>-])\] +")
# In notes about code these are far likelier to be `__init__`, a glob, a product or an index than to be markup.
_NOT_MARKUP = re.compile(r"_+|(?<=/)\*+(?=[/.])|(?<=[/._])\*(?!\*)|\*\*(?=/\*)|(?<=\w)\*(?=\w)|(?<=[\w\]])\[")

_TIGHT_BOLD = re.compile(r"\*\*([^\s*/][^*]{0,200}[^\w\s*/])\*\*(?=\w)")
"""CommonMark leaves `**注意：**本文` alone, for want of a space."""

_ITALIC_END = re.compile(r"(?m)(?<=\.)\*$")
_ITALIC_LINE = re.compile(r"(?m)^([ >]*+(?:- )?)_(?=[^\W_]\S*+ )([^*\n]*[^\s_*])_$")


def _normalise(state: StateCore) -> None:
    """Callouts become labels. Underscores around a whole line are the only ones that mean italics."""
    state.src = _ITALIC_LINE.sub(r"\1*\2*", without_callouts(state.src))


def _table_follows(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A table ends a paragraph even where that runs on from a list's item."""
    return silent and line + 1 < end and is_table_rule(state.getLines(line + 1, line + 2, 0, False))


def _not_markup(state: StateInline, silent: bool) -> bool:
    ends_italic_sentence = _ITALIC_END.match(state.src, state.pos) and re.match(r"\*\w", state.src)
    if found := not ends_italic_sentence and _NOT_MARKUP.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


# Notes indent freely and rule off with `---`, so neither makes code or a heading.
PARSER = MarkdownIt("js-default").disable(["code", "lheading", "reference", "entity", "image"])
PARSER.core.ruler.before("block", "normalise", _normalise)
PARSER.block.ruler.before("paragraph", "table_follows", _table_follows, {"alt": ["paragraph"]})
PARSER.inline.ruler.before("emphasis", "not_markup", _not_markup)


def flattened(inline: Token, safe: Callable[[str], str]) -> tuple[str, list[tuple[int, int, str]]]:
    """Its text without marks, and the start, end and HTML tag of each styled part.

    A link's address follows its words, tagged `address`. Unescaping can put controls in it, so it is made `safe`.
    """
    text, parts, opened = "", [], []
    for token in inline.children or ():
        start = len(text)
        if token.nesting > 0:
            opened.append((start, token))
        elif token.nesting < 0:
            since, opener = opened.pop()
            parts.append((since, start, opener.tag))
            address = PARSER.normalizeLinkText(str(opener.attrGet("href") or ""))
            if address.removeprefix("mailto:") not in ("", text[since:]):
                text += f" ({safe(address)})".replace("\n", " ")
                parts.append((start, len(text), "address"))
        elif token.type == "code_inline":
            text += token.content
            parts.append((start, len(text), "code"))
        else:
            for place, words in enumerate(_TIGHT_BOLD.split("\n" if token.tag == "br" else token.content)):
                parts += [(len(text), len(text) + len(words), "strong")] * (place % 2)
                text += words
    return text, parts
