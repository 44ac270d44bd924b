"""Picking out of a text whatever may be a path. Whether it is one is for the repository to say."""

import re
from collections.abc import Iterator

_LONGEST = 4000  # Characters read of one item.

_QUOTED = re.compile(r"`([^`\n]+)`|\"([^\"\n]+)\"|\]\(([^)\n]+)\)")
_WORD = re.compile(r"[^\s`\"'<>|,;，。；：、（）「」]+")
# Chinese and Japanese put no space between a path and the words around it.
_ASCII_RUN = re.compile(r"[A-Za-z0-9_.@+~/\\-]+")
_ANNOTATION = re.compile(r"\s+(?:[(（#←→]|[-–—]+>?\s)|:\s")
_STATUS_LETTERS = re.compile(r"^\s*(?:[MADRU]{1,2}|\?\?)\s+")
_POSITION = re.compile(r"(?::L?\d[\d:,+L–~-]*|::.*|#.*|(?<=\w\w):[A-Za-z_][\w.]*(?:\(\))?)$")
_PATHLIKE = re.compile(r"[/\\]|\.\w|^[A-Z][a-z]+file$")
_NEVER = re.compile(r"[*?{}<>|\x00-\x1f\ud800-\udfff]|://|\$[A-Z{(]|…|\.\.\.[/\\]|[/\\]$")


def mentions(text: str) -> Iterator[str]:
    """Every possible path in some prose, without its line number or the punctuation around it."""
    text = text[:_LONGEST]
    for quoted in _QUOTED.finditer(text):
        yield from _readings(quoted[quoted.lastindex or 0])
    for word in _WORD.findall(text):
        if _PATHLIKE.search(word) and not _NEVER.search(word.strip("*?")):
            yield from filter(_PATHLIKE.search, _readings(word))
            if not word.isascii():
                yield from (run for run in _ASCII_RUN.findall(word) if "." in run.strip(".") and run[0] != "/")


def listed(entry: str) -> list[str]:
    """The readings of an entry of a list of files, such as `M src/a.py:40 (new)`. The plainest comes last."""
    line = entry[:_LONGEST].partition("\n")[0].strip()
    quoted = _QUOTED.search(line)
    path = quoted[quoted.lastindex or 0] if quoted else _ANNOTATION.split(_STATUS_LETTERS.sub("", line))[0]
    plain = _readings(path)
    return list(dict.fromkeys([line, *plain])) if plain and not _NEVER.search(line) else plain


def _readings(word: str) -> list[str]:
    """Brackets, `@` and `#` can be part of a path or stand around it, so it is read both ways."""
    word = word.strip().removeprefix("file://")
    # Stars on both sides are emphasis. On one side they are a glob.
    word = re.sub(r"^(\*{1,2})([^*]+)\1[.:]?$", r"\2", word).rstrip(".:!?")
    if not word or _NEVER.search(word):
        return []
    bare = _POSITION.sub("", word.lstrip("([@").rstrip(".:!)]"))
    return [reading for reading in dict.fromkeys((word, _POSITION.sub("", word), bare)) if reading]
