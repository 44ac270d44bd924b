"""Single values as people write them: `124183c (pushed)` names the commit `124183c`."""

import re

LONGEST_VALUE = 400
CODE_SPAN = re.compile(r"`([^`]++)`")
_COMMIT = re.compile(r"(?<![\w/-])[0-9a-f]{7,40}(?![\w/-])")
_ABSOLUTE = re.compile(r"[/~]|[A-Za-z]:[\\/]|\\\\")
_REMARK = re.compile(r" \(| [—–-] |（")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")


def plain(text: str) -> str:
    """`text` without bold, backticks and link targets."""
    return (_LINK.sub(r"\1", text) if "](" in text else text).replace("**", "").replace("`", "").strip()


def commit_in(value: str) -> str | None:
    match = _COMMIT.search(value[:LONGEST_VALUE])
    return match[0] if match else None


def folder_in(value: str) -> str | None:
    """The absolute path that a value starts with."""
    span = CODE_SPAN.match(value)
    path = span[1] if span else _REMARK.split(value[:LONGEST_VALUE], 1)[0].strip("\"' ")
    return path if _ABSOLUTE.match(path) else None
