"""YAML as models write it, with every value kept as written.

A conforming parser rejects `goal: fix: retry` and cuts `retry #12` short, and both are everyday text in a handoff.
So indentation is read here, line by line, and only quoted and bracketed values go to PyYAML.
"""

import os
import re
from textwrap import dedent
from typing import Any, NamedTuple

from bearings.formats.tree import MAX_DEPTH, Data, too_deep, tree_of

_KEY = re.compile(r"""("[^"]{0,200}+"|'[^']{0,200}+'|[^\s"'\[{#`*>|][^:]{0,200}+(?>(?::(?=\S)[^:]{0,200}+){0,3}))"""
                  r"""[ \t]*+:(?:[ \t]++|$)""")  # fmt: skip
_INDENT = re.compile(r"^ *+\t[ \t]*+", re.MULTILINE)
_DASH = re.compile(r"-(?:[ \t]++|$)")
_ANCHOR = re.compile(r"&([\w-]++)(?:[ \t]++|$)")
_BLOCK_SCALAR = re.compile(r"[|>][-+0-9]{0,2}")
# `#12` is an issue number; only a hash with a space on both sides starts a comment.
_COMMENT = re.compile(r"(?:^|[ \t])#(?:[ \t]|$)")
_NEEDS_PARSER = re.compile(r"""["'\[\]{}&*\\]""")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


class _Entry(NamedTuple):
    """An outermost line, with the lines that belong to it."""

    head: str
    rest: list[str]
    indent: int


def load_yaml(text: str, path: str | os.PathLike[str], first_line: int = 1) -> Data:
    """Several documents are read as one. Raises `Unreadable` only past a limit."""
    reader = _Reader(path)
    text = _INDENT.sub(lambda indent: indent[0].expandtabs(2), text.replace("\N{NO-BREAK SPACE}", " "))
    lines = [line for line in dedent(text).split("\n") if line.rstrip() not in ("---", "...")]
    tree = tree_of(reader.block(lines, 0), text, path, first_line)
    lost = f"text that is not YAML, starting with “{reader.strays[0][:60]}”" if reader.strays else None
    return Data(tree, lost)


class _Reader:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = path
        self.anchors: dict[str, object] = {}
        self.strays: list[str] = []

    def block(self, lines: list[str], depth: int) -> object:
        if depth > MAX_DEPTH:
            raise too_deep(self.path)
        entries = _entries(lines)
        if not entries:
            return None
        if _DASH.match(entries[0].head):
            return [self._list_entry(entry, depth) for entry in entries]
        if depth and not _KEY.match(entries[0].head):
            return self._scalar("\n".join(line.strip() for line in lines).strip(), depth)
        return self._mapping(entries, depth)

    def _list_entry(self, entry: _Entry, depth: int) -> object:
        head, rest, indent = entry
        dash = _DASH.match(head)
        head = head[dash.end() :] if dash else head
        if dash and (_DASH.match(head) or _KEY.match(head)):
            return self.block([" " * (indent + dash.end()) + head, *rest], depth + 1)
        return self._value(head, rest, depth + 1)

    def _mapping(self, entries: list[_Entry], depth: int) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for head, rest, _ in entries:
            if not (key := _KEY.match(head)):
                self.strays.append(head)
                continue
            name, value = key[1].strip().strip("\"'"), self._value(head[key.end() :], rest, depth + 1)
            if name == "test" and isinstance(value, str) and head[key.end() :].startswith(f"{value} "):
                value = head[key.end() :].strip()  # This comment is the shell's, and says what to expect.
            earlier = mapping.get(name)
            if isinstance(earlier, list) and isinstance(value, list):
                earlier.append(value)
            elif not earlier:
                mapping.pop(name, None)  # Values must stay in the order of the text, which gives them their lines.
                mapping[name] = value
        return mapping

    def _value(self, head: str, rest: list[str], depth: int) -> object:
        if anchor := _ANCHOR.match(head):
            value = self.anchors[anchor[1]] = self._bare_value(head[anchor.end() :], rest, depth)
            return value
        return self._bare_value(head, rest, depth)

    def _bare_value(self, head: str, rest: list[str], depth: int) -> object:
        plain = _COMMENT.split(head, 1)[0].strip()
        if not plain:
            return self.block(rest, depth)
        if _BLOCK_SCALAR.fullmatch(plain):
            text = dedent("\n".join(rest)).strip("\n")
            return text if plain[0] == "|" else _folded(text)
        if plain[0] == "*" and plain[1:] in self.anchors:
            return self.anchors[plain[1:]]
        first = head if plain[0] in "\"'[{" else plain
        return self._scalar("\n".join([first, *(line.strip() for line in rest)]).strip(), depth)

    def _scalar(self, text: str, depth: int) -> object:
        if text in _NULLS:
            return None
        ends, inside = text[0] + text[-1:], text[1:-1]
        if len(text) > 1 and not _NEEDS_PARSER.search(inside):
            if ends == "[]":
                return [entry.strip() for entry in inside.split(",") if entry.strip()]
            if ends in ('""', "''"):
                return _folded(inside)
        if text[0] in "\"'[{" and (parsed := self._flow(text, depth)):
            return parsed[0]
        return _folded(inside if ends in ('""', "''") and inside else text)

    def _flow(self, text: str, depth: int) -> list[object]:
        """The one value that `text` spells, in a list; an empty list if it is not valid YAML."""
        import yaml

        stack: list[list[Any]] = [[]]
        opened: list[Any] = []
        try:
            for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
                if isinstance(event, yaml.CollectionStartEvent):
                    opened.append(event)
                    stack.append([])
                    if depth + len(opened) > MAX_DEPTH:
                        raise too_deep(self.path)
                elif isinstance(event, yaml.CollectionEndEvent):
                    start, values = opened.pop(), stack.pop()
                    is_list = isinstance(start, yaml.SequenceStartEvent)
                    stack[-1].append(self._anchored(start.anchor, values if is_list else _pairs(values)))
                elif isinstance(event, yaml.AliasEvent):
                    stack[-1].append(self.anchors.get(event.anchor or "", f"*{event.anchor}"))
                elif isinstance(event, yaml.ScalarEvent):
                    is_null = not event.style and event.value in _NULLS
                    stack[-1].append(self._anchored(event.anchor, None if is_null else event.value))
        except (yaml.YAMLError, ValueError):
            return []
        return stack[0]

    def _anchored(self, anchor: str | None, value: object) -> object:
        if anchor:
            self.anchors[anchor] = value
        return value


def _pairs(values: list[object]) -> dict[str, object]:
    return {key: value for key, value in zip(values[::2], values[1::2], strict=False) if isinstance(key, str)}


def _entries(lines: list[str]) -> list[_Entry]:
    entries: list[_Entry] = []
    margin, in_list = 0, False
    for line in lines:
        text = line.lstrip(" \t")
        indent = len(line) - len(text)
        if not entries:
            margin, in_list = indent, bool(_DASH.match(text))
        # A key's list, and the bracket that closes its value, may stand at the key's own margin.
        if entries and (not text or indent > margin or text[0] in "]}" or (not in_list and _DASH.match(text))):
            entries[-1].rest.append(line)
        elif text and text[0] != "#":
            entries.append(_Entry(text.rstrip(), [], indent))
    return entries


def _folded(text: str) -> str:
    return "\n".join(paragraph.replace("\n", " ") for paragraph in text.split("\n\n"))
