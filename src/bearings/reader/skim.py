"""A note's head alone, for its row in a list. It takes only the plainest front matter, and spares the body."""

import re

from bearings.model.checkpoint import Content
from bearings.reader.head import SINGLE_VALUES, Head
from bearings.reader.meaning import LISTS, Meaning
from bearings.reader.words import named, split_title

# A value that YAML takes as it stands, with or without quotes, or a list of such.
_PLAIN = r"[\w/.](?>(?:[^\n:#]++|:(?![ \n]))*)"
_VALUE = rf"(?:({_PLAIN})|\"([^\n\"\\]*+)\"|\[\])"
_KEY = re.compile(rf"(\w++):(?: {_VALUE}\n|\n((?>(?: {{0,2}}- {_VALUE}\n)*)))")
_FRONT_MATTER = re.compile(rf"---\n(?:{_KEY.pattern})+---\n++")
# Perhaps a title, then one section and the start of another, with no fence or tag that could hide a heading.
_OPENING = re.compile(r"(?:# (\w[^\n#<]*+)\n++)?## ([\w ]++)\n(?:(?! *+(?:#|```|~~~))[^\n<]*+\n)*## \w")
_NOT_IN_A_ROW = (Meaning.NEXT_COMMAND, Meaning.NEXT_COMMAND_REASON, Meaning.NEXT_COMMAND_PRECONDITIONS)


def read_head(text: str) -> Content | None:
    """As `read_markdown`, but only the subject, time, branch and status. None unless the head settles them all."""
    front = _FRONT_MATTER.match(text)
    opening = front and _OPENING.match(text, front.end())
    if not front or not opening or any(text.find(sign, opening.start(2)) >= 0 for sign in ("\n# ", "\n===")):
        return None
    title, section = opening.groups()
    if named(section) in (Meaning.DOCUMENT, Meaning.TITLE) or (title and named(split_title(title)[0]) in LISTS):
        return None  # Only a full reading knows which heading is the title.
    head, seen = Head(), set[str]()
    for key, plain, quoted, listed, *_ in _KEY.findall(front[0]):
        if (meaning := named(key)) in SINGLE_VALUES and meaning not in _NOT_IN_A_ROW:
            if listed or key in seen:
                return None
            seen.add(key)
            head.offer(meaning, (plain or quoted).strip())
    head.read_titles([title.strip()] if title else [])
    return head.content() if head.is_settled else None
