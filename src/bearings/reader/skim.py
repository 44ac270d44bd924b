"""A note's head alone, for its row in a list. It takes only the plainest front matter, and spares the body."""

import re

from bearings.formats.outline import parse_outline
from bearings.model.checkpoint import Content
from bearings.reader.head import SINGLE_VALUES, Head
from bearings.reader.headings import is_title
from bearings.reader.words import named

# A value that YAML takes as it stands, with or without quotes, or a list of such.
_PLAIN = r"[\w/.](?>(?:[^\n:#]|:(?![ \n]))*)"
_VALUE = rf"(?:({_PLAIN})|\"([^\n\"\\]*+)\"|\[\])"
_KEY = re.compile(rf"(\w++):(?: {_VALUE}\n|\n((?>(?: {{0,2}}- {_VALUE}\n)*)))")
_FRONT_MATTER = re.compile(rf"---\n(?:{_KEY.pattern})+---\n")
_OPENING = re.compile(r"(?s)(?:.*?^## ){2}[^\n]*", re.MULTILINE)


def read_head(text: str) -> Content | None:
    """As `read_markdown`, but only the subject, time, branch and status. None unless the head settles them all."""
    front = _FRONT_MATTER.match(text)
    opening = front and _OPENING.match(text, front.end())
    if not front or not opening or any(text.find(sign, opening.end()) >= 0 for sign in ("\n# ", "\n===")):
        return None
    head = Head()
    for key, plain, quoted, listed, *_ in _KEY.findall(front[0]):
        if (meaning := named(key)) in SINGLE_VALUES:
            if listed:
                return None
            head.offer(meaning, (plain or quoted).strip())
    parts = parse_outline(opening[0]).body.parts
    titles = [part.title for part in parts if is_title(part, parts)]
    if titles and len(parts) > 1:
        return None  # Only a full reading knows whether a later session has overtaken its title.
    head.read_titles(titles)
    return head.content() if head.is_settled else None
