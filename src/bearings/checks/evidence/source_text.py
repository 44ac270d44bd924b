"""What a file's text shows: that it defines a name, or that it is only a stub. The same rules serve every language."""

import re

from bearings.formats.patterns import lazy_regex

_COMMENT = ("#", "//", "/*", "*", "--", "<!--", '"""', "'''")
_STUB = lazy_regex(
    r"not ?implemented|unimplemented!|todo!\(|\b(?:TODO|TBD|FIXME)\b:? ?(?:implement|$)|coming soon|\bstub\b"
    r"|^[ \t]*(?:pass|\.\.\.)[ \t\r]*$",
    re.IGNORECASE | re.MULTILINE,
)
_DEFINITION = lazy_regex(
    r"""^[ \t]*(?:
        (?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|abstract|final|async|data)[ ])*
        (?:def|class|fn|func(?:[ ]\([^)\n]*\))?|fun|function\*?|struct|enum|trait|interface|type|module|record)[ ](\w+)
      | (?:export[ ]|pub[ ])const[ ](\w+)
      | (?:const[ ])?(\w+)[ ]?(?:=|<-)[ ]?(?:async[ ])?(?:function\b|\([^)\n]*\)[ ]?=>)
      | (?:(?:public|private|protected|static|async)[ ])+(?:[\w<>\[\],?]+[ ])?(\w+)\(
    )""",
    re.MULTILINE | re.VERBOSE,
)
_SHORT = 15


def is_stub(text: str) -> bool:
    """Whether a file holds next to nothing, or is short and says that the real thing is yet to come."""
    lines = [line for line in map(str.strip, text[:20_000].splitlines()) if line.strip("{}();")]
    substance = [line for line in lines if not line.startswith(_COMMENT)]
    return len(substance) < 2 or (len(substance) < _SHORT and bool(_STUB.search(text)))


def defines(text: str, name: str) -> bool:
    """Whether it defines `name` with a body that is no stub."""
    start = text.find(name)
    while start >= 0:
        line = text.rfind("\n", 0, start) + 1
        if start - line < 200 and (found := _DEFINITION.match(text, line)) and name in found.groups():
            return not _STUB.search(_opening(text[line : start + 1000]))
        start = text.find(name, text.find("\n", start) + 1 or len(text))
    return False


def _opening(definition: str) -> str:
    """Its first line and first two statements."""
    first, *rest = definition.splitlines()
    depth = len(first) - len(first.lstrip())
    body = [first]
    for line in filter(str.strip, rest):
        if len(line) - len(line.lstrip()) <= depth:
            break
        if not line.lstrip().startswith(('"""', "'''")):
            body.append(line)
    return "\n".join(body[:3])
