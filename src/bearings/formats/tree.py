"""Structured data whose every leaf is text, the limits on it, and how any value becomes what a field needs."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from bearings.formats.text import MAX_BYTES
from bearings.model.errors import Unreadable

Tree: TypeAlias = "str | list[Tree] | dict[str, Tree] | None"
"""Numbers and booleans are kept as written: `02.10`, `true`."""

MAX_DEPTH = 64

_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"\s*(-?[0-9]{1,15})(?![0-9])")


class Data(NamedTuple):
    tree: Tree
    lost: str | None = None
    """What could not be recovered from a damaged file, in words."""


class Malformed(Unreadable):
    """The text is not in the format that was tried. It may be in another."""


def too_deep(path: str | os.PathLike[str]) -> Unreadable:
    return Unreadable(path, f"nested too deeply, over the limit of {MAX_DEPTH} levels. Flatten it.")


def within_limits(value: object, path: str | os.PathLike[str]) -> Tree:
    """A copy of a parser's result as a `Tree`, aliases expanded. Raises `Unreadable` if it is too deep or large."""
    room = MAX_BYTES

    def copy(node: object, depth: int) -> Tree:
        nonlocal room
        room -= len(node) if isinstance(node, str) and node else 1 if depth else 0
        if room < 0:
            raise Unreadable(path, "its aliases expand to over the limit of 2 MB. Write the values out.")
        if not isinstance(node, dict | list):
            return _leaf(node)
        if depth == MAX_DEPTH:
            raise too_deep(path)
        if isinstance(node, list):
            return [copy(child, depth + 1) for child in node]
        return {str(copy(key, depth + 1)): copy(child, depth + 1) for key, child in node.items()}

    return copy(value, 0)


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
