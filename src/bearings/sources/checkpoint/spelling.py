"""How any text is spelled in a saved checkpoint so that it reads back the same.

Ordinary text is written as it is. What would break the file's structure gets one of Markdown's own escapes, so it
still renders as it was meant. Each `…` here has a `read_…` that undoes it exactly.
"""

import json
import re
from collections.abc import Container

_UNPRINTABLE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
_TO_REFER = re.compile(rf"[{_UNPRINTABLE}]|&(?=#\d+;)|<(?=br>|!--)")
_REFERENCE = re.compile(r"&#(\d{1,7});")
_LARGEST_CHARACTER = 0x10FFFF
_ESCAPED_START = re.compile(r"^\\(?=\\*[#`~])", re.MULTILINE)
_OUR_HEADING = re.compile(r"#{2,3} ")
_HEADING_OR_FENCE = re.compile(r"#{1,6}(?: |$)|```|~~~")
_FENCE = re.compile(r"(```+|~~~+)[^`]*")
_PLAIN_SCALAR = re.compile(r"(?:[^\W\d]|/|\.[^\W\d])[\w./+@,()' -]*(?<! )")
_YAML_WORDS = frozenset({"true", "false", "yes", "no", "on", "off", "y", "n", "null", "none", ".inf", ".nan"})


def line(text: str, unlike: Container[str] = ()) -> str:
    """On one line, and different from each of the words in `unlike`, which mean something there."""
    return _distinct(_referred(text), unlike).replace("\n", "<br>")


def read_line(spelled: str) -> str:
    return _REFERENCE.sub(lambda found: chr(min(int(found[1]), _LARGEST_CHARACTER)), spelled.replace("<br>", "\n"))


def item(text: str) -> str:
    """After a bullet. Sub-items, which are indented, keep their own lines."""
    return line(text).replace("<br>  ", "\n  ")


def cell(text: str, unlike: Container[str] = ()) -> str:
    return line(text, unlike).replace("|", "\\|")


def read_cell(spelled: str) -> str:
    return read_line(spelled.replace("\\|", "|"))


def code(spelled: str) -> str:
    """Text that is already spelled, in backticks if they can hold it."""
    if "`" not in spelled:
        return f"`{spelled}`" if spelled else ""
    return f"{reference('`')}{spelled[1:]}" if spelled[0] == "`" else spelled


def read_code(spelled: str) -> str:
    return spelled[1:-1] if spelled.startswith("`") else spelled


def block(text: str, unlike: Container[str] = ()) -> str:
    """Paragraphs that open no section and leave no fence open."""
    lines = _distinct(_referred(text), unlike).split("\n")
    fenced = _fenced(lines)
    for number, content in enumerate(lines):
        harmful = _OUR_HEADING if number in fenced else _HEADING_OR_FENCE
        if harmful.match(content) or _ESCAPED_START.match(content):
            lines[number] = f"\\{content}"
    return "\n".join(lines)


def read_block(spelled: str) -> str:
    return read_line(_ESCAPED_START.sub("", spelled))


def scalar(text: str) -> str:
    """A value of the front matter that any YAML reader takes for this very string."""
    if _PLAIN_SCALAR.fullmatch(text) and text.lower() not in _YAML_WORDS:
        return text
    return re.sub(f"[{_UNPRINTABLE}]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def read_scalar(spelled: str) -> str:
    """Raises ValueError for a quoted string that is not ours."""
    return str(json.loads(spelled)) if spelled.startswith('"') else spelled


def reference(character: str) -> str:
    return f"&#{ord(character)};"


def _referred(text: str) -> str:
    return _TO_REFER.sub(lambda found: reference(found[0]), text)


def _distinct(spelled: str, unlike: Container[str]) -> str:
    return reference(spelled[0]) + spelled[1:] if spelled in unlike else spelled


def _fenced(lines: list[str]) -> set[int]:
    """The numbers of the lines in fences that are closed, the fences' own included."""
    fenced: set[int] = set()
    opened, mark = 0, ""
    for number, content in enumerate(lines):
        if not mark and (fence := _FENCE.fullmatch(content)):
            opened, mark = number, fence[1]
        elif mark and content.startswith(mark) and not content.strip(f"{mark[0]} "):
            fenced.update(range(opened, number + 1))
            mark = ""
    return fenced
