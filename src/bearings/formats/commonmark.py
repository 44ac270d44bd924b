"""markdown-it, set up for showing notes about code. The app and the commands draw from its tokens."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# In notes about code these are far likelier to be `__init__`, a glob, a product or an index than to be markup.
_NOT_MARKUP = re.compile(r"_+|(?<=/)\*+(?=[/.])|(?<=[/._])\*(?!\*)|\*\*(?=/\*)|(?<=\w)\*(?=\w)|(?<=[\w\]])\[")

_TIGHT_BOLD = re.compile(r"\*\*([^\s*/][^*]{0,200}[^\w\s*/])\*\*(?=\w)")
"""CommonMark leaves `**注意：**本文` alone, for want of a space."""


def _not_markup(state: StateInline, silent: bool) -> bool:
    ends_italic_sentence = state.pos == state.posMax - 1 and re.fullmatch(r"(?s)\*\w.*+(?<=\.\*)", state.src)
    if found := not ends_italic_sentence and _NOT_MARKUP.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


# Notes indent freely and rule off with `---`, so neither makes code or a heading.
PARSER = MarkdownIt("js-default").disable(["code", "lheading", "reference", "entity", "autolink", "image"])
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
            if (address := PARSER.normalizeLinkText(str(opener.attrGet("href") or ""))) not in ("", text[since:]):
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
