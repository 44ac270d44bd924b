"""Single values as people write them: `dev (2 files dirty)` names the branch `dev`."""

import re

from bearings.parsing.marks import is_placeholder
from bearings.parsing.words import value_of

_LONGEST = 400
_CODE_SPAN = re.compile(r"`([^`]++)`")
_BRANCH = re.compile(r"[^\s~^:?*\[\\(（，。、,;|]++")
_ON_BRANCH = re.compile(r"(?i)\b(?:on|current|working on)(?: the)? branch:? \**`([^`\s]++)`|\bon `([^`\s]++)` branch")
_NO_BRANCH = frozenset({"unknown", "detached", "head", "not", "tbd", "the", "see", "all", "clean"})
_COMMIT = re.compile(r"(?<![\w/-])[0-9a-f]{7,40}(?![\w/-])")
_ABSOLUTE = re.compile(r"[/~]|[A-Za-z]:[\\/]|\\\\")
_REMARK = re.compile(r" \(| [—–-] |（")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")


def plain(text: str) -> str:
    """`text` without bold, backticks and link targets."""
    return _LINK.sub(r"\1", text).replace("**", "").replace("`", "").strip()


def branch_in(value: str) -> str | None:
    value = value[:_LONGEST].strip()
    match = _BRANCH.match(plain(value).strip("\"' ").removeprefix("on ").removeprefix("refs/heads/"))
    name = match[0].rstrip(".") if match else ""
    is_name = any(map(str.isalnum, name)) and name.casefold() not in _NO_BRANCH and value_of(name) != "none"
    return name if is_name and not is_placeholder(name) else None


def branch_mentioned(text: str) -> str | None:
    """The branch in "on branch `dev`"."""
    match = _ON_BRANCH.search(text)
    return branch_in(match[1] or match[2]) if match else None


def commit_in(value: str) -> str | None:
    match = _COMMIT.search(value[:_LONGEST])
    return match[0] if match else None


def folder_in(value: str) -> str | None:
    """The absolute path that a value starts with."""
    span = _CODE_SPAN.match(value)
    path = span[1] if span else _REMARK.split(value[:_LONGEST], 1)[0].strip("\"' ")
    return path if _ABSOLUTE.match(path) else None
