"""markdown-it, set up for showing notes about code. The app and the commands draw from its tokens."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# In notes about code these are far likelier to be `__init__`, a glob, a product or an index than to be markup.
_NOT_MARKUP = re.compile(r"_+|(?<=/)\*+(?=[/.])|(?<=[/._])\*(?!\*)|\*\*(?=/\*)|(?<=\w)\*(?=\w)|(?<=[\w\]])\[")

TIGHT_BOLD = re.compile(r"\*\*([^\s*/][^*]{0,200}[^\w\s*/])\*\*(?=\w)")
"""CommonMark leaves `**注意：**本文` alone, for want of a space."""


def _not_markup(state: StateInline, silent: bool) -> bool:
    if found := _NOT_MARKUP.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


# Notes indent freely and rule off with `---`, so neither makes code or a heading.
PARSER = MarkdownIt("js-default").disable(["code", "lheading", "reference", "entity", "autolink", "image"])
PARSER.inline.ruler.before("emphasis", "not_markup", _not_markup)
