"""Structured data whose every leaf is text, the limits on it, and how any value becomes what a field needs."""

import json
import os
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from bearings.formats.text import MAX_BYTES
from bearings.model.errors import Unreadable

Tree: TypeAlias = "str | list[Tree] | dict[str, Tree] | None"
"""Numbers and booleans are kept as written: `02.10`, `true`."""

MAX_DEPTH = 64
_AHEAD = 1000
_INDENT = 24

_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"\s*(-?[0-9]{1,15})(?![0-9])")


class Leaf(str):
    """A value that knows its line in the file."""

    line: int
    has_own_lines = False
    """Its line breaks are the file's too, and no escapes."""


class Data(NamedTuple):
    tree: Tree
    lost: str | None = None
    """What could not be recovered from a damaged file, in words."""


class Malformed(Unreadable):
    """The text is not in the format that was tried. It may be in another."""


def too_deep(path: str | os.PathLike[str]) -> Unreadable:
    return Unreadable(path, f"nested too deeply, over the limit of {MAX_DEPTH} levels. Flatten it.")


def tree_of(value: object, text: str, path: str | os.PathLike[str], first_line: int = 1) -> Tree:
    """A parser's result for `text` as a `Tree`, aliases expanded. Raises `Unreadable` if it is too deep or large."""
    room = MAX_BYTES
    cursor = _Cursor(text, first_line)

    def copy(node: object, depth: int) -> Tree:
        nonlocal room
        room -= len(node) if isinstance(node, str) and node else 1 if depth else 0
        if room < 0:
            raise Unreadable(path, "its aliases expand to over the limit of 2 MB", "Write the values out.")
        if not isinstance(node, dict | list):
            leaf = _leaf(node)
            return cursor.find(leaf) if leaf else leaf
        if depth == MAX_DEPTH:
            raise too_deep(path)
        if isinstance(node, list):
            return [copy(child, depth + 1) for child in node]
        return {str(copy(key, depth + 1)): copy(child, depth + 1) for key, child in node.items()}

    return copy(value, 0)


class _Cursor:
    """No parser tells where a value stood. But values come in the order of the text, so each is just ahead."""

    def __init__(self, text: str, line: int) -> None:
        self.text, self.line = text, line
        self.start = self.end = 0

    def find(self, value: str) -> Leaf:
        word = value[:20].lstrip().partition(" ")[0].partition("\n")[0]
        found = self.text.find(word, self.end, self.end + _AHEAD)
        if found < 0:
            found = self.text.find(json.dumps(word)[1:-1], self.end, self.end + _AHEAD)
        if found >= 0:
            self.line += self.text.count("\n", self.start, found)
            self.start, self.end = found, found + len(value)
        leaf = Leaf(value)
        leaf.line = self.line
        if found >= 0 and (breaks := value.count("\n")):
            last = self.text.rfind(value.rstrip().rpartition("\n")[2].strip(), found, self.end + breaks * _INDENT)
            leaf.has_own_lines = self.text.count("\n", found, max(found, last)) >= value.rstrip().count("\n")
        return leaf


def line_of(tree: Tree) -> int | None:
    """The line on which a value starts, if it was read from a file."""
    if isinstance(tree, dict | list):
        return next(filter(None, map(line_of, tree.values() if isinstance(tree, dict) else tree)), None)
    return tree.line if isinstance(tree, Leaf) else None


def _leaf(value: object) -> str | None:
    if isinstance(value, str):
        # An escape can spell half a surrogate pair, which nothing can encode.
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    return None if value is None else str(value).lower()


def dig(tree: Tree, *paths: str) -> Tree:
    """The first value that is present at one of the dotted key `paths`."""
    for path in paths:
        node = tree
        for key in path.split("."):
            node = node.get(key) if isinstance(node, dict) else None
        if node is not None and node != "":
            return node
    return None


def as_text(tree: Tree) -> str | None:
    """Any value as running text; None if it holds none."""
    if isinstance(tree, dict):
        return _joined(f"{key}: {text}" for key, value in tree.items() if (text := as_text(value)))
    if isinstance(tree, list):
        return _joined(map(as_text, tree))
    return (tree or "").strip() or None


def _joined(texts: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, texts)) or None


def as_int(tree: Tree) -> int | None:
    """The whole number that a value starts with: `3`, `03`, `3 of 5`."""
    number = _WHOLE_NUMBER.match(tree) if isinstance(tree, str) else None
    return int(number[1]) if number else None


def as_list(tree: Tree) -> list[Tree]:
    """A list as it is, a lone value as a list of one."""
    if isinstance(tree, list):
        return [entry for entry in tree if entry]
    return [tree] if tree else []


def texts_in(tree: Tree) -> list[str]:
    """The text of each entry of a list that has any."""
    return list(filter(None, map(as_text, as_list(tree))))
